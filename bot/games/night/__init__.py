"""Game night: a lobby, rounds of the other games, standings and a podium.

The night is a game of its own, which stays live while each round is a second game in the same
place. A round tells the night of its end by a note, so every step is stored before the next.
"""

from bot.games.night.game import GameNight
from bot.games.night.rounds import routes

__all__ = ["GameNight", "routes"]
