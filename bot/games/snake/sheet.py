"""The worker's part of a puzzle to print: reading the list, and hiding all of it."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from engines.snake.decency import blocked_words, chance_meetings
from engines.snake.levels import Level, worksheet
from engines.snake.puzzle import Puzzle
from engines.snake.spelling import spell_entries
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES
from wordlists.wordfile import Reason, WordFileError, read_word_file

MOST_WORDS = 200
LONGEST_WORD = 40
_SKIPS_SHOWN = 5


class Trouble(Enum):
    UNREADABLE = auto()
    EMPTY = auto()
    TOO_MANY = auto()
    TOO_LONG = auto()
    NO_FONT = auto()
    NO_ROOM = auto()


@dataclass(frozen=True)
class Sheet:
    puzzle: Puzzle
    skipped: tuple[str, ...]
    rude: bool


def make(content: bytes, level: Level, language: str, seed: int) -> Sheet | Trouble:
    try:
        file = read_word_file(content, LANGUAGES[language])
    except WordFileError:
        return Trouble.UNREADABLE
    words = spell_entries(file.entries, umlauts=True)
    if trouble := _trouble_with(words):
        return trouble
    puzzle = worksheet(words, level, Random(seed))
    if len(puzzle.paths) < len(words):
        return Trouble.NO_ROOM
    harmless = (Reason.DUPLICATE, Reason.HEADER)
    skipped = [skip.text[:LONGEST_WORD] for skip in file.skipped if skip.reason not in harmless]
    rude = chance_meetings(Letters.of(puzzle), words, blocked_words(language))
    return Sheet(puzzle, tuple(skipped[:_SKIPS_SHOWN]), bool(rude))


def _trouble_with(words: list[str]) -> Trouble | None:
    # The bot's own process imports this module for its types, and must not load Pillow.
    from bot.pictures.canvas import undrawable

    if not words:
        return Trouble.EMPTY
    if len(words) > MOST_WORDS:
        return Trouble.TOO_MANY
    if max(map(len, words)) > LONGEST_WORD:
        return Trouble.TOO_LONG
    return Trouble.NO_FONT if undrawable("".join(words)) else None
