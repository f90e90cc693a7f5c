"""The bot's text in each language: gettext catalogues, and the one place that escapes HTML."""
