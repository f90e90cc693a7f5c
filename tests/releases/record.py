"""Writes this release's database, with a game of every kind in progress.

Run it once for a release whose stored data differs from the last: python -m tests.releases.record
"""

import asyncio
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.routes import INSTALLED
from bot.store.backup import back_up
from tests.daily.almanac import link, solve, subscribed
from tests.games.chain_play import answer
from tests.games.guesses import wrong_words
from tests.stage import Stage

# Stored ids follow this order, so only add to the end.
TABLES = (
    *("wordle", "mastermind", "bulls", "words", "reverse", "snake", "chain", "apprentice"),
    *("team", "classic", "lobby", "race", "code race", "challenge", "question", "daily"),
    *("cities", "pack", "night", "weekly", "wizard", "quiz", "letters"),
)


def seat_everyone(telegram):
    return {name: telegram.group("Ann", "Bob") for name in TABLES}


async def play(telegram):
    tables = seat_everyone(telegram)
    for name, *texts in (
        ("wordle", "/wordle 6 hard de", "/hint"),
        ("mastermind", "/mastermind 5 8", "11223"),
        ("bulls", "/mastermind bulls", "0123"),
        ("words", "/mastermind words", "xylem"),
        ("snake", "/snake easy ru", "/hint"),
        ("chain", "/chain master", "apple"),
        ("apprentice", "/chain apprentice hu", "alma"),
        ("team", "/chain team nl", "appel"),
        ("lobby", "/chain elimination banned"),
        ("cities", "/chain cities", "Den Haag"),
        ("pack", "/pack kitchen de\nGabel; fork\nTasse; cup", "/wordle pack=kitchen"),
        ("weekly", "/subscribe night saturday 08:00 UTC", "/hours 6-23 Berlin"),
        ("quiz", "/quiz 3 es"),
        ("letters", "/letters uk", "/hint"),
        ("race", "/wordle race"),
        ("code race", "/mastermind race"),
    ):
        for text in texts:
            await tables[name][0].says(text)
    await tables["wordle"][1].says(wrong_words(tables["wordle"][1], 1)[0])
    await tables["reverse"][0].privately.says("/mastermind reverse")
    await tables["question"][0].privately.says("/challenge")

    ann, bob = tables["race"]
    await bob.privately.follows(ann.last.button("Join").url)
    await bob.privately.says("xylem")

    ann, bob = tables["challenge"]
    ready = await ann.privately.says("/challenge crane")
    await bob.privately.follows(ready.button("Copy link").copy_text)

    ann, bob = tables["daily"]
    post = await subscribed(telegram, ann)
    for player in (ann, bob):
        await player.privately.follows(link(post))
    await solve(ann.privately, 3)
    await ann.privately.says("/teach quizzle")

    wizard = tables["wizard"][0].privately
    await wizard.says("/subscribe wordle 08:30")

    ann, bob = tables["night"]
    for player, text in ((ann, "/night wordle"), (bob, "/join"), (ann, "/go")):
        await player.says(text)

    ann, bob = tables["classic"]
    for player, text in ((ann, "/chain classic"), (bob, "/join"), (ann, "/go")):
        await player.says(text)
    await (ann if ann.state.circle.up == ann.id else bob).says(answer(ann))

    kinds = {game for (game,) in telegram.app.db.all("SELECT game FROM games WHERE live")}
    assert kinds == set(INSTALLED.games), "A kind of game is missing."


async def record(target):
    with TemporaryDirectory() as folder:
        telegram = Stage(Path(folder, "wordnight.db"))
        async with telegram.server:
            await telegram.start()
            await play(telegram)
            await telegram.stop()
        back_up(telegram.database, target)


if __name__ == "__main__":
    fixture = Path(__file__).with_name(f"{version('wordnight')}.db")
    if fixture.exists():
        sys.exit(f"{fixture.name} exists, and a released database is never written again.")
    asyncio.run(record(fixture))
