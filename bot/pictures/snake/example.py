"""A tiny puzzle whose one word shows off a set of rules."""

from itertools import cycle

from engines.snake.puzzle import Puzzle
from engines.snake.rules import DOWN, RIGHT, UP, Direction, Rules


def example(word: str, rules: Rules) -> Puzzle:
    spots = [(0, 0)]
    for _, (across, down) in zip(word[1:], cycle(_moves(rules)), strict=False):
        spots.append((spots[-1][0] + across * rules.hop, spots[-1][1] + down * rules.hop))
    span = max(x for x, _ in spots) + 1
    width, height = span + 2, max(y for _, y in spots) + 3
    # Where words wrap, the last column of this one falls off the right edge.
    left = 3 if rules.wrap else 1
    path = tuple((y + 1) * width + (x + left) % width for x, y in spots)
    letters = dict(zip(path, word, strict=True))
    rows = ("".join(letters.get(y * width + x, " ") for x in range(width)) for y in range(height))
    return Puzzle(tuple(rows), rules, {word: path})


def _moves(rules: Rules) -> tuple[Direction, ...]:
    if rules.straight:
        return ((1, 1),) if rules.diagonal else (RIGHT,)
    return (RIGHT, (1, 1), UP) if rules.diagonal else (RIGHT, DOWN, RIGHT, UP)
