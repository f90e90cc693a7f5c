"""Word chain: its rules, the judging of new words, and the bot's three ways to play."""
