"""Snake word search in the chat: a game to play, and a sheet to print."""
