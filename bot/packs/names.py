"""What a pack may be called: one word that `pack=NAME` can read."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from bot.chat.options import BUILT_IN
from bot.locales.option_words import option_name

LONGEST_NAME = 30


def tidy_name(typed: str) -> str:
    """Turns "Week 3!" into "week-3". It is empty if there is no letter or digit."""
    text = unicodedata.normalize("NFC", typed.lower())
    text = "".join(c for c in text if not unicodedata.combining(c))
    return "-".join(re.findall(r"\w+", text)).strip("-_")


def is_reserved(name: str) -> bool:
    return option_name(name) in BUILT_IN


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of name-2, name-3 and so on that is free."""
    if name not in taken and not is_reserved(name):
        return name
    numbered = (f"{name[: LONGEST_NAME - 3].rstrip('-')}-{number}" for number in count(2))
    return next(other for other in numbered if other not in taken)
