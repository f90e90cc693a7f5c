"""How a snake game's messages read, and what their picture shows."""

from markupsafe import Markup

from bot.chat.buttons import BuyHint
from bot.chat.table import Table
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


def introduce(table: Table, state: Search) -> None:
    """With the rules, and the grid as text for screen readers and chats that ban pictures."""
    _, hunt = table._, state.hunt
    rules = joined(" ", rule_sentences(_, hunt.puzzle.rules))
    grid = lines(*map(" ".join, hunt.puzzle.rows))
    text = paragraphs(
        _heading(table, state),
        lines(_("Type a word when you spot it."), rules),
        _clues(hunt),
        Markup("<blockquote expandable><code>{}</code></blockquote>").format(grid),
        _standings(table, hunt),
        None if hunt.finds else table.reply_tip(),
    )
    table.board(text, [_hint_button(table)], attachment=_picture(table, state))


def report(table: Table, state: Search, news: Markup) -> None:
    hunt = state.hunt
    text = paragraphs(_heading(table, state), news, lines(_clues(hunt), _standings(table, hunt)))
    table.board(text, [_hint_button(table)], recap=news, attachment=_picture(table, state))


def finish(table: Table, state: Search, news: Markup | None = None) -> None:
    _, hunt = table._, state.hunt
    verdict = _("🎉 Every word is found!")
    if hunt.missing:
        verdict = _("Still hidden: {words}", words=bold(", ".join(hunt.missing)))
    tiles = _tiles(table, hunt)
    # Without the game's emoji, as in the other games' results.
    title = plain_text(_heading(table, state)).partition(" ")[2]
    table.finish(
        paragraphs(_heading(table, state), news, lines(verdict, _standings(table, hunt))),
        _results(table, hunt),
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
    # The space within a clue does not break.
    clues = (f"{word[: hunt.known_letters(word)]}…\xa0{len(word)}" for word in hunt.missing)
    return f"🔎 {' · '.join(clues)}"


def _hint_button(table: Table) -> list[Button]:
    label = table._("💡 Hint (−{price})", price=HINT_PRICE)
    return [BuyHint(table.record.id).button(label)] if table.private else []


def _standings(table: Table, hunt: Hunt) -> Markup | None:
    leaders = (+hunt.scores).most_common(_PLAYERS_SHOWN)
    if not leaders:
        return None
    if table.private:
        return table._.plural("⭐ +{n} point", "⭐ +{n} points", leaders[0][1])
    return "⭐ " + joined(" · ", (f"{table.name(user)} +{points}" for user, points in leaders))


def _tiles(table: Table, hunt: Hunt) -> str:
    """One a word: found, found after a hint, or missed."""
    found, helped = "🟧🟦" if table.chat.preferences.colour_blind else "🟩🟨"
    tiles = (
        "⬛" if word in hunt.missing else helped if hunt.known_letters(word) > 1 else found
        for word in hunt.puzzle.paths
    )
    return "".join(tiles) + "✨" * min(len(hunt.bonuses), len(hunt.puzzle.paths))


def _results(table: Table, hunt: Hunt) -> list[Result]:
    """A cleared grid is won by all who found a word in it."""
    winners = set() if hunt.missing else {find.player for find in hunt.finds}
    scores = {**dict.fromkeys(table.seating.names, 0), **hunt.scores}
    return [Result(user, user in winners, points, points) for user, points in scores.items()]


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
    return Attachment("snake.board", description)
