"""How a snake game's messages read, and what their picture shows."""

from markupsafe import Markup

from bot.chat.buttons import BuyHint
from bot.chat.table import Table
from bot.chat.word_lists import cut
from bot.games.snake.notes import note_lines
from bot.games.snake.state import Search
from bot.locales.speaker import N_, bold, joined, lines, paragraphs
from bot.messages import Attachment, Button, plain_text
from bot.pictures.snake.wording import rule_sentences
from bot.store.results import Result
from engines.snake.hunt import HINT_PRICE, Hunt

_LEVELS = {
    "easy": (N_("Easy"), N_("Words turn at any letter")),
    "normal": (N_("Normal"), N_("Words turn, and wrap round the edges")),
    "hard": (N_("Hard"), N_("Words turn, wrap round the edges and run diagonally")),
    "sado": (N_("Sado"), N_("Words turn, wrap round the edges and skip every other cell")),
}
_PLAYERS_SHOWN = 5
_CAPTION = 880
"""Telegram allows 1,024 characters, of which emoji take two. The host may add a line."""
_RECAP_NOTE = 40


def introduce(table: Table, state: Search) -> None:
    _, hunt = table._, state.hunt
    rules = joined(" ", rule_sentences(_, hunt.puzzle.rules))
    tip = None if hunt.finds else table.reply_tip()
    text = _board(table, state, lines(_("Type a word when you spot it."), rules), tip)
    table.board(text, [_hint_button(table)], attachment=_picture(table, state))


def report(table: Table, state: Search, news: Markup, note: str = "") -> None:
    text = _board(table, state, news, note=note)
    recap = _with_note(news, cut(note, _RECAP_NOTE))
    table.board(text, [_hint_button(table)], recap=recap, attachment=_picture(table, state))


def _board(
    table: Table, state: Search, lead: Markup, tip: Markup | None = None, note: str = ""
) -> Markup:
    """Each stands alone, with the grid as text for screen readers and chats that ban pictures."""
    hunt = state.hunt
    top = paragraphs(_heading(table, state), _with_note(lead, note), _clues(hunt))
    rows = lines(*map(" ".join, hunt.puzzle.rows))
    grid = Markup("<blockquote expandable><code>{}</code></blockquote>").format(rows)
    bottom = paragraphs(grid, _standings(table, hunt), tip)
    bought = [(_start(hunt, w), state.clue(w)) for w in hunt.missing if hunt.has_clue(w)]
    bought = [(start, clue) for start, clue in bought if clue != note]
    return paragraphs(lines(top, note_lines(bought, _room(top, bottom))), bottom)


def _with_note(news: Markup | None, note: str) -> Markup:
    return lines(news, note and f"📖 {note}")


def _room(*texts: Markup | None) -> int:
    return _CAPTION - len(plain_text(paragraphs(*texts)))


def finish(table: Table, state: Search, news: Markup | None = None, note: str = "") -> None:
    _, hunt = table._, state.hunt
    verdict = _("🎉 Every word is found!")
    if hunt.missing:
        verdict = _("Still hidden: {words}", words=bold(", ".join(hunt.missing)))
    top = paragraphs(_heading(table, state), _with_note(news, note), verdict)
    standings = _standings(table, hunt)
    notes = note_lines([(w, state.note(w)) for w in hunt.missing], _room(top, standings))
    tiles = _tiles(table, hunt)
    # Without the game's emoji, as in the other games' results.
    title = plain_text(_heading(table, state)).partition(" ")[2]
    table.finish(
        lines(top, notes, standings),
        _results(table, state),
        grid=tiles,
        buttons=[[Button(_("📋 Copy result"), copy=f"{title}\n{tiles}")] if hunt.finds else []],
        attachment=_picture(table, state, over=True),
    )


def clue(hunt: Hunt, word: str) -> str:
    return word[: hunt.known_letters(word)].ljust(len(word), "_")


def _heading(table: Table, state: Search) -> Markup:
    return table.heading(table._(_LEVELS[state.choice.level][0]), _progress(state.hunt))


def _progress(hunt: Hunt) -> str:
    return f"{len(hunt.finds)}/{len(hunt.puzzle.paths)}"


def _clues(hunt: Hunt) -> str:
    return f"🔎 {' · '.join(_start(hunt, word) for word in hunt.missing)}"


def _start(hunt: Hunt, word: str) -> str:
    # The space within a clue does not break.
    return f"{word[: hunt.known_letters(word)]}…\xa0{len(word)}"


def _hint_button(table: Table) -> list[Button]:
    label = table._("💡 Hint (−{price})", price=HINT_PRICE)
    return [BuyHint(table.record.id).button(label)] if table.private else []


def _standings(table: Table, hunt: Hunt) -> Markup | None:
    leaders = (+hunt.scores).most_common(_PLAYERS_SHOWN)
    if not leaders or table.earns_nothing:
        return None
    if table.private:
        return table._.plural("⭐ +{n} point", "⭐ +{n} points", leaders[0][1])
    return "⭐ " + joined(" · ", (f"{table.name(user)} +{points}" for user, points in leaders))


def _tiles(table: Table, hunt: Hunt) -> str:
    """One a word: found, found after a hint, or missed."""
    found, helped = "🟧🟦" if table.chat.preferences.colour_blind else "🟩🟨"
    hinted = {claim.word for claim in hunt.hints + hunt.clues}
    tiles = (
        "⬛" if word in hunt.missing else helped if word in hinted else found
        for word in hunt.puzzle.paths
    )
    return "".join(tiles) + "✨" * min(len(hunt.bonuses), len(hunt.puzzle.paths))


def _results(table: Table, state: Search) -> list[Result]:
    """A cleared grid is won by all who found a word in it."""
    hunt, ranked = state.hunt, state.choice.level != "easy"
    winners = set() if hunt.missing else {find.player for find in hunt.finds}
    scores = {**dict.fromkeys(table.seating.names, 0), **hunt.scores}
    return [
        Result(user, user in winners, points, points * ranked) for user, points in scores.items()
    ]


def _picture(table: Table, state: Search, *, over: bool = False) -> Attachment:
    _, hunt = table._, state.hunt
    finders = {find.word: table.name(find.player).partition(" ")[0] for find in hunt.finds}
    words = []
    for word, path in hunt.puzzle.paths.items():
        shown, known = over or word in finders, hunt.known_letters(word)
        words.append(
            {
                "letters": word if shown else clue(hunt, word),
                # Where a word begins is the first thing that a hint gives away.
                "path": path if shown else path[: known if known > 1 else 0],
                "found": word in finders,
                "finder": "" if table.private else finders.get(word, ""),
            }
        )
    level, rule = _LEVELS[state.choice.level]
    description = {
        "title": f"{_.plain(table.game.title)} · {_.plain(level)}",
        "rule": _.plain(rule),
        "progress": _progress(hunt),
        "puzzle": hunt.puzzle.to_data() | {"words": []},
        "words": words,
    }
    return Attachment("snake_board", description)
