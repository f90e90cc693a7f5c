"""How a snake game's messages read and what their picture shows, given only its view."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.table import Table
from bot.chat.word_lists import cut
from bot.locales.speaker import N_, bold, joined, lines, paragraphs
from bot.messages import Attachment, plain_text
from bot.pictures.snake.wording import rule_sentences
from bot.store.results import Result
from engines.snake.hunt import HINT_PRICE, Claim, View, WordView

_LEVELS = {
    "easy": (N_("Easy"), N_("Words turn at any letter")),
    "normal": (N_("Normal"), N_("Words turn, and wrap round the edges")),
    "hard": (N_("Hard"), N_("Words turn, wrap round the edges and run diagonally")),
    "sado": (N_("Sado"), N_("Words turn, wrap round the edges and skip every other cell")),
}
_CAPTION = 880
"""Telegram allows 1,024 characters, of which emoji take two. The host may add a line."""
_RECAP_NOTE = 40
_SHORTEST_CUT = 20


def introduce(table: Table, view: View) -> None:
    _ = table._
    lead = lines(
        _("Type a word when you spot it."), joined(" ", rule_sentences(_, view.grid.rules))
    )
    _post(table, view, lead, tip=table.reply_tip() if view.missing == list(view.words) else None)


def report_find(table: Table, view: View, claim: Claim) -> None:
    news = credit(table, "✅", claim)
    note = next(word.note for word in view.words if word.shown == claim.word)
    _post(table, view, _with_note(news, note), _with_note(news, cut(note, _RECAP_NOTE)))


def report_bonus(table: Table, view: View, claim: Claim, left: int) -> None:
    rest = table._.plural("({n} bonus left)", "({n} bonuses left)", left)
    news = joined(" ", [credit(table, "✨", claim), rest])
    _post(table, view, news, news)


def report_hint(table: Table, view: View, word: WordView) -> None:
    news = credit(table, "💡", Claim(" ".join(word.letters), table.user.id, -HINT_PRICE))
    # Every later board lists the notes that were bought, so the recap has none.
    _post(table, view, _with_note(news, word.note), news, just_told=word)


def finish(table: Table, view: View, results: Sequence[Result], news: Markup | None = None) -> None:
    _, missed = table._, ", ".join(word.shown for word in view.missing)
    verdict = (
        _("Still hidden: {words}", words=bold(missed)) if missed else _("🎉 Every word is found!")
    )
    top, standings = paragraphs(_heading(table, view), news, verdict), table.standings(view.scores)
    noted = [(word.shown, word.note) for word in view.words if word.note]
    others = ", ".join(one.shown for one in view.words if one.finder is not None and not one.note)
    others = others and _("Found: {words}", words=others)
    tiles = _tiles(table, view)
    copy = table.copy_button(_heading(table, view), tiles)
    table.finish(
        lines(top, others, _note_lines(noted, top, others, standings), standings),
        results,
        grid=tiles,
        buttons=[[copy]] if len(view.missing) < len(view.words) else [],
        attachment=_picture(table, view),
    )


def rule(table: Table, view: View) -> Markup:
    return table._(_LEVELS[view.level][1])


def credit(table: Table, mark: str, claim: Claim) -> Markup:
    who = None if table.private else f"· {table.name(claim.player)}"
    return joined(" ", [mark, claim.word, who, f"{claim.points:+}".replace("-", "−")])


def _post(
    table: Table,
    view: View,
    lead: Markup,
    recap: str = "",
    *,
    tip: Markup | None = None,
    just_told: WordView | None = None,
) -> None:
    """Each stands alone, with the grid as text for screen readers and chats that ban pictures."""
    top = paragraphs(_heading(table, view), lead, f"🔎 {' · '.join(map(_start, view.missing))}")
    rows = lines(*map(" ".join, view.grid.rows))
    grid = Markup("<blockquote expandable><code>{}</code></blockquote>").format(rows)
    bottom = paragraphs(grid, table.standings(view.scores), tip)
    bought = [(_start(one), one.note) for one in view.missing if one.note and one != just_told]
    hint = table.hint_button(HINT_PRICE)
    table.board(
        paragraphs(lines(top, _note_lines(bought, top, bottom)), bottom),
        [[hint]] if table.private else [],
        recap=recap,
        attachment=_picture(table, view),
    )


def _with_note(news: Markup, note: str) -> Markup:
    return lines(news, note and f"📖 {note}")


def _note_lines(notes: Sequence[tuple[str, str]], *beside: str | None) -> Markup:
    """The notes share the room that the texts `beside` them leave in a picture's caption."""
    room = _CAPTION - len(plain_text(paragraphs(*beside)))
    rows = [f"📖 {label} — {note}" for label, note in notes]
    if sum(map(len, rows)) > room:
        rows = [cut(row, max(_SHORTEST_CUT, room // len(rows))) for row in rows]
    return lines(*rows)


def _heading(table: Table, view: View) -> Markup:
    return table.heading(table._(_LEVELS[view.level][0]), _progress(view))


def _progress(view: View) -> str:
    return f"{len(view.words) - len(view.missing)}/{len(view.words)}"


def _start(word: WordView) -> str:
    # The space within a clue does not break.
    return f"{word.letters.rstrip('_')}…\xa0{len(word.letters)}"


def _tiles(table: Table, view: View) -> str:
    """One a word: found, found after a hint, or missed."""
    found, helped = "🟧🟦" if table.chat.preferences.colour_blind else "🟩🟨"
    tiles = ("⬛" if one.finder is None else helped if one.hinted else found for one in view.words)
    return "".join(tiles) + "✨" * min(view.bonuses, len(view.words))


def _picture(table: Table, view: View) -> Attachment:
    def first_name(user: int | None) -> str:
        return "" if user is None or table.private else table.name(user).partition(" ")[0]

    _, (level, rule) = table._, _LEVELS[view.level]
    words = [
        {
            "letters": word.shown if len(word.shown) == len(word.letters) else word.letters,
            "path": word.path,
            "found": word.finder is not None,
            "finder": first_name(word.finder),
        }
        for word in view.words
    ]
    description = {
        "title": f"{_.plain(table.game.title)} · {_.plain(level)}",
        "rule": _.plain(rule),
        "progress": _progress(view),
        "puzzle": view.grid.to_data(),
        "words": words,
    }
    return Attachment("snake_board", description)
