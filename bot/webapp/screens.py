"""What the page draws, as JSON: the home screen, a game, and the bot's messages."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from markupsafe import Markup, escape

from bot.chat import in_app
from bot.chat.buttons import NewGame
from bot.chat.game import Screen
from bot.chat.game_steps import game_of, is_installed, state_of, table_of
from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.chat.world import World
from bot.games.guessing.game import RACE
from bot.locales.speaker import isolated, paragraphs
from bot.messages import Button, Keyboard, Message, plain_text
from bot.schedules import attempts
from bot.schedules.puzzles import daily_games
from bot.schedules.signals import PlayDaily
from bot.store import daily, games
from bot.store.games import Record
from wordlists.languages import LANGUAGES

Json = dict[str, Any]


def home(scene: Scene) -> Json:
    """`scene` is in the viewer's private chat."""
    _ = scene._
    running = [*games.live(scene.db, scene.place), *games.live_in_groups(scene.db, scene.user.id)]
    return _common(scene, "home") | {
        "name": scene.user.name,
        "dailies": [*_dailies(scene)],
        "running": [_heading(table_of(scene, each)) for each in running if is_installed(each)],
        "games": [
            {
                "game": game.name,
                "emoji": game.emoji,
                "title": _.plain(game.title),
                "summary": _.plain(game.summary),
                "data": str(NewGame(game.name)),
            }
            for game in INSTALLED.listed_games.values()
            if not game.needs_company
        ],
    }


def _dailies(scene: Scene) -> Iterator[Json]:
    db, me, language = scene.db, scene.user.id, scene.chat.language
    for name, game in daily_games().items():
        edition = attempts.of_today(db, me, name, language, scene.now).edition
        status = "new"
        if attempt := daily.find_attempt(db, me, edition):
            status = "won" if attempt.won else "lost" if attempt.finished else "begun"
        yield {
            "game": name,
            "emoji": game.emoji,
            "title": scene._.plain(game.title),
            "number": edition.day,
            "status": status,
            "streak": daily.streaks(db, me, name, scene.now)[0],
            "data": str(PlayDaily(f"{name} {language}")),
        }


def game(scene: Scene, record: Record) -> Json:
    """`scene` is in the game's place, and its effects are thrown away."""
    table, seating, state = table_of(scene, record), record.seating, state_of(record)
    # Only a game night shares a group's place with another game, which is its round.
    beside = [] if scene.private else games.live(scene.db, scene.place)
    timed = next((each for each in (record, *beside) if each.live and each.seating.seconds), None)
    clock = table_of(scene, timed) if timed and record.live and not seating.paused else None
    race = int(record.tag) if record.origin == RACE else 0
    page = _heading(table) | {
        "private": scene.private,
        "live": record.live,
        "paused": seating.paused,
        "words": _words(seating.language),
        "seconds": clock and clock.seconds_left(),
        "ticking": bool(clock and clock.deadline()),
        "result": None if record.live else _result(table),
        "next": next((each.id for each in beside if each.id != record.id), race),
    }
    screen = game_of(record).view(table, state) or _board(table, state)
    return page | {
        **_common(scene, screen.name),
        "names": {user: table.name(user) for user in seating.names} | screen.names,
        "view": screen.view,
        "text": isolated(escape(screen.text)),
        "buttons": _buttons(scene.world, table.stamped(screen.buttons)) if record.live else [],
    }


def _board(table: Table, state: Any) -> Screen:
    """What /board would post, for a game or a lobby that has no screen of its own."""
    if not table.record.live:
        return Screen("board", None)
    table.repeating = True
    game_of(table.record).show(table, state)
    posted = [each for each in table.effects.messages if each.mode in ("send", "post")]
    text = paragraphs(*(Markup(each.html) for each in posted))
    return Screen("board", None, text, [row for each in posted for row in each.buttons])


def _result(table: Table) -> Json:
    last = table.seating.last_message
    return said(table.world, last or Message(table.place, table._("🏁 Game over.")))


def said(world: World, message: Message) -> Json:
    return {"html": isolated(message.html), "buttons": _buttons(world, message.buttons)}


def _buttons(world: World, rows: Keyboard) -> list[list[Json]]:
    usable = ([json for each in row if (json := _button(world, each))] for row in rows)
    return [row for row in usable if row]


def _button(world: World, button: Button) -> Json | None:
    look = {"label": button.label, "style": button.style}
    if link := in_app.linked_puzzle(world, button):
        return look | {"link": link}
    if button.url or button.copy:
        return look | ({"url": button.url} if button.url else {"copy": button.copy})
    return look | {"data": button.data} if in_app.may_press(button.data) else None


def _common(scene: Scene, screen: str) -> Json:
    return {
        "screen": screen,
        "language": scene.chat.language,
        "colour_blind": scene.chat.preferences.colour_blind,
        "me": scene.user.id,
    }


def _heading(table: Table) -> Json:
    emoji, title = plain_text(table.heading()).split(" ", 1)
    return {"id": table.record.id, "game": table.game.family, "emoji": emoji, "title": title}


@cache
def _words(code: str) -> Json:
    language = LANGUAGES[code]
    return {
        "language": code,
        "keyboard": language.keyboard,
        "latin_keys": language.latin_keys,
        "capitals": {letter: language.upper(letter) for letter in language.alphabet},
    }
