"""/top with a group's leaderboard and the global one, and /stats with one player's record."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, timedelta
from typing import Any

from babel.dates import format_date, format_interval
from markupsafe import Markup

from bot.chat.buttons import ButtonData, CommandButton, Start, back_to_menu
from bot.chat.game import AnyListedGame
from bot.chat.game_steps import time_zone
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes, ticked
from bot.chat.scene import Refusal, Scene
from bot.chat.table import cap_notice
from bot.chat.times import zone_rules
from bot.chat.welcome import game_buttons
from bot.chat.word_lists import cut
from bot.events import Pressed
from bot.locales.speaker import N_, Speaker, bold, joined, lines, paragraphs
from bot.messages import Attachment, Button, Keyboard, in_rows
from bot.store import daily, results, subscriptions
from bot.store.results import (
    ALL_GAMES,
    ALL_TIME,
    GLOBAL,
    LAST_MONTH,
    LAST_WEEK,
    Board,
    Standing,
    Tally,
)
from bot.store.subscriptions import WINNERS
from engines.ranking import medal

routes = Routes()

FEWEST_BARS, MOST_BARS, BAR_WIDTH = 6, 10, 8
LEADERS = 10
NAME_LENGTH = 24
_PERIODS = {
    "today": N_("Today"),
    "week": N_("This week"),
    "month": N_("This month"),
    LAST_WEEK: N_("Last week"),
    LAST_MONTH: N_("Last month"),
    "year": N_("This year"),
    ALL_TIME: N_("All time"),
}


class ShowStats(CommandButton, prefix="stats"):
    pass


class SendCard(ButtonData, prefix="card"):
    pass


@dataclass(frozen=True, slots=True)
class _Record:
    game: AnyListedGame
    tally: Tally
    daily_streaks: tuple[int, int]
    """The current and the best."""

    def figures(self, _: Speaker) -> list[tuple[str, str]]:
        tally = self.tally
        figures = [
            (tally.played, _.plain("Played")),
            (tally.won, _.plain("Won")),
            (tally.streak, _.plain("Streak")),
            (tally.best_streak, _.plain("Best streak")),
        ]
        return [(str(value), label) for value, label in figures]

    def aside(self, _: Speaker) -> str:
        current, best = self.daily_streaks
        if best:
            return _.plain("Daily streak: {current} (best {best})", current=current, best=best)
        longest, draws = self.tally.longest_chain, self.tally.draws
        parts = [
            _.plain("Draws: {count}", count=draws) if draws else "",
            _.plain("Longest chain: {length}", length=longest) if longest else "",
        ]
        return " · ".join(filter(None, parts))

    def bars(self) -> list[tuple[str, int]]:
        """Wins by tries. The last bar takes all that would not fit."""
        tries = self.tally.tries
        last = min(max(FEWEST_BARS, *tries), MOST_BARS) if tries else 0
        bars = [(str(count), tries.get(count, 0)) for count in range(1, last + 1)]
        if beyond := sum(wins for count, wins in tries.items() if count > last):
            bars[-1] = (f"{last}+", bars[-1][1] + beyond)
        return bars


@routes.command("stats", button=ShowStats)
async def stats(scene: Scene, _text: str) -> None:
    _ = scene._
    records, taught = await _gather(scene)
    crowned = _crowns(scene)
    # In a group the pressed message may be another player's leaderboard, which must stay.
    show = scene.menu if scene.private else scene.say
    show(
        paragraphs(
            lines(_own_heading(scene), joined(" ", ["👑", crowned]) if crowned else None),
            *(_describe(_, record) for record in records),
            joined(" ", ["📖", taught]),
            cap_notice(scene),
        ),
        [
            [SendCard().button(_("🖼 As a card")), ShowTop().button(_("🏆 Leaderboard"))],
            [back_to_menu(_)],
        ],
    )


@routes.button(SendCard)
async def send_card(scene: Scene, _pressed: SendCard) -> None:
    _ = scene._
    records, taught = await _gather(scene)
    scene.charge_heavy_work()
    points = sum(record.tally.points for record in records)
    card: dict[str, Any] = {
        "title": scene.user.name,
        "crowns": _crowns(scene),
        "subtitle": str(_.plural("{n} point", "{n} points", points)),
        "footer": taught,
        "panels": [
            {
                "title": _.plain(record.game.title),
                "aside": record.aside(_),
                "figures": record.figures(_),
                "bars": record.bars(),
            }
            for record in records
        ],
    }
    scene.say(_own_heading(scene), attachment=Attachment("stats", card))


def _own_heading(scene: Scene) -> Markup:
    return joined(" ", ["📊", bold(scene.user.name)])


def _crowns(scene: Scene) -> str:
    count = results.crowns_of(scene.db, scene.user.id)
    return str(scene._.plural("{n} weekly crown", "{n} weekly crowns", count)) if count else ""


async def _gather(scene: Scene) -> tuple[list[_Record], str]:
    db, user = scene.db, scene.user.id
    tallies, taught = results.tallies(db, user), await results.words_taught(db, user)
    records = [
        _Record(game, tallies[name], daily.streaks(db, user, name, scene.now))
        for name, game in INSTALLED.listed_games.items()
        if name in tallies
    ]
    if not (records or taught):
        buttons = [
            *game_buttons(scene),
            [ShowTop().button(scene._("🏆 Leaderboard")), back_to_menu(scene._)],
        ]
        raise Refusal(scene._("Finish a game, and your statistics begin."), buttons)
    return records, scene._.plain("Words taught: {count}", count=taught)


def _describe(_: Speaker, record: _Record) -> Markup:
    figures = [f"{label}: {value}" for value, label in record.figures(_)]
    bars = [(label, wins) for label, wins in record.bars() if wins]
    most = max((wins for _label, wins in bars), default=0)
    width = max((len(label) for label, _wins in bars), default=0)
    chart = [
        f"{label:>{width}} {'█' * math.ceil(wins * BAR_WIDTH / most)} {wins}"
        for label, wins in bars
    ]
    return lines(
        joined(" ", [record.game.emoji, bold(_(record.game.title))]),
        joined(" · ", figures[:2]),
        joined(" · ", figures[2:]),
        record.aside(_),
        _("Wins by tries:") if chart else None,
        *(Markup("<code>{}</code>").format(row) for row in chart),
    )


class ShowTop(CommandButton, prefix="top"):
    pass


class PlanWeekly(CommandButton, prefix="weekly"):
    """Does what /subscribe would. A group's leaderboard offers it, and `bot.schedules` answers."""


class NameGlobally(ButtonData, prefix="named"):
    answer: str
    board: str = ""
    """The options of the leaderboard to show afterwards."""


class Filter(ButtonData, prefix="topby"):
    by: str
    """Period or game."""
    board: str = ""


@routes.command("top", button=ShowTop)
async def top(scene: Scene, text: str) -> None:
    named = results.is_named_globally(scene.db, scene.user.id)
    # A button without options stands under something else, such as another player's /stats.
    show = scene.menu if text or scene.private else scene.say
    show(*await _page(scene, _read(scene, text), named))


@routes.button(NameGlobally)
async def choose_naming(scene: Scene, pressed: NameGlobally) -> None:
    """The only way onto the global board by name."""
    _ = scene._
    named = pressed.answer == "yes"
    scene.write(results.name_globally(scene.user, named))
    scene.menu(*await _page(scene, _read(scene, pressed.board), named))
    if named:
        scene.toast(_("The global board now shows your name."))
    else:
        scene.toast(_("The global board no longer shows your name."))


@routes.button(Filter)
async def choose_filter(scene: Scene, pressed: Filter) -> None:
    _, board = scene._, _read(scene, pressed.board)
    if pressed.by == "period":
        choices = _period_buttons(scene, board, _PERIODS)
    else:
        titles = {ALL_GAMES: _.plain("All games")} | {
            name: f"{game.emoji} {_.plain(game.title)}"
            for name, game in INSTALLED.listed_games.items()
        }
        choices = [_choice(text, board._replace(game=name), board) for name, text in titles.items()]
    back = ShowTop(_as_options(board)).button(_("« Back"))
    scene.menu(_heading(scene, board), [*in_rows(choices, 2), [back]])


def _read(scene: Scene, text: str) -> Board:
    options = Options(scene, text)
    game = options.choice(*INSTALLED.listed_games) or ALL_GAMES
    period = options.choice("today", "week", "month", "year", ALL_TIME)
    if options.flag("last"):
        period = f"last {period or 'week'}"
    is_global = options.flag("global") or scene.private
    options.finish()
    if period and period not in _PERIODS:
        raise Refusal(scene._("I can look back with /top last week or /top last month."))
    if is_global:
        return Board(GLOBAL, game, period or ALL_TIME, UTC)
    return Board(scene.place.chat, game, period or ALL_TIME, zone_rules(time_zone(scene)))


def _as_options(board: Board) -> str:
    return f"{board.game} {board.period} {'global' * (board.chat == GLOBAL)}".strip()


async def _page(scene: Scene, board: Board, named: bool) -> tuple[Markup, Keyboard]:
    _, asker = scene._, scene.user
    leaders, own = await results.leaders(scene.db, board, scene.now, LEADERS, asker.id)
    name = asker.name if named or board.chat != GLOBAL else ""
    rows = [
        bold(row(scene, leader, name)) if leader.user == asker.id else row(scene, leader)
        for leader in leaders
    ]
    verdict: Markup | None = _own_rank(scene, own, name)
    if isinstance(scene.event, Pressed) and not scene.private and not name:
        # An edited message quotes someone else, so "you" would point at the wrong player.
        scene.toast(_own_rank(scene, own, name))
        verdict = None
    if verdict and board.chat == GLOBAL:
        verdict = lines(verdict, cap_notice(scene))
    if board.period in results.PAST_PERIODS:
        nobody, verdict = _("Nobody scored then."), verdict if own else None
    else:
        nobody = _("Nobody has scored here yet. The top spot is free!")
    text = paragraphs(_heading(scene, board), lines(*rows) or nobody, verdict)
    return text, _buttons(scene, board, named, is_empty=not leaders)


def _heading(scene: Scene, board: Board) -> Markup:
    _ = scene._
    game = INSTALLED.listed_games.get(board.game)
    return lines(
        _("🌍 <b>Global leaderboard</b>")
        if board.chat == GLOBAL
        else _("🏆 <b>Our leaderboard</b>"),
        joined(" · ", [_(game.title) if game else _("All games"), _(_PERIODS[board.period])]),
        _dates(scene, board),
    )


def _dates(scene: Scene, board: Board) -> str | None:
    if board.period not in results.PAST_PERIODS:
        return None
    first = results.days_of(board.period, scene.now, board.zone)[0]
    if board.period == LAST_WEEK:
        return week_dates(first, scene._)
    return format_date(first, "LLLL", locale=scene._.locale).capitalize()


def week_dates(monday: date, _: Speaker) -> str:
    """Such as "Jan 11 – 17"."""
    return format_interval(monday, monday + timedelta(6), "MMMd", locale=_.locale)


def row(scene: Scene, standing: Standing, name: str | None = None) -> Markup:
    """The asker's `name` is given, since their choice to be named may not be stored yet."""
    shown = cut(standing.name if name is None else name, NAME_LENGTH) or scene._("A night owl")
    return joined(" ", [medal(standing.rank), shown, "—", str(standing.points)])


def _own_rank(scene: Scene, own: Standing | None, name: str) -> Markup:
    _ = scene._
    by_name = name and not scene.private
    if not own and by_name:
        return _("👤 {name} has no points here yet.", name=name)
    if not own:
        return _("👤 You have no points here yet.")
    if by_name:
        return _.plural(
            "👤 {name} is <b>#{rank}</b> with {n} point.",
            "👤 {name} is <b>#{rank}</b> with {n} points.",
            own.points,
            name=name,
            rank=own.rank,
        )
    return _.plural(
        "👤 You are <b>#{rank}</b> with {n} point.",
        "👤 You are <b>#{rank}</b> with {n} points.",
        own.points,
        rank=own.rank,
    )


def _buttons(scene: Scene, board: Board, named: bool, *, is_empty: bool) -> Keyboard:
    _, options = scene._, _as_options(board)
    is_global, whole = board.chat == GLOBAL, board._replace(game=ALL_GAMES, period=ALL_TIME)
    rows: list[list[Button]] = []
    if not is_empty:
        rows.append(_period_buttons(scene, board, ("today", "week", ALL_TIME)))
        rows.append(
            [
                Filter("period", options).button(_("📅 Other period")),
                Filter("game", options).button(_("🎲 Choose game")),
            ]
        )
    elif board == whole:
        rows.append([Start().button(_("🎲 Play a game"), style="primary")])
    else:
        rows.append([ShowTop(_as_options(whole)).button(_("« Whole leaderboard"))])
    other = board._replace(chat=scene.place.chat if is_global else GLOBAL)
    switch = ShowTop(_as_options(other)).button(_("👥 This group") if is_global else _("🌍 Global"))
    rows.append([*([] if scene.private else [switch]), ShowStats().button(_("📊 My statistics"))])
    if is_global and named:
        rows.append([NameGlobally("no", options).button(_("🙈 Hide my name"))])
    elif is_global and not is_empty:
        rows.append([NameGlobally("yes", options).button(_("🙋 Show my name"))])
    elif not is_global and not any(
        plan.game == WINNERS for plan in subscriptions.of_chat(scene.db, board.chat)
    ):
        rows.append([PlanWeekly(WINNERS).button(_("👑 Crown a winner every week"))])
    return [*rows, [back_to_menu(_)]]


def _period_buttons(scene: Scene, board: Board, periods: Iterable[str]) -> list[Button]:
    return [
        _choice(scene._.plain(_PERIODS[period]), board._replace(period=period), board)
        for period in periods
    ]


def _choice(label: str, board: Board, shown: Board) -> Button:
    return ShowTop(_as_options(board)).button(ticked(label, board == shown))
