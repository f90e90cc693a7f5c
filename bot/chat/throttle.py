"""Slows whoever floods a chat, so that the others there are still heard and answered."""

import logging
from collections.abc import Callable

from bot.bucket import Buckets, Rate
from bot.chat.scene import Refusal, Scene
from bot.events import Event, Pressed, Said
from bot.messages import Message, Rank
from bot.pacing import Pacing

log = logging.getLogger(__name__)

CROWDED = 2
"""With this many messages waiting in a group, one person's answers delay everybody's."""


class Throttle:
    def __init__(self, pacing: Pacing, unsent: Callable[[int], int]) -> None:
        self._unsent = unsent
        self._private_backlog = pacing.private_backlog
        self._players = Buckets(pacing.player)
        self._answers = Buckets(pacing.answers)
        self._warnings = Buckets(Rate(1, 60))

    def may_ask(self, scene: Scene) -> bool:
        if scene.private and self._unsent(scene.place.chat) >= self._private_backlog:
            return False
        return self._players.try_take(_player(scene), scene.now)

    def may_be_answered(self, scene: Scene) -> bool:
        """For a scene that has been handled, and whose effects are not yet committed."""
        messages, player = scene.effects.messages, _player(scene)
        if scene.private or not messages or self._unsent(scene.place.chat) < CROWDED:
            return True
        # A move always counts, and its result is paid for by the player's next commands.
        if not _is_move(scene.event) and self._answers.wait(player, scene.now):
            return False
        if any(map(_takes_a_turn, messages)):
            self._answers.take(player, scene.now)
        return True

    def warning(self, scene: Scene) -> Refusal | None:
        """Once a minute."""
        if not self._warnings.try_take(_player(scene), scene.now):
            return None
        log.warning("User %d is flooding chat %d.", *_player(scene))
        return Refusal(scene._("That’s more than I can follow. Please slow down a little."))


def _player(scene: Scene) -> tuple[int, int]:
    return scene.user.id, scene.place.chat


def _is_move(event: Event) -> bool:
    if isinstance(event, Pressed):
        return event.data.startswith("g:")
    return isinstance(event, Said) and event.command in ("", "g")


def _takes_a_turn(message: Message) -> bool:
    """Boards, notices and a menu's edits fold into one message, however many there are."""
    return message.rank is Rank.RESULT or (message.rank is Rank.REPLY and message.mode != "edit")
