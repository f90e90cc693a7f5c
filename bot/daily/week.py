"""The weekly post: how many played, the hardest puzzle, and the best readers."""

from markupsafe import Markup

from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.daily import days, members, post, wording
from bot.locales.speaker import Speaker, joined, lines, paragraphs, speaker
from bot.messages import Message
from bot.store import daily_members, daily_posts
from bot.store.daily_members import Reader
from bot.store.daily_posts import Post, Turnout
from bot.store.names import shown_name
from bot.store.subscriptions import Subscription

BEST_READERS = 5


async def sum_up(scene: Scene, subscription: Subscription, last_day: int, new: Post) -> None:
    """Of the week that ended with `last_day`. It follows `new`, which gives the last answer."""
    _, db, chat = speaker(subscription.spoken), scene.db, subscription.chat_id
    posts = daily_posts.between(db, subscription.token, days.monday_of(last_day), last_day)
    answered_at = [each.posted_at + 1 for each in (*posts[1:], new)]
    readers = await daily_members.readers(db, chat, list(zip(posts, answered_at, strict=False)))
    if not readers:
        return
    counted = [
        (each, each.turnout or await daily_members.turnout(db, chat, each.edition, each.day))
        for each in posts
    ]
    game = INSTALLED.games[subscription.game]
    text = paragraphs(
        lines(
            _("🗓 <b>The week in {game}</b>", game=_(game.title)),
            wording.turnout(_, len(readers), sum(bool(reader.solved) for reader in readers)),
        ),
        _hardest(_, scene, counted),
        await _best(_, scene, subscription, readers, len(posts)),
    )
    scene.send(Message(subscription.place, text, broadcast=True))


def _hardest(_: Speaker, scene: Scene, counted: list[tuple[Post, Turnout]]) -> Markup | None:
    """The one that the smallest share solved, and among equals the one that took most tries."""

    def ease(entry: tuple[Post, Turnout]) -> tuple[float, float]:
        turnout = entry[1]
        return turnout.solvers / turnout.players, -turnout.tries / max(turnout.solvers, 1)

    if not (played := [entry for entry in counted if entry[1].players]):
        return None
    hardest, turnout = min(played, key=ease)
    return _(
        "🧗 The hardest was #{number}, solved by {percent}%: {answer}",
        number=hardest.edition.day,
        percent=round(100 * turnout.solvers / turnout.players),
        answer=post.explained(scene.world, hardest.edition) or "",
    )


async def _best(
    _: Speaker, scene: Scene, subscription: Subscription, readers: list[Reader], puzzles: int
) -> Markup | None:
    """A group sees its members' names every day. A channel names only those who chose it."""
    in_group = subscription.kind == "group"
    able = {
        each.user_id: each for each in readers if each.solved and (in_group or each.may_be_named)
    }
    shown = [*able][:BEST_READERS]
    if in_group:
        candidates = [*able][: BEST_READERS + members.SPARE]
        shown, _gone = await members.first_present(scene, candidates, BEST_READERS)
    rows = []
    for sign, user in zip((*wording.MEDALS, "🏅", "🏅"), shown, strict=False):
        reader = able[user]
        tries = _.plural("{n} try", "{n} tries", reader.tries) if reader.tries else None
        score = joined(" · ", [f"✅ {reader.solved}/{puzzles}", tries])
        rows.append(
            joined(" ", [sign, shown_name(reader.name), "—", score, "💡" * bool(reader.hinted)])
        )
    invitation = _("To be listed here, tap “Show my name” after a puzzle.")
    return lines(*rows, None if in_group else invitation)
