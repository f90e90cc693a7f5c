"""Answers a button with a toast where it would only say again what the bot has just said."""

from bot.chat.scene import Scene
from bot.events import Place, Pressed

MEMORY_SECONDS = 60
MOST_PLACES = 2000


class Repeats:
    def __init__(self) -> None:
        self._last_said: dict[Place, tuple[int, float]] = {}

    def drop_if_repeated(self, scene: Scene) -> None:
        """For a handled scene. Its writes stay, and so does any message that starts a clock."""
        messages = scene.effects.messages
        if not messages:
            return
        last, at = self._last_said.pop(scene.place, (0, 0.0))
        if not isinstance(scene.event, Pressed) or any(one.deadline for one in messages):
            return
        said = hash(repr(messages))
        if said == last and 0 <= scene.now - at < MEMORY_SECONDS:
            scene.toast(scene.effects.toast or scene._("That’s on the screen already."))
            messages.clear()
        else:
            at = scene.now
        self._last_said[scene.place] = (said, at)
        if len(self._last_said) > MOST_PLACES:
            del self._last_said[next(iter(self._last_said))]
