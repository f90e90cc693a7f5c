"""What the players of a word chain see, as plain data: the turn, and the standings at the end."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.games.chain.state import Chain, Move, Question
from engines.chain.opponents import Opponent
from engines.chain.rules import Demands

WIN_BONUS = 10
MOVES_SHOWN = 50
MOVES_FOR_GLOBAL_POINTS = 5


@dataclass(frozen=True)
class TurnView:
    code: str
    pack: str
    demands: Demands
    last_word: str
    length: int
    player: int
    """Who is called on, or 0 if anyone may play."""
    wants_lesson: bool
    vote: Question | None
    seconds: float
    seats: int
    """How many are still in a timed game."""
    lowest: int | None
    """The score to beat in this round of an elimination."""
    hearts: tuple[int, int] | None
    """The lives that the opponent has left and has lost, if it had several."""
    record: int


def turn_view(chain: Chain, seconds: float) -> TurnView:
    turn, circle = chain.turn, chain.circle
    lives = chain.opponent.lives if chain.opponent else 0
    return TurnView(
        code=chain.code,
        pack=chain.pack.name if chain.pack else "",
        demands=turn.demands,
        last_word=chain.last_word,
        length=len(chain.moves),
        player=circle.up if circle else turn.called,
        wants_lesson=turn.stuck,
        vote=turn.vote,
        seconds=seconds,
        seats=len(circle.seats) if circle else 0,
        lowest=min(dict(circle.round_scores).values(), default=None) if circle else None,
        hearts=(turn.lives, lives - turn.lives) if lives > 1 else None,
        record=max(chain.record, len(chain.moves)) if chain.record else 0,
    )


@dataclass(frozen=True)
class ChainView:
    moves: list[dict[str, object]]
    """The latest, each with its word as it is shown, its player and whether it was learned."""
    seats: tuple[int, ...]
    scores: dict[int, int]
    turn: TurnView


def chain_view(chain: Chain, seconds: float) -> ChainView:
    latest: list[Move] = list(chain.moves)[-MOVES_SHOWN:]
    moves = [move._replace(word=chain.shown(move.word))._asdict() for move in latest]
    return ChainView(moves, tuple(chain.seated), dict(chain.scores()), turn_view(chain, seconds))


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    """From 1. Players who tie share one, and the bot may hold one too."""
    won: bool
    for_words: int
    for_hints: int
    """What was taken off."""
    bonus: int
    global_points: int

    @property
    def points(self) -> int:
        return self.for_words - self.for_hints + self.bonus


def standings(chain: Chain, winners: Collection[int]) -> list[Standing]:
    """Best first. A timed game of its own goes by who lasted longest, and any other by points."""
    scores, for_words = chain.scores(), chain.scores(hints=False)
    proven = chain.scores(trusted=False)
    bonuses = dict.fromkeys(winners, _bonus(chain))
    merits = {player: (0, scores[player] + bonuses.get(player, 0)) for player in chain.players}
    if chain.circle and not chain.is_round:
        merits = {seat: (lasted, scores[seat]) for seat, lasted in chain.circle.lasted().items()}
    found = []
    for player in chain.players:
        bonus = bonuses.get(player, 0)
        counts = proven[player] and chain.moves.players.count(player) >= MOVES_FOR_GLOBAL_POINTS
        standing = Standing(
            player,
            place=1 + sum(merit > merits[player] for merit in merits.values()),
            won=player in winners,
            for_words=for_words[player],
            for_hints=for_words[player] - scores[player],
            bonus=bonus,
            global_points=proven[player] + bonus if counts else 0,
        )
        found.append(standing)
    return sorted(found, key=lambda standing: standing.place)


def _bonus(chain: Chain) -> int:
    """A win pays only against someone who played. Stumping an apprentice takes three words."""
    has_rival = len(chain.moves.movers) > 1
    return WIN_BONUS if has_rival and chain.opponent is not Opponent.APPRENTICE else 0
