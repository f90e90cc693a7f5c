"""A player's one attempt at a puzzle: opening it, resuming it, and how it ended."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game_steps import open_game, resume
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.chat.welcome import game_buttons
from bot.daily import days, posting, wording
from bot.daily.buttons import PlayDaily
from bot.daily.puzzles import daily_games, maker_of, puzzle_of
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Button, Keyboard, plain_text
from bot.store import daily, games, subscriptions
from bot.store.daily import Attempt, Edition
from bot.store.database import Database
from bot.store.results import Scoring

DAILY, PRACTICE = "daily", "practice"

routes = Routes()
routes.scoring(DAILY, Scoring.GLOBAL)
routes.scoring(PRACTICE, Scoring.NOWHERE)


@dataclass(frozen=True, slots=True)
class Offer:
    """A puzzle, as one post or command presents it."""

    edition: Edition
    zone: str
    minute: int = 0
    """The time of day in `zone`, in minutes, at which the next day's puzzle replaces this one."""
    ranked: bool = True
    chat: int = 0
    """The group or channel that the player came from."""


def own_zone(db: Database, user: int, game: str) -> str:
    """The time zone that decides which day /daily opens: that of the player's reminder, or else
    that of the last puzzle they played."""
    reminders = sorted(subscriptions.of_chat(db, user), key=lambda each: each.game != game)
    return reminders[0].zone if reminders else daily.last_zone(db, user) or days.USUAL_ZONE


async def take_up(scene: Scene, offer: Offer) -> None:
    edition, me = offer.edition, scene.user.id
    is_newcomer = offer.chat and offer.chat not in daily.chats_of(scene.db, me)
    if is_newcomer:
        scene.write(daily.add_member(offer.chat, me))
    if not (attempt := daily.find_attempt(scene.db, me, edition)):
        await _begin(scene, offer)
    elif record := _running(scene, attempt):
        await resume(scene, record)
    else:
        _recall(scene, attempt)
    if offer.ranked and (is_newcomer or not attempt):
        posting.announce_play(scene, edition, offer.chat)


async def _begin(scene: Scene, offer: Offer) -> None:
    _, edition = scene._, offer.edition
    ranked = offer.ranked and _is_on_time(scene, offer)
    puzzle = await puzzle_of(scene.world, edition)
    streak_until = days.moment(edition.day + 2, offer.zone, offer.minute)
    me = scene.user
    attempt = Attempt(
        me.id,
        *edition,
        name=me.name,
        ranked=ranked,
        zone=offer.zone,
        begun_at=scene.now,
        streak_until=streak_until,
    )
    scene.write(daily.add_attempt(attempt))
    if ranked:
        caption = _.plain("Daily #{number}", number=edition.day)
    else:
        caption = _.plain("Practice #{number}", number=edition.day)
    await open_game(
        scene,
        scene.world.routes.games[edition.game],
        lambda table: maker_of(scene.world, edition).start_puzzle(table, puzzle),
        language=edition.language,
        origin=DAILY if ranked else PRACTICE,
        tag=str(edition),
        caption=caption,
        options=edition.language,
    )


def _is_on_time(scene: Scene, offer: Offer) -> bool:
    """Whether a player who has changed time zone may still play this puzzle for rank.

    The zone of their last puzzle decides when their next day begins and ends, so that changing
    zone wins no extra puzzle. A group's or channel's post stays ranked as it does for any reader.
    """
    day = offer.edition.day
    latest = daily.latest_attempt(scene.db, scene.user.id, offer.edition.game)
    if not latest or latest.zone == offer.zone:
        return True
    if day > latest.day and (wait := days.moment(day, latest.zone) - scene.now) > 0:
        raise Refusal(
            scene._(
                "That is tomorrow’s puzzle in the time zone where you last played. "
                "It opens for you in {wait}.",
                wait=wording.duration(scene._, wait),
            ),
            game_buttons(scene),
        )
    return bool(offer.chat) or scene.now < days.moment(day + 1, latest.zone, offer.minute)


def _running(scene: Scene, attempt: Attempt) -> games.Record | None:
    origin = DAILY if attempt.ranked else PRACTICE
    record = games.tagged(scene.db, scene.place.chat, origin, str(attempt.edition))
    return record if record and record.live else None


def _recall(scene: Scene, attempt: Attempt) -> None:
    _ = scene._
    heading = wording.heading(_, scene.world.routes, attempt.edition)
    result = lines(joined(" · ", [heading, wording.score(_, attempt)]), attempt.grid)
    copy = [Button(_("📋 Copy result"), copy=plain_text(result))]
    scene.say(
        paragraphs(_("You’ve had your go at this one."), result, _outlook(scene, attempt)),
        [copy, *_more_puzzles(scene, attempt.edition)],
    )


def _more_puzzles(scene: Scene, edition: Edition) -> Keyboard:
    _ = scene._
    return [
        [
            PlayDaily(f"{name} {edition.language}").button(
                joined(" ", [game.emoji, _("Today’s {game}", game=_(game.title))])
            )
        ]
        for name, game in daily_games(scene.world.routes).items()
        if name != edition.game
    ]


@routes.ending(DAILY)
@routes.ending(PRACTICE)
def record_end(table: Table, outcome: Outcome) -> Postscript | None:
    edition = Edition.parse(table.record.tag)
    if not (begun := daily.find_attempt(table.db, table.place.chat, edition)):
        return None
    attempt = replace(
        begun,
        finished=True,
        won=any(result.won for result in outcome.results),
        tries=sum(result.tries for result in outcome.results),
        seconds=round(table.now - begun.begun_at),
        hinted=table.seating.hinted,
        grid=outcome.grid,
    )
    table.write(daily.finish_attempt(attempt))
    if attempt.ranked:
        posting.announce_play(table, edition)
    return Postscript(_outlook(table, attempt), _more_puzzles(table, edition))


def _outlook(scene: Scene, attempt: Attempt) -> Markup:
    _ = scene._
    opens = days.moment(attempt.day + 1, own_zone(scene.db, attempt.user_id, attempt.game))
    if not attempt.ranked:
        practice = _("That was practice, so it leaves your scores and streak alone.")
        return lines(practice, _next_puzzle(scene, opens))
    streak, _best = daily.streaks(
        scene.db, attempt.user_id, attempt.game, scene.now, winning=attempt if attempt.won else None
    )
    return lines(
        _.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", streak)
        if attempt.won and streak
        else None,
        _next_puzzle(scene, max(opens, days.moment(attempt.day + 1, attempt.zone))),
    )


def _next_puzzle(scene: Scene, opens: float) -> Markup:
    _ = scene._
    if opens <= scene.now:
        return _("⏰ A newer puzzle is out: /daily")
    return _("⏰ The next /daily opens in {wait}.", wait=wording.duration(_, opens - scene.now))
