"""What someone has asked of a subscription so far, and how that fits in a button."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.chat.options import BUILT_IN, PACK_MARK, SHORT
from bot.chat.zones import clock_time, short_name
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES

_BUTTON_BYTES = 64 - len("sub:")
_BITS = {"weekdays": 7, "length": 4, "hard": 1, "in_order": 1, "plain": 1}
"""How a button holds these options, as one number after a ~. The post's language follows it."""
_PACKED = re.compile(rf"~([0-9a-f]{{1,4}})(?:\.({'|'.join(LANGUAGES)}))?")


@dataclass(frozen=True, slots=True)
class Wish:
    """Whatever was not named is empty."""

    chat: str = ""
    """An @name or an id."""
    game: str = ""
    language: str = ""
    minute: int | None = None
    zone: str = ""
    pack: str = ""
    """A theme's name, a pack's, or # and a pack's id."""
    in_order: bool = False
    length: int = 0
    hard: bool = False
    plain: bool = False
    """Asks for the puzzle that everyone gets, in place of one's own."""
    weekdays: int = 0
    post_language: str = ""

    def __str__(self) -> str:
        """As `read_wish` takes it, but without the options. With a chat's id, it fits a button."""
        time = "" if self.minute is None else clock_time(self.minute)
        parts = (self.chat, self.game, time, short_name(self.zone), self.language)
        return " ".join(filter(None, parts))

    def packed(self) -> str:
        """With the options, in short. A pack must be named by its id."""
        number = 0
        for name, bits in _BITS.items():
            number = number << bits | getattr(self, name)
        spoken = f".{self.post_language}" if self.post_language else ""
        pack = PACK_MARK + self.pack[:SHORT] if self.pack in BUILT_IN else self.pack
        parts = (str(self), f"~{number:x}{spoken}" if number or spoken else "", pack)
        return " ".join(filter(None, parts))

    @property
    def fits_a_button(self) -> bool:
        return len(self.packed().encode()) <= _BUTTON_BYTES

    @property
    def chooses_words(self) -> bool:
        return bool(self.pack or self.length or self.hard or self.plain)

    def covers(self, subscription: Subscription) -> bool:
        return self.game in ("", subscription.game) and self.language in ("", subscription.language)

    def updated_by(self, answer: "Wish") -> "Wish":
        empty = Wish()
        named = {
            key: value for key, value in asdict(answer).items() if value != getattr(empty, key)
        }
        return replace(self, **named)


def unpacked(word: str) -> dict[str, Any]:
    """The fields that one word of `Wish.packed` stands for; none for any other word."""
    if word.startswith(PACK_MARK):
        return {"pack": next((name for name in BUILT_IN if name[:SHORT] == word[1:]), word)}
    if not (match := _PACKED.fullmatch(word)):
        return {}
    number = int(match[1], 16)
    values: dict[str, Any] = {"post_language": match[2] or ""}
    for name, bits in reversed(_BITS.items()):
        number, value = divmod(number, 1 << bits)
        values[name] = bool(value) if bits == 1 else value
    return values
