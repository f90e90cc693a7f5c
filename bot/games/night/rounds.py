"""The course of a night: beginning a round, scoring it, pausing, and moving on."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from markupsafe import Markup

from bot.chat import game_steps
from bot.chat.game import Feat
from bot.chat.game_steps import Step, end, game_of, live_game, open_game, play, state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.events import NoteType
from bot.games.chain.state import Chain
from bot.games.night import boards
from bot.games.night.programme import NAME, Night, prizes, remember, round_kinds, rules_of
from bot.store import games
from bot.store.games import Record
from bot.store.results import Scoring

BREAK_SECONDS = 15
PAUSE_SECONDS = 1800
LEAST_SECONDS = 30
"""What a round gets at least when it goes on after a pause."""
MOST_SILENT_ROUNDS = 2

routes = Routes()
# A round's places become the night's points, and the night is what counts.
routes.scoring(NAME, Scoring.NOWHERE)


@dataclass(frozen=True, kw_only=True)
class RoundOver:
    night: int
    round: int
    stopped: bool
    scores: Sequence[Sequence[int]] = ()
    """Pairs of a player and their points in the round's own game."""


@dataclass(frozen=True, kw_only=True)
class RoundDue:
    night: int
    number: int


ROUND_OVER = NoteType("night_round_over", RoundOver)
BEGIN_ROUND = NoteType("night_round_begin", RoundDue)
END_ROUND = NoteType("night_round_end", RoundOver)


async def pass_round(table: Table, night: Night) -> Night:
    return _move_on(table, replace(night, begun=True, prizes=(*night.prizes, {}), paused=False))


async def drop_round(note: RoundOver, table: Table, night: Night) -> Night:
    """For a round that cannot be ended or scored. It counts for nobody, and the night goes on."""
    if record := live_game(table, note.round):
        record.live = False
        table.write(games.update(record))
    night = replace(night, prizes=(*night.prizes, {}), left=(), round_id=0, skipping=False)
    return _move_on(table, night, stopped=note.stopped)


async def begin_round(table: Table, night: Night) -> Night:
    if not night.begun:
        remember(table, night.programme.plan)
    night = replace(night, begun=True)
    kind = round_kinds().get(night.round.name)
    if not kind:  # Its game has been taken out of the bot since the night began.
        return await pass_round(table, night)
    rules, pack = await rules_of(table, night.programme, night.round)

    barred = table.chat.preferences.barred
    players = [player for player in night.players if player not in barred] or night.players

    async def start(round_table: Table) -> Any:
        round_table.seating.names.update(table.seating.names)
        return await kind.game.start_round(round_table, rules, players)

    table.start_clock(kind.plan.minutes * 60)
    boards.call_round(table, night)
    record = await open_game(
        table,
        kind.game,
        start,
        language=night.programme.language,
        origin=NAME,
        tag=str(table.record.id),
        caption=boards.round_caption(table, night),
        pack=pack.name if pack else "",
        starter=table.seating.starter,
    )
    step_back(table)
    return replace(night, round_id=record.id)


def step_back(table: Table) -> None:
    """Leaves the focus to the round, so that it gets the moves even while it is paused."""
    table.record.focus = 0


async def end_round(table: Table, night: Night, *, stopped: bool = False) -> Night:
    """The round's own ending sends the note that `score_round` waits for."""
    if record := live_game(table, night.round_id):
        await end(table, record, stopped=stopped)
    return night


async def time_up(note: RoundOver, table: Table, night: Night) -> Night:
    """The second note counts only if the round ends, or has ended, without one of its own."""
    await end_round(table, night, stopped=note.stopped)
    table.tell(table.place, ROUND_OVER, night=note.night, round=note.round, stopped=note.stopped)
    return night


async def score_round(note: RoundOver, table: Table, night: Night) -> Night:
    record = games.find(table.db, note.round)
    if not record:
        return await drop_round(note, table, night)
    moved = _movers(table, record) - record.seating.erased
    scores = dict.fromkeys(sorted(moved), 0) | {who: n for who, n in note.scores if who in moved}
    table.seating.names |= {who: name for who, name in record.seating.names.items() if who in moved}
    table.seating.erased -= moved
    silent = 0 if moved else night.silent_rounds + (not night.skipping)
    players = tuple(
        one for one in dict.fromkeys((*night.players, *scores)) if one not in night.left
    )
    # The host may have handed over during the round, or have left with nobody to follow.
    table.seating.starter = record.seating.starter or next(iter(players), 0)
    night = replace(
        night,
        players=players,
        left=(),
        prizes=(*night.prizes, prizes(scores)),
        feats=_best([*night.feats, *_feats(table, record)]),
        round_id=0,
        skipping=False,
        silent_rounds=silent,
    )
    return _move_on(table, night, stopped=note.stopped)


async def skip(table: Table, night: Night) -> Night:
    if night.round_id:
        return await end_round(table, replace(night, skipping=True, paused=False))
    return await pass_round(table, night)


def pause(table: Table, night: Night) -> Night:
    """The host then refuses every move, hint and button of the round, whatever its game."""
    if night.paused:
        raise Refusal(table._("We’re on a break already."))
    night = replace(night, paused=True, seconds_left=table.seconds_left())
    if record := live_game(table, night.round_id):
        game_steps.pause(table, record)
    table.start_clock(PAUSE_SECONDS)
    boards.standings(table, night)
    return night


async def resume(table: Table, night: Night) -> Night:
    if not night.paused:
        raise Refusal(table._("The night isn’t paused."))
    night = replace(night, paused=False)
    if not night.round_id:
        return await begin_round(table, night)
    table.start_clock(max(night.seconds_left, LEAST_SECONDS))
    boards.call_round(table, night)
    if record := live_game(table, night.round_id):
        await game_steps.unpause(table, record)
    return night


def _move_on(table: Table, night: Night, *, stopped: bool = False) -> Night:
    if night.silent_rounds >= MOST_SILENT_ROUNDS and not stopped:
        boards.podium(
            table, night, table._("It’s gone quiet, so I’ll call it a night. Until next time!")
        )
    elif stopped or not night.players or len(night.prizes) == len(night.programme.plan):
        boards.podium(table, night)
    else:
        table.start_clock(PAUSE_SECONDS if night.paused else BREAK_SECONDS)
        boards.standings(table, night)
    return night


def _movers(table: Table, record: Record) -> set[int]:
    """In word chain, one may take a seat and outlast the others without playing a word."""
    with suppress(ValueError):  # A damaged round is scored by its seating.
        if isinstance(state := state_of(record), Chain):
            return record.seating.active.intersection(state.moves.players)
    return record.seating.active


def _feats(table: Table, record: Record) -> Sequence[Feat]:
    try:
        return game_of(record).feats(state_of(record))
    except ValueError:  # A damaged round has none, and must not end the night.
        return ()


def _best(feats: Sequence[Feat]) -> tuple[Feat, ...]:
    """One for each honour. Of equals, the earlier keeps it."""
    best: dict[str, Feat] = {}
    for feat in feats:
        if feat.merit > best.setdefault(feat.honour, feat).merit:
            best[feat.honour] = feat
    return tuple(best.values())


@routes.ending(NAME)
def report_round(table: Table, outcome: Outcome) -> Postscript:
    table.tell(
        table.place,
        ROUND_OVER,
        night=int(table.record.tag),
        round=table.record.id,
        scores=[(result.user, result.points) for result in outcome.results],
        stopped=table.stopped,
    )
    return Postscript(Markup(), play_goes_on=True)


async def _if_still_on(
    step: Callable[..., Awaitable[Night]], scene: Scene, note: RoundOver
) -> None:
    if record := live_game(scene, note.night):
        night: Night = state_of(record)
        if night.round_id == note.round:
            await play(scene, record, partial(step, note), night)


async def _if_still_due(step: Step, scene: Scene, note: RoundDue) -> None:
    if record := live_game(scene, note.night):
        night: Night = state_of(record)
        if night.number == note.number and not (night.round_id or night.paused):
            await play(scene, record, step, night)


routes.note(BEGIN_ROUND)(partial(_if_still_due, begin_round))
routes.note(END_ROUND)(partial(_if_still_on, time_up))
routes.note(ROUND_OVER)(partial(_if_still_on, score_round))
routes.fallback(BEGIN_ROUND)(partial(_if_still_due, pass_round))
routes.fallback(END_ROUND)(partial(_if_still_on, drop_round))
routes.fallback(ROUND_OVER)(partial(_if_still_on, drop_round))
