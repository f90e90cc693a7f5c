"""Earlier puzzles: by their numbers, and as pages of buttons that show which are done."""

from bot.chat.buttons import whole_number
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import offers, post, wording
from bot.daily.attempts import take_up
from bot.daily.buttons import Archive, PlayDaily, PlayNumber
from bot.daily.puzzles import daily_games
from bot.locales.speaker import lines, paragraphs
from bot.messages import Button, in_rows
from bot.store import daily, daily_posts, subscriptions
from bot.store.daily import Edition
from wordlists.languages import LANGUAGES

routes = Routes()

PAGE = 16


async def play(scene: Scene, edition: Edition) -> None:
    db = scene.db
    _require_series(scene, edition)
    if edition.owner:
        source, posted = subscriptions.find(db, edition.owner), daily_posts.of_own(db, edition)
        offer = offers.of_post(db, source, posted, scene.now) if source and posted else None
    else:
        offer = offers.of_number(db, scene.user.id, edition, scene.now)
    if not offer or edition.day < 1:
        raise no_such_number(scene, edition, _newest(scene, edition))
    await take_up(scene, offer)


def no_such_number(scene: Scene, edition: Edition, newest: int) -> Refusal:
    _ = scene._
    today = PlayDaily(f"{edition.game_name} {edition.language}")
    return Refusal(
        lines(
            _("That puzzle isn’t out yet. No peeking!") if edition.day > newest else None,
            _("The puzzles so far are #1 to #{number}.", number=newest),
        ),
        [[today.button(_("▶️ Play today’s puzzle"))]],
    )


def link_to(scene: Scene, edition: Edition) -> str:
    source = subscriptions.find(scene.db, edition.owner)
    if source and (posted := daily_posts.of_own(scene.db, edition)):
        return post.play_link(scene.world, source, posted.day)
    return post.number_link(scene.world, edition)


def show(scene: Scene, last: Edition, *, in_place: bool = False) -> None:
    """The page that ends with this puzzle."""
    _ = scene._
    if not scene.private:
        url = scene.world.telegram.me.link(f"da_{last.game.replace('@', '-')}_{last.language}")
        scene.say(_("Earlier puzzles open in private."), [[Button(_("🗂 Archive"), url=url)]])
        return
    newest = _newest(scene, last)
    last = last._replace(day=min(max(last.day, 1), newest))
    done = daily.attempts_up_to(scene.db, scene.user.id, last, PAGE)
    puzzles = [
        PlayNumber(last.game, last.language, day).button(
            f"{wording.badge(done[day])} {day}" if day in done else f"#{day}"
        )
        for day in range(last.day, max(last.day - PAGE, 0), -1)
    ]
    turns = [
        Archive(last.game, last.language, day).button(label)
        for day, label, exists in (
            (last.day + PAGE, _("« Newer"), last.day < newest),
            (last.day - PAGE, _("Older »"), last.day > PAGE),
        )
        if exists
    ]
    game = INSTALLED.games[last.game_name]
    text = paragraphs(
        _("🗂 <b>Archive: {game}</b>", game=_(game.title)) + f" {LANGUAGES[last.language].flag}",
        _("Earlier puzzles are practice.\n✅ solved · ❌ not solved · ⏳ begun"),
    )
    (scene.menu if in_place else scene.say)(text, [*in_rows(puzzles, 4), turns])


@routes.button(Archive)
async def show_page(scene: Scene, pressed: Archive) -> None:
    series = Edition(pressed.game, pressed.language, pressed.last)
    _require_series(scene, series)
    last = series._replace(day=pressed.last or _newest(scene, series))
    show(scene, last, in_place=bool(pressed.last))


@routes.link("da")
async def show_by_link(scene: Scene, payload: str) -> None:
    game, language = payload.partition("_")[::2]
    await show_page(scene, Archive(game.replace("-", "@"), language))


@routes.button(PlayNumber)
async def play_by_button(scene: Scene, pressed: PlayNumber) -> None:
    await play(scene, Edition(pressed.game, pressed.language, pressed.day))


@routes.link("dn")
async def play_by_link(scene: Scene, payload: str) -> None:
    game, language, number = [*payload.split("_", 2), "", ""][:3]
    await play(scene, Edition(game, language, whole_number(number) or 0))


def _require_series(scene: Scene, edition: Edition) -> None:
    exists = edition.game_name in daily_games(INSTALLED) and edition.language in LANGUAGES
    if "@" in edition.game:
        exists = exists and daily_posts.last_number(scene.db, edition) > 0
    if not (exists and scene.private):
        raise Refusal(scene._("That link doesn’t lead anywhere."))


def _newest(scene: Scene, edition: Edition) -> int:
    if edition.owner:
        return daily_posts.last_number(scene.db, edition)
    return offers.own_day(scene.db, scene.user.id, edition.game, scene.now)
