"""SCOWL and WordNet. German and Dutch read them too, to know their English loanwords."""

import re
from collections.abc import Iterator
from functools import cache

from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES

AMERICAN = ("english", "american")
EVERY_SPELLING = (*AMERICAN, "british", "british_z", "variant_1", "canadian", "australian")
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


@cache
def scowl(kind: str, size: int, spellings: tuple[str, ...] = AMERICAN) -> frozenset[str]:
    """SCOWL's sizes run from 10, the commonest words, to 95."""
    name = re.compile(f"({'|'.join(spellings)})-{kind}")
    return frozenset(
        LANGUAGES["en"].normalise(word)
        for path in packages.file("scowl", "usr/share/dict/scowl").iterdir()
        if name.fullmatch(path.stem) and int(path.suffix[1:]) <= size
        for word in path.read_text("utf-8").split()
    )


def wordnet(name: str) -> Iterator[list[str]]:
    lines = packages.text("wordnet-base", f"usr/share/wordnet/{name}").splitlines()
    return (line.split() for line in lines if line[:1].isalnum())


def lemmas(*parts_of_speech: str) -> set[str]:
    """Of all four, if none is named. Names keep their capitals."""
    rows = (row for part in parts_of_speech or PARTS_OF_SPEECH for row in wordnet(f"data.{part}"))
    return {word.partition("(")[0] for row in rows for word in row[4 : 4 + 2 * int(row[3], 16) : 2]}
