"""Places and medals. Equal scores share a place, and the next place is left out: 1, 1, 3."""

from collections.abc import Mapping
from typing import TypeVar

Player = TypeVar("Player")

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def places(scores: Mapping[Player, float]) -> dict[Player, int]:
    """Each player's place from 1, the highest score first."""
    first_with: dict[float, int] = {}
    ranked = enumerate(sorted(scores, key=lambda player: -scores[player]), 1)
    return {player: first_with.setdefault(scores[player], place) for place, player in ranked}


def medal(place: int) -> str:
    return MEDALS.get(place, f"{place}.")
