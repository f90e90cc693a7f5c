"""Everything that the bot answers to, in the order of its command menu."""

from bot import groups, packs
from bot.chat import game_commands, lobby, preferences, upkeep, welcome
from bot.chat.routes import INSTALLED
from bot.games import GAMES, chain, coach, night
from bot.games.guessing import challenge, race
from bot.operating import owners
from bot.schedules import (
    attempts,
    editing,
    managing,
    playing,
    posting,
    reminders,
    reports,
    subscribing,
    weekly,
)
from bot.stats import leaderboard, personal, privacy


def install() -> None:
    INSTALLED.clear()
    for game in GAMES:
        INSTALLED.include(game_commands.routes_for(game))
    for feature in (
        playing.routes,
        game_commands.routes,
        lobby.routes,
        chain.routes,
        night.routes,
        challenge.routes,
        race.routes,
        coach.routes,
        packs.routes,
        personal.routes,
        leaderboard.routes,
        subscribing.routes,
        managing.routes,
        posting.routes,
        attempts.routes,
        editing.routes,
        reminders.routes,
        reports.routes,
        weekly.routes,
        preferences.routes,
        groups.routes,
        groups.routes,
        welcome.routes,
        privacy.routes,
        owners.routes,
        upkeep.routes,
    ):
        INSTALLED.include(feature)
