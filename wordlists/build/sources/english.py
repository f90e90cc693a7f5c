"""SCOWL and WordNet. German and Dutch read them too, to know their English loanwords."""

import re
from collections.abc import Iterator

from wordlists.build.notice import debian_terms
from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit
from wordlists.languages import LANGUAGES

AMERICAN = ("english", "american")
EVERY_SPELLING = (*AMERICAN, "british", "british_z", "variant_1")
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
SCOWL_CREDIT = Credit(
    "SCOWL",
    "By Kevin Atkinson and those named below",
    "Permissive terms, given below",
    debian_terms("scowl", "The collective work"),
)
WORDNET_CREDIT = Credit(
    "WordNet 3.0",
    "By Princeton University",
    "WordNet 3.0 licence, given below",
    debian_terms("wordnet-base", " This software and database", "\nFiles:"),
)


def scowl(
    packages: Packages, kind: str, size: int, spellings: tuple[str, ...] = AMERICAN
) -> set[str]:
    """SCOWL's sizes run from 10, the commonest words, to 95."""
    name = re.compile(f"({'|'.join(spellings)})-{kind}")
    return {
        LANGUAGES["en"].normalise(word)
        for path in packages.file("scowl", "usr/share/dict/scowl").iterdir()
        if name.fullmatch(path.stem) and int(path.suffix[1:]) <= size
        for word in path.read_text("utf-8").split()
    }


def wordnet(packages: Packages, name: str) -> Iterator[list[str]]:
    lines = packages.text("wordnet-base", f"usr/share/wordnet/{name}").splitlines()
    return (line.split() for line in lines if line[:1].isalnum())


def synonyms(row: list[str]) -> list[str]:
    """The words of a row of WordNet's data, in their own case, which leaves names capitalised."""
    return [word.partition("(")[0] for word in row[4 : 4 + 2 * int(row[3], 16) : 2]]


def lemmas(packages: Packages, part_of_speech: str) -> set[str]:
    return {word for row in wordnet(packages, f"data.{part_of_speech}") for word in synonyms(row)}
