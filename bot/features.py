"""Everything that the bot answers to, in the order of its command menu."""

from bot import groups, packs
from bot.chat import game_commands, lobby, preferences, upkeep, welcome
from bot.chat.routes import INSTALLED
from bot.games import GAMES, chain, coach, night
from bot.games.guessing import challenge, race
from bot.operating import owners
from bot.schedules import attempts, editing, managing, playing, posting, reminders, reports, weekly
from bot.stats import privacy, scores


def install() -> None:
    INSTALLED.clear()
    for game in GAMES:
        INSTALLED.include(game_commands.routes_for(game))
    play = (playing, game_commands, lobby, chain, night, challenge, race, coach, packs)
    scheduled = (managing, posting, attempts, editing, reminders, reports, weekly)
    housekeeping = (preferences, groups, welcome, privacy, owners, upkeep)
    for feature in (*play, scores, *scheduled, *housekeeping):
        INSTALLED.include(feature.routes)
