"""Reads what `wordnight solve` is given: rows of a game, word files and the size of a board."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import click

from bot.errors import UsageError
from engines import mastermind, wordle
from engines.solver.puzzle import LONGEST, MOST_LETTERS, Puzzle
from wordlists.language import Language
from wordlists.languages import LANGUAGES, find_language
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.wordfile import stream_word_file

_TILES = str.maketrans(
    dict.fromkeys("🟩🟧", wordle.GREEN)
    | dict.fromkeys("🟨🟦", wordle.YELLOW)
    | dict.fromkeys("⬛⬜-._X", wordle.GREY)
    | {"\N{VARIATION SELECTOR-16}": ""}
)
_PEG_ROW = re.compile(r"([0-9]+)=([0-9]), ?([0-9])")


@dataclass(frozen=True)
class WordSource:
    language: Language
    any_alphabet: bool
    """A file of answers is taken as it is spelt, unless a language is named."""
    answers_file: str | None
    guesses_file: str | None

    @classmethod
    def choose(cls, name: str | None, answers: str | None, guesses: str | None) -> "WordSource":
        language = find_language(name or "en")
        if not language:
            raise UsageError(f"There is no language {name!r}: use {', '.join(LANGUAGES)}.")
        return cls(language, bool(answers and not name), answers, guesses)

    def word(self, typed: str) -> str:
        if self.any_alphabet:
            if not (word := _lower(typed)).isalpha():
                raise UsageError(f"{typed!r} is not a word: use letters only.")
        elif not self.language.spells(word := self.language.normalise(typed)):
            raise UsageError(
                f"{typed!r} is not in the {self.language.english_name} alphabet:"
                " check it, or name its language with --language."
            )
        return word

    def row(self, typed: str) -> wordle.Row:
        guess, _, tiles = typed.partition("=")
        word, tiles = self.word(guess), tiles.strip().upper().translate(_TILES)
        if len(tiles) != len(word) or tiles.strip("GYB"):
            raise UsageError(
                f"Cannot read {typed!r}: write the guess, =, and G, Y or B for each of its"
                " letters, as in crane=BYBBG."
            )
        return word, tiles

    def puzzle(
        self, played: Sequence[str], opener: str | None, length: int | None, *, hard: bool
    ) -> Puzzle:
        named = [*played, opener] if opener else played
        answers = self._answers(length or (len(named[0]) if named else None))
        length = len(answers[0])
        for word in named:
            if len(word) != length:
                shown = self.language.upper(word)
                raise UsageError(f"{shown} is the wrong length: use {length} letters.")
        guesses, unplayable = self._guesses(length)
        if len({*guesses, *"".join([*answers, *named])}) > MOST_LETTERS:
            raise UsageError(f"The words have over {MOST_LETTERS} letters: use one alphabet.")
        unplayable += [word for word in played if not _among(word, guesses)]
        if opener and opener not in answers and not _among(opener, guesses):
            shown = self.language.upper(opener)
            raise UsageError(f"{shown} is not in the word list: use another --opener.")
        return Puzzle.of_words(answers, guesses, never_played=unplayable, hard=hard)

    def _answers(self, length: int | None) -> Sequence[str]:
        if self.answers_file:
            return self._read(self.answers_file, length)
        if length and length not in ANSWER_LENGTHS:
            raise UsageError(f"No answers have {length} letters: use 4 to 7, or give --answers.")
        return lexicon(self.language.code).answers(length or 5)

    def _guesses(self, length: int) -> tuple[str, list[str]]:
        """The words run together, and those of them that the solver never plays."""
        if self.guesses_file:
            return "".join(self._read(self.guesses_file, length)), []
        words = lexicon(self.language.code)
        return words.accepted.table(length), [word for word in words.blocked if len(word) == length]

    def _read(self, path: str, length: int | None) -> list[str]:
        """The file's words of this length, or of its commonest."""
        stream = stream_word_file(path, None if self.any_alphabet else self.language)
        if self.any_alphabet:
            entries = {_lower(entry.text): None for entry in stream}
        else:
            entries = {word: None for word, _entry in stream.in_language(self.language)}
        words = [word for word in entries if word.isalpha()]
        if not words:
            raise UsageError(f"{path} has no usable words: check the file, and --language.")
        length = length or Counter(map(len, words)).most_common(1)[0][0]
        if length > LONGEST:
            raise UsageError(f"Words of {length} letters are too long: use up to {LONGEST}.")
        fitting = [word for word in words if len(word) == length]
        if not fitting:
            raise UsageError(f"{path} has no words of {length} letters: check it, and --length.")
        notes = stream.findings.report()
        if others := len(entries) - len(fitting):
            notes.append(f"Skipped {others:,}, not a word of {length} letters")
        for note in notes:
            click.echo(f"{path}: {note}", err=True)
        return fitting


def peg_row(typed: str) -> mastermind.Row:
    if not (match := _PEG_ROW.fullmatch(typed.strip())):
        raise UsageError(
            f"Cannot read {typed!r}: write the guess, =, exact hits, a comma and misplaced ones,"
            " as in 1122=1,0."
        )
    code, exact, misplaced = match[1], int(match[2]), int(match[3])
    if exact + misplaced > len(code):
        raise UsageError(f"{typed} has more pegs than places: give {len(code)} at most.")
    return code, (exact, misplaced)


def board(
    places: int | None, colours: int, codes: Sequence[str], *, unique: bool
) -> mastermind.Board:
    places = places or (len(codes[0]) if codes else 4)
    if places not in mastermind.PLACES:
        raise UsageError(f"{codes[0]} is the wrong length: a code has 3 to 6 places.")
    if unique and colours < places:
        raise UsageError(f"{colours} colours cannot fill {places} places uniquely: add --colours.")
    chosen = mastermind.Board.with_colours(places, colours, unique)
    for code in codes:
        if not chosen.allows(code):
            raise UsageError(
                f"{code} is not on this board: use {places}{' different' * unique} digits from"
                f" {chosen.symbols[0]} to {chosen.symbols[-1]}, or change --places or --colours."
            )
    return chosen


def _lower(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower())


def _among(word: str, run_together: str) -> bool:
    starts = range(0, len(run_together), len(word))
    return any(run_together.startswith(word, start) for start in starts)
