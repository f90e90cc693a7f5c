"""`wordnight solve`: the solver's advice on a game, or its own game against every secret."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from bot.cli import solve_input
from bot.errors import UsageError
from engines.solver import strategies
from engines.solver.advice import advise
from engines.solver.puzzle import Position, Puzzle, Row

_EFFORT = 1e9
_SHOWN_SECRETS = 30
_SHOWN_GUESSES = 5

Function = TypeVar("Function", bound=Callable[..., None])
Upper = Callable[[str], str]
"""Writes a guess in its language's capitals."""


@click.group("solve")
def command() -> None:
    """Find the best guesses in Wordle or Mastermind."""


def _shared_options(function: Function) -> Function:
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
    source = solve_input.WordSource.choose(language, answers, guesses)
    rows = [source.row(row) for row in typed]
    opener = opener and source.word(opener)
    puzzle = source.puzzle([guess for guess, _ in rows], opener, length, hard=hard)
    tries = source.language.tries if hard else None
    _solve(puzzle, rows, opener, strategy, tries, source.language.upper, every_secret=every_secret)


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
    rows = [solve_input.peg_row(row) for row in typed]
    codes = [code for code, _ in rows] + ([opener] if opener else [])
    board = solve_input.board(places, colours, codes, unique=unique)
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
    position = _reached(puzzle, rows, upper)
    first = puzzle.words.number(opener) if opener else None
    if every_secret:
        _print_games(puzzle, _whole(puzzle, position, first), first, strategy, tries)
    elif strategy == "knuth":
        _print_left(puzzle, position, upper)
        _print_minimax(puzzle, _whole(puzzle, position, first), first, upper)
    else:
        _print_left(puzzle, position, upper)
        _print_advice(puzzle, position, first, upper)


def _reached(puzzle: Puzzle, rows: Sequence[Row], upper: Upper) -> Position:
    position = puzzle.start
    for row in rows:
        position = puzzle.after_row(position, row)
        if not len(position.secrets):
            raise UsageError(
                f"No secret fits once {upper(row[0])} is counted: check the feedback so far,"
                " and that the options are those of your game."
            )
    return position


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


def _print_left(puzzle: Puzzle, position: Position, upper: Upper) -> None:
    shown = [upper(puzzle.words[secret]) for secret in position.secrets[:_SHOWN_SECRETS]]
    more = " …" if len(position.secrets) > len(shown) else ""
    click.echo(f"{len(position.secrets)} left: {' '.join(shown)}{more}")


def _print_advice(puzzle: Puzzle, position: Position, opener: int | None, upper: Upper) -> None:
    also = [] if opener is None else [opener]
    advice = advise(puzzle, position, _EFFORT, _SHOWN_GUESSES, also)
    method = "searched" if advice.searched else "estimated"
    click.echo(f"Best guesses, with the mean turns to finish ({method}):")
    for rank, (guess, turns) in enumerate(advice.turns.items()):
        if rank < _SHOWN_GUESSES or guess == opener:
            click.echo(_guess_line(puzzle, position, guess, f"{turns:.3f}", upper))
    if advice.sampled:
        click.echo("The secrets were too many to try them all, so this rests on a sample.")
    if advice.narrowed:
        click.echo("The guesses were too many to try them all, so these come from a shortlist.")


def _print_minimax(puzzle: Puzzle, position: Position, opener: int | None, upper: Upper) -> None:
    click.echo("Best guesses, with the most that each can leave:")
    for rank, (guess, largest) in enumerate(strategies.worst_cases(puzzle, position).items()):
        if rank < _SHOWN_GUESSES or guess == opener:
            click.echo(_guess_line(puzzle, position, guess, str(largest), upper))


def _guess_line(puzzle: Puzzle, position: Position, guess: int, figure: str, upper: Upper) -> str:
    note = "  may be the secret" if guess in position.secrets else ""
    return f"  {upper(puzzle.words[guess])}  {figure}{note}"
