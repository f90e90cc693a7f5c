"""The worker's part of a puzzle to print: reading the list, and hiding all of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random

from bot.chat.word_lists import cut
from bot.games.snake.notes import as_clue
from engines.snake.grid import Puzzle
from engines.snake.levels import Level, worksheet
from engines.snake.spelling import blocked_words, spell
from engines.snake.tidying import chance_meetings, lying_twice
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES
from wordlists.wordfile import Assumption, Reason, WordFileError, read_word_file

MOST_WORDS = 200
LONGEST_WORD = 40
_LONGEST_CLUE = 200


class Trouble(Enum):
    UNREADABLE = auto()
    EMPTY = auto()
    TOO_MANY = auto()
    TOO_LONG = auto()
    NO_FONT = auto()
    NO_ROOM = auto()
    NO_NOTES = auto()


@dataclass(frozen=True)
class Sheet:
    puzzle: Puzzle
    skipped: tuple[str, ...]
    rude: bool
    repeated: tuple[str, ...] = ()
    assumed: tuple[Assumption, ...] = ()
    clues: dict[str, str] = field(default_factory=dict)
    """What is listed in place of a word. A word without one is listed itself."""
    twice: tuple[str, ...] = ()
    """The words that lie in the grid more than once."""


def make(
    content: bytes, level: Level, language: str, seed: int, *, clues: bool = False
) -> Sheet | Trouble:
    try:
        file = read_word_file(content, LANGUAGES[language])
    except WordFileError:
        return Trouble.UNREADABLE
    entries = [(entry, file.notes.get(entry, "")) for entry in file.entries]
    sheet = from_entries(entries, level, language, seed, clues=clues)
    if isinstance(sheet, Trouble):
        return sheet
    harmless = (Reason.DUPLICATE, Reason.HEADER)
    skipped = tuple(skip.text for skip in file.skipped if skip.reason not in harmless)
    repeated = tuple(skip.text for skip in file.skipped if skip.reason is Reason.DUPLICATE)
    return replace(sheet, skipped=skipped, repeated=repeated + sheet.repeated, assumed=file.assumed)


def from_entries(
    entries: Sequence[tuple[str, str]], level: Level, language: str, seed: int, *, clues: bool
) -> Sheet | Trouble:
    notes: dict[str, str] = {}
    repeated = []
    for entry, note in entries:
        if (word := spell(entry, umlauts=True)) in notes:
            repeated.append(entry)
        elif word:
            notes[word] = cut(as_clue(note, entry), _LONGEST_CLUE) if clues else ""
    words, shown = list(notes), {word: note for word, note in notes.items() if note}
    if trouble := _trouble_with(words, "".join(shown.values())):
        return trouble
    if clues and not shown:
        return Trouble.NO_NOTES
    puzzle = worksheet(language, words, level, Random(seed))
    if len(puzzle.paths) < len(words):
        return Trouble.NO_ROOM
    rude = chance_meetings(Letters.of(puzzle), words, blocked_words(language))
    return Sheet(
        puzzle, (), bool(rude), tuple(repeated), clues=shown, twice=tuple(lying_twice(puzzle))
    )


def _trouble_with(words: list[str], clues: str) -> Trouble | None:
    # The bot's own process imports this module for its types, and must not load Pillow.
    from bot.pictures.canvas import undrawable

    if not words:
        return Trouble.EMPTY
    if len(words) > MOST_WORDS:
        return Trouble.TOO_MANY
    if max(map(len, words)) > LONGEST_WORD:
        return Trouble.TOO_LONG
    letters = "".join([*words, *filter(str.isalpha, clues)])
    return Trouble.NO_FONT if undrawable(letters) else None
