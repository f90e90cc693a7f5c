"""/top: a group's leaderboard, and the global one."""

from collections.abc import Iterable
from datetime import UTC, date, timedelta

from babel.dates import format_date, format_interval
from markupsafe import Markup

from bot.chat.buttons import ButtonData, CommandButton, Start, back_to_menu
from bot.chat.house_rules import time_zone
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes, ticked
from bot.chat.scene import Refusal, Scene
from bot.chat.table import cap_notice
from bot.chat.times import zone_rules
from bot.events import Pressed
from bot.locales.speaker import N_, Speaker, bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows
from bot.store import standings, subscriptions
from bot.store.standings import ALL_GAMES, ALL_TIME, GLOBAL, LAST_MONTH, LAST_WEEK, Board, Standing
from bot.store.subscriptions import WINNERS
from engines.ranking import medal

routes = Routes()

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
    named = standings.is_named_globally(scene.db, scene.user.id)
    # A button without options stands under something else, such as another player's /stats.
    show = scene.menu if text or scene.private else scene.say
    show(*await _page(scene, _read(scene, text), named))


@routes.button(NameGlobally)
async def choose_naming(scene: Scene, pressed: NameGlobally) -> None:
    """The only way onto the global board by name."""
    _ = scene._
    named = pressed.answer == "yes"
    scene.write(standings.name_globally(scene.user, named))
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
    leaders, own = await standings.leaders(scene.db, board, scene.now, LEADERS, asker.id)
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
    if board.period in standings.PAST_PERIODS:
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
    if board.period not in standings.PAST_PERIODS:
        return None
    first = standings.days_of(board.period, scene.now, board.zone)[0]
    if board.period == LAST_WEEK:
        return week_dates(first, scene._)
    return format_date(first, "LLLL", locale=scene._.locale).capitalize()


def week_dates(monday: date, _: Speaker) -> str:
    """Such as "Jan 11 – 17"."""
    return format_interval(monday, monday + timedelta(6), "MMMd", locale=_.locale)


def row(scene: Scene, standing: Standing, name: str | None = None) -> Markup:
    """The asker's `name` is given, since their choice to be named may not be stored yet."""
    name = standing.name if name is None else name
    if len(name) > NAME_LENGTH:
        name = name[: NAME_LENGTH - 1] + "…"
    return joined(
        " ", [medal(standing.rank), name or scene._("A night owl"), "—", str(standing.points)]
    )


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
