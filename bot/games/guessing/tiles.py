"""Wordle's tiles, in the colours of the chat that reads them."""

from bot.chat.scene import Scene

# Tiles that another chat drew may be in either set of colours.
_USUAL = str.maketrans("GYB🟧🟦", "🟩🟨⬛🟩🟨")
_COLOUR_BLIND = str.maketrans("GYB🟩🟨", "🟧🟦⬛🟧🟦")


def coloured(scene: Scene, feedback: str) -> str:
    """From the engine's letters or from tiles. Mastermind's pegs stay as they are."""
    return feedback.translate(_COLOUR_BLIND if scene.chat.preferences.colour_blind else _USUAL)
