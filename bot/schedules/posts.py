"""What a daily post shows: the card, its caption, the look back and the way to play."""

import asyncio
from collections import Counter
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from bot.chat.in_app import linked_puzzle
from bot.chat.options import pack_title
from bot.chat.puzzle import Puzzle
from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.word_lists import cut
from bot.chat.world import World
from bot.locales.speaker import Speaker, bold, joined, lines, link, paragraphs, speaker
from bot.messages import Attachment, Button, Message, Mode
from bot.schedules import puzzles, rights, timing, wording
from bot.schedules.signals import POST_DUE
from bot.store import daily, daily_puzzles, outbox
from bot.store.daily import Finishers
from bot.store.daily_puzzles import Bars, Edition, Post
from bot.store.database import Database
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES

_BEST_SOLVERS = 3
_LONGEST_MEANING = 200
_CHANNEL_IDS = -1_000_000_000_000
"""Links name a channel or supergroup by its id's distance from this."""
_FEWEST_BARS = 6
_MINUTES = (2, 5, 10, 20, 60)
"""The bars of a game that is scored by time."""

_charts: WeakKeyDictionary[Database, dict[Edition, tuple[float, Bars]]] = WeakKeyDictionary()
_counting: WeakKeyDictionary[Database, asyncio.Lock] = WeakKeyDictionary()


def play_link(world: World, token: str, day: int) -> str:
    return world.telegram.me.link(f"d_{token}_{day}")


def puzzle_link(world: World, edition: Edition) -> str:
    """A chat's own puzzle is reached through its post."""
    if post := daily_puzzles.post_of_own(world.db, edition):
        return play_link(world, post.token, post.day)
    return world.telegram.me.link(f"dn_{edition.game}_{edition.language}_{edition.day}")


def play_button(_: Speaker, world: World, plan: Subscription, post: Post) -> Button:
    label = _("▶️ Play puzzle #{number}", number=post.edition.day)
    return Button(label, url=play_link(world, plan.token, post.day), style="primary")


def message_id(db: Database, plan: Subscription, day: int) -> int | None:
    """None unless Telegram took that day's post."""
    return outbox.message_in_slot(db, plan.chat_id, _slot(plan, day))


def address(db: Database, plan: Subscription) -> str:
    """Of the latest post. Empty in a basic group, whose messages have no links."""
    message = message_id(db, plan, plan.last_day or 0)
    if plan.username:
        return f"https://t.me/{plan.username}/{message or ''}".rstrip("/")
    has_links = message and plan.chat_id < _CHANNEL_IDS
    return f"https://t.me/c/{_CHANNEL_IDS - plan.chat_id}/{message}" if has_links else ""


def earlier_post(db: Database, plan: Subscription) -> Post | None:
    """The one whose answer the latest gives. A reminder gives none."""
    if plan.previous_day is None or plan.kind == "private":
        return None
    return timing.post_of(db, plan, plan.previous_day)


async def compose(scene: Scene, plan: Subscription, post: Post, mode: Mode) -> Message:
    _, db, edition = speaker(plan.spoken), scene.db, post.edition
    game, drawn = INSTALLED.listed_games[edition.game_name], daily_puzzles.find(db, edition)
    card: dict[str, Any] = {
        "game": game.name,
        "title": _.plain(game.title),
        "kicker": _.plain("Puzzle of the day"),
        "number": edition.day,
        "date": timing.date_of(post.day).isoformat(),
        "language": _.locale,
    }
    if drawn and edition.owner:
        card["length"] = len(LANGUAGES[edition.language].letters_of(drawn.answer))
    counts = look_back = None
    if plan.kind != "private":
        turnout = await daily.turnout(db, plan.chat_id, edition, post.day)
        counts = wording.turnout(_, turnout.players, turnout.solvers) if turnout.players else None
    if earlier := earlier_post(db, plan):
        look_back = await _look_back(scene, plan, earlier, post)
    if earlier and post.chart:
        card["chart"] = {
            "title": _.plain("How everyone did in #{number}", number=earlier.edition.day),
            "unit": _.plain("tries") if post.chart[0][0].isdigit() else _.plain("minutes"),
            "bars": [list(bar) for bar in post.chart],
        }
    theme = pack_title(_, drawn.pack) if drawn and drawn.pack else None
    invitation = lines(wording.heading(_, edition), theme, plan.line or _(game.summary), counts)
    play, is_link = play_button(_, scene.world, plan, post), plan.link_in_caption
    me, ways_in = scene.world.telegram.me, bold(link(play.label, play.url))
    if scene.world.settings.app_url and me.has_app:
        app = me.app_link(linked_puzzle(scene.world, play))
        ways_in = lines(bold(link(_("📱 Play in the app"), app)), ways_in)
    return Message(
        plan.place,
        paragraphs(invitation, ways_in if is_link else None, look_back),
        () if is_link else ((play,),),
        slot=_slot(plan, post.day),
        mode=mode,
        attachment=Attachment("daily_card", card),
        broadcast=True,
    )


def explained(db: Database, edition: Edition) -> Markup | None:
    """The answer and what it means, under one spoiler each."""
    if not (drawn := daily_puzzles.find(db, edition)):
        return None
    hidden = Markup("<tg-spoiler>{}</tg-spoiler>").format
    game = puzzles.daily_games()[edition.game_name]
    meaning = cut(game.meaning_of(Puzzle(drawn.answer, drawn.data)), _LONGEST_MEANING)
    return lines(hidden(drawn.answer), meaning and joined(" ", ["📖", hidden(meaning)]))


def public_answer(db: Database, plan: Subscription, edition: Edition) -> Markup | None:
    """Withheld in a group that carries the puzzle's mark: its admins could not be marked."""
    _ = speaker(plan.spoken)
    if plan.kind == "group" and daily.has_seen(db, plan.chat_id, edition):
        return _("🔒 Make me an admin here, and I’ll give the answers.")
    return explained(db, edition)


async def _look_back(scene: Scene, plan: Subscription, earlier: Post, post: Post) -> Markup | None:
    """The last answer and, in a group, the best of those who found it before this post."""
    _, number = speaker(plan.spoken), earlier.edition.day
    if not (answer := public_answer(scene.db, plan, earlier.edition)):
        return None
    if earlier.day == post.day - 1:
        answer = _("Yesterday’s answer: {answer}", answer=answer)
    else:
        answer = _("The answer to #{number}: {answer}", number=number, answer=answer)
    if plan.kind != "group":
        return answer
    most, until = _BEST_SOLVERS + rights.SPARE, post.posted_at + 1
    found = await daily.standings(scene.db, plan.chat_id, earlier.edition, most, until=until)
    solvers = {attempt.user_id: attempt for attempt in found if attempt.won}
    shown = [*solvers][:_BEST_SOLVERS]
    if POST_DUE.read(scene.event):  # A recount each minute is not worth asking Telegram again.
        shown, _gone = await rights.first_present(scene, [*solvers], _BEST_SOLVERS)
    return lines(answer, wording.ranking(_, [solvers[user] for user in shown]))


async def with_chart(db: Database, plan: Subscription, post: Post) -> Post:
    """Of how everyone did last time. The posts of one minute share one count, and so one upload."""
    if not (earlier := earlier_post(db, plan)):
        return replace(post, chart=[])
    edition, now = earlier.edition, post.posted_at
    async with _counting.setdefault(db, asyncio.Lock()):
        known = _charts.get(db, {}).items()
        fresh = _charts[db] = {each: entry for each, entry in known if abs(now - entry[0]) < 60}
        if edition not in fresh:
            fresh[edition] = now, _bars(await daily.finishers(db, edition, now + 1))
        return replace(post, chart=fresh[edition][1])


def _bars(finishers: list[Finishers]) -> Bars:
    if not (winners := [group for group in finishers if group.won]):
        return []
    counts: Counter[str] = Counter()
    if any(not group.tries for group in winners):
        labels = [*(f"<{limit}" for limit in _MINUTES), f"{_MINUTES[-1]}+"]
        for group in winners:
            counts[labels[sum(group.minutes >= limit for limit in _MINUTES)]] += group.players
    else:
        most = max([_FEWEST_BARS, *(group.tries for group in winners)])
        labels = [str(tries) for tries in range(1, most + 1)]
        counts.update({str(group.tries): group.players for group in winners})
    lost = sum(group.players for group in finishers if not group.won)
    return [*((label, counts[label]) for label in labels), ("×", lost)]


def _slot(plan: Subscription, day: int) -> str:
    return f"daily/{plan.token}/{day}"
