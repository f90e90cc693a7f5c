"""Every definition in WikDict's articles, where `sources/wikdict.py` reads only the first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordlists.build.packages import Packages
from wordlists.build.sources.wikdict import _articles

_HEADING = re.compile(r"(\S+) (?:/.*/ )?<(\w+)(?:, (\w+))?.*>")
_SENSE_NUMBER = re.compile(r"\d+\. ")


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
    # Translations are numbered from 1, and some have no definition after them.
    next_translation = 2 if body and _SENSE_NUMBER.match(body[0]) else None
    follows_definition = False
    for line in body[1:]:
        is_next = next_translation is not None and line.startswith(f"{next_translation}. ")
        if next_translation and is_next and (follows_definition or not _numbers_senses(body)):
            next_translation, follows_definition = next_translation + 1, False
        elif re.fullmatch(r" \d+\.", line):
            follows_definition = False
        elif not follows_definition:
            follows_definition = True
            yield line.strip()


def _numbers_senses(body: list[str]) -> bool:
    """Whether definitions have numbers of their own, which look like those of translations."""
    return len(body) % 2 == 0 and all(re.match(r" ?\d+\.", line) for line in body)
