"""How a subscription's readers did: the weekly summary, and an owner's last thirty days."""

from collections import Counter
from dataclasses import replace

from babel.dates import format_skeleton
from babel.numbers import format_decimal
from markupsafe import Markup

from bot.chat.puzzle import Puzzle
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.locales.speaker import Speaker, bold, joined, lines, paragraphs, speaker
from bot.messages import Attachment, Message
from bot.schedules import posts, puzzles, rights, timing, wording
from bot.schedules.signals import OpenPage, Report
from bot.store import daily, daily_puzzles
from bot.store.daily import Reader
from bot.store.daily_puzzles import Post, Turnout
from bot.store.database import Database
from bot.store.names import shown_name
from bot.store.subscriptions import Subscription
from engines.ranking import MEDALS

routes = Routes()

DAYS = 30
_BEST_READERS = 5
_MOST_MISSED = 10
_COLUMNS = ("date", "puzzle", "players", "new", "returning", "solved", "solved_percent", "answer")

Counted = list[tuple[Post, Turnout]]


async def counted(db: Database, plan: Subscription, first: int, last: int) -> Counted:
    """Only the latest post has to be counted: each earlier one was when the next went out."""
    return [
        (post, post.turnout or await daily.turnout(db, plan.chat_id, post.edition, post.day))
        for post in daily_puzzles.posts_between(db, plan.token, first, last)
    ]


async def sum_up_week(scene: Scene, plan: Subscription, last_day: int, new: Post) -> None:
    """Of the week that ended with `last_day`. It follows `new`, which gives the last answer."""
    _, db = speaker(plan.spoken), scene.db
    week = await counted(db, plan, timing.monday_of(last_day), last_day)
    sent = [post for post, _turnout in week]
    answered_at = [post.posted_at + 1 for post in (*sent[1:], new)]
    readers = await daily.readers(db, plan.chat_id, list(zip(sent, answered_at, strict=False)))
    if not readers:
        return
    heading = _("🗓 <b>The week in {game}</b>", game=_(INSTALLED.games[plan.game].title))
    turnout = wording.turnout(_, len(readers), sum(bool(reader.solved) for reader in readers))
    best = await _best(_, scene, plan, readers, len(week))
    text = paragraphs(lines(heading, turnout), _hardest(_, db, plan, week), best)
    scene.send(Message(plan.place, text, broadcast=True))


def _hardest(_: Speaker, db: Database, plan: Subscription, week: Counted) -> Markup | None:
    """The one that the smallest share solved, and among equals the one that took most tries."""

    def ease(entry: tuple[Post, Turnout]) -> tuple[float, float]:
        players, _new, solvers, tries = entry[1]
        return solvers / players, -tries / max(solvers, 1)

    if not (played := [entry for entry in week if entry[1].players]):
        return None
    hardest, turnout = min(played, key=ease)
    return _(
        "🧗 The hardest was #{number}, solved by {percent}%: {answer}",
        number=hardest.edition.day,
        percent=round(100 * turnout.solvers / turnout.players),
        answer=posts.public_answer(db, plan, hardest.edition) or "",
    )


async def _best(
    _: Speaker, scene: Scene, plan: Subscription, readers: list[Reader], count: int
) -> Markup | None:
    """A group sees its members' names every day. A channel names only those who chose it."""
    in_group = plan.kind == "group"
    able = {one.user_id: one for one in readers if one.solved and (in_group or one.may_be_named)}
    shown = [*able][: _BEST_READERS + rights.SPARE]
    if in_group:
        shown, _gone = await rights.first_present(scene, shown, _BEST_READERS)
    rows = []
    for place, user in enumerate(shown[:_BEST_READERS], 1):
        sign, reader = MEDALS.get(place, "🏅"), able[user]
        tries = _.plural("{n} try", "{n} tries", reader.tries) if reader.tries else None
        score = joined(" · ", [f"✅ {reader.solved}/{count}", tries])
        hint = "💡" if reader.hinted else None
        rows.append(joined(" ", [sign, shown_name(reader.name), "—", score, hint]))
    invitation = _("To be listed here, tap “Show my name” after a puzzle.")
    return lines(*rows, None if in_group else invitation)


@routes.button(Report)
async def send_report(scene: Scene, pressed: Report) -> None:
    _, plan = scene._, await rights.managed(scene, pressed.token)
    if not scene.private or plan.kind == "private":
        raise Refusal(_("That button is out of date."))
    today = timing.today(plan.zone, scene.now)
    if not (month := await counted(scene.db, plan, today - DAYS + 1, today)):
        raise Refusal(_("There has been no post in the last 30 days."))
    scene.charge_heavy_work()
    heading = lines("📈 " + bold(plan.name), wording.label(_, plan))
    if pressed.form == "csv":
        rows = [_COLUMNS, *(_row(scene.db, plan, *entry) for entry in month)]
        name = f"{plan.game}-{timing.date_of(today)}.csv"
        scene.say(heading, attachment=Attachment("csv_file", {"rows": rows}, name))
        return
    table = replace(pressed, form="csv").button(_("📄 As a table (CSV)"))
    totals = _totals(_, [turnout for _post, turnout in month])
    scene.say(
        paragraphs(heading, totals, await _most_missed(_, scene.db, plan, month)),
        [[table], [OpenPage(plan.token, "anew").button(_("« Back"))]],
        attachment=Attachment("daily_report", picture(_, plan, month, today)),
    )


def picture(_: Speaker, plan: Subscription, month: Counted, today: int) -> dict[str, object]:
    by_day = {post.day: turnout for post, turnout in month}
    return {
        "title": plan.name,
        "players": _.plain("Players a day"),
        "returning": _.plain("returning"),
        "new": _.plain("new"),
        "solved": _.plain("Share who solved it"),
        "days": [
            [
                format_skeleton("MMMd", timing.date_of(day), locale=_.locale),
                *by_day.get(day, (0, 0, 0))[:3],
            ]
            for day in range(today - DAYS + 1, today + 1)
        ],
    }


def _totals(_: Speaker, turnouts: list[Turnout]) -> Markup:
    players, newcomers, solvers, _tries = map(sum, zip(*turnouts, strict=True))
    mean = players / len(turnouts)
    average = format_decimal(round(mean, 1 if mean < 10 else 0), locale=_.locale)
    return lines(
        _("In the last 30 days:"),
        _("👥 Players a day: {count}", count=average),
        _("🌱 New players: {count}", count=newcomers),
        _("✅ Solved: {percent}%", percent=round(100 * solvers / players)) if players else None,
    )


async def _most_missed(
    _: Speaker, db: Database, plan: Subscription, month: Counted
) -> Markup | None:
    """With how often each was missed. The latest post's words are still a secret."""
    missed = Counter[str]()
    for post, _turnout in month:
        if post.day != plan.last_day and (drawn := daily_puzzles.find(db, post.edition)):
            game = puzzles.daily_games()[post.edition.game_name]
            for grid, readers in await daily.grids(db, plan.chat_id, post.edition):
                words = game.missed_in(Puzzle(drawn.answer, drawn.data), grid)
                missed.update(dict.fromkeys(words, readers))
    rows = [f"{word} ×{times}" for word, times in missed.most_common(_MOST_MISSED)]
    return lines(_("🧗 Missed most:"), *rows) if rows else None


def _row(db: Database, plan: Subscription, post: Post, turnout: Turnout) -> tuple[str | int, ...]:
    players, new, solvers, _tries = turnout
    # The latest post's answer is still a secret, from its owner too.
    drawn = daily_puzzles.find(db, post.edition) if post.day != plan.last_day else None
    return (
        *(timing.date_of(post.day).isoformat(), post.edition.day),
        *(players, new, players - new, solvers),
        round(100 * solvers / players) if players else "",
        drawn.answer if drawn else "",
    )
