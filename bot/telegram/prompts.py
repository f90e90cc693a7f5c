"""Starts a turn's clock once its prompt is delivered, and asks again for one that was not."""

from collections import Counter
from dataclasses import replace

from bot.core.timekeeper import interrupted
from bot.messages import Message
from bot.store.timers import RETRY_SUFFIX, Kind, Timer

# The seconds between tries, and the number of tries.
_WHEN_REFUSED = 5, 3
_WHEN_SHUT_OUT = 120, 30
"""Telegram sends no news when a group's permissions are given back, so the bot must try."""


class Prompts:
    def __init__(self) -> None:
        self._refusals: Counter[tuple[int, str]] = Counter()

    def delivered(self, message: Message, now: float) -> list[tuple[Timer, Kind]]:
        if not (deadline := message.deadline):
            return []
        del self._refusals[message.place.chat, deadline.key]
        note = replace(deadline.note, place=message.place)
        return [(Timer(deadline.key, now + deadline.seconds, note), "turn")]

    def refused(self, message: Message, now: float, *, shut_out: bool) -> list[tuple[Timer, Kind]]:
        """A timer that has the turn given again, as after an outage."""
        if not (deadline := message.deadline):
            return []
        key = message.place.chat, deadline.key
        seconds, tries = _WHEN_SHUT_OUT if shut_out else _WHEN_REFUSED
        self._refusals[key] += 1
        if self._refusals[key] > tries:
            # Where the fault lies with this one prompt, only the turn's end lets the game go on.
            clock = self.delivered(message, now)
            return [] if shut_out else clock
        note = replace(deadline.note, place=message.place)
        return [(interrupted(Timer(deadline.key + RETRY_SUFFIX, now + seconds, note)), "turn")]
