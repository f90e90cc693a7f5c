"""How a guessing game's board reads."""

from collections import Counter

from markupsafe import Markup

from bot.chat.buttons import BuyHint
from bot.chat.table import Table
from bot.games.guessing.display import Display
from bot.games.guessing.packs import masked_note
from bot.games.guessing.round import HINT_PRICE, Guess, Round, Rules
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Button, Keyboard
from wordlists.language import capitals

# In a name beside a row, these would pass for feedback.
_NO_TILES = str.maketrans("", "", "🟩🟨⬛🟧🟦⚫⚪")


def text(game: Display, table: Table, state: Round, *footer: str | None) -> Markup:
    if state.guesses:
        body = [rows(game, table, state), lines(game.clues(table, state), _hints(table, state))]
    else:
        body = [lines(game.opening(table, state.rules), _hints(table, state))]
        footer = (*footer, table.reply_tip())
    offer = None if state.tries_left else table._("Out of tries! Six more, just for the glory?")
    return paragraphs(heading(table, state), *body, offer, *footer)


def heading(table: Table, state: Round) -> Markup:
    count = f"{len(state.guesses)}/{state.tries + state.extra_tries}"
    return table.heading(special_rule(table, state.rules), count)


def special_rule(table: Table, rules: Rules) -> Markup | None:
    if rules.hard:
        return table._("hard mode")
    return table._("no repeats") if rules.unique else None


def rows(game: Display, table: Table, state: Round) -> Markup:
    return lines(*(game.row(table, state, g.text) + _credit(table, g) for g in state.guesses))


def buttons(game: Display, table: Table, state: Round) -> Keyboard:
    if state.tries_left:
        return game.keys(table, state)
    _ = table._
    more, reveal = _("➕ Six more tries"), _("🏳️ Reveal it")
    return [[table.button(more, "more"), table.button(reveal, "reveal")]]


def hint_button(table: Table, state: Round) -> list[Button]:
    """Only where one is likely to be wanted: alone, and half-way through."""
    wanted = table.private and not state.race and len(state.guesses) * 2 >= state.tries
    label = table._("💡 Hint (−{price})", price=HINT_PRICE)
    return [BuyHint(table.record.id).button(label)] if wanted else []


def _name(table: Table, user: int) -> str:
    return table.name(user).translate(_NO_TILES)


def _credit(table: Table, guess: Guess) -> str:
    if table.private:
        return ""
    name = _name(table, guess.user)
    return f" · {name} +{guess.points}" if guess.points else f" · {name}"


def _hints(table: Table, state: Round) -> Markup | None:
    if not state.hints:
        return None
    shown = state.hinted_places
    letters = [letter if at in shown else "_" for at, letter in enumerate(capitals(state.secret))]
    if table.private:
        price = table._.plural("−{n} point", "−{n} points", HINT_PRICE * len(state.hints))
    else:
        taken = Counter(hint.user for hint in state.hints).items()
        price = joined(" · ", (f"{_name(table, user)} −{HINT_PRICE * n}" for user, n in taken))
    told = [masked_note(state.rules.words, state.secret)] if state.shows_note else []
    told += [" ".join(letters)] if shown else []
    return joined(" · ", [lines(*(f"💡 {one}" for one in told)), price])
