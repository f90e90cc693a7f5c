"""How a guessing game's board reads."""

from collections import Counter

from markupsafe import Markup, escape

from bot.chat.buttons import BuyHint
from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.games.guessing.display import Display
from bot.games.guessing.line_width import Credited, credited_rows, without_tiles
from bot.games.guessing.packs import masked_note
from bot.games.guessing.round import HINT_PRICE, Guess, Round, Rules
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Button, Keyboard
from wordlists.language import capitals


def text(game: Display, table: Table, state: Round, *footer: str | None) -> Markup:
    if state.guesses:
        body = [rows(game, table, state), lines(game.clues(table, state), hints(table, state))]
    else:
        body = [lines(game.opening(table, state.rules), hints(table, state))]
        footer = (*footer, table.reply_tip(words=not state.rules.symbols))
    offer = None if state.tries_left else table._("Out of tries! Six more, just for the glory?")
    return paragraphs(heading(table, state), *body, offer, *footer)


def heading(table: Table, state: Round) -> Markup:
    count = f"{len(state.guesses)}/{state.tries + state.extra_tries}"
    return table.heading(special_rule(table, state.rules), count)


def special_rule(scene: Scene, rules: Rules) -> Markup | None:
    if rules.hard:
        return scene._("hard mode")
    return scene._("no repeats") if rules.unique else None


def rows(game: Display, table: Table, state: Round) -> Markup:
    if table.private:
        return lines(*(game.row(table, state, guess.text) for guess in state.guesses))
    credited = [
        Credited(game.row(table, state, guess.text), table.name(guess.user), _earned(guess))
        for guess in state.guesses
    ]
    return escape("\n".join(credited_rows(credited)))


def buttons(game: Display, table: Table, state: Round) -> Keyboard:
    if state.tries_left:
        return game.keys(table, state)
    _ = table._
    more, reveal = _("➕ Six more tries"), _("🏳️ Reveal it")
    return [[table.button(more, "more"), table.button(reveal, "reveal")]]


def hint_button(table: Table, state: Round) -> list[Button]:
    """Only where one is likely to be wanted: alone, and half-way through."""
    if not table.private or state.race or len(state.guesses) * 2 < state.tries:
        return []
    return [BuyHint(table.record.id).button(table._("💡 Hint (−{price})", price=HINT_PRICE))]


def hints(table: Table, state: Round) -> Markup | None:
    if not state.hints:
        return None
    shown = state.hinted_places
    letters = [letter if at in shown else "_" for at, letter in enumerate(capitals(state.secret))]
    if table.private:
        price = table._.plural("−{n} point", "−{n} points", HINT_PRICE * len(state.hints))
    else:
        taken = Counter(hint.user for hint in state.hints).items()
        price = joined(
            " · ", (f"{without_tiles(table.name(user))} −{HINT_PRICE * n}" for user, n in taken)
        )
    told = [masked_note(state.rules.words, state.secret)] if state.shows_note else []
    told += [" ".join(letters)] if shown else []
    return joined(" · ", [lines(*(f"💡 {one}" for one in told)), price])


def _earned(guess: Guess) -> str:
    return f" +{guess.points}" if guess.points else ""
