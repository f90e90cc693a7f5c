"""The Telegram bot and its command line."""

from bot.moved import keep_old_paths

keep_old_paths()
