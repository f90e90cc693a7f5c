"""/hint: the start of a word that would do, with the note that its pack has for it."""

from dataclasses import replace
from itertools import accumulate

from markupsafe import Markup

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.chain import moves
from bot.games.chain.state import HINT_PRICE, Chain
from bot.locales.speaker import joined, lines
from engines.chain import opponents


def sell(table: Table, chain: Chain) -> Chain:
    moves.require_turn(table, chain)
    if not (word := _choose(table, chain)):
        raise Refusal(table._("I can’t think of one myself. /stop ends the game."))
    given = min(len(word) - 1, max(len(word) // 2 + 1, len("".join(chain.demands.start)) + 1))
    offer = table._.plural(
        "💡 How about {start}? That costs {n} point.",
        "💡 How about {start}? That costs {n} points.",
        HINT_PRICE,
        start=Markup("<code>{}</code>").format(_begun(chain.source.shown(word), given)),
    )
    note = chain.source.note(word)
    table.seat()
    table.say(lines(offer, joined(" ", ["📖", note]) if note else None))
    return replace(chain, hints=(*chain.hints, table.user.id), hinted=(*chain.hinted, word))


def _choose(table: Table, chain: Chain) -> str | None:
    """Of someone's own pack, a word with a note if one would do."""
    source, spent = chain.source, {*chain.spent, *chain.hinted}
    bare = {word for word in source.chain if not source.note(word)} if source.is_closed else set()
    choices = (
        opponents.hint(chain.index, chain.demands, unwanted, table.random, source.upsets)
        for unwanted in (spent | bare, spent)
    )
    return next(filter(None, choices), None)


def _begun(shown: str, given: int) -> str:
    """With a dot for each letter after the first `given`. Spaces and hyphens stay."""
    counts = accumulate(map(str.isalpha, shown), initial=0)
    signs = zip(shown, counts, strict=False)
    return "".join("·" if sign.isalpha() and before >= given else sign for sign, before in signs)
