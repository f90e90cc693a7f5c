"""The points of a game night, where only a round's places count, so no game outweighs another."""

from collections.abc import Mapping

PRIZES = (10, 7, 5, 3, 2)
"""By place. Anyone lower, and anyone who played without scoring, gets `FOR_PLAYING`."""
FOR_PLAYING = 1


def places(scores: Mapping[int, int]) -> dict[int, int]:
    """Each player's place from 1, best first. Equal scores share a place."""
    ranked = sorted(scores, key=lambda player: -scores[player])
    ordered = [scores[player] for player in ranked]
    return {player: ordered.index(scores[player]) + 1 for player in ranked}


def prizes(scores: Mapping[int, int]) -> dict[int, int]:
    """The night points for one round's scores."""
    return {
        player: PRIZES[place - 1] if scores[player] > 0 and place <= len(PRIZES) else FOR_PLAYING
        for player, place in places(scores).items()
    }
