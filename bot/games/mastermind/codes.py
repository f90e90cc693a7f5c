"""Codes and pegs, as they are typed and shown."""

import re
import unicodedata

from markupsafe import Markup

from bot.chat.scene import Refusal, Scene
from bot.games.guessing.round import Rules
from bot.locales.speaker import joined, lines
from engines.mastermind import Board, Pegs

EXACT, MISPLACED = "⚫", "⚪"
# Black and white are the pegs', and Unicode has only seven other circles.
COLOURS = dict(zip("1234567890", "🔴🟠🟡🟢🔵🟣🟤🩷🩵🩶", strict=True))
_AS_DIGITS = str.maketrans({colour: digit for digit, colour in COLOURS.items()})
_FILLER = re.compile(r"[\s,.!\-\u200b-\u200f\u2060\ufe0f\ufeff\u20e3]")
_DIGITS_IN_GROUPS = re.compile(r"\d\d[\s,.\-]|[\s,.\-]\d\d|^-")
_MOST_COLOURS_IN_A_ROW = 5
"""With more, a row's colours and pegs together would wrap on a phone."""


def board_of(rules: Rules) -> Board:
    return Board(rules.length, rules.symbols, rules.unique)


def digits_of(text: str) -> str:
    """1122 from "1 1 2 2", keycaps or coloured circles. Anything else stays as it is."""
    return _FILLER.sub("", unicodedata.normalize("NFKC", text)).translate(_AS_DIGITS)


def is_typed_as_code(text: str) -> bool:
    """Digits run together or all apart. Times, dates and prices, such as 12.34, are neither."""
    return not _DIGITS_IN_GROUPS.search(unicodedata.normalize("NFKC", text).strip(" .!"))


def read_code(scene: Scene, rules: Rules, text: str) -> str:
    _, code = scene._, digits_of(text)
    if len(code) != rules.length or not set(code) <= set(rules.symbols):
        raise Refusal(
            _.plural(
                "A code is {n} digit from {low} to {high}, such as {example}.",
                "A code is {n} digits from {low} to {high}, such as {example}.",
                rules.length,
                low=rules.symbols[0],
                high=rules.symbols[-1],
                example=(rules.symbols * rules.length)[: rules.length],
            )
        )
    if not board_of(rules).allows(code):
        raise Refusal(_("Nothing may repeat in this game’s codes."))
    return code


def in_colours(rules: Rules, code: str) -> str:
    return "" if rules.digits else "".join(COLOURS[digit] for digit in code)


def key_label(rules: Rules, digit: str) -> str:
    return digit + in_colours(rules, digit)


def pegs_text(pegs: Pegs) -> str:
    return EXACT * pegs[0] + MISPLACED * pegs[1] or "✖️"


def row_text(rules: Rules, code: str, pegs: Pegs) -> str:
    colours = in_colours(rules, code) if len(code) <= _MOST_COLOURS_IN_A_ROW else ""
    return " ".join(filter(None, [code, colours, "→", pegs_text(pegs)]))


def still_fit(scene: Scene, count: int) -> Markup:
    return scene._.plural("🔎 {n} code still fits", "🔎 {n} codes still fit", count)


def legend(scene: Scene, rules: Rules) -> Markup:
    _ = scene._
    return lines(
        joined(" ", [key_label(rules, digit) for digit in rules.symbols]),
        _("Nothing repeats.") if rules.unique else _("Repeats are allowed."),
        peg_legend(scene),
    )


def peg_legend(scene: Scene) -> Markup:
    _ = scene._
    return lines(
        _("⚫ right, and in its place"), _("⚪ right, but elsewhere"), _("✖️ nothing right")
    )
