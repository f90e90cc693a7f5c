"""The only package that imports python-telegram-bot: updates in, messages out."""
