"""The rules of a snake puzzle once more, plainly and slowly, to judge the engine by."""

from itertools import pairwise, product


def steps(rows, rules, row, column):
    height, width = len(rows), len(rows[0])
    for down, across in product((-1, 0, 1), repeat=2):
        if (down or across) and (rules.diagonal or not (down and across)):
            y, x = row + down * rules.hop, column + across * rules.hop
            if rules.wrap or (0 <= y < height and 0 <= x < width):
                yield y % height, x % width


def obeys(rows, rules, path):
    height, width = len(rows), len(rows[0])
    moves = [((b[0] - a[0]) % height, (b[1] - a[1]) % width) for a, b in pairwise(path)]
    if not rules.wrap:
        moves = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    return (
        len(set(path)) == len(path)
        and all(b in steps(rows, rules, *a) for a, b in pairwise(path))
        and not (rules.must_turn and any(a == b for a, b in pairwise(moves)))
        and not (rules.straight and len(set(moves)) > 1)
    )


def all_paths(rows, rules, word):
    """Each a tuple of (row, column)."""
    cells = product(range(len(rows)), range(len(rows[0])))
    paths = [((y, x),) for y, x in cells if rows[y][x] == word[0]]
    for letter in word[1:]:
        paths = [
            (*path, (y, x))
            for path in paths
            for y, x in set(steps(rows, rules, *path[-1]))
            if rows[y][x] == letter and (y, x) not in path
        ]
    return [path for path in paths if obeys(rows, rules, path)]


def check(puzzle):
    for word, cells in puzzle.paths.items():
        path = [divmod(cell, puzzle.width) for cell in cells]
        assert "".join(puzzle.rows[y][x] for y, x in path) == word
        assert obeys(puzzle.rows, puzzle.rules, path), word
