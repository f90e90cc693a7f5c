"""Which words nobody may play, and which the bot must not bring up by itself.

The patterns are in each language's `decency.txt`, and docs/word-data.md explains them.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.storage import read_sections

_STRETCH = re.compile(r"(.)\1{2,}")
_LETTERS = re.compile(r"[^\W\d_]+")


def is_blocked(code: str, word: str) -> bool:
    """Whether a word or phrase is a slur or an obscenity, or is built from one."""
    word = LANGUAGES[code].lower(word)
    spellings = [word]
    # A letter three times running is a stretch, unless the dictionary has it, as in Schifffahrt.
    if _STRETCH.search(word) and word not in lexicon(code).accepted:
        spellings += [_STRETCH.sub(r"\1", word), _STRETCH.sub(r"\1\1", word)]
    return any(_is_blocked(code, spelling) for spelling in spellings)


def _is_blocked(code: str, word: str) -> bool:
    parts = _parts(code, word)
    whole = "".join(parts)
    listed, label = lexicon(code).blocked, _label(code, "blocked")
    if whole in listed or label.marks(whole):
        return True
    # An exception that spans the hyphens, such as cock-a-doodle-doo, clears its parts too.
    if len(parts) < 2 or label.excepts(whole):
        return False
    return any(part in listed or label.marks(part) for part in parts)


def is_upsetting(code: str, word: str) -> bool:
    """Whether a word is blocked, or valid but not for the bot to say to strangers or children.

    This errs towards yes, so it must never be the reason for refusing a player's word.
    """
    return is_blocked(code, word) or _has_label(code, word, "upsetting") or is_insult(code, word)


def is_insult(code: str, word: str) -> bool:
    """Whether it is mostly used to insult or to taunt. The bot never says it, whoever asks."""
    return _has_label(code, word, "insults")


def _has_label(code: str, word: str, name: str) -> bool:
    parts = _parts(code, word)
    return any(map(_label(code, name).marks, {"".join(parts), *parts}))


def _parts(code: str, word: str) -> list[str]:
    return _LETTERS.findall(LANGUAGES[code].normalise(word))


class _Label:
    def __init__(
        self, patterns: Sequence[str], exceptions: Sequence[str], groups: Mapping[str, str]
    ) -> None:
        self._patterns = _compile(patterns, groups)
        self._uncompiled = exceptions, groups

    @cached_property
    def _exceptions(self) -> re.Pattern[str]:
        return _compile(*self._uncompiled)

    def marks(self, word: str) -> bool:
        if not self._patterns.search(word):
            return False
        # Only the innocent letters are struck out, so they cannot shield the rest of a compound.
        return bool(self._patterns.search(self._exceptions.sub("_", word)))

    def excepts(self, word: str) -> bool:
        return bool(self._exceptions.fullmatch(word))


@cache
def _label(code: str, name: str) -> _Label:
    entries = read_sections(LANGUAGES[code].folder / "decency.txt")
    groups = {"ending": ""} | dict(entry.split("=") for entry in entries.get("groups", ()))
    exceptions = entries.get("not blocked" if name == "blocked" else "not upsetting", ())
    return _Label(entries.get(name, ()), exceptions, groups)


def _compile(patterns: Sequence[str], groups: Mapping[str, str]) -> re.Pattern[str]:
    """One expression for all patterns. A star lets any letters stand on its side of a stem."""
    branches = []
    for open_start in (False, True):
        for open_end in (False, True):
            stems = [
                pattern.strip("*")
                for pattern in patterns
                if (pattern.startswith("*"), pattern.endswith("*")) == (open_start, open_end)
            ]
            if stems:
                start, end = "" if open_start else "^", "" if open_end else "{ending}?$"
                branches.append(f"{start}({'|'.join(stems)}){end}")
    # An empty expression would match every word.
    expression = ("|".join(branches) or "(?!)").format_map(
        {name: f"({groups[name]})" for name in groups}
    )
    # Groups that capture nothing are matched several times faster.
    return re.compile(re.sub(r"\((?!\?)", "(?:", expression))
