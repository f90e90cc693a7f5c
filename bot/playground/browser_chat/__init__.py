"""The bot in a browser: `wordnight playground`."""
