"""Loads a game, takes one step in it and stores it again, within the rules of its group."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from bot.chat.buttons import ButtonData, ShowBoard, SwapGame
from bot.chat.game import AnyGame
from bot.chat.routes import INSTALLED
from bot.chat.scene import Ignored, NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.chat.times import USUAL_ZONE, clock_time, local_name, local_time
from bot.chat.world import Unanswered
from bot.events import Note, Pressed, from_app
from bot.locales.speaker import lines
from bot.messages import Message, Rank
from bot.store import chats, games
from bot.store.games import OWN, Record, Seating
from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

Step = Callable[[Table, Any], Awaitable[Any]]
"""Takes a state and returns the next."""
CROWD = 50
IDLE_SECONDS = 1800


def game_of(record: Record) -> AnyGame:
    return INSTALLED.games[record.game]


def table_of(scene: Scene, record: Record) -> Table:
    return Table(scene, record, INSTALLED)


def state_of(record: Record) -> Any:
    return game_of(record).load(record.format, record.state)


def is_installed(record: Record) -> bool:
    """Whether the game's kind and language are still part of the bot."""
    return record.game in INSTALLED.games and record.seating.language in LANGUAGES


def live_game(scene: Scene, game_id: int | None) -> Record | None:
    """Only if it belongs to this place, whatever id a button claims."""
    record = games.find(scene.db, game_id) if game_id else None
    return record if record and record.live and record.place == scene.place else None


async def play(scene: Scene, record: Record, step: Step, loaded: Any = None) -> None:
    """`loaded` is the record's state, where the caller has read it already."""
    require_unpaused(scene, record)
    table = table_of(scene, record)
    _store(table, await step(table, loaded or state_of(record)))
    scene.write(games.update(record))


def require_unpaused(scene: Scene, record: Record) -> None:
    if not record.seating.paused:
        return
    if isinstance(scene.event, Note):
        raise Ignored
    refusal = Refusal(scene._("⏸ We’re on a break. /night resume goes on with the game."))
    refusal.slot = table_of(scene, record).slot
    raise refusal


def pause(scene: Scene, record: Record) -> None:
    """Stops the game's clock, and refuses every move, hint and button until `unpause`."""
    seconds = record.seating.seconds
    table_of(scene, record).stop_clock()
    record.seating.seconds, record.seating.paused = seconds, True
    scene.write(games.update(record))


async def unpause(scene: Scene, record: Record) -> None:
    """Shows the game again, and gives any turn afresh."""
    record.seating.paused = False
    await show(scene, record, full_turn=True)


async def make_move(table: Table, state: Any, text: str) -> None:
    record, game = table.record, game_of(table.record)
    # During a pause, overheard text is still judged, so that talk is not told of the pause.
    if not table.overheard:
        require_unpaused(table, record)
    table.seat()
    try:
        state = await game.move(table, state, text)
    except Refusal as refusal:
        if not isinstance(refusal, NotAMove | NotAWord):
            require_unpaused(table, record)
        refusal.slot = table.slot
        raise
    require_unpaused(table, record)
    _store(table, state)
    table.write(games.update(record))


async def show(scene: Scene, record: Record, *, full_turn: bool = False) -> None:
    async def again(table: Table, state: Any) -> Any:
        table.repeating = True
        # Without a deadline the prompt was never delivered, so this one starts the clock.
        if table.seating.seconds and (full_turn or table.deadline() is None):
            table.start_clock(table.seating.seconds)
        game_of(record).show(table, state)
        return state

    await play(scene, record, again)


async def resume(scene: Scene, record: Record) -> None:
    """For a link to a game that its player has already begun."""
    take_focus(scene, record)
    await show(scene, record)


async def end(scene: Scene, record: Record, *, silent: bool = False, stopped: bool = False) -> None:
    """Stops a game early: even one whose state is damaged, or it would hold its place for ever."""
    if not is_installed(record):
        log.warning("Game %d is not installed any more, and is ended without a result.", record.id)
        record.live = False
        scene.unschedule(f"game/{record.id}")
        scene.write(games.update(record))
        scene.send(Message(scene.place, scene._("🏁 Game over."), rank=Rank.RESULT, silent=silent))
        return
    table = table_of(scene, record)
    table.silent, table.stopped = silent, stopped
    try:
        state = state_of(record)
    except ValueError:
        log.error("Game %d cannot be read, and is ended without a result.", record.id)
        table.finish(table._("🏁 Game over."))
    else:
        _store(table, await game_of(record).stop(table, state))
    scene.write(games.update(record))


async def open_game(
    scene: Scene,
    game: AnyGame,
    start: Callable[[Table], Awaitable[Any]],
    *,
    language: str,
    origin: str = OWN,
    tag: str = "",
    caption: str = "",
    options: str = "",
    pack: str = "",
    starter: int | None = None,
) -> Record:
    """Starts a game in focus. See `require_room` for when one may not."""
    await count_members(scene)
    started_by = scene.user.id if starter is None else starter
    seating = Seating(started_by, language, options, caption, pack=pack)
    record = Record(
        id=next(scene.world.game_ids),
        place=scene.place,
        game=game.name,
        origin=origin,
        tag=tag,
        focus=0,
        live=True,
        moved_at=scene.now,
        seating=seating,
    )
    take_focus(scene, record)
    table = table_of(scene, record)
    if starter is None and isinstance(scene.event, Pressed) and not scene.private:
        table.footnote = scene._("▶️ {name} started this game.", name=scene.user.name)
    if origin != OWN and scene.private and language != scene.chat.language:
        flag, name = LANGUAGES[language].flag, scene._.language_name(language)
        table.footnote = scene._("{flag} The words are in {language}.", flag=flag, language=name)
    _store(table, await start(table))
    scene.write(games.add(record))
    return record


def take_focus(scene: Scene, record: Record) -> None:
    for other in games.live(scene.db, scene.place):
        if other.id != record.id:
            record.focus = max(record.focus, other.focus + 1)


def require_room(scene: Scene, origin: str, retry: ButtonData) -> None:
    """A group's place holds one game; a private chat one of its own, and any others parked.

    `retry` is a button that would start the new game.
    """
    _ = scene._
    for running in games.live(scene.db, scene.place):
        if not scene.private or running.origin == origin == OWN:
            choices = [
                [ShowBoard(running.id).button(_("▶️ Continue it"))],
                [SwapGame(running.id, str(retry)).button(_("⏹ End it and start the new one"))],
            ]
            # Without buttons, a press is answered by a toast that the group does not see.
            quietly = isinstance(scene.event, Pressed) and not scene.private
            heading = table_of(scene, running).heading(strong=False)
            reason = lines(_("A game is still going on:"), heading)
            raise Refusal(reason, () if quietly else choices)


def _store(table: Table, state: Any) -> None:
    record = table.record
    record.format, record.state = game_of(record).format, game_of(record).dump(state)
    record.moved_at = table.now
    record.seating.in_app = bool(from_app(table.event))
    table.effects.game = record.id


async def require_may_start(scene: Scene) -> None:
    _, chosen = scene._, scene.chat.preferences
    if chosen.topics and scene.place.topic not in chosen.topics:
        raise Refusal(_("Games are played in another topic here. Admins choose it in /settings."))
    if chosen.hours and not _is_within(scene, *chosen.hours):
        raise Refusal(_("🕒 Games start here only during {hours}.", hours=playing_hours(scene)))
    if chosen.admins_start and not await scene.is_admin():
        raise Refusal(_("Only admins start games here. Everyone may play them!"))


async def require_may_end(scene: Scene, record: Record) -> None:
    starter = record.seating.starter
    if scene.user.id == starter or scene.now - record.moved_at >= IDLE_SECONDS:
        return
    if not await scene.is_admin() and not await scene.has_left(scene.place.chat, starter):
        raise Refusal(scene._("Only the player who started this game, or an admin, can end it."))


def may_move_plainly(scene: Scene, record: Record) -> bool:
    movers, user = scene.chat.plain_movers, scene.user.id
    if movers != "players":
        return movers == "everyone"
    playing = user == record.seating.starter or user in record.seating.names
    return playing or chats.player_name(scene.db, scene.place.chat, user) is not None


async def count_members(scene: Scene) -> None:
    """Notes whether the group is large. Done once a game, to keep it off the path of a move."""
    with suppress(Unanswered):
        crowded = (
            not scene.private and await scene.world.telegram.member_count(scene.chat.id) > CROWD
        )
        if crowded != scene.chat.preferences.crowded:
            scene.change_preferences(crowded=crowded)


def time_zone(scene: Scene) -> str:
    return chats.time_zone(scene.db, scene.chat) or USUAL_ZONE


def playing_hours(scene: Scene) -> str:
    """Such as "18:00–23:00 (Berlin)"."""
    span = "–".join(map(clock_time, scene.chat.preferences.hours or ()))
    return f"{span} ({local_name(time_zone(scene), scene.chat.language)})"


def _is_within(scene: Scene, start: int, end: int) -> bool:
    """The hours may run past midnight."""
    now = local_time(time_zone(scene), scene.now)
    return (now.hour * 60 + now.minute - start) % 1440 < (end - start) % 1440
