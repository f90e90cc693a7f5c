"""The host: routes each event to a command or to the running game."""
