"""Ways to put the bot in situations that no real game reaches on request."""

import asyncio

from benchmarks.process import until
from bot.chat.routes import INSTALLED
from bot.core.journal import Effects
from bot.events import NoteType, Place
from bot.messages import Message
from bot.playground.api.faults import Fault

RING = NoteType("ring", dict)


def announce_rings(telegram):
    """The bot says "Ring" wherever it gets that note."""

    @INSTALLED.note(RING)
    async def ring(scene, data):
        scene.say("Ring")


def message(player, html, **details):
    return Message(Place(player.chat.id, player.topic or 0), html, **details)


async def queue(telegram, *messages):
    """Puts messages in the outbox together, as one handler would."""
    await telegram.app.journal.commit(Effects(messages=list(messages)))
    await telegram.settle()


def texts(player):
    return [each.text for each in player.chat.bot_log]


def command(telegram, name):
    """Adds a command to the running bot."""
    return INSTALLED.command(name)


async def waiting_events(telegram, count):
    await until(lambda: telegram.app.db.all("SELECT count(*) FROM inbox") == [(count,)])


async def hold_up(player):
    """Keeps the chat's events waiting in the inbox, until the event returned is set."""
    release = asyncio.Event()

    @command(player.stage, "slow")
    async def slow(scene, text):
        await release.wait()

    player.types("/slow")
    await waiting_events(player.stage, 1)
    return release


async def lose_contact(telegram):
    """Every poll fails from now on, until the server's faults are cleared."""
    faults = telegram.server.faults
    faults.once(Fault.SERVER_ERROR, "getUpdates", times=10**6)
    telegram.server.updates.end_poll()
    # The second poll shows that the bot has seen the first one fail.
    await until(lambda: faults.injected[Fault.SERVER_ERROR] >= 2)


async def jump(telegram, seconds):
    """Moves the clock in one step, without waiting for the bot to hear from Telegram."""
    telegram.clock.move_to(telegram.clock.now() + seconds)
    await telegram.app.idle()
