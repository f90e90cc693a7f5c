"""For `make run`: exits with 0 if `wordnight run` has a token, or a mistake to report."""

import sys

from bot.errors import UsageError
from bot.settings import load_settings

if __name__ == "__main__":
    try:
        token = load_settings().token.get_secret_value()
    except UsageError:
        sys.exit(0)
    if not token:
        sys.exit(
            "No token yet, so here is the bot in your terminal. To put it on Telegram, send "
            "/newbot to @BotFather and write the token in .env as WORDNIGHT_TOKEN=..."
        )
