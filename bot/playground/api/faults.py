"""What gets in a request's way: flood control, and faults that are scripted or drawn by lot."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from bot.playground.api.model import Chat
from bot.playground.api.wire import Refusal, too_many_requests

INTERNAL_ERROR = Refusal(500, "Internal Server Error")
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


class Fault(Enum):
    FLOOD = auto()
    """A 429; the request has no effect."""
    SERVER_ERROR = auto()
    """A 502 whose body is not JSON; the request has no effect."""
    ERROR_PAGE = auto()
    """A proxy's page with the status `Faults.page_status`; the request has no effect."""
    DROP = auto()
    """The connection is cut; the request has no effect."""
    LOST_ANSWER = auto()
    """The request takes effect, and the connection is cut at once."""
    TIMEOUT = auto()
    """The request takes effect, and no answer comes."""


@dataclass(slots=True)
class _Scripted:
    fault: Fault | Refusal
    method: str | None
    chat_id: int | None
    times: int

    def matches(self, method: str, chat_id: str | None) -> bool:
        wanted = method == self.method if self.method else chat_id is not None
        return wanted and (self.chat_id is None or str(self.chat_id) == chat_id)


class Faults:
    def __init__(self) -> None:
        self.retry_after = 1
        """The seconds that `Fault.FLOOD` asks for."""
        self.page_status = 404
        self.silence = 60.0
        """The real seconds for which `Fault.TIMEOUT` holds a connection that the bot keeps open."""
        self.injected: Counter[Fault | Refusal] = Counter()
        self.fatal_text = ""
        """A message that contains it draws a 500 every time."""
        self.answers: dict[str, object] = {}
        """By method: a result of any shape, given in place of the true one."""
        self._script: list[_Scripted] = []
        self._rates: dict[Fault, float] = {}
        self._methods: Collection[str] | None = None
        self._random = Random(0)

    def once(
        self,
        fault: Fault | Refusal,
        method: str | None = None,
        *,
        chat_id: int | None = None,
        times: int = 1,
    ) -> None:
        """Spoil the next call of `method` or, without one, the next call that names a chat."""
        self._script.append(_Scripted(fault, method, chat_id, times))

    def at_random(
        self, rates: Mapping[Fault, float], seed: int, methods: Collection[str] | None = None
    ) -> None:
        """Spoil this share of the calls of `methods`, by default of all."""
        self._rates = dict(rates)
        self._methods = methods
        self._random = Random(seed)

    def clear(self) -> None:
        self._script.clear()
        self._rates = {}
        self.fatal_text = ""

    def draw(self, method: str, chat_id: str | None, text: str = "") -> Fault | Refusal | None:
        fault = self._scripted(method, chat_id) or self._by_chance(method)
        if self.fatal_text and self.fatal_text in text:
            fault = INTERNAL_ERROR
        if fault:
            self.injected[fault] += 1
        return fault

    def _scripted(self, method: str, chat_id: str | None) -> Fault | Refusal | None:
        for entry in self._script:
            if entry.times > 0 and entry.matches(method, chat_id):
                entry.times -= 1
                return entry.fault
        return None

    def _by_chance(self, method: str) -> Fault | None:
        if self._rates and (self._methods is None or method in self._methods):
            roll = self._random.random()
            for fault, rate in self._rates.items():
                if (roll := roll - rate) < 0:
                    return fault
        return None
