"""/challenge: a player sets the secret, and sends a link to it."""

import json
from dataclasses import asdict
from urllib.parse import urlencode

from markupsafe import Markup

from bot.chat import questions
from bot.chat.buttons import Start
from bot.chat.game import Puzzle
from bot.chat.game_steps import open_game, require_room, resume
from bot.chat.house_rules import require_may_start
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.guessing import challenge_news
from bot.games.guessing.board import special_rule
from bot.games.guessing.challenge_input import guessing_games, names_a_secret, read_challenge
from bot.games.guessing.challenge_players import CHALLENGE, has_played, mark
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.round import Round
from bot.locales.speaker import N_, bold, joined, paragraphs
from bot.messages import Button
from bot.store import challenges, games
from bot.store.challenges import Challenge
from bot.store.names import shown_name
from wordlists.languages import LANGUAGES
from wordlists.talk import undecorated

routes = Routes()
routes.include(challenge_news.routes)


@routes.command("challenge", N_("Set a secret for a friend"), new_paragraph=True)
async def challenge(scene: Scene, text: str) -> None:
    if not scene.private:
        link = Button(scene._("🎁 Set a secret"), url=scene.world.telegram.me.link("c_new"))
        raise Refusal(scene._("A secret is best told in private."), [[link]])
    if names_a_secret(scene, text):
        _set(scene, text)
        return
    _ = scene._
    scene.say(
        paragraphs(
            _(
                "🎁 Send me your secret: a word of 4 to 7 letters for Wordle, or 3 to 6 digits "
                "for Mastermind. I’ll give you a link to pass on. /stop cancels."
            ),
            _("You can add options, as in “crane hard”, “Apfel de” or “1234 unique”."),
        )
    )
    questions.ask(scene, "challenge", text)


@routes.answer("challenge")
async def hear_secret(scene: Scene, options: str, secret: str) -> None:
    _set(scene, f"{options} {undecorated(secret)}")


def _set(scene: Scene, text: str) -> None:
    _ = scene._
    game, state = read_challenge(scene, text)
    token = f"{scene.random.getrandbits(80):020x}"
    puzzle = json.dumps([state.rules.language, asdict(game.as_puzzle(state))])
    scene.write(
        challenges.add_challenge(
            Challenge(token, scene.user.id, scene.user.name, game.name, puzzle), scene.now
        )
    )
    link = scene.world.telegram.me.link(f"c_{token}")
    dare = _.plain("Can you crack my {game}?", game=_.plain(game.title))
    share = "https://t.me/share/url?" + urlencode({"url": link, "text": dare})
    group = scene.world.telegram.me.link(f"c_{token}", group=True)
    scene.say(_what_was_set(scene, game, state))
    scene.say(
        paragraphs(
            _(
                "🎁 Your {game} challenge is ready. The link gives nothing away, "
                "and I’ll tell you how each attempt goes.",
                game=_(game.title),
            ),
            link,
        ),
        [
            [Button(_("📨 Send to a friend"), url=share)],
            [Button(_("👥 Play in a group"), url=group), Button(_("📋 Copy link"), copy=link)],
        ],
    )


@routes.link("c")
async def accept(scene: Scene, token: str) -> None:
    _ = scene._
    if token == "new":
        await challenge(scene, "")
        return
    if not (found := challenges.find_challenge(scene.db, token)):
        raise Refusal(_("That link doesn’t lead anywhere."))
    if scene.private and found.setter == scene.user.id:
        raise Refusal(_("You set this one, so leave it to the others!"))
    scene.write(challenges.touch(token, scene.now))
    earlier = games.tagged(scene.db, scene.place.chat, CHALLENGE, token)
    if earlier and earlier.live and earlier.place == scene.place:
        await resume(scene, earlier)
        return
    if has_played(scene, token, scene.place.chat):
        if scene.private and not earlier:
            raise Refusal(_("You have played this challenge already."))
        raise Refusal(_("This challenge has been played here already."))
    await require_may_start(scene)
    require_room(scene, CHALLENGE, Start(f"c_{token}"))
    game, (language, puzzle) = guessing_games(scene)[found.game], json.loads(found.puzzle)

    async def start(table: Table) -> Round:
        mark(table, table.place.chat)
        if table.private:
            table.seat()
        return await game.start_puzzle(table, Puzzle(**puzzle))

    await open_game(
        scene,
        game,
        start,
        language=language,
        origin=CHALLENGE,
        tag=token,
        caption=_.plain("Challenge by {name}", name=shown_name(found.name)),
    )


def _what_was_set(scene: Scene, game: GuessingGame, state: Round) -> Markup:
    """In a message of its own, since the one with the link may be forwarded."""
    _, rules = scene._, state.rules
    secret = game.kind(rules).shown(rules, state.secret)
    details = [
        joined(" ", [bold(secret), game.spelt(rules, state.secret)]),
        _(game.title),
        f"{rules.symbols[0]}–{rules.symbols[-1]}"
        if rules.symbols
        else LANGUAGES[rules.language].flag,
        special_rule(scene, rules),
        _.plural("{n} try", "{n} tries", rules.tries) if rules.tries else None,
    ]
    return _("🤫 Your secret: {secret}", secret=joined(" · ", details))
