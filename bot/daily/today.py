"""The ways to a puzzle: /daily, and the links under posts."""

import hmac

from bot.chat.button_data import whole_number
from bot.chat.options import Options
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import days, post, schedule, wording
from bot.daily.attempts import Offer, own_zone, take_up
from bot.daily.buttons import PlayDaily
from bot.daily.puzzles import daily_games
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button
from bot.store import daily, subscriptions
from bot.store.daily import Edition
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

RESULTS_SHOWN = 20


@routes.command("daily", N_("Play the puzzle of the day"), button=PlayDaily)
async def todays_puzzle(scene: Scene, text: str) -> None:
    game, language, subscription = _read(scene, text)
    if scene.private:
        await take_up(scene, _own_offer(scene, game, language))
        return
    _ = scene._
    if subscription and (day := schedule.ranked_day(subscription, scene.now)) is not None:
        edition = Edition(game, language, day)
        button = post.play_button(_, scene.world, subscription, edition.day)
    else:
        edition = _own_offer(scene, game, language).edition
        payload = f"t_{game}_{language}_{scene.place.chat}_{_seal(scene, scene.place.chat)}"
        button = Button(_("▶️ Play today’s puzzle"), url=scene.world.telegram.me.link(payload))
    await _show_results(scene, edition, button)


def _read(scene: Scene, text: str) -> tuple[str, str, Subscription | None]:
    """What is not named follows this topic's subscription, or else this chat's."""
    known = list(daily_games(scene.world.routes))
    options = Options(scene, text)
    game = options.choice(*known)
    named = options.named_language()
    options.finish()
    found = subscriptions.of_chat(scene.db, scene.place.chat)
    for each in sorted(found, key=lambda each: each.place != scene.place):
        if game in (None, each.game) and named in (None, each.language):
            return each.game, each.language, each
    return game or known[0], named or scene.chat.language, None


def _own_offer(scene: Scene, game: str, language: str, chat: int = 0) -> Offer:
    zone = own_zone(scene.db, scene.user.id, game)
    return Offer(Edition(game, language, days.today(zone, scene.now)), zone, chat=chat)


async def _show_results(scene: Scene, edition: Edition, play: Button) -> None:
    _, db, chat, asker = scene._, scene.db, scene.place.chat, scene.user.id
    if asker > 0:
        scene.write(daily.add_member(chat, asker))
    attempts = await daily.standings(db, chat, edition, RESULTS_SHOWN, asker)
    players, solvers = await daily.turnout(db, chat, edition, asker)
    results = lines(wording.ranking(_, attempts), "…" if players > len(attempts) else None)
    others = [
        PlayDaily(name).button(f"{game.emoji} {_.plain(game.title)}")
        for name, game in daily_games(scene.world.routes).items()
        if name != edition.game
    ]
    scene.menu(
        paragraphs(
            wording.heading(_, scene.world.routes, edition),
            results or _("Nobody here has played it yet. It opens in private, so no spoilers!"),
            wording.turnout(_, players, solvers) if players else None,
        ),
        [[play], others],
    )


@routes.link("t")
async def follow_group_link(scene: Scene, payload: str) -> None:
    game, language, chat, seal = [*payload.split("_", 3), "", "", ""][:4]
    group = whole_number(chat) or 0
    exists = game in daily_games(scene.world.routes) and language in LANGUAGES
    if not (exists and scene.private and seal == _seal(scene, group)):
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene))
    await take_up(scene, _own_offer(scene, game, language, group))


@routes.link("d")
async def follow_post(scene: Scene, payload: str) -> None:
    token, number = payload.partition("_")[::2]
    source, day = subscriptions.find(scene.db, token), whole_number(number)
    if not (source and scene.private) or day is None:
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene))
    if source.last_day is None or day > source.last_day:
        raise Refusal(scene._("That puzzle isn’t out yet. No peeking!"), _todays(scene, source))
    edition = Edition(source.game, source.language, day)
    if not daily.find_puzzle(scene.db, edition):
        raise Refusal(scene._("That link doesn’t lead anywhere."), _todays(scene, source))
    chat = 0 if source.kind == "private" else source.chat_id
    ranked = day == schedule.ranked_day(source, scene.now)
    await take_up(scene, Offer(edition, source.zone, source.minute, ranked, chat))


def _todays(scene: Scene, source: Subscription | None = None) -> list[list[Button]]:
    options = f"{source.game} {source.language}" if source else ""
    return [[PlayDaily(options).button(scene._("▶️ Play today’s puzzle"))]]


def _seal(scene: Scene, chat: int) -> str:
    """So that a stranger cannot join a group's results by knowing its id."""
    return hmac.digest(scene.db.secret(), f"members/{chat}".encode(), "sha256")[:6].hex()
