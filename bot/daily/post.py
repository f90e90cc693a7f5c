"""A subscription's post: the card, its caption and the button."""

from collections import Counter
from typing import Any

from markupsafe import Markup

from bot.chat.world import World
from bot.daily import days, schedule, wording
from bot.locales.speaker import Speaker, lines, paragraphs, speaker
from bot.messages import Attachment, Button, Message, Mode
from bot.store import daily, outbox
from bot.store.daily import Edition, Finishers
from bot.store.subscriptions import Subscription

BEST_SOLVERS = 3
_FEWEST_BARS = 6
_MINUTES = (2, 5, 10, 20, 60)
"""The bars of a game that is scored by time."""


def play_button(_: Speaker, world: World, subscription: Subscription, day: int) -> Button:
    link = world.telegram.me.link(f"d_{subscription.token}_{day}")
    return Button(_("▶️ Play puzzle #{number}", number=day), url=link)


async def compose(world: World, subscription: Subscription, day: int, mode: Mode) -> Message:
    _ = speaker(subscription.language)
    edition = Edition(subscription.game, subscription.language, day)
    game = world.routes.listed_games[edition.game]
    card: dict[str, Any] = {
        "game": game.name,
        "title": _.plain(game.title),
        "kicker": _.plain("Puzzle of the day"),
        "number": day,
        "date": days.date_of(day).isoformat(),
        "language": edition.language,
    }
    counts = look_back = None
    if subscription.kind != "private":
        players, solvers = await daily.turnout(world.db, subscription.chat_id, edition)
        counts = wording.turnout(_, players, solvers) if players else None
        if subscription.previous_day is not None:
            earlier = edition._replace(day=subscription.previous_day)
            look_back = await _look_back(_, world, subscription, earlier, day)
            # As it stood at posting time, so that posts of one minute share one upload.
            until = schedule.posting_time(subscription, day)
            card["chart"] = _chart(_, earlier, await daily.finishers(world.db, earlier, until))
    invitation = lines(wording.heading(_, world.routes, edition), _(game.summary), counts)
    return Message(
        subscription.place,
        paragraphs(invitation, look_back),
        ((play_button(_, world, subscription, day),),),
        slot=_slot(subscription, day),
        mode=mode,
        attachment=Attachment("daily_card", card),
        broadcast=True,
    )


def is_out(world: World, subscription: Subscription, day: int) -> bool:
    return bool(outbox.message_in_slot(world.db, subscription.chat_id, _slot(subscription, day)))


def _slot(subscription: Subscription, day: int) -> str:
    return f"daily/{subscription.token}/{day}"


async def _look_back(
    _: Speaker, world: World, subscription: Subscription, earlier: Edition, day: int
) -> Markup | None:
    if not (stored := daily.find_puzzle(world.db, earlier)):
        return None
    answer = Markup("<tg-spoiler>{}</tg-spoiler>").format(stored[0])
    if earlier.day == day - 1:
        told = _("Yesterday’s answer: {answer}", answer=answer)
    else:
        told = _("The answer to #{number}: {answer}", number=earlier.day, answer=answer)
    if subscription.kind != "group":
        return told
    best = await daily.standings(world.db, subscription.chat_id, earlier, BEST_SOLVERS)
    return lines(told, wording.ranking(_, [attempt for attempt in best if attempt.won]))


def _chart(_: Speaker, edition: Edition, finishers: list[Finishers]) -> dict[str, Any] | None:
    if not (winners := [group for group in finishers if group.won]):
        return None
    counts: Counter[str] = Counter()
    if timed := any(not group.tries for group in winners):
        labels = [*(f"<{limit}" for limit in _MINUTES), f"{_MINUTES[-1]}+"]
        for group in winners:
            counts[labels[sum(group.minutes >= limit for limit in _MINUTES)]] += group.players
    else:
        most = max([_FEWEST_BARS, *(group.tries for group in winners)])
        labels = [str(tries) for tries in range(1, most + 1)]
        counts.update({str(group.tries): group.players for group in winners})
    lost = sum(group.players for group in finishers if not group.won)
    return {
        "title": _.plain("How everyone did in #{number}", number=edition.day),
        "unit": _.plain("minutes") if timed else _.plain("tries"),
        "bars": [*([label, counts[label]] for label in labels), ["×", lost]],
    }
