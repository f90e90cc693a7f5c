"""A player's one attempt at a puzzle: whether it counts, opening it, and what follows its end.

A puzzle counts while it is the newest in the place that the player comes from: a chat's latest
post, or their own day for /daily. Each number counts once, so no time zone has more of them.
"""

from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game_steps import open_game, resume
from bot.chat.puzzle import Puzzle
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.chat.times import USUAL_ZONE, clock_time, short_name
from bot.locales.speaker import N_, Speaker, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows, plain_text
from bot.schedules import posts, puzzles, signals, timing, wording
from bot.schedules.signals import Archive, Follow, PlayDaily, RemindMe, ShowName
from bot.store import daily, daily_puzzles, games, subscriptions
from bot.store.daily import Attempt, WhyPractice
from bot.store.daily_puzzles import Edition, Post
from bot.store.database import Database
from bot.store.results import Scoring
from bot.store.subscriptions import Subscription

DAILY, PRACTICE = "daily", "practice"

routes = Routes()
routes.scoring(DAILY, Scoring.GLOBAL)
routes.scoring(PRACTICE, Scoring.NOWHERE)

_WHY_PRACTICE = {
    "": N_("This puzzle’s day is over, so it’s just for practice."),
    "seen": N_("You’ve seen this puzzle before, so it’s just for practice."),
    "answer_known": N_("Its answer has been posted already, so it’s just for practice."),
    "answer_out": N_("The answer was posted before you finished."),
    "no_move": N_("You made no move, so this one counts as not played."),
}


@dataclass(frozen=True, slots=True)
class Offer:
    """A puzzle, as one post or command presents it."""

    edition: Edition
    zone: str
    streak_until: float
    ranked: bool = True
    chat: int = 0
    """The group or channel that the player came from."""
    source: str = ""
    """The token of the subscription there, if they came through its post."""
    day: int = 0
    """The date's number, of the latest post there."""
    days_off: int = 0


def reminder_of(db: Database, user: int, game: str) -> Subscription | None:
    """That for this game, or else any."""
    return min(
        subscriptions.puzzles_of_chat(db, user), key=lambda each: each.game != game, default=None
    )


def own_zone(db: Database, user: int, game: str) -> str:
    """That of the player's reminder, or else that of the last puzzle they played."""
    reminder = reminder_of(db, user, game)
    return reminder.zone if reminder else daily.last_zone(db, user) or USUAL_ZONE


def own_day(db: Database, user: int, game: str, now: float) -> int:
    """The day that /daily opens. It never goes back, whatever zone the player moves to."""
    reminder, newest = reminder_of(db, user, game), timing.newest_day(now)
    return max(
        timing.today(own_zone(db, user, game), now),
        daily.latest_day(db, user, game, newest),
        reminder.first_day if reminder and reminder.first_day <= newest else 0,
    )


def of_today(db: Database, user: int, game: str, language: str, now: float, chat: int = 0) -> Offer:
    day, zone = own_day(db, user, game, now), own_zone(db, user, game)
    edition = Edition(game, language, day)
    reminder = reminder_of(db, user, game)
    days_off = timing.day_after(reminder, day) - day - 1 if reminder else 0
    until = timing.moment(day + days_off + 2, zone)
    return Offer(edition, zone, until, chat=chat, day=day, days_off=days_off)


def of_post(db: Database, source: Subscription, post: Post, now: float) -> Offer:
    following = timing.day_after(source, post.day)
    is_public = source.kind != "private"
    return Offer(
        post.edition,
        source.zone,
        streak_until=timing.time_on(source, timing.day_after(source, following)),
        ranked=post == timing.ranked_post(db, source, now),
        chat=source.chat_id if is_public else 0,
        source=source.token if is_public else "",
        day=source.last_day or 0,
        days_off=0 if post.edition.owner else following - post.day - 1,
    )


def of_number(db: Database, user: int, edition: Edition, now: float) -> Offer | None:
    """One of everyone's puzzles, asked for by its number. None if it isn't out for this player.

    It is practice unless it is today's, or still the latest post in one of the player's chats.
    """
    today = of_today(db, user, edition.game, edition.language, now)
    if edition == today.edition:
        return today
    for chat in (user, *daily.chats_of(db, user)):
        for each in subscriptions.puzzles_of_chat(db, chat):
            if (post := timing.ranked_post(db, each, now)) and post.edition == edition:
                return of_post(db, each, post, now)
    return Offer(edition, today.zone, 0, ranked=False) if edition.day < today.day else None


def spoiled_by(db: Database, user: int, offer: Offer) -> WhyPractice:
    """Why a puzzle that would count does not for this player; "" if it does.

    If the bot has shown its answer in a chat that they set up or play in, it is practice.
    """
    chats = {offer.chat, *daily.chats_of(db, user), *subscriptions.set_up_by(db, user)}
    if any(daily_puzzles.answered_at(db, chat, offer.edition) for chat in chats):
        return "answer_known"
    return "seen" if daily.has_seen(db, user, offer.edition) else ""


async def take_up(scene: Scene, offer: Offer) -> None:
    edition, me = offer.edition, scene.user.id
    is_newcomer = offer.chat and offer.chat not in daily.chats_of(scene.db, me)
    if is_newcomer:
        scene.write(daily.add_member(offer.chat, me, daily.ONLY_PRACTISED))
    if offer.chat and offer.ranked:
        scene.write(daily.note_ranked_play(offer.chat, me, offer.day))
    if not (attempt := daily.find_attempt(scene.db, me, edition)):
        await _begin(scene, offer)
    elif record := _running(scene, attempt):
        await resume(scene, record)
    else:
        _recall(scene, attempt)
    if offer.ranked and (is_newcomer or not attempt):
        _announce_play(scene, edition, offer.chat)


async def _begin(scene: Scene, offer: Offer) -> None:
    _, edition, me = scene._, offer.edition, scene.user
    if not (drawn := daily_puzzles.find(scene.db, edition)) and not offer.ranked:
        scene.charge_heavy_work()
    if not drawn:
        puzzles.require_words(_, edition.game_name, edition.language)
        drawn = await puzzles.everyones_puzzle(scene.world, edition)
    puzzle = Puzzle(drawn.answer, drawn.data)
    why_practice = spoiled_by(scene.db, me.id, offer) if offer.ranked else ""
    attempt = Attempt(
        me.id,
        *edition,
        name=me.name,
        ranked=offer.ranked and not why_practice,
        zone=offer.zone,
        begun_at=scene.now,
        streak_until=offer.streak_until,
        source=offer.source,
        days_off=offer.days_off,
        why_practice=why_practice,
    )
    scene.write(daily.add_attempt(attempt), daily.drop_lapsed_marks(scene.now))

    async def start(table: Table) -> object:
        if not attempt.ranked:
            table.footnote = lines(table.footnote, _(_WHY_PRACTICE[attempt.why_practice]))
        return await puzzles.daily_games()[edition.game_name].start_puzzle(table, puzzle)

    await open_game(
        scene,
        INSTALLED.games[edition.game_name],
        start,
        language=edition.language if puzzle.has_words else scene.chat.language,
        origin=DAILY if attempt.ranked else PRACTICE,
        tag=str(edition),
        caption=_caption(scene, attempt),
        options=edition.language,
        pack=drawn.pack,
    )


def _caption(scene: Scene, attempt: Attempt) -> str:
    if attempt.ranked:
        return scene._.plain("Daily #{number}", number=attempt.day)
    return scene._.plain("Practice #{number}", number=attempt.day)


def _running(scene: Scene, attempt: Attempt) -> games.Record | None:
    origin = DAILY if attempt.ranked else PRACTICE
    record = games.tagged(scene.db, scene.place.chat, origin, str(attempt.edition))
    return record if record and record.live else None


@routes.note(signals.ANSWER_OUT)
async def turn_into_practice(scene: Scene, note: signals.AnswerOut) -> None:
    """The note commits with the post, so it comes before any move made after reading that."""
    begun = daily.find_attempt(scene.db, scene.place.chat, Edition.parse(note.edition))
    if begun and begun.ranked and (record := _running(scene, begun)):
        attempt = replace(begun, ranked=False, why_practice="answer_out")
        record.seating.caption = _caption(scene, attempt)
        scene.write(daily.update_attempt(attempt), games.update(record))
        scene.write(daily.change_origin(record.id, PRACTICE))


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
        seconds=max(round(table.now - begun.begun_at), 0),  # The clock may have been set back.
        hinted=table.seating.hinted,
        grid=outcome.grid,
    )
    if begun.ranked:
        _announce_play(table, edition)
        if not outcome.results:  # It is no game in /stats, so it is none in a chart either.
            attempt = replace(attempt, ranked=False, why_practice="no_move")
    table.write(daily.update_attempt(attempt))
    return Postscript(
        _outlook(table, attempt), _ways_on(table, attempt), link=_link(table, attempt)
    )


def _announce_play(scene: Scene, edition: Edition, through: int = 0) -> None:
    """Tells the posts that count this private chat's player. `through` is a chat just joined."""
    for chat in {*daily.chats_of(scene.db, scene.place.chat), through}:
        for plan in subscriptions.of_chat(scene.db, chat):
            if plan.last_day and timing.post_of(scene.db, plan, plan.last_day).edition == edition:
                scene.tell(plan.place, signals.PLAYED, token=plan.token)


def _recall(scene: Scene, attempt: Attempt) -> None:
    _ = scene._
    heading = wording.heading(_, attempt.edition)
    result = lines(joined(" · ", [heading, wording.score(_, attempt)]), attempt.grid)
    copy = Button(_("📋 Copy result"), copy=plain_text(result))
    scene.say(
        paragraphs(_("You’ve had your go at this one."), result, _outlook(scene, attempt)),
        [[copy.ending_with(_link(scene, attempt))], *_ways_on(scene, attempt)],
    )


def _link(scene: Scene, attempt: Attempt) -> str:
    """A channel's post, so that a friend counts among its readers; never a group's results."""
    source = _source(scene, attempt)
    if source and source.kind == "channel" and not attempt.edition.owner:
        return posts.play_link(scene.world, source.token, attempt.day)
    return posts.puzzle_link(scene.world, attempt.edition)


def _source(scene: Scene, attempt: Attempt) -> Subscription | None:
    return subscriptions.find(scene.db, attempt.source or attempt.edition.owner)


def _ways_on(scene: Scene, attempt: Attempt) -> Keyboard:
    _, db, me, source = scene._, scene.db, attempt.user_id, _source(scene, attempt)
    rows = [_reminder(scene, attempt, source)]
    if source and source.kind == "channel" and source.weekly:
        rows.append([_name_button(scene, source, daily.is_named(db, source.chat_id, me))])
    else:  # Both would make more than ten buttons.
        rows[0].append(Archive(attempt.game, attempt.language).button(_("🗂 Archive")))
    if source and source.kind != "private" and (address := posts.address(db, source)):
        rows.append([Button(_("📣 Back to {chat}", chat=source.name), url=address)])
    return [*rows, *other_puzzles(_, attempt.edition)]


def other_puzzles(_: Speaker, edition: Edition) -> Keyboard:
    """Today's of every other game, in the same language."""
    buttons = (
        PlayDaily(f"{name} {edition.language}").button("📅 " + _(game.title))
        for name, game in puzzles.daily_games().items()
        if name != edition.game_name
    )
    return in_rows(buttons, 2)


def _reminder(scene: Scene, attempt: Attempt, source: Subscription | None) -> list[Button]:
    label, me, game = scene._("🔔 Remind me"), attempt.user_id, attempt.edition.game_name
    if source and source.has_own_puzzle and source.chat_id != me:
        is_moot = source.state == "ended" or source in subscriptions.followed_by(scene.db, me)
        return [] if is_moot else [Follow(source.token, 1).button(label)]
    if any(each.game == game for each in subscriptions.of_chat(scene.db, me)):
        return []
    when = f" {clock_time(source.minute)} {short_name(source.zone)}" if source else ""
    return [RemindMe(f"{game} {attempt.language}{when}").button(label)]


def _name_button(scene: Scene, source: Subscription, is_named: bool) -> Button:
    if is_named:
        return ShowName(source.token, 0).button(scene._("🙈 Hide my name in weekly posts"))
    return ShowName(source.token, 1).button(scene._("🏅 Show my name in weekly posts"))


@routes.button(ShowName)
async def show_name(scene: Scene, pressed: ShowName) -> None:
    _, source, wanted = scene._, subscriptions.find(scene.db, pressed.token), bool(pressed.wanted)
    if not (source and scene.private and source.chat_id in daily.chats_of(scene.db, scene.user.id)):
        raise Refusal(_("That button is out of date."))
    scene.write(daily.set_named(source.chat_id, scene.user.id, wanted))
    if wanted:
        done = _("🏅 If you’re among a week’s best, {chat} will name you.", chat=source.name)
    else:
        done = _("🙈 {chat} won’t show your name.", chat=source.name)
    scene.say(done, [[_name_button(scene, source, wanted)]])


def _outlook(scene: Scene, attempt: Attempt) -> Markup:
    _ = scene._
    if not attempt.ranked:
        is_news = attempt.why_practice in ("answer_out", "no_move")
        practice = _("That was practice, so it leaves your scores and streak alone.")
        return lines(
            _(_WHY_PRACTICE[attempt.why_practice]) if is_news else None,
            None if attempt.why_practice == "no_move" else practice,
            _next_puzzle(scene, attempt),
        )
    winning = attempt if attempt.won else None
    streak, _best = daily.streaks(
        scene.db, attempt.user_id, attempt.game, scene.now, winning=winning
    )
    return lines(
        _comparison(scene, attempt),
        _.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", streak)
        if winning and streak
        else None,
        _next_puzzle(scene, attempt),
    )


def _comparison(scene: Scene, attempt: Attempt) -> Markup | None:
    _ = scene._
    others, solvers, better = daily.comparison(scene.db, attempt)
    if not others:
        return None
    if attempt.won:
        return _("📊 Place {place} of {players} so far.", place=better + 1, players=others + 1)
    return _("📊 Solved so far: {solvers} of {players}.", solvers=solvers, players=others + 1)


def _next_puzzle(scene: Scene, attempt: Attempt) -> Markup | None:
    _, db, me = scene._, scene.db, attempt.user_id
    if attempt.edition.owner:
        source = _source(scene, attempt)
        if not source or source.state != "active":
            return None
        wait = wording.duration(_, timing.next_turn(source, scene.now)[1] - scene.now)
        return _("⏰ The next puzzle comes in {wait}.", wait=wait)
    today = max(own_day(db, me, attempt.game, scene.now), attempt.day)
    if today > attempt.day and not daily.find_attempt(db, me, attempt.edition._replace(day=today)):
        return _("⏰ A newer puzzle is out: /daily")
    opens = timing.moment(today + 1, own_zone(db, me, attempt.game))
    return _("⏰ The next /daily opens in {wait}.", wait=wording.duration(_, opens - scene.now))
