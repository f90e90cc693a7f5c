"""Everything that the bot answers to, in the order of its command menu."""

from bot.chat import playing, preferences, upkeep, welcome
from bot.chat.routes import Routes
from bot.games import GAMES, chain, coach
from bot.games.guessing import challenge, race
from bot.operating import owners


def all_routes() -> Routes:
    routes = Routes()
    for game in GAMES:
        routes.include(playing.routes_for(game))
    for feature in (
        playing.routes,
        chain.routes,
        challenge.routes,
        race.routes,
        coach.routes,
        preferences.routes,
        welcome.routes,
        owners.routes,
        upkeep.routes,
    ):
        routes.include(feature)
    return routes
