"""Tells a challenge's setter how it is going, in one message that is kept up to date."""

import json
from contextlib import suppress
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.game_steps import state_of
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.table import Outcome, Table
from bot.events import NoteType, Place
from bot.games.guessing.challenge_players import CHALLENGE, mark
from bot.games.guessing.round import Round
from bot.games.guessing.tiles import coloured
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Message
from bot.store import challenges
from bot.store.challenges import Attempt

routes = Routes()

ATTEMPTS_SHOWN = 40
NAMES_SHOWN = 5
NAMES_LENGTH = 50
_BADGES = {"cracked": "✅", "missed": "❌", "stopped": "🏳️"}


@dataclass(frozen=True, kw_only=True)
class Played:
    players: str
    won: bool
    grid: str
    secret: str
    token: str = ""
    game: int = 0
    stopped: bool = False
    hints: int = 0


PLAYED = NoteType("challenge_played", Played)


@routes.ending(CHALLENGE)
def tell_setter(table: Table, outcome: Outcome) -> None:
    record, seating = table.record, table.seating
    if not (found := challenges.find_challenge(table.db, record.tag)):
        return
    # Whoever opens or ends it in a group reads the secret too, with or without a guess.
    mark(table, *filter(None, {record.place.chat, seating.starter, table.user.id, *seating.names}))
    tries, hints, allowed = len(outcome.grid.splitlines()), 0, 0
    with suppress(ValueError):  # A damaged game is ended too.
        state: Round = state_of(record)
        hints, allowed = len(state.hints), state.tries
    won = any(result.won for result in outcome.results)
    stopped = not won and tries < allowed
    how = "cracked" if won else "stopped" if stopped else "missed"
    names = seating.names
    if table.stopped and not (
        names or challenges.has_attempted(table.db, record.tag, table.user.id)
    ):
        names = {table.user.id: table.user.name}
    table.write(challenges.touch(found.token, table.now))
    for user, name in names.items():
        attempt = Attempt(record.id, name, how, tries, hints)
        table.write(challenges.add_attempt(found.token, user, attempt, table.now))
    table.tell(
        Place(found.setter),
        PLAYED,
        players=", ".join(list(names.values())[:NAMES_SHOWN]),
        won=won,
        grid=outcome.grid,
        secret=json.loads(found.puzzle)[1]["answer"],
        token=found.token,
        game=record.id,
        stopped=stopped,
        hints=hints,
    )


@routes.note(PLAYED)
async def hear_result(scene: Scene, news: Played) -> None:
    _ = scene._
    named = {"players": news.players or _("Someone"), "secret": news.secret}
    if news.won:
        verdict = _("🎁 Your challenge {secret} was cracked by {players}!", **named)
    elif news.stopped:
        verdict = _("🎁 Your challenge {secret} was left unfinished by {players}.", **named)
    else:
        verdict = _("🎁 Your challenge {secret} was too much for {players}!", **named)
    hints = _.plural("💡 With {n} hint", "💡 With {n} hints", news.hints) if news.hints else None
    text = paragraphs(lines(verdict, coloured(scene, news.grid), hints), _all_attempts(scene, news))
    slot = f"{CHALLENGE}/{news.token or news.secret}"
    scene.send(Message(scene.place, text, slot=slot, mode="edit"))


def _all_attempts(scene: Scene, news: Played) -> Markup | None:
    attempts = challenges.attempts(scene.db, news.token)
    if all(attempt.game_id == news.game for attempt in attempts):
        return None
    cracked = sum(attempt.outcome == "cracked" for attempt in attempts)
    hidden = len(attempts) - ATTEMPTS_SHOWN
    return lines(
        scene._("Cracked so far: {cracked} of {all}", cracked=cracked, all=len(attempts)),
        *(_line(scene, attempt) for attempt in attempts[:ATTEMPTS_SHOWN]),
        f"… +{hidden}" if hidden > 0 else None,
    )


def _line(scene: Scene, attempt: Attempt) -> Markup:
    _ = scene._
    name = attempt.name[:NAMES_LENGTH] or _.plain("Someone")
    return joined(
        " · ",
        [
            f"{_BADGES[attempt.outcome]} {name}",
            _.plural("{n} try", "{n} tries", attempt.tries),
            f"💡 {attempt.hints}" if attempt.hints else None,
        ],
    )
