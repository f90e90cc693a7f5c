"""What a player is told after a puzzle: how they did, when the next comes, and where to go."""

from markupsafe import Markup

from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.table import Postscript
from bot.daily import days, offers, post, schedule, wording
from bot.daily.buttons import Archive, Follow, PlayDaily, RemindMe, ShowName
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish
from bot.locales.speaker import N_, Speaker, joined, lines, paragraphs
from bot.messages import Button, Keyboard, plain_text
from bot.store import daily, daily_members, daily_posts, subscriptions
from bot.store.daily import Attempt
from bot.store.subscriptions import Subscription

_WHY_PRACTICE = {
    "": N_("This puzzle’s day is over, so it’s just for practice."),
    "seen": N_("You’ve seen this puzzle before, so it’s just for practice."),
    "answer_known": N_("Its answer has been posted already, so it’s just for practice."),
    "answer_out": N_("The answer was posted before you finished."),
    "no_move": N_("You made no move, so this one counts as not played."),
}


def why_practice(_: Speaker, attempt: Attempt) -> Markup:
    return _(_WHY_PRACTICE[attempt.why_practice])


def postscript(scene: Scene, attempt: Attempt) -> Postscript:
    link = puzzle_link(scene, attempt)
    return Postscript(_outlook(scene, attempt), _ways_on(scene, attempt), link=link)


def recall(scene: Scene, attempt: Attempt) -> None:
    _ = scene._
    heading = wording.heading(_, INSTALLED, attempt.edition)
    result = lines(joined(" · ", [heading, wording.score(_, attempt)]), attempt.grid)
    copy = Button(_("📋 Copy result"), copy=plain_text(result))
    scene.say(
        paragraphs(_("You’ve had your go at this one."), result, _outlook(scene, attempt)),
        [[copy.ending_with(puzzle_link(scene, attempt))], *_ways_on(scene, attempt)],
    )


def puzzle_link(scene: Scene, attempt: Attempt) -> str:
    """A channel's post, so that a friend counts among its readers; never a group's results."""
    edition, source = attempt.edition, _source(scene, attempt)
    if source and edition.owner and (posted := daily_posts.of_own(scene.db, edition)):
        return post.play_link(scene.world, source, posted.day)
    if source and source.kind == "channel":
        return post.play_link(scene.world, source, edition.day)
    return post.number_link(scene.world, edition)


def _source(scene: Scene, attempt: Attempt) -> Subscription | None:
    token = attempt.source or attempt.edition.owner
    return subscriptions.find(scene.db, token) if token else None


def _ways_on(scene: Scene, attempt: Attempt) -> Keyboard:
    _, source = scene._, _source(scene, attempt)
    archive = Archive(attempt.game, attempt.language).button(_("🗂 Archive"))
    others = [
        PlayDaily(f"{name} {attempt.language}").button(
            joined(" ", [game.emoji, _("Today’s {game}", game=_(game.title))])
        )
        for name, game in daily_games(INSTALLED).items()
        if name != attempt.edition.game_name
    ]
    rows = [[*_reminder(scene, attempt, source), archive]]
    if source and source.kind != "private" and (address := post.address(scene.db, source)):
        rows.append([Button(_("📣 Back to {chat}", chat=source.name), url=address)])
    if source and source.kind == "channel" and source.weekly:
        rows.append([name_button(scene, source, named=None)])
    return [*rows, *([button] for button in others)]


def name_button(scene: Scene, source: Subscription, named: bool | None) -> Button:
    """`named` is the reader's choice, where it is not stored yet."""
    _ = scene._
    if (
        daily_members.is_named(scene.db, source.chat_id, scene.place.chat)
        if named is None
        else named
    ):
        return ShowName(source.token, 0).button(_("🙈 Hide my name in weekly posts"))
    return ShowName(source.token, 1).button(_("🏅 Show my name in weekly posts"))


def _reminder(scene: Scene, attempt: Attempt, source: Subscription | None) -> list[Button]:
    label, me, game = scene._("🔔 Remind me"), attempt.user_id, attempt.edition.game_name
    if source and source.has_own_puzzle and source.chat_id != me:
        is_followed = source.token in daily_members.followed_by(scene.db, me)
        is_over = source.state == "ended"
        return [] if is_followed or is_over else [Follow(source.token, 1).button(label)]
    if any(each.game == game for each in subscriptions.of_chat(scene.db, me)):
        return []
    minute, zone = (source.minute, source.zone) if source else (None, "")
    return [RemindMe(str(Wish("", game, attempt.language, minute, zone))).button(label)]


def _outlook(scene: Scene, attempt: Attempt) -> Markup:
    _ = scene._
    if not attempt.ranked:
        is_news = attempt.why_practice in ("answer_out", "no_move")
        practice = _("That was practice, so it leaves your scores and streak alone.")
        return lines(
            why_practice(_, attempt) if is_news else None,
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
        wait = wording.duration(_, schedule.next_post(source, scene.now)[1] - scene.now)
        return _("⏰ The next puzzle comes in {wait}.", wait=wait)
    today = max(offers.own_day(db, me, attempt.game, scene.now), attempt.day)
    if today > attempt.day and not daily.find_attempt(db, me, attempt.edition._replace(day=today)):
        return _("⏰ A newer puzzle is out: /daily")
    opens = days.moment(today + 1, offers.own_zone(db, me, attempt.game))
    return _("⏰ The next /daily opens in {wait}.", wait=wording.duration(_, opens - scene.now))
