"""`wordnight run`."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import click

from bot.app import App
from bot.errors import UsageError
from bot.operating.logs import start_logging
from bot.settings import Settings, load_settings

log = logging.getLogger(__name__)


@click.command("run")
@click.option("--or-play", is_flag=True, hidden=True, help="For `make run`.")
def command(or_play: bool) -> None:
    """Serve Telegram, with the settings in the environment and .env."""
    settings = load_settings()
    if or_play and not settings.token:
        from bot.cli.local import play

        click.echo("No token yet, so here is the bot in your terminal. For Telegram: make setup")
        click.get_current_context().invoke(play)
        return
    start_logging(settings.log_format)
    try:
        asyncio.run(_serve(settings))
    except (asyncio.CancelledError, KeyboardInterrupt):
        log.info("Stopped.")
    except UsageError:
        raise
    except Exception:
        # Python's own traceback would show the error's message, which may quote a player.
        log.exception("Stopped by a fault. Whatever was received is on disk for the next start.")
        sys.exit(1)


def stop_on_sigterm() -> None:
    """The signal cancels the task that calls this."""
    if serving := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle.
            # Once: a second signal would cut off the replies in flight, and they would repeat.
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, lambda: serving.cancelling() or serving.cancel()
            )


async def _serve(settings: Settings) -> None:
    stop_on_sigterm()
    is_new = not settings.database.exists()
    async with App(settings) as app:
        gc.freeze()  # What start-up made lives for ever, so no collection need visit it.
        mode = "by webhook" if settings.webhook_url else "by polling"
        log.info("Running as @%s, %s.", app.api.me.username, mode)
        database = settings.database.resolve()
        if is_new:
            log.info("The database %s is new: there was none at that path.", database)
        else:
            log.info("The database is %s.", database)
        if not app.world.owners:
            log.info("The bot has no owner. Open the link that `wordnight setup` prints.")
        if settings.address:
            log.info("Listening on %s.", settings.address)
        raise await app.failure()
