"""A subscription's post: the card, its caption and the way to play."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from bot.chat.options import pack_title
from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.word_lists import cut
from bot.chat.world import World
from bot.daily import days, members, puzzles, schedule, tries_chart, wording
from bot.daily.notes import POST_DUE
from bot.locales.speaker import Speaker, bold, joined, lines, link, paragraphs, speaker
from bot.messages import Attachment, Button, Message, Mode
from bot.store import daily_members, daily_puzzles, outbox
from bot.store.daily import Edition
from bot.store.daily_posts import Post
from bot.store.database import Database
from bot.store.subscriptions import Subscription

BEST_SOLVERS = 3
_LONGEST_MEANING = 200
_CHANNEL_IDS = -1_000_000_000_000
"""Links name a channel or supergroup by its id's distance from this."""


def play_link(world: World, subscription: Subscription, day: int) -> str:
    return world.telegram.me.link(f"d_{subscription.token}_{day}")


def number_link(world: World, edition: Edition) -> str:
    return world.telegram.me.link(f"dn_{edition.game}_{edition.language}_{edition.day}")


def play_button(_: Speaker, world: World, subscription: Subscription, post: Post) -> Button:
    label = _("▶️ Play puzzle #{number}", number=post.edition.day)
    return Button(label, url=play_link(world, subscription, post.day))


def address(db: Database, subscription: Subscription) -> str:
    """Of the latest post. Empty in a basic group, whose messages have no links."""
    each = subscription
    message = outbox.message_in_slot(db, each.chat_id, _slot(each, each.last_day or 0))
    if each.username:
        return f"https://t.me/{each.username}/{message or ''}".rstrip("/")
    has_links = message and each.chat_id < _CHANNEL_IDS
    return f"https://t.me/c/{_CHANNEL_IDS - each.chat_id}/{message}" if has_links else ""


def is_out(world: World, subscription: Subscription, day: int) -> bool:
    return bool(outbox.message_in_slot(world.db, subscription.chat_id, _slot(subscription, day)))


def earlier_post(db: Database, subscription: Subscription) -> Post | None:
    """The one whose answer the latest gives. A reminder gives none."""
    if subscription.previous_day is None or subscription.kind == "private":
        return None
    return schedule.post_of(db, subscription, subscription.previous_day)


async def with_chart(scene: Scene, subscription: Subscription, post: Post) -> Post:
    earlier = earlier_post(scene.db, subscription)
    bars = await tries_chart.count(scene.db, earlier.edition, post.posted_at) if earlier else []
    return replace(post, chart=bars)


async def compose(scene: Scene, subscription: Subscription, post: Post, mode: Mode) -> Message:
    _, world, edition = speaker(subscription.spoken), scene.world, post.edition
    game = INSTALLED.listed_games[edition.game_name]
    card: dict[str, Any] = {
        "game": game.name,
        "title": _.plain(game.title),
        "kicker": _.plain("Puzzle of the day"),
        "number": edition.day,
        "date": days.date_of(post.day).isoformat(),
        "language": _.language,
    }
    counts = look_back = None
    if subscription.kind != "private":
        turnout = await daily_members.turnout(world.db, subscription.chat_id, edition, post.day)
        counts = wording.turnout(_, turnout.players, turnout.solvers) if turnout.players else None
    if earlier := earlier_post(world.db, subscription):
        best = (
            await _best(scene, subscription, earlier, post)
            if subscription.kind == "group"
            else None
        )
        look_back = lines(_answer(_, world, earlier, post.day), best)
        card["chart"] = tries_chart.description(_, earlier.edition, post.chart or [])
    play = play_button(_, world, subscription, post)
    invitation = lines(
        wording.heading(_, INSTALLED, edition),
        _theme(_, world, edition),
        subscription.line or _(game.summary),
        counts,
    )
    in_caption = subscription.link_in_caption
    return Message(
        subscription.place,
        paragraphs(invitation, bold(link(play.label, play.url)) if in_caption else None, look_back),
        () if in_caption else ((play,),),
        slot=_slot(subscription, post.day),
        mode=mode,
        attachment=Attachment("daily_card", card),
        broadcast=True,
    )


def explained(world: World, edition: Edition) -> Markup | None:
    """The answer and what it means, under one spoiler each."""
    if not (drawn := daily_puzzles.find(world.db, edition)):
        return None
    hidden = Markup("<tg-spoiler>{}</tg-spoiler>").format
    meaning = cut(puzzles.meaning(world, edition, drawn), _LONGEST_MEANING)
    return lines(hidden(drawn.answer), meaning and joined(" ", ["📖", hidden(meaning)]))


def _slot(subscription: Subscription, day: int) -> str:
    return f"daily/{subscription.token}/{day}"


def _theme(_: Speaker, world: World, edition: Edition) -> Markup | None:
    drawn = daily_puzzles.find(world.db, edition) if edition.owner else None
    return Markup.escape(pack_title(_, drawn.pack)) if drawn and drawn.pack else None


def _answer(_: Speaker, world: World, earlier: Post, day: int) -> Markup | None:
    if not (answer := explained(world, earlier.edition)):
        return None
    if earlier.day == day - 1:
        return _("Yesterday’s answer: {answer}", answer=answer)
    return _("The answer to #{number}: {answer}", number=earlier.edition.day, answer=answer)


async def _best(scene: Scene, subscription: Subscription, earlier: Post, post: Post) -> Markup:
    """Of those who solved it before this post gave the answer."""
    most = BEST_SOLVERS + members.SPARE
    found = await daily_members.standings(
        scene.db, subscription.chat_id, earlier.edition, most, until=post.posted_at + 1
    )
    solvers = {attempt.user_id: attempt for attempt in found if attempt.won}
    shown = [*solvers][:BEST_SOLVERS]
    if POST_DUE.read(scene.event):  # A recount each minute is not worth asking Telegram again.
        shown, _gone = await members.first_present(scene, [*solvers], BEST_SOLVERS)
    return wording.ranking(speaker(subscription.spoken), [solvers[user] for user in shown])
