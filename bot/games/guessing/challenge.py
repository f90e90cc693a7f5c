"""/challenge: a player sets the secret, passes on a link to it, and hears how each attempt went."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from urllib.parse import quote, urlencode

from markupsafe import Markup

from bot.chat import questions
from bot.chat.buttons import Start, back_to_menu, new_token
from bot.chat.game_steps import open_game, require_may_start, require_room, resume, state_of
from bot.chat.options import Options
from bot.chat.puzzle import Puzzle
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Table
from bot.events import NoteType, Place
from bot.games.guessing import board, judging
from bot.games.guessing.game import BEFORE_TURN, GuessingGame
from bot.games.guessing.round import Round
from bot.locales.speaker import bold, joined, lines, option_name, option_word, paragraphs
from bot.messages import Button, Message
from bot.store import challenges, games
from bot.store.challenges import Attempt, Challenge
from bot.store.names import shown_name
from wordlists.languages import LANGUAGES, find_language
from wordlists.lexicon import ANSWER_LENGTHS
from wordlists.talk import undecorated

CHALLENGE = "challenge"
_OPTIONS = ("hard", "unique", "bulls", "words", "wordle", "mastermind")
_MODES = ("race", "reverse")
_NUMBER_OPTIONS = ("tries", "places", "colours", "colors", "letters")
_NUMBERED = (re.compile(r"\b([^\W\d]+)[ =:]+\d+\b"), re.compile(r"\b\d\d? +([^\W\d]+)\b"))
_ATTEMPTS_SHOWN, _NAMES_SHOWN, _NAMES_LENGTH = 40, 5, 50
_BADGES = {"cracked": "✅", "missed": "❌", "stopped": "🏳️"}

routes = Routes()


@dataclass(frozen=True, kw_only=True)
class Played:
    players: str
    won: bool
    grid: str
    secret: str
    token: str = ""
    game: int = 0
    stopped: bool = False
    hints: int = 0


PLAYED = NoteType("challenge_played", Played)


@routes.command("challenge")
async def challenge(scene: Scene, text: str) -> None:
    _ = scene._
    if not scene.private:
        link = Button(_("🎁 Set a secret"), url=scene.world.telegram.me.link("c_new"))
        raise Refusal(_("A secret is best told in private."), [[link]])
    if _possible_secrets(_without_numbers(text)[1]):
        _set(scene, text)
        return
    task = _(
        "🎁 Send me your secret: a word of 4 to 7 letters for Wordle, or 3 to 6 digits "
        "for Mastermind. I’ll give you a link to pass on. /stop cancels."
    )
    options = _("You can add options, as in “crane hard”, “Apfel de” or “1234 unique”.")
    scene.menu(paragraphs(task, options), [[back_to_menu(_)]])
    questions.ask(scene, CHALLENGE, text)


@routes.answer(CHALLENGE)
async def hear_secret(scene: Scene, options: str, secret: str) -> None:
    _set(scene, f"{options} {undecorated(secret)}")


def _set(scene: Scene, text: str) -> None:
    _, token = scene._, new_token(scene.random)
    game, state = _read(scene, text)
    rules = state.rules
    puzzle = json.dumps([rules.language, asdict(game.as_puzzle(state.answer, state))])
    stored = Challenge(token, scene.user.id, scene.user.name, game.name, puzzle)
    scene.write(challenges.add_challenge(stored, scene.now))
    details = [
        joined(" ", [bold(state.answer), rules.in_colours(state.secret)]),
        _(game.title),
        f"{rules.symbols[0]}–{rules.symbols[-1]}" if rules.symbols else rules.words.language.flag,
        board.special_rule(scene, rules),
        _.plural("{n} try", "{n} tries", rules.tries) if rules.tries else None,
    ]
    # The secret has a message of its own, since the one with the link may be forwarded.
    scene.say(_("🤫 Your secret: {secret}", secret=joined(" · ", details)))
    link = scene.world.telegram.me.link(f"c_{token}")
    group = scene.world.telegram.me.link(f"c_{token}", group=True)
    dare = _.plain("Can you crack my {game}?", game=_.plain(game.title))
    share = "https://t.me/share/url?" + urlencode({"url": link, "text": dare}, quote_via=quote)
    ready = _(
        "🎁 Your {game} challenge is ready. The link gives nothing away, "
        "and I’ll tell you how each attempt goes.",
        game=_(game.title),
    )
    scene.say(
        paragraphs(ready, link),
        [
            [Button(_("📨 Send to a friend"), url=share, style="primary")],
            [Button(_("👥 Play in a group"), url=group), Button(_("📋 Copy link"), copy=link)],
        ],
    )


def _read(scene: Scene, text: str) -> tuple[GuessingGame, Round]:
    """The setter's text has a secret anywhere among a game's options."""
    _, (secret, others) = scene._, _split(scene.chat.language, text)
    has_pegs = "mastermind" in others or "words" in others or not secret[:1].isalpha()
    game = _game("mastermind" if has_pegs and "wordle" not in others else "wordle")
    options = Options(scene, " ".join(word for word in others if word != game.name))
    rules = game.challenge_rules(scene, options, secret)
    options.finish()
    if not rules.symbols and rules.length not in ANSWER_LENGTHS:
        raise Refusal(_("A secret word has 4 to 7 letters."))
    if rules.mode:
        mode = option_word(scene.chat.language, rules.mode)
        raise Refusal(_("A challenge can’t be played as “{option}”.", option=mode))
    try:
        return game, Round(rules, judging.read(scene, rules, secret), setter=scene.user.id)
    except Refusal as refusal:
        is_named = rules.symbols or any(map(find_language, others))
        tip = _("For another language, add its code: {codes}", codes=" · ".join(LANGUAGES))
        raise Refusal(lines(refusal.reason, None if is_named else tip)) from None


def _game(name: str) -> GuessingGame:
    game = INSTALLED.games[name]
    assert isinstance(game, GuessingGame)
    return game


def _split(language: str, text: str) -> tuple[str, list[str]]:
    """The secret is the longest word that is no option. Among options alone, it is the last."""
    numbers, words = _without_numbers(text)
    free = _possible_secrets(words) or [w for w in words if w.lower() not in LANGUAGES][-1:]
    free = [word for word in free if _name(word) not in _MODES] or free
    colours = judging.from_names(language, " ".join(free)) if len(free) > 1 else ""
    spaced_out = all(len(word.strip(",.!\ufe0f\u20e3")) == 1 for word in free)
    secret = free if colours or spaced_out else [max(free, key=len)]
    for word in secret:
        words.remove(word)
    return colours or "".join(secret), [*map(_name, words), *numbers]


def _without_numbers(text: str) -> tuple[list[str], list[str]]:
    """Options such as "tries=3" or "3 tries", and the other words."""
    numbers = []
    for pattern in _NUMBERED:
        for found in pattern.finditer(text):
            if _name(found[1]) in _NUMBER_OPTIONS:
                numbers.append(found[0])
                text = text.replace(found[0], " ", 1)
    return numbers, text.split()


def _possible_secrets(words: list[str]) -> list[str]:
    """СЛОВО and WORT can name an option, but without another word they are the secret."""
    free = [word for word in words if not (_name(word) in _OPTIONS or find_language(_name(word)))]
    in_help = {option_word(code, "words") for code in LANGUAGES}
    return free or [
        word
        for word in words
        if _name(word) == "words" and (typed := word.lower().rstrip(",.!")) not in in_help
        if len(typed) in ANSWER_LENGTHS
    ]


def _name(word: str) -> str:
    return option_name(word.rstrip(",.!"))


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
    if _has_played(scene, token, scene.place.chat):
        if scene.private and not earlier:
            raise Refusal(_("You have played this challenge already."))
        raise Refusal(_("This challenge has been played here already."))
    await require_may_start(scene)
    require_room(scene, CHALLENGE, Start(f"c_{token}"))
    game, (language, stored) = _game(found.game), json.loads(found.puzzle)
    puzzle = Puzzle(**stored)
    language = language if puzzle.has_words else scene.chat.language

    async def start(table: Table) -> Round:
        _mark(table, table.place.chat)
        if table.private:
            table.seat()
        return await game.start_puzzle(table, puzzle)

    caption = _.plain("Challenge by {name}", name=shown_name(found.name))
    await open_game(
        scene, game, start, language=language, origin=CHALLENGE, tag=token, caption=caption
    )


def _admit(table: Table, state: Round) -> None:
    """In a group, refuses the setter and whoever may have seen the secret in another chat."""
    if table.private:
        return
    if table.user.id == state.setter:
        raise Refusal(table._("You set this one, so leave it to the others!"))
    if _has_played(table, table.record.tag, table.user.id, apart_from=table.record.id):
        raise Refusal(table._("You’ve had your go at this one, so leave it to the others!"))
    _mark(table, table.user.id)


BEFORE_TURN[CHALLENGE] = _admit


def _has_played(scene: Scene, token: str, who: int, *, apart_from: int = 0) -> bool:
    """Marks outlast /deleteme. The other two tests cover games from before there were marks."""
    own = games.tagged(scene.db, who, CHALLENGE, token)
    return (
        challenges.has_played(scene.db, token, who, apart_from=apart_from)
        or bool(own and own.id != apart_from)
        or challenges.has_attempted(scene.db, token, who)
    )


def _mark(table: Table, who: int) -> None:
    table.write(challenges.mark_played(table.db, table.record.tag, who, table.record.id, table.now))


@routes.ending(CHALLENGE)
def tell_setter(table: Table, outcome: Outcome) -> None:
    record, names = table.record, table.seating.names
    if not (found := challenges.find_challenge(table.db, record.tag)):
        return
    # Whoever opens or ends it in a group reads the secret too, with or without a guess.
    for who in {record.place.chat, table.seating.starter, table.user.id, *names} - {0}:
        _mark(table, who)
    tries, hints, allowed = len(outcome.grid.splitlines()), 0, 0
    with suppress(ValueError):  # A damaged game is ended too.
        state: Round = state_of(record)
        hints, allowed = len(state.hints), state.tries
    won = any(result.won for result in outcome.results)
    how = "cracked" if won else "stopped" if tries < allowed else "missed"
    is_first_go = not challenges.has_attempted(table.db, record.tag, table.user.id)
    if table.stopped and not names and is_first_go:
        names = {table.user.id: table.user.name}
    table.write(challenges.touch(found.token, table.now))
    for user, name in names.items():
        attempt = Attempt(record.id, name, how, tries, hints)
        table.write(challenges.add_attempt(found.token, user, attempt, table.now))
    table.tell(
        Place(found.setter),
        PLAYED,
        players=", ".join(list(names.values())[:_NAMES_SHOWN]),
        won=won,
        grid=outcome.grid,
        secret=json.loads(found.puzzle)[1]["answer"],
        token=found.token,
        game=record.id,
        stopped=how == "stopped",
        hints=hints,
    )


@routes.note(PLAYED)
async def hear_result(scene: Scene, news: Played) -> None:
    """The setter has one message for a challenge, which is kept up to date."""
    _ = scene._
    named = {"players": news.players or _("Someone"), "secret": news.secret}
    if news.won:
        verdict = _("🎁 Your challenge {secret} was cracked by {players}!", **named)
    elif news.stopped:
        verdict = _("🎁 Your challenge {secret} was left unfinished by {players}.", **named)
    else:
        verdict = _("🎁 Your challenge {secret} was too much for {players}!", **named)
    hints = _.plural("💡 With {n} hint", "💡 With {n} hints", news.hints) if news.hints else None
    text = paragraphs(lines(verdict, board.marks(scene, news.grid), hints), _attempts(scene, news))
    slot = f"{CHALLENGE}/{news.token or news.secret}"
    scene.send(Message(scene.place, text, slot=slot, mode="edit"))


def _attempts(scene: Scene, news: Played) -> Markup | None:
    _, attempts = scene._, challenges.attempts(scene.db, news.token)
    if all(attempt.game_id == news.game for attempt in attempts):
        return None
    cracked = sum(attempt.outcome == "cracked" for attempt in attempts)
    rows = [_("Cracked so far: {cracked} of {all}", cracked=cracked, all=len(attempts))]
    for each in attempts[:_ATTEMPTS_SHOWN]:
        who = f"{_BADGES[each.outcome]} {each.name[:_NAMES_LENGTH] or _.plain('Someone')}"
        tries = _.plural("{n} try", "{n} tries", each.tries)
        rows.append(joined(" · ", [who, tries, f"💡 {each.hints}" if each.hints else None]))
    hidden = len(attempts) - _ATTEMPTS_SHOWN
    return lines(*rows, f"… +{hidden}" if hidden > 0 else None)
