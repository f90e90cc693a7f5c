"""A finished puzzle, and its form as plain data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from engines.snake.lattice import Lattice, Path, lattice_of
from engines.snake.rules import Rules


@dataclass(frozen=True)
class Puzzle:
    rows: tuple[str, ...]
    rules: Rules
    paths: Mapping[str, Path] = field(default_factory=dict)
    """The hidden words, in the order of their list."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.width, self.height, self.rules)

    @property
    def filler_count(self) -> int:
        return self.width * self.height - len(set().union(*self.paths.values()))

    def position(self, cell: int) -> tuple[int, int]:
        """Column and row, from 0."""
        return cell % self.width, cell // self.width

    def to_data(self) -> dict[str, Any]:
        return {
            "width": self.width,
            "height": self.height,
            "grid": list(self.rows),
            "rules": asdict(self.rules),
            "words": [
                {"word": word, "path": [[cell // self.width, cell % self.width] for cell in path]}
                for word, path in self.paths.items()
            ],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        width = len(data["grid"][0])
        paths = {
            entry["word"]: tuple(row * width + column for row, column in entry["path"])
            for entry in data["words"]
        }
        return cls(tuple(data["grid"]), Rules(**data["rules"]), paths)
