"""How a guessing game reads in the chat. A board is drawn from a `View`, which has no secret."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.chat.table import Table, look_up_button, meaning_line
from bot.games.guessing.round import BLANK, HINT_PRICE, Feedback, Round, Rules, View, as_tiles
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows
from bot.store.results import Result
from engines import wordle
from wordlists.languages import LANGUAGES, every_languages_words

EXACT, MISPLACED = "⚫", "⚪"
ERASE, ENTER = "erase", "enter"
LINE = 300
"""The room for text in a group's message on a phone, in pixels, at the usual size of type."""
_SHORTEST_NAME = 5
_MOST_COLOURS_IN_A_ROW = 5
"""With more, a row's colours and pegs together would wrap on a phone."""
_EARNERS_SHOWN = 20
_SHARED_ROWS = 12
"""A copy button holds 256 characters."""
# Tiles that another chat drew may be in either set of colours.
_USUAL = str.maketrans("GYB🟧🟦", "🟩🟨⬛🟩🟨")
_COLOUR_BLIND = str.maketrans("GYB🟩🟨", "🟧🟦⬛🟧🟦")
_NO_MARKS = str.maketrans("", "", "🟩🟨⬛🟧🟦⚫⚪")
"""In a name on a board, tiles and pegs would pass for feedback."""


def text(table: Table, view: View, *, explain: bool = False) -> Markup:
    """A running game's board. With `explain`, Wordle's first one says what its signs mean."""
    _, rules = table._, view.rules
    draft = draft_line(view) if table.private and view.draft else None
    if not view.rows:
        opening = lines(_opening(table, rules, explain=explain), _hints(table, view))
        tip = table.reply_tip(words=not rules.symbols)
        return paragraphs(heading(table, view), opening, draft, tip)
    count = still_fit(table, rules, view.possible) if view.possible else None
    clues = lines(None if rules.pegs else _letters(view), count, _hints(table, view))
    is_out = len(view.rows) == view.tries
    offer = _("Out of tries! Six more, just for the glory?") if is_out else None
    return paragraphs(heading(table, view), _rows(table, view), clues, offer, draft)


def buttons(table: Table, view: View, *, hints: bool) -> Keyboard:
    _ = table._
    if len(view.rows) == view.tries:
        return out_of_tries(table)
    rows = _keypad(table, view.rules) if view.rules.symbols else []
    # A hint is offered only where one is likely to be wanted: alone, and half-way through.
    if hints and table.private and 2 * len(view.rows) >= view.tries:
        rows.append([table.hint_button(HINT_PRICE)])
    return rows


def out_of_tries(table: Table) -> Keyboard:
    more = table.button(table._("➕ Six more tries"), "more", style="primary")
    return [[more, table.button(table._("🏳️ Reveal it"), "reveal", style="danger")]]


def caption(table: Table, view: View) -> Markup:
    """What the app says under its rows."""
    count = still_fit(table, view.rules, view.possible) if view.possible else None
    return lines(joined(" · ", [special_rule(table, view.rules), count]), _hints(table, view))


def heading(table: Table, view: View) -> Markup:
    return table.heading(special_rule(table, view.rules), f"{len(view.rows)}/{view.tries}")


def special_rule(scene: Scene, rules: Rules) -> Markup | None:
    if rules.hard:
        return scene._("hard mode")
    return scene._("no repeats") if rules.unique else None


def marks(scene: Scene, feedback: Feedback) -> str:
    """Pegs, or tiles in the colours of the chat that reads them."""
    if isinstance(feedback, str):
        return feedback.translate(_COLOUR_BLIND if scene.chat.preferences.colour_blind else _USUAL)
    return EXACT * feedback[0] + MISPLACED * feedback[1] or "✖️"


def row(scene: Scene, rules: Rules, guess: str, feedback: Feedback) -> str:
    shown = LANGUAGES[rules.language].upper(guess)
    if isinstance(feedback, str):
        return f"{marks(scene, feedback)} {shown}"
    colours = rules.in_colours(guess) if len(guess) <= _MOST_COLOURS_IN_A_ROW else ""
    return " ".join(filter(None, [shown, colours, "→", marks(scene, feedback)]))


def still_fit(scene: Scene, rules: Rules, count: int) -> Markup:
    if rules.symbols:
        return scene._.plural("🔎 {n} code still fits", "🔎 {n} codes still fit", count)
    return scene._.plural("🔎 {n} answer still fits", "🔎 {n} answers still fit", count)


def legend(scene: Scene, rules: Rules) -> Markup:
    """Of Mastermind's colours and pegs."""
    _ = scene._
    repeats = _("Nothing repeats.") if rules.unique else _("Repeats are allowed.")
    return lines(
        " ".join(digit + rules.in_colours(digit) for digit in rules.symbols),
        repeats if rules.symbols else None,
        _("⚫ right, and in its place"),
        _("⚪ right, but elsewhere"),
        _("✖️ nothing right"),
    )


def draft_line(view: View) -> str:
    tapped = (digit + view.rules.in_colours(digit) for digit in view.draft)
    return " ".join(["✏️", *tapped, *BLANK * (view.rules.length - len(view.draft))])


def _opening(scene: Scene, rules: Rules, *, explain: bool) -> Markup:
    _ = scene._
    if rules.symbols:
        task = _.plural(
            "I’ve hidden a code of {n} place. Tap or type your first guess.",
            "I’ve hidden a code of {n} places. Tap or type your first guess.",
            rules.length,
        )
    else:
        task = _.plural(
            "I’m thinking of a word of {n} letter. What’s your first guess?",
            "I’m thinking of a word of {n} letters. What’s your first guess?",
            rules.length,
        )
    if rules.pegs:
        return paragraphs(task, legend(scene, rules))
    signs = _(
        "Each letter gets a tile: {green} in its place, {yellow} elsewhere in the word, "
        "{grey} not in it.\n"
        "Below, I sum up the letters: 📍 placed, 🔀 still to be placed, 🚫 ruled out, ❔ untried.",
        green=marks(scene, wordle.GREEN),
        yellow=marks(scene, wordle.YELLOW),
        grey=marks(scene, wordle.GREY),
    )
    return paragraphs(task, signs if explain else None)


def _rows(table: Table, view: View) -> str:
    rows = [row(table, view.rules, each.guess, each.feedback) for each in view.rows]
    if not table.private:
        rows = credited_rows(
            [
                Credited(line, table.name(each.player), f" +{each.points}" if each.points else "")
                for line, each in zip(rows, view.rows, strict=True)
            ]
        )
    return "\n".join(rows)


def _letters(view: View) -> str:
    """What Wordle's tiles and hints say about each letter."""
    language = LANGUAGES[view.rules.language]
    guessed = [(each.guess, str(each.feedback)) for each in view.rows]
    rows = [*guessed, as_tiles(view.hinted)]
    placed, tried = wordle.known_greens(rows), "".join(guess for guess, _ in rows)
    present = wordle.without(wordle.known_letters(rows), placed.values())
    letters_by_sign = {
        "📍": [placed.get(place, BLANK) for place in range(view.rules.length) if placed],
        "🔀": sorted(present, key=language.alphabet.find),
        "🚫": sorted(wordle.ruled_out(guessed), key=language.alphabet.find),
        "❔": [letter for letter in language.alphabet if letter not in tried],
    }
    told = [" ".join([sign, *letters]) for sign, letters in letters_by_sign.items() if letters]
    return language.upper("\n".join(told))


def _hints(table: Table, view: View) -> Markup | None:
    if not (taken := view.hints_taken):
        return None
    if table.private:
        price: str = table._.plural("−{n} point", "−{n} points", HINT_PRICE * sum(taken.values()))
    else:
        paid = (f"{table.name(user)} −{HINT_PRICE * count}" for user, count in taken.items())
        price = " · ".join(paid).translate(_NO_MARKS)
    letters = " ".join(LANGUAGES[view.rules.language].upper(view.hinted))
    told = [view.note, letters if view.hinted.strip(BLANK) else ""]
    return "💡 " + joined(" · ", [joined("\n💡 ", told), price])


def _keypad(table: Table, rules: Rules) -> list[list[Button]]:
    """The keys never go stale, since a board may move on while someone is tapping."""
    keys = [
        table.button(digit + rules.in_colours(digit), f"key:{digit}", lasting=True)
        for digit in rules.symbols
    ]
    erase = table.button("⌫", f"key:{ERASE}", lasting=True)
    enter = table.button(table._("✅ Guess"), f"key:{ENTER}", lasting=True, style="primary")
    return [*in_rows(keys, len(keys) if len(keys) <= 6 else (len(keys) + 1) // 2), [erase, enter]]


def result(table: Table, state: Round, view: View, scores: Sequence[Result]) -> Markup:
    """A game's last message. Only here may the secret be named."""
    _, secret = table._, bold(state.answer)
    if not state.solved:
        sealed = _("I’ll tell you the answer when the race is over.")
        verdict = sealed if state.race else revealed(table, state)
    elif table.private:
        cheer = _.plural(
            "🎉 {secret} it is! Solved in {n} try.",
            "🎉 {secret} it is! Solved in {n} tries.",
            len(state.guesses),
            secret=secret,
        )
        verdict = lines(cheer, _meaning(state))
    else:
        cheer = _("🎉 {secret} it is! Solved by {name}.", secret=secret, name=table.user.name)
        verdict = lines(cheer, _meaning(state))
    # A note that a hint has bought is not repeated, since it is the meaning above.
    earned = lines(_hints(table, replace(view, note="")), earnings(table, scores))
    return paragraphs(heading(table, view), _rows(table, view), verdict, earned)


def revealed(scene: Scene, state: Round) -> Markup:
    if state.rules.symbols:
        shown = joined(" ", [bold(state.secret), state.rules.in_colours(state.secret)])
        return scene._("The code was {secret}", secret=shown)
    return lines(scene._("The word was {secret}.", secret=bold(state.answer)), _meaning(state))


def look_up(scene: Scene, state: Round) -> list[Button]:
    """For a word without a meaning of its own, once it may be named."""
    if state.rules.symbols or (state.race and not state.solved):
        return []
    return look_up_button(scene, state.rules.words, state.secret)


def earnings(table: Table, scores: Sequence[Result]) -> Markup | None:
    return table.standings({score.user: score.points for score in scores}, _EARNERS_SHOWN)


def share_button(table: Table, view: View, grid: str, *, solved: bool) -> Button:
    score = f"{len(view.rows) if solved else 'X'}/{view.tries}"
    heading = table.heading(score + "*" * view.rules.hard + "💡" * bool(view.hints_taken))
    rows = grid.split("\n")
    if len(rows) > _SHARED_ROWS:
        rows = ["…", *rows[-_SHARED_ROWS:]]
    return table.copy_button(heading, "\n".join(rows))


def _meaning(state: Round) -> Markup | None:
    return None if state.rules.symbols else meaning_line(state.rules.words, state.secret)


class Credited(NamedTuple):
    row: str
    name: str
    after_name: str = ""


def credited_rows(rows: Sequence[Credited]) -> list[str]:
    """Each row with its player's name, cut so that the two fit one line of a phone.

    Where that would leave too little of a name, all go under their rows. A space follows a row
    either way, so that its guess is always found between two spaces.
    """
    beside = all(_fits_beside(*each) for each in rows)
    return [
        _fitted(f"{line} · ", name, after) if beside else f"{line} \n{_fitted('↳ ', name, after)}"
        for line, name, after in rows
    ]


def width(text: str) -> float:
    """An estimate in pixels, since the font is the reader's."""
    return sum(map(_width_of, text))


# Every board repeats the rows of the one before, so these two remember their answers.
@lru_cache(maxsize=4096)
def _fits_beside(line: str, name: str, after: str) -> bool:
    shortest = name[:_SHORTEST_NAME] + "…" * (len(name) > _SHORTEST_NAME)
    return width(f"{line} · {shortest}{after}") <= LINE


@lru_cache(maxsize=4096)
def _fitted(before: str, name: str, after: str) -> str:
    shown = name = name.translate(_NO_MARKS)
    room = LINE - width(before + after)
    while name and width(shown) > room:
        name = name[:-1].rstrip()
        shown = name + "…"
    return before + shown + after


@lru_cache(maxsize=1024)
def _width_of(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So" or unicodedata.east_asian_width(character) in "WF":
        return 20
    if character in " .,:·'!iljI1":
        return 6.5 if character == "1" else 4.5
    is_wide = character.lower() in {*"mw…→@", *every_languages_words("widths", "wide")}
    latin = 15.5 if is_wide else 11.5 if character.isupper() else 9.5
    return latin if character.isascii() else latin + 1
