"""The bot in a terminal: `wordnight play`."""
