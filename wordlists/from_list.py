"""Makes a language's folder from a plain list of its words."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from wordlists.language import Language
from wordlists.languages import open_language
from wordlists.lexicon import ANSWER_LENGTHS, pack
from wordlists.reader.findings import WordFileError
from wordlists.storage import LONGEST_WORD, write_lines

RARE = 2000
"""A letter that fewer than one in this many words have, such as Swedish é, is not its own."""
MOST_LETTERS = 100
CHAIN_WORDS = 50_000
"""The bot's own words in word chain."""
_FIRST_WORD = re.compile(r"\s*\"?([^\s\d,;/\"#]+)\"?(?:\s*$|\s*[\t,;/]|\s+\d)")


def words_in(lines: Iterable[str]) -> list[str]:
    """The word of each line, without a count, a note or Hunspell's flags after it."""
    found = (_FIRST_WORD.match(unicodedata.normalize("NFC", line)) for line in lines)
    return [word[1] for word in found if word]


def alphabet_of(words: Sequence[str]) -> str:
    """Raises WordFileError unless the words are in an alphabet that runs from left to right."""
    dotted = {ord("İ"): "i", ord("I"): "ı"} if re.search("[İı]", "".join(words)) else {}
    lowered = (word.translate(dotted).lower() for word in words)
    counts = Counter(letter for word in lowered for letter in set(word) if letter.isalpha())
    if not counts:
        raise WordFileError("The list has no words. Write one word a line.")
    commonest = counts.most_common(1)[0][0]
    script = _script(commonest)
    if unicodedata.bidirectional(commonest) != "L":
        raise WordFileError(f"{script} runs from right to left, and boards run from left to right.")
    if not commonest.islower():
        raise WordFileError(f"{script} is not an alphabet with one letter for each tile.")
    letters = {
        # Greek capitals have no accents, and both of its small sigmas have one capital.
        unicodedata.normalize("NFD", letter)[0].replace("ς", "σ") if script == "Greek" else letter
        for letter, count in counts.items()
        if _script(letter) == script and count * RARE >= len(words)
    }
    return "".join(sorted(letters))


def make(
    folder: Path, keys: dict[str, str | bool], words: Sequence[str], answers: Sequence[str]
) -> tuple[Language, int]:
    """Fills an empty folder. Gives the language, and how many words its alphabet cannot spell."""
    if len(alphabet := str(keys["alphabet"])) > MOST_LETTERS:
        raise WordFileError(
            f"The alphabet has {len(alphabet)} letters; the most is {MOST_LETTERS}."
        )
    rows = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    write_lines(folder / "language.toml", rows + ['respellings = {"ς" = "σ"}'] * ("σ" in alphabet))
    language = open_language(folder)
    read = list(language.letters_of_each([*answers, *words]))
    spelt = [word for word in read if language.spells(word) and len(word) <= LONGEST_WORD]
    if not spelt:
        raise WordFileError(f"No word of the list is made of the letters {alphabet}.")
    if answers:
        fair = (word for word in read[: len(answers)] if len(word) in ANSWER_LENGTHS)
        if not (secrets := sorted(set(filter(language.spells, fair)))):
            raise WordFileError("The answers have no word of 4 to 7 letters in this alphabet.")
        write_lines(folder / "answers.txt", secrets)
    playable = [word for word in dict.fromkeys(spelt) if len(word) > 2]
    # A list by frequency has its best-known words first. In an alphabetical one, short ones serve.
    if 2 * sum(one[0] == other[0] for one, other in pairwise(playable)) > len(playable):
        playable.sort(key=len)
    pack(language, spelt, playable[:CHAIN_WORDS])
    return language, len(read) - len(spelt)


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0].title()
