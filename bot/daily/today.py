"""The ways to a puzzle: /daily, and the links under posts and results."""

import hmac
import math

from bot.chat.buttons import whole_number
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import archive, ending, members, offers, post, schedule, wording
from bot.daily.attempts import take_up
from bot.daily.buttons import PlayDaily, ShowName
from bot.daily.puzzles import daily_games
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button
from bot.store import daily, daily_members, daily_posts, daily_puzzles, subscriptions
from bot.store.daily import Edition
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES

routes = Routes()
routes.include(archive.routes)

RESULTS_SHOWN = 20


@routes.command("daily", N_("Play the puzzle of the day"), button=PlayDaily)
async def todays_puzzle(scene: Scene, text: str) -> None:
    """What is not named follows this topic's subscription, or else this chat's."""
    words = text.replace("#", " ").replace("№", " ").split()
    numbers = [number for number in map(whole_number, words) if number is not None]
    options = Options(scene, " ".join(word for word in words if whole_number(word) is None))
    known = list(daily_games(INSTALLED))
    game, when = options.choice(*known), options.choice("today", "yesterday", "archive")
    language = options.named_language()
    options.finish()
    if numbers and (others := [*numbers[1:], when] if when else numbers[1:]):
        raise Refusal(
            scene._("Choose either “{one}” or “{other}”.", one=numbers[0], other=others[0])
        )
    own = _own_puzzle_last_played(scene, game, language, numbers)
    source = _subscription_for(scene, game, language)
    game = source.game if source else game or known[0]
    language = source.language if source else language or scene.chat.language
    latest = schedule.ranked_post(scene.db, source, scene.now) if source else None
    if scene.private and latest and not latest.edition.owner:
        latest = None  # Everyone's puzzle opens at midnight, whenever the reminder comes.
    offer = offers.of_today(scene.db, scene.user.id, game, language, scene.now)
    edition = latest.edition if latest else offer.edition
    if when == "archive":
        archive.show(scene, own or edition)
    elif numbers or when == "yesterday":
        await _earlier(scene, own or edition, numbers)
    elif scene.private:
        posted = source and latest and offers.of_post(scene.db, source, latest, scene.now)
        await take_up(scene, posted or offer)
    elif source and latest:
        play = post.play_button(scene._, scene.world, source, latest)
        await _show_results(scene, edition, play, latest.day)
    else:
        payload = f"t_{game}_{language}_{scene.place.chat}_{_seal(scene, scene.place.chat)}"
        play = Button(scene._("▶️ Play today’s puzzle"), url=scene.world.telegram.me.link(payload))
        await _show_results(scene, edition, play, edition.day)


def _subscription_for(scene: Scene, game: str | None, language: str | None) -> Subscription | None:
    found = subscriptions.of_chat(scene.db, scene.place.chat)
    fitting = [
        one for one in found if game in (None, one.game) and language in (None, one.language)
    ]
    return min(fitting, key=lambda each: each.place != scene.place, default=None)


def _own_puzzle_last_played(
    scene: Scene, game: str | None, language: str | None, numbers: list[int]
) -> Edition | None:
    """The newest of a chat's own puzzles, for its reader who asks in private for an earlier one."""
    last = daily.last_played(scene.db, scene.user.id) if scene.private else None
    if not (last and last.owner and game in (None, last.game_name)):
        return None
    newest = last._replace(day=daily_posts.last_number(scene.db, last))
    fits = language in (None, last.language) and max(numbers, default=1) <= newest.day
    return newest if fits else None


async def _earlier(scene: Scene, newest: Edition, numbers: list[int]) -> None:
    """The one of the number named, or else yesterday's."""
    number = numbers[0] if numbers else newest.day - 1
    edition = newest._replace(day=number)
    if scene.private:
        await archive.play(scene, edition)
    elif 1 <= number <= newest.day:
        label = scene._("▶️ Play puzzle #{number}", number=number)
        play = Button(label, url=archive.link_to(scene, edition))
        answered = daily_posts.answered_at(scene.db, scene.place.chat, edition) or math.inf
        await _show_results(scene, edition, play, 0, until=answered + 1)
    else:
        raise archive.no_such_number(scene, edition, newest.day)


async def _show_results(
    scene: Scene, edition: Edition, play: Button, day: int, until: float = math.inf
) -> None:
    """Of the members who played before `until`."""
    _, db, chat, asker = scene._, scene.db, scene.place.chat, scene.user.id
    if asker > 0:
        scene.write(daily_members.add(chat, asker, day))
    most = RESULTS_SHOWN + members.SPARE
    found = await daily_members.standings(db, chat, edition, most, asker, until)
    attempts = {attempt.user_id: attempt for attempt in found}
    shown, gone = await members.first_present(scene, [*attempts], RESULTS_SHOWN)
    turnout = await daily_members.turnout(db, chat, edition, day, asker, until)
    players = turnout.players - len(gone)
    solvers = turnout.solvers - sum(attempts[user].won for user in gone)
    ranking = wording.ranking(_, [attempts[user] for user in shown])
    others = [
        PlayDaily(f"{name} {edition.language}").button(f"{game.emoji} {_.plain(game.title)}")
        for name, game in daily_games(INSTALLED).items()
        if name != edition.game_name
    ]
    scene.menu(
        paragraphs(
            wording.heading(_, INSTALLED, edition),
            lines(ranking, "…" if players > len(shown) else None)
            or _("Nobody here has played it yet. It opens in private, so no spoilers!"),
            wording.turnout(_, players, solvers) if players else None,
        ),
        [[play], others],
    )


@routes.link("t")
async def follow_group_link(scene: Scene, payload: str) -> None:
    game, language, chat, seal = [*payload.split("_", 3), "", "", ""][:4]
    group = whole_number(chat) or 0
    exists = game in daily_games(INSTALLED) and language in LANGUAGES
    if not (exists and scene.private and seal == _seal(scene, group)):
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene))
    await take_up(scene, offers.of_today(scene.db, scene.user.id, game, language, scene.now, group))


@routes.link("d")
async def follow_post(scene: Scene, payload: str) -> None:
    token, number = payload.partition("_")[::2]
    source, day = subscriptions.find(scene.db, token), whole_number(number)
    if not (source and scene.private) or day is None or day < 1:
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene))
    if source.last_day is None or day > source.last_day:
        raise Refusal(scene._("That puzzle isn’t out yet. No peeking!"), _todays(scene, source))
    posted = schedule.post_of(scene.db, source, day)
    if not daily_puzzles.find(scene.db, posted.edition):
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene, source))
    await take_up(scene, offers.of_post(scene.db, source, posted, scene.now))


@routes.button(ShowName)
async def show_name(scene: Scene, pressed: ShowName) -> None:
    _, source = scene._, subscriptions.find(scene.db, pressed.token)
    if not (source and scene.private):
        raise Refusal(_("That button is out of date."))
    scene.write(daily_members.set_named(source.chat_id, scene.user.id, bool(pressed.wanted)))
    if pressed.wanted:
        done = _("🏅 If you’re among a week’s best, {chat} will name you.", chat=source.name)
    else:
        done = _("🙈 {chat} won’t show your name.", chat=source.name)
    scene.say(done, [[ending.name_button(scene, source, bool(pressed.wanted))]])


def _todays(scene: Scene, source: Subscription | None = None) -> list[list[Button]]:
    options = f"{source.game} {source.language}" if source else ""
    return [[PlayDaily(options).button(scene._("▶️ Play today’s puzzle"))]]


def _seal(scene: Scene, chat: int) -> str:
    """So that a stranger cannot join a group's results by knowing its id."""
    return hmac.digest(scene.db.secret(), f"members/{chat}".encode(), "sha256")[:6].hex()
