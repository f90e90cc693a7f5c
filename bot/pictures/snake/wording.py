"""A puzzle's rules and answers in words, the same on paper, on the web and in the chat."""

import unicodedata
from string import ascii_uppercase

from bot.locales.speaker import Speaker
from engines.snake.grid import DIAGONALS, ORTHOGONALS, Path, Puzzle, Rules
from engines.snake.spelling import letter_table

_ARROWS = dict(zip(ORTHOGONALS + DIAGONALS, "→←↓↑↘↙↗↖", strict=True))


def default_title(_: Speaker, rules: Rules) -> str:
    return _.plain("Word search") if rules.straight else _.plain("Snake word search")


def rule_sentences(_: Speaker, rules: Rules) -> list[str]:
    sentences = [
        _.plain("Words run up, down, left, right and diagonally.")
        if rules.diagonal
        else _.plain("Words run up, down, left and right.")
    ]
    if rules.straight:
        sentences.append(_.plain("Each keeps to a straight line."))
    elif rules.must_turn:
        sentences.append(_.plain("They turn at every letter."))
    else:
        sentences.append(_.plain("They may turn at any letter."))
    if rules.hop > 1:
        hop = _.plural(
            "The next letter is always {n} cell away.",
            "The next letter is always {n} cells away.",
            rules.hop,
        )
        sentences.append(hop.unescape())
    if rules.wrap:
        sentences.append(_.plain("They may leave at one edge and go on at the opposite one."))
    return sentences


def listed_words(puzzle: Puzzle) -> list[str]:
    """As in a dictionary, with Ё among Е and É among E, but Ñ after N."""
    after = letter_table("sorted_after")

    def place(letter: str) -> tuple[str, str]:
        bare = unicodedata.normalize("NFD", letter)[0]
        return (after[letter], letter) if letter in after else (bare, "")

    return sorted(puzzle.paths, key=lambda word: (list(map(place, word)), word))


def column_name(column: int) -> str:
    """As in a spreadsheet: A to Z, then AA."""
    tens, units = divmod(column, len(ascii_uppercase))
    return (ascii_uppercase[tens - 1] if tens else "") + ascii_uppercase[units]


def cell_name(puzzle: Puzzle, cell: int) -> str:
    column, row = puzzle.position(cell)
    return f"{column_name(column)}{row + 1}"


def route(puzzle: Puzzle, path: Path) -> str:
    """The first cell and an arrow for each step: C4 →↓↓←."""
    arrows = "".join(_ARROWS[way] for way in puzzle.lattice.directions_along(path))
    return f"{cell_name(puzzle, path[0])} {arrows}".rstrip()
