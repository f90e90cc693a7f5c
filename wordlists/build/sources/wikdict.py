"""Wiktionary's headwords, as WikDict extracts them for FreeDict's dictionaries."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit

CREDIT = Credit(
    "FreeDict+WikDict dictionaries",
    "By Karl Bartel and the FreeDict contributors, from Wiktionary by way of DBnary",
    "CC BY-SA 3.0 <https://creativecommons.org/licenses/by-sa/3.0/>",
)
_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_HEADING = re.compile(r"(\S+) (?:/.*/ )?<(\w+).*>")


@dataclass(frozen=True)
class Sense:
    part_of_speech: str
    """n, v, adj, adv, pn (a name) and so on."""
    gloss: str
    """In the headword's own language. It may be empty."""


def senses(packages: Packages, *pairs: str) -> dict[str, list[Sense]]:
    """Every one-word headword of dictionaries such as "deu-fra". Each has gaps of its own."""
    found = defaultdict(list)
    for pair in pairs:
        for heading, *body in _articles(packages, pair):
            if match := _HEADING.fullmatch(heading):
                gloss = re.sub(r"^\d+\. ", "", body[1]).strip() if len(body) > 1 else ""
                found[match[1]].append(Sense(match[2], gloss))
    return dict(found)


def _articles(packages: Packages, pair: str) -> Iterator[list[str]]:
    package, path = f"dict-freedict-{pair}", f"usr/share/dictd/freedict-{pair}"
    text = gzip.decompress(packages.file(package, f"{path}.dict.dz").read_bytes())
    rows = (line.split("\t") for line in packages.text(package, f"{path}.index").splitlines())
    for start, size in sorted({(_number(row[1]), _number(row[2])) for row in rows}):
        yield text[start : start + size].decode().strip().split("\n")


def _number(digits: str) -> int:
    return sum(_DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))
