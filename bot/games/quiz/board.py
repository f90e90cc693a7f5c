"""How a quiz's messages read, given only its view."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.table import Table
from bot.chat.word_lists import cut
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Keyboard
from bot.store.results import Result
from engines.quiz import Asked, View

PASS = "pass"
CLEAN_TILES, UNASKED_TILE = "🟩🟧", "⬜"
_CLUE_IN_RESULT = 90


def ask(table: Table, view: View, news: Markup | None = None, *, tip: Markup | None = None) -> None:
    """The open question. A busy group that misses this board gets its `news` with the next."""
    _ = table._
    # The blanks of one word must stay on one line, so their spaces do not break.
    spaced = "   ".join("\xa0".join(part) for part in view.blanks.split())
    letters = _.plural(
        "{n} letter", "{n} letters", sum(c.isalpha() or c == "_" for c in view.blanks)
    )
    question = lines(
        table.heading(f"{len(view.asked) + 1}/{view.total}"),
        joined(" ", ["📖", view.clue]),
        joined(" · ", [Markup("<code>{}</code>").format(spaced), letters]),
    )
    table.board(
        paragraphs(news, question, table.standings(view.scores), tip),
        controls(table, view),
        recap=news or "",
    )


def controls(table: Table, view: View) -> Keyboard:
    hint = table.hint_button(1)
    buttons = [*([hint] if view.worth > 1 else []), table.button(table._("⏭ Skip"), PASS)]
    return [buttons] if table.private else []


def outcome(table: Table, asked: Asked, wrong_article: str = "") -> Markup:
    """How a question ended."""
    _ = table._
    if asked.player is None:
        secret = _with_article(asked, bold(asked.word))
        return lines(_("The word was {secret}.", secret=secret), f"({asked.clue})")
    who = None if table.private else f"· {table.name(asked.player)}"
    points = None if table.earns_nothing else f"+{asked.points}"
    correction = wrong_article and _(
        "☝️ Its article is “{right}”, not “{wrong}”.", right=asked.article, wrong=wrong_article
    )
    return lines(joined(" ", ["✅", _with_article(asked, asked.word), who, points]), correction)


def finish(
    table: Table,
    view: View,
    results: Sequence[Result],
    news: Markup | None,
    progress: Markup | None,
) -> None:
    """Lists every word that was asked, with the missed ones in bold."""
    _, tiles = table._, [_tile(table, one) for one in view.asked]
    found = sum(one.player is not None for one in view.asked)
    heading = table.heading(f"{found}/{view.total}")
    rows = [_row(table, tile, one) for tile, one in zip(tiles, view.asked, strict=True)]
    grid = "".join(tiles).ljust(view.total, UNASKED_TILE)
    winners = [table.name(one.user) for one in results if one.won and not table.private]
    verdict = _("🏆 {name} wins!", name=winners[0]) if len(winners) == 1 else None
    if table.private and found == view.total:
        verdict = _("🎉 Every word is found!")
    standings = table.standings(view.scores)
    table.finish(
        paragraphs(news, heading, lines(*rows), lines(verdict, standings, progress)),
        results,
        grid=grid,
        buttons=[[table.copy_button(heading, grid)]] if found and table.private else [],
    )


def _with_article(asked: Asked, word: str) -> Markup:
    return joined("" if asked.article.endswith(("'", "’")) else " ", [asked.article, word])


def _tile(table: Table, asked: Asked) -> str:
    clean, helped = "🟧🟦" if table.chat.preferences.colour_blind else "🟩🟨"
    return "⬛" if asked.player is None else clean if asked.clean else helped


def _row(table: Table, tile: str, asked: Asked) -> Markup:
    """A word that gave trouble comes with its meaning, so that the result teaches it."""
    word = bold(asked.word) if asked.player is None else asked.word
    if asked.player is not None and not table.private:
        detail = f"· {table.name(asked.player)}"
    else:
        detail = "" if asked.clean else f"— {cut(asked.clue, _CLUE_IN_RESULT)}"
    return joined(" ", [tile, _with_article(asked, word), detail])
