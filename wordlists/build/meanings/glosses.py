"""Every definition in WikDict's articles, where `sources/wikdict.py` reads only the first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordlists.build.packages import Packages
from wordlists.build.sources.wikdict import _articles

_HEADING = re.compile(r"(\S+) (?:/.*/ )?<(\w+)(?:, (\w+))?.*>")
_NUMBER = re.compile(r"(\d+)\. ")


@dataclass(frozen=True)
class Gloss:
    headword: str
    part_of_speech: str
    gender: str
    """masc, fem, neut or nothing."""
    text: str
    """In Dutch it begins with Wiktionary's number for the sense."""


def glosses(packages: Packages, *pairs: str) -> Iterator[Gloss]:
    """A sense comes once for each dictionary, such as "deu-fra", that translates it."""
    for pair in pairs:
        for heading, *body in _articles(packages, pair):
            if match := _HEADING.fullmatch(heading):
                for text in _definitions(body):
                    yield Gloss(match[1], match[2], match[3] or "", text)


def _definitions(body: list[str]) -> Iterator[str]:
    """A definition follows its translations or a bare number, or stands before them in brackets."""
    bracketed = [match[1] for line in body if (match := re.match(r"(?:\d+\. )? \[(.+)\] ", line))]
    if bracketed:
        yield from bracketed
        return
    # Translations are numbered 1, 2, 3… on every other line. Where one of them lacks its
    # definition, the lines that follow cannot be told apart, so the article is left out.
    numbers = [int(match[1]) for line in body[::2] if (match := _NUMBER.match(line))]
    is_regular = all(re.match(r" ?\d+\.( |$)", line) for line in body[2::2])
    if is_regular and len(body) % 2 == 0 and numbers == list(range(1, len(numbers) + 1)):
        yield from (line.strip() for line in body[1::2])
