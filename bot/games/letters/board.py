"""How the messages of a game of Letters read, given only its view."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from markupsafe import Markup

from bot.chat.buttons import StopGame
from bot.chat.table import Table
from bot.locales.speaker import N_, bold, joined, lines, paragraphs
from bot.messages import Keyboard
from bot.store.results import Result
from engines.letters import HINT_PRICE, PRIZE, WINNING_RANK, View, WordView
from engines.ranking import medal, places

RANKS = (N_("🌑 Warming up"), N_("🌒 Good"), N_("🌓 Great"), N_("🌔 Brilliant"), N_("🌕 Genius"))
_PLAYERS_SHOWN, _EXTRAS_SHOWN = 8, 12


def post(table: Table, view: View, news: Markup | None = None) -> None:
    table.board(*text_and_buttons(table, view, news), recap=news or "")


def credit(table: Table, word: WordView, *, is_goal: bool) -> Markup:
    mark = "🏆" if word.points == PRIZE else None if is_goal else "✨"
    return joined(" ", ["✅", word.letters, mark, _who(table), f"+{word.points}"])


def hint_news(table: Table) -> Markup:
    return joined(" ", ["💡", _who(table), f"−{HINT_PRICE}"])


def finish(
    table: Table, view: View, results: Sequence[Result], news: Markup | None, answer: Markup
) -> None:
    _, missed = table._, [goal for goal in view.goals if goal.finder is None]
    verdict = _("Still hidden: {words}", words=_listed(missed)) if missed else None
    heading, grid = _heading(table, view), _grid(table, view)
    table.finish(
        paragraphs(
            lines(heading, news),
            lines(verdict or _("🎉 Every word is found!"), answer),
            grid if view.scores else None,
            _finds(table, view),
        ),
        results,
        grid=grid,
        buttons=[[table.copy_button(heading, grid)]] if view.scores else [],
    )


def text_and_buttons(table: Table, view: View, news: Markup | None) -> tuple[Markup, Keyboard]:
    _, is_new = table._, not view.scores
    rows = (
        Markup("{} <code>{}</code>").format(
            f"{length}\ufe0f\u20e3", " ".join(goal.letters for goal in goals).replace("_", "•")
        )
        for length, goals in groupby(view.goals, key=lambda goal: goal.length)
    )
    extras = ["✨", "…" * (len(view.extras) > _EXTRAS_SHOWN), _listed(view.extras[-_EXTRAS_SHOWN:])]
    standings = None if table.private else table.standings(view.scores, _PLAYERS_SHOWN)
    task = _("Make words of four letters or more. Can you find the one that uses them all?")
    text = paragraphs(
        lines(_heading(table, view), task if is_new else news),
        bold(" ".join(view.letters)),
        lines(*rows, joined(" ", extras) if view.extras else None),
        lines(standings, outlook(table, view)),
        table.reply_tip() if is_new else None,
    )
    hint, *end = controls(table, view)
    return text, [[table.button(_("🔀 Shuffle"), "shuffle"), *hint], *end]


def controls(table: Table, view: View) -> Keyboard:
    """Without the button that shuffles, which the app has on its wheel."""
    hint = table.hint_button(HINT_PRICE)
    end = StopGame(table.record.id).button(table._("⏹ End the game"))
    return [[hint], [end]] if table.private and view.rank >= WINNING_RANK else [[hint]]


def _heading(table: Table, view: View) -> Markup:
    found = sum(goal.finder is not None for goal in view.goals)
    return table.heading(f"{found}/{len(view.goals)}")


def outlook(table: Table, view: View) -> Markup:
    """Such as "🌒 Good · +7 → 🌓 Great"."""
    rank, *higher = map(table._.plain, RANKS[view.rank :])
    return joined(" · ", [rank, f"+{view.to_next_rank} → {higher[0]}" if view.to_next_rank else ""])


def _finds(table: Table, view: View) -> Markup | None:
    """Each player's points and, in a group, the goals that they found."""
    if table.private:
        return table.standings(view.scores)
    rows = []
    for user, place in list(places(view.scores).items())[:_PLAYERS_SHOWN]:
        own = _listed(goal for goal in view.goals if goal.finder == user)
        extras = sum(extra.finder == user for extra in view.extras)
        score = joined(" ", [medal(place), table.name(user), f"+{view.scores[user]}"])
        rows.append(joined(" · ", [score, own, f"✨{extras}" if extras else None]))
    return lines(*rows)


def _grid(table: Table, view: View) -> str:
    """The rank and a tile for each goal, with no word in it."""
    found = "🟧" if table.chat.preferences.colour_blind else "🟩"
    tiles = [
        "⬛" if goal.finder is None else "🏆" if goal.points == PRIZE else found
        for goal in view.goals
    ]
    rows = ("".join(tiles[at : at + 8]) for at in range(0, len(tiles), 8))
    extras = f" · ✨{len(view.extras)}" if view.extras else ""
    return "\n".join([table._.plain(RANKS[view.rank]) + extras, *rows])


def _listed(words: Iterable[WordView]) -> str:
    return ", ".join(word.letters for word in words)


def _who(table: Table) -> str | None:
    return None if table.private else f"· {table.user.name}"
