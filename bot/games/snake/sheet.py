"""The worker's part of a puzzle to print: reading the list, and hiding all of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from random import Random

from bot.chat.word_lists import NO_WORDS, cut
from bot.games.snake.rules import as_clue
from bot.locales.speaker import N_
from engines.snake.grid import Puzzle
from engines.snake.levels import Level, worksheet
from engines.snake.spelling import blocked_words, spelt_once
from engines.snake.tidying import chance_meetings, lying_twice
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES
from wordlists.reader.findings import Findings
from wordlists.wordfile import Entry, WordStream

MOST_WORDS = 200
LONGEST_WORD = 40
_LONGEST_CLUE = 200


class Trouble(Enum):
    EMPTY = NO_WORDS
    TOO_MANY = N_("A sheet has room for {most} words, and this list has {count}.")
    NO_FONT = N_("My fonts lack some of those letters, so I can’t print them.")
    NO_ROOM = N_("Those words fit no grid at this level. Try an easier one.")
    NO_NOTES = N_("Those words have no notes to use as clues. Write them as: word; note")


@dataclass(frozen=True)
class Order:
    level: Level
    language: str
    """Of the sheet's wording."""
    clues: bool = False
    seed: int = 0


@dataclass(frozen=True)
class WordList:
    """A sheet's list."""

    entries: dict[str, Entry]
    """By their letters in the grid."""
    language: str
    findings: Findings


@dataclass(frozen=True)
class Sheet:
    puzzle: Puzzle
    clues: dict[str, str]
    """What is listed in place of a word. A word without one is listed itself."""
    rude: bool
    twice: list[str]
    """The words that lie in the grid more than once."""


def read_list(content: bytes, asked: str | None, usual: str) -> WordList:
    stream = WordStream(content, LANGUAGES.get(asked or ""), usual=LANGUAGES[usual])
    return spelt(stream, stream.language.code, stream.findings)


def spelt(entries: Iterable[Entry], language: str, findings: Findings) -> WordList:
    kept = spelt_once(entries, LANGUAGES[language], findings, LONGEST_WORD, umlauts=True)
    return WordList(kept, language, findings)


def make(words: WordList, order: Order) -> Sheet | Trouble:
    # The bot's own process imports this module for its types, and must not load Pillow.
    from bot.pictures.canvas import undrawable

    hidden = list(words.entries)
    if not 0 < len(hidden) <= MOST_WORDS:
        return Trouble.TOO_MANY if hidden else Trouble.EMPTY
    clues = {
        word: cut(as_clue(entry.note, entry.text), _LONGEST_CLUE)
        for word, entry in words.entries.items()
        if entry.note and order.clues
    }
    if order.clues and not clues:
        return Trouble.NO_NOTES
    if undrawable("".join([*hidden, *filter(str.isalpha, "".join(clues.values()))])):
        return Trouble.NO_FONT
    puzzle = worksheet(words.language, hidden, order.level, Random(order.seed))
    if len(puzzle.paths) < len(hidden):
        return Trouble.NO_ROOM
    rude = chance_meetings(Letters.of(puzzle), hidden, blocked_words(words.language, among=hidden))
    return Sheet(puzzle, clues, bool(rude), lying_twice(puzzle))
