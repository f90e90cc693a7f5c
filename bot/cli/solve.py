"""`wordnight solve`: the solver's advice on a game, or its own game against every secret."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import click

from bot.cli.words import language_named
from bot.errors import UsageError
from engines import mastermind, wordle
from engines.solver import strategies
from engines.solver.advice import advise
from engines.solver.puzzle import LONGEST, MOST_LETTERS, Position, Puzzle, Row
from wordlists.language import Language
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.wordfile import stream_word_file

_TILES = str.maketrans(
    dict.fromkeys("🟩🟧", wordle.GREEN)
    | dict.fromkeys("🟨🟦", wordle.YELLOW)
    | dict.fromkeys("⬛⬜-._X", wordle.GREY)
    | {"\N{VARIATION SELECTOR-16}": ""}
)
_PEG_ROW = re.compile(r"([0-9]+)=([0-9]), ?([0-9])")
_EFFORT = 1e9
_SHOWN_SECRETS = 30
_SHOWN_GUESSES = 5

Upper = Callable[[str], str]
"""Writes a guess in its language's capitals."""


@click.group("solve")
def command() -> None:
    """Find the best guesses in Wordle or Mastermind."""


def _shared_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--strategy",
            type=click.Choice(["best", "knuth"], case_sensitive=False),
            default="best",
            help="best (default): fewest guesses on average. knuth: smallest worst case.",
        ),
        click.option("--opener", metavar="GUESS", help="Play this guess first."),
        click.option(
            "--all", "every_secret", is_flag=True, help="Print the solver's game for every secret."
        ),
    ):
        function = option(function)
    return function


@command.command("wordle")
@click.argument("typed", nargs=-1, metavar="[GUESS=TILES]...")
@click.option("--language", metavar="L", help="A language's code or name. Default: en.")
@click.option(
    "--length",
    type=click.IntRange(min=1),
    help="Letters in a word. Default: as the guesses have, or 5.",
)
@click.option("--hard", is_flag=True, help="Keep greens in place and reuse every letter found.")
@click.option("--answers", metavar="FILE", help="The possible secrets, in place of the language's.")
@click.option("--guesses", metavar="FILE", help="The other words that may be played.")
@_shared_options
def solve_wordle(
    typed: tuple[str, ...],
    language: str | None,
    length: int | None,
    hard: bool,
    answers: str | None,
    guesses: str | None,
    every_secret: bool,
    opener: str | None,
    strategy: str,
) -> None:
    """Advise on a game such as crane=BYBBG (G green, Y yellow, B grey)."""
    found = language_named(language or "en")
    source = WordSource(found, bool(answers and not language), answers, guesses)
    rows = [source.row(row) for row in typed]
    opener = opener and source.word(opener)
    puzzle = source.puzzle([guess for guess, _ in rows], opener, length, hard=hard)
    tries = found.tries if hard else None
    _solve(puzzle, rows, opener, strategy, tries, found.upper, every_secret=every_secret)


@command.command("mastermind")
@click.argument("typed", nargs=-1, metavar="[GUESS=EXACT,MISPLACED]...")
@click.option("--places", type=click.IntRange(3, 6), help="Default: as the guesses have, or 4.")
@click.option(
    "--colours", "--colors", type=click.IntRange(2, 10), default=6, help="Default: 6. Ten use 0-9."
)
@click.option("--unique", is_flag=True, help="No colour repeats. With ten, this is Bulls and Cows.")
@_shared_options
def solve_mastermind(
    typed: tuple[str, ...],
    places: int | None,
    colours: int,
    unique: bool,
    every_secret: bool,
    opener: str | None,
    strategy: str,
) -> None:
    """Advise on a game such as 1122=1,0 (one exact hit, none misplaced)."""
    rows = [_peg_row(row) for row in typed]
    codes = [code for code, _ in rows] + ([opener] if opener else [])
    places = places or (len(codes[0]) if codes else 4)
    if places not in mastermind.PLACES:
        raise UsageError(f"{codes[0]} is the wrong length: a code has 3 to 6 places.")
    if unique and colours < places:
        raise UsageError(f"{colours} colours cannot fill {places} places uniquely: add --colours.")
    board = mastermind.Board.with_colours(places, colours, unique)
    for code in codes:
        if not board.allows(code):
            raise UsageError(
                f"{code} is not on this board: use {places}{' different' * unique} digits from"
                f" {board.symbols[0]} to {board.symbols[-1]}, or change --places or --colours."
            )
    _solve(Puzzle.of_board(board), rows, opener, strategy, None, str, every_secret=every_secret)


def _solve(
    puzzle: Puzzle,
    rows: Sequence[Row],
    opener: str | None,
    strategy: str,
    tries: int | None,
    upper: Upper,
    *,
    every_secret: bool,
) -> None:
    if rows and (every_secret or opener):
        raise UsageError("--all and --opener start a new game: leave out the guesses played.")
    position = puzzle.start
    for row in rows:
        position = puzzle.after_row(position, row)
        if not len(position.secrets):
            raise UsageError(
                f"No secret fits once {upper(row[0])} is counted: check the feedback so far,"
                " and that the options are those of your game."
            )
    first = puzzle.words.number(opener) if opener else None
    if every_secret:
        _print_games(puzzle, _whole(puzzle, position, first), first, strategy, tries)
    else:
        _print_advice(puzzle, position, first, strategy, upper)


def _whole(puzzle: Puzzle, position: Position, opener: int | None) -> Position:
    if len(position.secrets) > strategies.MOST_SECRETS:
        raise UsageError(
            f"--all and --strategy knuth take up to {strategies.MOST_SECRETS:,} secrets, not"
            f" {len(position.secrets):,}: choose a smaller game, or leave them out."
        )
    whole = strategies.playable(puzzle, position, opener)
    if len(whole.guesses) < len(position.guesses):
        click.echo(f"Using {len(whole.guesses):,} of {len(position.guesses):,} guesses.", err=True)
    return whole


def _print_games(
    puzzle: Puzzle, start: Position, opener: int | None, strategy: str, tries: int | None
) -> None:
    if strategy == "knuth":
        games = strategies.knuth_games(puzzle, start, opener)
    else:
        games = strategies.best_games(puzzle, start, opener, tries)
    click.echo("\n".join(" ".join(games[secret]) for secret in sorted(games)))
    total, worst = strategies.total(games), max(map(len, games.values()))
    click.echo(
        f"Secrets: {len(games)}. Guesses: {total} in all, {total / len(games):.4f} on average,"
        f" {worst} at most.",
        err=True,
    )


def _print_advice(
    puzzle: Puzzle, position: Position, opener: int | None, strategy: str, upper: Upper
) -> None:
    shown = [upper(puzzle.words[secret]) for secret in position.secrets[:_SHOWN_SECRETS]]
    more = " …" if len(position.secrets) > len(shown) else ""
    click.echo(f"{len(position.secrets)} left: {' '.join(shown)}{more}")
    advice = None
    if strategy == "knuth":
        worst = strategies.worst_cases(puzzle, _whole(puzzle, position, opener))
        figures = {guess: str(largest) for guess, largest in worst.items()}
        click.echo("Best guesses, with the most that each can leave:")
    else:
        also = [] if opener is None else [opener]
        advice = advise(puzzle, position, _EFFORT, _SHOWN_GUESSES, also)
        figures = {guess: f"{turns:.3f}" for guess, turns in advice.turns.items()}
        method = "searched" if advice.searched else "estimated"
        click.echo(f"Best guesses, with the mean turns to finish ({method}):")
    for rank, (guess, figure) in enumerate(figures.items()):
        if rank < _SHOWN_GUESSES or guess == opener:
            note = "  may be the secret" if guess in position.secrets else ""
            click.echo(f"  {upper(puzzle.words[guess])}  {figure}{note}")
    if advice and advice.sampled:
        click.echo("The secrets were too many to try them all, so this rests on a sample.")
    if advice and advice.narrowed:
        click.echo("The guesses were too many to try them all, so these come from a shortlist.")


@dataclass(frozen=True)
class WordSource:
    language: Language
    any_alphabet: bool
    """A file of answers is taken as it is spelt, unless a language is named."""
    answers_file: str | None
    guesses_file: str | None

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


def _peg_row(typed: str) -> mastermind.Row:
    if not (match := _PEG_ROW.fullmatch(typed.strip())):
        raise UsageError(
            f"Cannot read {typed!r}: write the guess, =, exact hits, a comma and misplaced ones,"
            " as in 1122=1,0."
        )
    code, exact, misplaced = match[1], int(match[2]), int(match[3])
    if exact + misplaced > len(code):
        raise UsageError(f"{typed} has more pegs than places: give {len(code)} at most.")
    return code, (exact, misplaced)


def _lower(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower())


def _among(word: str, run_together: str) -> bool:
    starts = range(0, len(run_together), len(word))
    return any(run_together.startswith(word, start) for start in starts)
