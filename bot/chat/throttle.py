"""Holds back whoever floods a chat or the disk, and keeps the bot from repeating itself."""

import logging
import math
from collections.abc import Callable

from bot.chat.buttons import AppMove, GameAction
from bot.chat.scene import Refusal, Scene
from bot.core.pacing import Buckets, Pacing, Rate
from bot.events import Event, Note, Place, Pressed, Said
from bot.messages import Message, Rank
from bot.store import personal

log = logging.getLogger(__name__)

BACKLOG = 2
"""Once this many messages wait in a group, each player's share of replies is limited."""


class Throttle:
    def __init__(self, pacing: Pacing, unsent: Callable[[int], int]) -> None:
        self._unsent = unsent
        self._private_backlog = pacing.private_backlog
        self._players = Buckets(pacing.player)
        self._answers = Buckets(pacing.answers)
        self._warnings = Buckets(Rate(1, 60))

    def may_ask(self, scene: Scene) -> bool:
        """Whether to handle this player's message at all."""
        if scene.private and self._unsent(scene.place.chat) >= self._private_backlog:
            return False
        return self._players.try_take(_player(scene), scene.now)

    def may_be_answered(self, scene: Scene) -> bool:
        """Whether to keep the effects of a handled event, given the replies that it would send."""
        messages, player = scene.effects.messages, _player(scene)
        if scene.private or not messages or self._unsent(scene.place.chat) < BACKLOG:
            return True
        # A move is never dropped. Its replies still use up the player's share, which then
        # holds back their commands.
        if not _is_move(scene.event) and self._answers.wait(player, scene.now):
            return False
        if any(map(_needs_its_own_request, messages)):
            self._answers.take(player, scene.now)
        return True

    def warning(self, scene: Scene) -> Refusal | None:
        """What to tell a player who was turned away, or None if they were told this minute."""
        if not self._warnings.try_take(_player(scene), scene.now):
            return None
        log.warning("User %d is flooding chat %d.", *_player(scene))
        return Refusal(scene._("That’s more than I can follow. Please slow down a little."))


def charge_storage(scene: Scene) -> None:
    """For a handled scene. Refuses it if it would store more than its sender may."""
    if isinstance(scene.event, Note):
        return
    try:
        scene.write(*personal.charge(scene.db, scene.user.id, scene.effects.writes, scene.now))
    except personal.OverAllowance as over:
        if scene.is_owner:
            return
        log.warning("User %d has used up their allowance of storage.", scene.user.id)
        raise Refusal(
            scene._.plural(
                "That’s over my limit of {size} MB for one person. Try again in {n} hour.",
                "That’s over my limit of {size} MB for one person. Try again in {n} hours.",
                math.ceil(over.seconds / 3600),
                size=personal.ALLOWANCE // 1_000_000,
            )
        ) from None


def _player(scene: Scene) -> tuple[int, int]:
    return scene.user.id, scene.place.chat


def _is_move(event: Event) -> bool:
    if isinstance(event, Pressed):
        return event.data.partition(":")[0] in (GameAction.prefix, AppMove.prefix)
    return isinstance(event, Said) and event.command in ("", "g")


def _needs_its_own_request(message: Message) -> bool:
    """Waiting boards, notices and edits of a menu are merged, so more of them cost nothing."""
    return message.rank is Rank.RESULT or (message.rank is Rank.REPLY and message.mode != "edit")


MEMORY_SECONDS = 60
MOST_PLACES = 2000


class Repeats:
    """Answers a button with a toast where it would only say again what was just said."""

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
