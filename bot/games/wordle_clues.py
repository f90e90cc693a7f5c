"""The lines under a Wordle board that say what is known about each letter."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from bot.chat.scene import Scene
from bot.games.guessing.round import Round
from bot.games.guessing.tiles import coloured
from engines import wordle
from wordlists.language import capitals


def letter_lines(
    state: Round, guessed: Sequence[wordle.Row], hinted: Sequence[wordle.Row]
) -> Markup:
    rows, alphabet = [*guessed, *hinted], state.rules.words.language.alphabet
    placed, absent = wordle.known_greens(rows), wordle.ruled_out(guessed)
    present = wordle.without(wordle.known_letters(rows), placed.values())
    tried = "".join([guess for guess, _ in rows])
    letters_by_sign = {
        "📍": [placed.get(place, "_") for place in range(len(state.secret)) if placed],
        "🔀": sorted(present, key=alphabet.find),
        "🚫": sorted(absent, key=alphabet.find),
        "❔": [letter for letter in alphabet if letter not in tried],
    }
    told = [" ".join([sign, *letters]) for sign, letters in letters_by_sign.items() if letters]
    return escape(capitals("\n".join(told)))


def signs(scene: Scene) -> Markup:
    green, yellow, grey = (coloured(scene, t) for t in (wordle.GREEN, wordle.YELLOW, wordle.GREY))
    return scene._(
        "Each letter gets a tile: {green} in its place, {yellow} elsewhere in the word, "
        "{grey} not in it.\n"
        "Below, I sum up the letters: 📍 placed, 🔀 still to be placed, 🚫 ruled out, ❔ untried.",
        green=green,
        yellow=yellow,
        grey=grey,
    )
