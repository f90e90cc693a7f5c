"""Draws that rest on `Random.random` alone, the one method that Python keeps stable for a seed."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def below(rng: Random, limit: int) -> int:
    return int(rng.random() * limit)


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[below(rng, len(items))]


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def by_weight(rng: Random, items: Iterable[T], weight: Callable[[T], float]) -> list[T]:
    """All the items, each next one drawn in proportion to its weight."""
    left, drawn = list(items), []
    while len(left) > 1:
        tickets = [weight(item) for item in left]
        ticket, index = rng.random() * sum(tickets), 0
        while index < len(left) - 1 and ticket >= tickets[index]:
            ticket -= tickets[index]
            index += 1
        drawn.append(left.pop(index))
    return drawn + left
