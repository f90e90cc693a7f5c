"""Holds the database and the chats against the players' own records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from itertools import pairwise
from typing import Any

from benchmarks.chaos.players import Party, Played, load
from benchmarks.process import BotProcess
from bot.games.chain.state import BOT
from bot.games.chain.view import WIN_BONUS
from bot.games.night.programme import prizes
from bot.playground.api.server import BotApiServer

# What the bot would say to a command or move that it met for the second time.
_SECOND_TIME = ("already", "still going on", "No game is going on", "went wrong")
# A group has become a supergroup, or an edit is sent again because its answer was lost.
_EXPECTED = ("upgraded", "not modified")


@dataclass
class Report:
    problems: list[str]
    figures: dict[str, object]


def audit(bot: BotProcess, server: BotApiServer, parties: Sequence[Party]) -> Report:
    games = [game for party in parties for game in party.played]
    sent = [party.new_messages() for party in parties]
    problems = [
        *(problem for game in games if game.game != "night" for problem in _check_game(bot, game)),
        *(
            problem
            for game in games
            if game.game == "night"
            for problem in _check_night(bot, game, games)
        ),
        *(problem for party in parties for problem in _check_chat(bot, party)),
        *_check_totals(bot, len(games)),
        *(
            f"The bot logged: {line}"
            for line in bot.log.read_text().splitlines()
            if "ERROR" in line
        ),
        *(
            f"Telegram refused {refused.method}: {refused.description}"
            for refused in server.refused
            if refused.status != HTTPStatus.TOO_MANY_REQUESTS
            and not any(phrase in refused.description for phrase in _EXPECTED)
        ),
    ]
    figures = {
        "chats": len(parties),
        "games": dict(Counter("daily" if game.daily else game.game for game in games)),
        "moves": sum(len(game.moves) + game.hints for game in games),
        "moves in the app": sum(len(game.moves) + game.hints for game in games if game.in_app),
        "replies": sum(map(len, sent)),
        "repeated replies": sum(a.html == b.html for log in sent for a, b in pairwise(log)),
    }
    return Report(problems, figures)


def _check_game(bot: BotProcess, game: Played) -> Iterator[str]:
    [(live, *stored)] = bot.query("SELECT live, game, format, state FROM games WHERE id=?", game.id)
    moves, hints, points = _read(game.game, load(*stored))
    if live or (moves, hints) != (game.moves, game.hints):
        yield f"{game} is stored as {moves} with {hints} hints, live: {live}"
    results = bot.query("SELECT user_id, points, won FROM results WHERE game_id = ?", game.id)
    bonus = WIN_BONUS if game.game == "chain" else 0
    scored = {user: earned - bonus * won for user, earned, won in results}
    if scored != ({} if game.night else {user: points.get(user, 0) for user, _ in game.moves}):
        yield f"{game} earned {points}, and is scored as {scored}"


def _check_night(bot: BotProcess, night: Played, games: Sequence[Played]) -> Iterator[str]:
    """Each round must have counted once."""
    earned: Counter[int] = Counter()
    for game in games:
        if game.night == night.id:
            [stored] = bot.query("SELECT game, format, state FROM games WHERE id = ?", game.id)
            earned.update(prizes(load(*stored).points()))
    scored = dict(bot.query("SELECT user_id, points FROM results WHERE game_id = ?", night.id))
    if not scored or scored != earned:
        yield f"{night} earned {earned}, and is scored as {scored}"


def _read(game: str, state: Any) -> tuple[list[tuple[int, str]], int, dict[int, int]]:
    if game == "chain":
        moves = [(move.player, move.word) for move in state.moves if move.player != BOT]
        return moves, len(state.aids.hints), state.scores()
    if game == "quiz":
        pairs = zip(state.course.asked, state.course.questions, strict=False)
        return (
            [(one.player, question.word) for one, question in pairs],
            0,
            state.course.view().scores,
        )
    if game == "letters":
        deal = state.deal
        return [(who, word) for word, who in deal.finders.items()], len(deal.hints), deal.scores
    if game == "snake":
        hunt = state.hunt
        return [(find.player, find.word) for find in hunt.finds], len(hunt.hints), hunt.scores
    return [(guess.user, guess.text) for guess in state.guesses], len(state.hints), state.points()


def _check_chat(bot: BotProcess, party: Party) -> Iterator[str]:
    chat, sent = party.chats[-1].id, party.new_messages()
    for message in sent:
        if any(phrase in message.text for phrase in _SECOND_TIME):
            yield f"Chat {chat} was told: {message.text}"
    for answer in (answer for phone in party.phones.values() for answer in phone.heard):
        if answer.get("refused") and answer["page"]["screen"] != "home":
            yield f"The app in chat {chat} was told: {answer['toast']}"
    if (endings := party.endings()) < party.whole_games():
        yield f"Chat {chat} saw {endings} of its {party.whole_games()} games end"
    dailies = sum(game.daily for game in party.played)
    for rows in (
        "daily_attempts WHERE finished AND won AND user_id = ?",
        "subscriptions WHERE last_day IS NOT NULL AND previous_day IS NULL AND chat_id = ?",
    ):
        if (found := bot.query(f"SELECT count(*) FROM {rows}", chat)[0][0]) != dailies:
            yield f"Chat {chat} has {found} {rows.split()[0]} for {dailies} daily puzzles"


def _check_totals(bot: BotProcess, games: int) -> Iterator[str]:
    """Each pair of queries must agree."""
    for one, other in (
        ("PRAGMA integrity_check", "SELECT 'ok'"),
        ("SELECT count(*) FROM games", f"SELECT {games}"),
        (
            "SELECT user_id, game, count(*), sum(points) FROM results GROUP BY 1, 2",
            "SELECT user_id, game, played, points FROM tallies",
        ),
        (
            "SELECT chat_id, user_id, sum(points) FROM results"
            " WHERE chat_id < 0 AND points GROUP BY 1, 2",
            "SELECT chat_id, user_id, all_points FROM standings WHERE chat_id < 0 AND game = ''",
        ),
    ):
        if difference := set(bot.query(one)) ^ set(bot.query(other)):
            yield f"“{one}” and “{other}” differ in {sorted(difference)[:10]}"
