"""The ways to a puzzle: /daily, the links under posts and results, the archive and the help."""

import hmac
import math

from markupsafe import Markup

from bot.chat.buttons import ButtonData, Help, Start, whole_number
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows
from bot.schedules import attempts, posts, rights, timing, wording
from bot.schedules.puzzles import daily_games
from bot.schedules.signals import Archive, ListSubscriptions, PlayDaily
from bot.store import daily, daily_puzzles, subscriptions
from bot.store.daily_puzzles import Edition
from wordlists.languages import LANGUAGES

routes = Routes()

_RESULTS_SHOWN = 20
_ARCHIVE_PAGE = 16


class PlayNumber(ButtonData, prefix="dplay"):
    game: str
    language: str
    day: int


@routes.command("daily", button=PlayDaily)
async def todays_puzzle(scene: Scene, text: str) -> None:
    """What is not named follows this topic's subscription, or else this chat's."""
    _, db = scene._, scene.db
    words = text.replace("#", " ").replace("№", " ").split()
    numbers = [number for number in map(whole_number, words) if number is not None]
    options = Options(scene, " ".join(word for word in words if whole_number(word) is None))
    game, when = options.choice(*daily_games()), options.choice("today", "yesterday", "archive")
    language = options.named_language()
    options.finish()
    if numbers and (others := [*numbers[1:], when] if when else numbers[1:]):
        raise Refusal(_("Choose either “{one}” or “{other}”.", one=numbers[0], other=others[0]))
    own = _own_puzzle_last_played(scene, game, language, numbers)
    found = subscriptions.puzzles_of_chat(db, scene.place.chat)
    fitting = (
        one for one in found if game in (None, one.game) and language in (None, one.language)
    )
    source = min(fitting, key=lambda each: each.place != scene.place, default=None)
    game = source.game if source else game or next(iter(daily_games()))
    language = source.language if source else language or scene.chat.language
    latest = timing.ranked_post(db, source, scene.now) if source else None
    if scene.private and latest and not latest.edition.owner:
        latest = None  # Everyone's puzzle opens at midnight, whenever the reminder comes.
    offer = attempts.of_today(db, scene.user.id, game, language, scene.now)
    edition = latest.edition if latest else offer.edition
    if when == "archive":
        _show_archive(scene, own or edition)
    elif numbers or when == "yesterday":
        newest = own or edition
        await _earlier(scene, newest, numbers[0] if numbers else newest.day - 1)
    elif scene.private:
        posted = source and latest and attempts.of_post(db, source, latest, scene.now)
        await attempts.take_up(scene, posted or offer)
    elif source and latest:
        play = posts.play_button(_, scene.world, source, latest)
        await _show_results(scene, edition, play, latest.day)
    else:
        chat = scene.place.chat
        link = scene.world.telegram.me.link(f"t_{game}_{language}_{chat}_{_seal(scene, chat)}")
        play = Button(_("▶️ Play today’s puzzle"), url=link, style="primary")
        await _show_results(scene, edition, play, edition.day)


def _own_puzzle_last_played(
    scene: Scene, game: str | None, language: str | None, numbers: list[int]
) -> Edition | None:
    """The newest of a chat's own puzzles, for its reader who asks in private for one of them."""
    last = daily.last_played(scene.db, scene.user.id) if scene.private else None
    if not (last and last.owner and game in (None, last.game_name)):
        return None
    newest = last._replace(day=daily_puzzles.last_number(scene.db, last))
    fits = language in (None, last.language) and all(1 <= n <= newest.day for n in numbers)
    return newest if fits else None


async def _earlier(scene: Scene, newest: Edition, number: int) -> None:
    edition = newest._replace(day=number)
    if scene.private:
        await _play_number(scene, edition)
    elif 1 <= number <= newest.day:
        label = scene._("▶️ Play puzzle #{number}", number=number)
        play = Button(label, url=posts.puzzle_link(scene.world, edition), style="primary")
        answered = daily_puzzles.answered_at(scene.db, scene.place.chat, edition) or math.inf
        await _show_results(scene, edition, play, 0, until=answered + 1)
    else:
        raise _no_such_number(scene, edition, newest.day)


async def _show_results(
    scene: Scene, edition: Edition, play: Button, day: int, until: float = math.inf
) -> None:
    """Of the group's members who played before `until`."""
    _, db, chat, asker = scene._, scene.db, scene.place.chat, scene.user.id
    if asker > 0:
        scene.write(daily.add_member(chat, asker, day))
    found = await daily.standings(db, chat, edition, _RESULTS_SHOWN + rights.SPARE, asker, until)
    by_user = {attempt.user_id: attempt for attempt in found}
    shown, gone = await rights.first_present(scene, [*by_user], _RESULTS_SHOWN)
    turnout = await daily.turnout(db, chat, edition, day, asker, until)
    players = turnout.players - len(gone)
    solvers = turnout.solvers - sum(by_user[user].won for user in gone)
    ranking = wording.ranking(_, [by_user[user] for user in shown])
    text = paragraphs(
        wording.heading(_, edition),
        lines(ranking, "…" if players > len(shown) else None)
        or _("Nobody here has played it yet. It opens in private, so no spoilers!"),
        wording.turnout(_, players, solvers) if players else None,
    )
    others = attempts.other_puzzles(_, edition)
    scene.menu(text, [[play], *others, [Start().button(_("« Games"))]])


@routes.link("t")
async def follow_group_link(scene: Scene, payload: str) -> None:
    game, language, chat, seal = [*payload.split("_", 3), "", "", ""][:4]
    group = whole_number(chat) or 0
    _require_series(scene, Edition(game, language, 0))
    if seal != _seal(scene, group) or "@" in game:
        raise _dead_link(scene)
    await attempts.take_up(
        scene, attempts.of_today(scene.db, scene.user.id, game, language, scene.now, group)
    )


def _seal(scene: Scene, chat: int) -> str:
    """So that a stranger cannot join a group's results by knowing its id."""
    return hmac.digest(scene.db.secret(), f"members/{chat}".encode(), "sha256")[:6].hex()


@routes.link("d")
async def follow_post(scene: Scene, payload: str) -> None:
    token, number = payload.partition("_")[::2]
    source, day = subscriptions.find(scene.db, token), whole_number(number) or 0
    if not (source and source.is_puzzle and scene.private) or day < 1:
        raise _dead_link(scene)
    if day > (source.last_day or 0):
        todays = _todays(scene, f"{source.game} {source.language}")
        raise Refusal(scene._("That puzzle isn’t out yet. No peeking!"), todays)
    post = timing.post_of(scene.db, source, day)
    if not daily_puzzles.find(scene.db, post.edition):
        raise _dead_link(scene)
    await attempts.take_up(scene, attempts.of_post(scene.db, source, post, scene.now))


@routes.link("dn")
async def follow_number(scene: Scene, payload: str) -> None:
    game, language, number = [*payload.split("_", 2), "", ""][:3]
    await _play_number(scene, Edition(game, language, whole_number(number) or 0))


@routes.button(PlayNumber)
async def play_from_archive(scene: Scene, pressed: PlayNumber) -> None:
    await _play_number(scene, Edition(pressed.game, pressed.language, pressed.day))


async def _play_number(scene: Scene, edition: Edition) -> None:
    _require_series(scene, edition)
    db, source = scene.db, subscriptions.find(scene.db, edition.owner)
    if not edition.owner:
        offer = attempts.of_number(db, scene.user.id, edition, scene.now)
    else:
        post = daily_puzzles.post_of_own(db, edition)
        offer = attempts.of_post(db, source, post, scene.now) if source and post else None
    if not offer or edition.day < 1:
        raise _no_such_number(scene, edition, _newest(scene, edition))
    await attempts.take_up(scene, offer)


@routes.link("da")
async def follow_archive_link(scene: Scene, payload: str) -> None:
    game, language = payload.partition("_")[::2]
    await turn_archive(scene, Archive(game.replace("-", "@"), language))


@routes.button(Archive)
async def turn_archive(scene: Scene, pressed: Archive) -> None:
    series = Edition(pressed.game, pressed.language, pressed.last)
    _require_series(scene, series)
    last = series._replace(day=pressed.last or _newest(scene, series))
    _show_archive(scene, last, in_place=bool(pressed.last))


def _show_archive(scene: Scene, last: Edition, *, in_place: bool = False) -> None:
    """The page that ends with this puzzle."""
    _, size = scene._, _ARCHIVE_PAGE
    if not scene.private:
        url = scene.world.telegram.me.link(f"da_{last.game.replace('@', '-')}_{last.language}")
        scene.say(_("Earlier puzzles open in private."), [[Button(_("🗂 Archive"), url=url)]])
        return
    newest = _newest(scene, last)
    game, language, top = last.game, last.language, min(max(last.day, 1), newest)
    done = daily.attempts_up_to(scene.db, scene.user.id, last._replace(day=top), size)
    numbers = [
        PlayNumber(game, language, day).button(
            f"{wording.badge(done[day])} {day}" if day in done else f"#{day}"
        )
        for day in range(top, max(top - size, 0), -1)
    ]
    turns = [Archive(game, language, top + size).button(_("« Newer"))] if top < newest else []
    turns += [Archive(game, language, top - size).button(_("Older »"))] if top > size else []
    title = _("🗂 <b>Archive: {game}</b>", game=_(INSTALLED.games[last.game_name].title))
    text = paragraphs(
        title + f" {LANGUAGES[language].flag}",
        _("Earlier puzzles are practice.\n✅ solved · ❌ not solved · ⏳ begun"),
    )
    back = [Start().button(_("« Games"))]
    (scene.menu if in_place else scene.say)(text, [*in_rows(numbers, 4), turns, back])


def _require_series(scene: Scene, edition: Edition) -> None:
    exists = edition.game_name in daily_games() and edition.language in LANGUAGES
    if "@" in edition.game:
        exists = exists and daily_puzzles.last_number(scene.db, edition) > 0
    if not (exists and scene.private):
        raise _dead_link(scene)


def _newest(scene: Scene, edition: Edition) -> int:
    if edition.owner:
        return daily_puzzles.last_number(scene.db, edition)
    return attempts.own_day(scene.db, scene.user.id, edition.game, scene.now)


def _no_such_number(scene: Scene, edition: Edition, newest: int) -> Refusal:
    _ = scene._
    early = _("That puzzle isn’t out yet. No peeking!") if edition.day > newest else None
    reason = lines(early, _("The puzzles so far are #1 to #{number}.", number=newest))
    return Refusal(reason, _todays(scene, f"{edition.game_name} {edition.language}"))


def _dead_link(scene: Scene) -> Refusal:
    return Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene))


def _todays(scene: Scene, options: str = "") -> Keyboard:
    return [[PlayDaily(options).button(scene._("▶️ Play today’s puzzle"), style="primary")]]


@routes.help_page(N_("📅 Daily puzzles"), "daily", "subscribe", "subscriptions", "unsubscribe")
def explain(scene: Scene) -> None:
    _ = scene._
    games = [PlayDaily(name).button(wording.title(_, name)) for name in daily_games()]
    text = paragraphs(
        _(
            "📅 <b>Daily puzzles</b>\n"
            "Everyone gets the same puzzle, and one go at it. Solve it day after day to build "
            "a streak. In a group, /daily shows how the others did."
        ),
        _("Missed one? Try /daily yesterday or /daily archive."),
        _(
            "To get one every day, here or in your channel:\n{here}\n{channel}",
            here=Markup("<code>/subscribe wordle 09:00 Berlin</code>"),
            channel=Markup("<code>/subscribe @yourchannel snake 6pm UTC+3 de</code>"),
        ),
    )
    ways = [ListSubscriptions().button(_("🗓 Subscriptions")), Help().button(_("« All help"))]
    scene.menu(text, [*in_rows(games, 2), ways])
