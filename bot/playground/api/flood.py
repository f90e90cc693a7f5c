"""Flood control: how fast a bot may send and edit."""

import math
from collections import defaultdict, deque

from bot.playground.api.model import Chat
from bot.playground.api.refusal import too_many_requests

GROUP_MESSAGES, GROUP_SECONDS = 20, 60
PRIVATE_BURST = 10
OVERALL_MESSAGES = 30
_ROUNDING = 0.001
"""A sender that keeps exactly to a limit must not fail on the last digit of a float."""


class FloodControl:
    def __init__(self, *, per_chat: bool = False, overall: bool = False) -> None:
        self.per_chat = per_chat
        self.overall = overall
        self._groups: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_MESSAGES))
        self._rested_at: dict[int, float] = {}
        """When each private chat will have its whole burst back, at one message a second."""
        self._everywhere: deque[float] = deque(maxlen=OVERALL_MESSAGES)

    def admit(self, chat: Chat, now: float) -> None:
        """Count one message, or refuse it with the time to wait."""
        wait = max(
            self._chat_wait(chat, now) if self.per_chat else 0,
            _window_wait(self._everywhere, 1, now) if self.overall else 0,
        )
        if wait > _ROUNDING:
            raise too_many_requests(math.ceil(wait))
        self._everywhere.append(now)
        if self.per_chat and chat.kind == "private":
            self._rested_at[chat.id] = max(self._rested_at.get(chat.id, now), now) + 1
        elif self.per_chat:
            self._groups[chat.id].append(now)

    def _chat_wait(self, chat: Chat, now: float) -> float:
        if chat.kind == "private":
            return self._rested_at.get(chat.id, now) - now - (PRIVATE_BURST - 1)
        return _window_wait(self._groups[chat.id], GROUP_SECONDS, now)


def _window_wait(recent: deque[float], seconds: float, now: float) -> float:
    return recent[0] + seconds - now if len(recent) == recent.maxlen else 0
