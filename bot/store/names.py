"""A player's name as others may see it."""

import re
from functools import cache, lru_cache

from wordlists.languages import every_languages_words

NAMELESS = "🦉"

_DOT = "[.。．｡]"
_COMMON_ENDINGS = "com|net|org|info|biz|io|me|app|xyz|top|site|online|shop|uk|ly|gg"
# Telegram knows over a thousand endings, so "Dr.Who" and "win.casino" cannot be told apart.
_TIGHT_DOT = re.compile(rf"(?<=\w){_DOT}(?=[^\W\d_]{{2}})")
_COMMAND_SLASH = re.compile(r"(?<![\w/<>])/+(?=[a-z])", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(?!(?:https?|www|tg)\b)\b\w+", re.IGNORECASE)


@lru_cache(maxsize=4096)
def shown_name(name: str) -> str:
    """Without anything that Telegram would make a link, a mention or a command.

    An ordinary name is unchanged. One that is nothing but an address keeps its first word.
    """
    shown = _COMMAND_SLASH.sub("", _TIGHT_DOT.sub(". ", _address().sub(" ", name)))
    if shown == name:
        return name
    first = _FIRST_WORD.search(name)
    # Taking one part out may have brought two others together.
    return shown_name(" ".join(shown.split())) or (first[0] if first else NAMELESS)


@cache
def _address() -> re.Pattern[str]:
    endings = "|".join([_COMMON_ENDINGS, *every_languages_words("domains", "endings")])
    return re.compile(
        rf"\w+://\S*|\bwww{_DOT}\S+|[@＠]\w{{3,}}\S*"
        rf"|(?:[\w-]+{_DOT})+(?:[^\W\d_]{{2,}}[/?]\S*|(?:{endings})\b\S*)"
        r"|\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}\S*",
        re.IGNORECASE,
    )
