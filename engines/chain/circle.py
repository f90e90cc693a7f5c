"""Whose turn it is in a timed game, and who is out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from engines.chain.rules import Mode, Rules


@dataclass(frozen=True)
class Circle:
    seats: tuple[int, ...]
    """Those still in, beginning with the one whose turn it is."""
    round_scores: tuple[tuple[int, int], ...] = ()
    """In elimination, each seat that has played in this round, with its score."""
    out: tuple[int, ...] = ()
    """In the order in which they left."""
    round: int = 1
    together: tuple[int, ...] = ()
    """Those who went out at the same moment as the one before them in `out`."""

    @property
    def up(self) -> int:
        return self.seats[0]

    @property
    def over(self) -> bool:
        return len(self.seats) <= 1

    def after_word(self, rules: Rules, score: int, random: Random) -> "Circle":
        circle = replace(self, seats=(*self.seats[1:], self.up))
        if rules.mode is Mode.ELIMINATION:
            circle = replace(circle, round_scores=(*self.round_scores, (self.up, score)))
        return circle._settled()._drawn(rules, self.up, random)

    def after_time_out(self, rules: Rules, random: Random) -> "Circle":
        if rules.mode is Mode.ELIMINATION:
            return self.after_word(rules, 0, random)
        return self.after_leaving(self.up, rules, random)

    def after_leaving(self, seat: int, rules: Rules, random: Random) -> "Circle":
        circle = self._without({seat})._settled()
        return circle._drawn(rules, seat, random) if seat == self.up else circle

    def joined_by(self, seat: int) -> "Circle":
        """The newcomer plays after all the others."""
        return replace(self, seats=(*self.seats, seat))

    def ranked(self, earlier: int, scores: Mapping[int, int]) -> "Circle":
        """Orders by score those who have just gone out together, after the `earlier` leavers.

        If they were the last in the game, a single best among them stays in, and so wins.
        """
        leavers = sorted(self.out[earlier:], key=lambda seat: scores.get(seat, 0))
        best = [scores.get(seat, 0) for seat in leavers[-2:]]
        seats = self.seats or ((leavers.pop(),) if len(set(best)) == 2 else ())
        out, together = (*self.out[:earlier], *leavers), (*self.together, *leavers[1:])
        return replace(self, seats=seats, out=out, together=together)

    def lasted(self) -> dict[int, int]:
        """For each seat, a number that is the higher the longer it stayed in."""
        moments = accumulate(int(seat not in self.together) for seat in self.out)
        return dict(zip(self.out, moments, strict=True)) | dict.fromkeys(self.seats, len(self.out) + 1)

    def _without(self, leavers: set[int]) -> "Circle":
        return replace(
            self,
            seats=tuple(seat for seat in self.seats if seat not in leavers),
            round_scores=tuple(entry for entry in self.round_scores if entry[0] not in leavers),
            out=(*self.out, *(seat for seat in self.seats if seat in leavers)),
        )

    def _settled(self) -> "Circle":
        """Ends a finished round. A tie of all is played again, unless nobody played at all."""
        if self.over or len(self.round_scores) < len(self.seats):
            return self
        lowest = min(score for _, score in self.round_scores)
        leavers = {seat for seat, score in self.round_scores if score == lowest}
        if lowest and len(leavers) == len(self.seats):
            leavers = set()
        return replace(self._without(leavers), round_scores=(), round=self.round + 1)

    def _drawn(self, rules: Rules, last: int, random: Random) -> "Circle":
        if not rules.chaos or self.over:
            return self
        played = dict(self.round_scores)
        due = [seat for seat in self.seats if seat != last and seat not in played]
        up = random.choice(due)
        return replace(self, seats=(up, *(seat for seat in self.seats if seat != up)))
