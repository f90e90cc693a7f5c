"""How many played a subscription's puzzles in the last thirty days: a picture, or a table."""

from dataclasses import replace

from babel.dates import format_skeleton
from babel.numbers import format_decimal

from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import days, wording
from bot.daily.buttons import Report
from bot.daily.target import managed_subscription
from bot.locales.speaker import Speaker, bold, joined, lines, paragraphs
from bot.messages import Attachment
from bot.store import daily_members, daily_posts, daily_puzzles
from bot.store.daily_posts import Post, Turnout
from bot.store.database import Database
from bot.store.subscriptions import Subscription

routes = Routes()

DAYS = 30
_COLUMNS = ("date", "puzzle", "players", "new", "returning", "solved", "solved_percent", "answer")

Counted = list[tuple[Post, Turnout]]


async def recent(db: Database, subscription: Subscription, today: int) -> Counted:
    """Only the latest post has to be counted: each earlier one was when the next went out."""
    chat = subscription.chat_id
    return [
        (each, each.turnout or await daily_members.turnout(db, chat, each.edition, each.day))
        for each in daily_posts.between(db, subscription.token, today - DAYS + 1, today)
    ]


@routes.button(Report)
async def send(scene: Scene, pressed: Report) -> None:
    _ = scene._
    each, _target = await managed_subscription(scene, pressed.token)
    if not scene.private or each.kind == "private":
        raise Refusal(_("That button is out of date."))
    today = days.today(each.zone, scene.now)
    counted = await recent(scene.db, each, today)
    if not counted:
        raise Refusal(_("There has been no post in the last 30 days."))
    scene.charge_heavy_work()
    heading = lines("📈 " + bold(each.name), wording.label(_, INSTALLED, each))
    if pressed.form == "csv":
        rows = [_COLUMNS, *(_row(scene.db, each, *entry) for entry in counted)]
        name = f"{each.game}-{days.date_of(today)}.csv"
        scene.say(heading, attachment=Attachment("csv_file", {"rows": rows}, name))
        return
    scene.say(
        paragraphs(heading, _totals(_, [turnout for _post, turnout in counted])),
        [[replace(pressed, form="csv").button(_("📄 As a table (CSV)"))]],
        attachment=Attachment("daily_report", picture(_, each, counted, today)),
    )


def picture(
    _: Speaker, subscription: Subscription, counted: Counted, today: int
) -> dict[str, object]:
    by_day = {post.day: turnout for post, turnout in counted}
    return {
        "title": subscription.name,
        "players": _.plain("Players a day"),
        "returning": _.plain("returning"),
        "new": _.plain("new"),
        "solved": _.plain("Share who solved it"),
        "days": [
            [
                format_skeleton("MMMd", days.date_of(day), locale=_.language),
                *by_day.get(day, (0, 0, 0))[:3],
            ]
            for day in range(today - DAYS + 1, today + 1)
        ],
    }


def _totals(_: Speaker, turnouts: list[Turnout]) -> str:
    players, newcomers, solvers, _tries = map(sum, zip(*turnouts, strict=True))
    mean = players / len(turnouts)
    average = format_decimal(round(mean, 1 if mean < 10 else 0), locale=_.language)
    return joined(
        "\n",
        [
            _("In the last 30 days:"),
            _("👥 Players a day: {count}", count=average),
            _("🌱 New players: {count}", count=newcomers),
            _("✅ Solved: {percent}%", percent=round(100 * solvers / players)) if players else None,
        ],
    )


def _row(db: Database, each: Subscription, post: Post, turnout: Turnout) -> tuple[str | int, ...]:
    players, new, solvers, _tries = turnout
    # The latest post's answer is still a secret, from its owner too.
    drawn = daily_puzzles.find(db, post.edition) if post.day != each.last_day else None
    return (
        *(days.date_of(post.day).isoformat(), post.edition.day),
        *(players, new, players - new, solvers),
        round(100 * solvers / players) if players else "",
        drawn.answer if drawn else "",
    )
