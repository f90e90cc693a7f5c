"""A histogram in plain numbers, cheap enough for the path of a move."""

from bisect import bisect_left

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))


class Timings:
    def __init__(self) -> None:
        self.counts = [0] * len(BOUNDS)
        """How many fell between each bound and the one before."""
        self.seconds = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds
