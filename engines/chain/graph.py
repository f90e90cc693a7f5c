"""Solves word chain as a game on a graph: letters are nodes, and words are counted edges.

Players take turns to use up an edge from the current letter; who cannot, loses. In general this
is PSPACE-complete (edge geography), so the solver says what it has proven and guesses the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

Edge = tuple[str, str]
Graph = Mapping[Edge, int]

BUDGET = 30_000
"""Edges that the search may look at for one move. Steps, not seconds, keep it repeatable."""


@dataclass(frozen=True)
class Plan:
    link: str | None
    """The letter to hand on; None if there is no move."""
    wins: bool | None
    """With best play on both sides; None where the search proved nothing."""


def plan(graph: Graph, letter: str, budget: int = BUDGET) -> Plan:
    """A winning move if one can be proven, and otherwise the most awkward that may yet win."""
    supply: Counter[str] = Counter()
    for (first, _), count in graph.items():
        supply[first] += count
    links = [link for (first, link), count in graph.items() if first == letter and count > 0]
    links.sort(key=lambda link: (supply[link], link))
    core = _cancelled(graph)
    after = {link: _played(core, (letter, link)) for link in links}
    lost = set()
    # First without searching, since one move's search could spend what another needs to win.
    for allowance in (0, budget):
        open_links = [link for link in links if link not in lost]
        search = _Search()
        for number, link in enumerate(open_links):
            search.limit = allowance * (number + 1) // len(open_links)
            match search.wins(after[link], link):
                case False:
                    return Plan(link, wins=True)
                case True:
                    lost.add(link)
    if unproven := [link for link in links if link not in lost]:
        return Plan(unproven[0], wins=None)
    return Plan(links[0] if links else None, wins=False)


class _Search:
    def __init__(self) -> None:
        self.limit = 0
        self._steps = 0
        self._proven: dict[tuple[str, frozenset[tuple[Edge, int]]], bool] = {}

    def wins(self, core: Graph, letter: str) -> bool | None:
        """Whether the player to move wins, or None if the limit is reached first."""
        self._steps += len(core)
        labels, exits = _labelled(core)
        if letter in labels or letter not in exits:
            return labels.get(letter, False)
        if self._steps >= self.limit:
            return None
        core = _reachable(core, exits, letter)
        position = (letter, frozenset(core.items()))
        if position not in self._proven:
            links = [link for first, link in core if first == letter]
            for link in sorted(links, key=lambda link: (len(exits[link]), link)):
                reply = self.wins(_played(core, (letter, link)), link)
                if reply is None:
                    return None
                if not reply:
                    self._proven[position] = True
                    break
        return self._proven.setdefault(position, False)


def _cancelled(graph: Graph) -> dict[Edge, int]:
    """Pairs a→b and b→a change no outcome: the winner answers one with the other. So do loops."""
    left = (
        ((a, b), count % 2 if a == b else count - graph.get((b, a), 0))
        for (a, b), count in graph.items()
    )
    return {edge: count for edge, count in left if count > 0}


def _played(core: Graph, edge: Edge) -> dict[Edge, int]:
    """A cancelled graph after one move. Playing half of a cancelled pair frees the other half."""
    after = dict(core)
    if edge not in after:
        after[edge[::-1]] = after.get(edge[::-1], 0) + 1
    elif count := after.pop(edge) - 1:
        after[edge] = count
    return after


def _labelled(core: Graph) -> tuple[dict[str, bool], dict[str, set[str]]]:
    """Letters won or lost for the player to move, found backwards from the dead ends.

    Also each letter's exits that do not hand the opponent a won letter.
    """
    exits: dict[str, set[str]] = defaultdict(set)
    entries: dict[str, list[str]] = defaultdict(list)
    for a, b in core:
        if a != b:
            exits[a].add(b)
            entries[b].append(a)
    letters = {letter for edge in core for letter in edge}
    # At a dead end, a loop passes the turn and so wins.
    labels = {letter: (letter, letter) in core for letter in letters if not exits[letter]}
    queue = list(labels)
    for letter in queue:
        for source in entries[letter]:
            if source in labels:
                continue
            exits[source].discard(letter)
            if not labels[letter] or not exits[source]:
                labels[source] = not labels[letter] or (source, source) in core
                queue.append(source)
    return labels, exits


def _reachable(core: Graph, exits: Mapping[str, set[str]], letter: str) -> dict[Edge, int]:
    letters = [letter]
    for source in letters:
        letters.extend(exits[source].difference(letters))
    inside = set(letters)
    return {(a, b): count for (a, b), count in core.items() if a in inside and b in inside}
