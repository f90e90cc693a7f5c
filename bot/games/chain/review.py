"""The words that the bot will not say to strangers until an owner approves, and the notice of them.

A notice sets a timer in the owner's chat. While it runs no other is sent, and when it has run the
owner hears of what is waiting then, if anything is.
"""

import zlib
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType, Place
from bot.games.chain.buttons import RuleOnWord
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Button, Keyboard
from bot.store import chats, shared_words, timers
from bot.store.database import Database
from bot.store.upkeep import DAY
from engines.chain.judge import Verdict, look_up_in
from wordlists.languages import LANGUAGES
from wordlists.words import Words, words_of

routes = Routes()

_SHOWN = 8
_RULINGS = {"approve": shared_words.approve, "veto": shared_words.veto}


@dataclass(frozen=True)
class WordsWaiting:
    pass


WORDS_WAITING = NoteType("words_waiting", WordsWaiting)
WORDS_SPREAD = NoteType("words_spread", WordsWaiting)
"""Left by the upgrade of a database in which words had spread."""


def needs_approval(source: Words, word: str) -> bool:
    return look_up_in(source, word) is not Verdict.WORD or source.upsets(word)


async def waiting(db: Database, code: str) -> list[str]:
    """A blocked word does not wait, since no approval could make the bot say it."""
    source = words_of(code)
    spread = await shared_words.unapproved(db, code)
    lacking_votes = await shared_words.awaiting_approval(db, code)
    words = [*(word for word in spread if needs_approval(source, word)), *lacking_votes]
    return [word for word in words if not source.blocks(word)]


def alert_owners(scene: Scene) -> None:
    for owner in scene.world.owners:
        if not _told_today(scene, owner):
            scene.tell(Place(owner), WORDS_WAITING)


@routes.note(WORDS_SPREAD)
async def alert_after_upgrade(scene: Scene, _note: WordsWaiting) -> None:
    alert_owners(scene)


@routes.note(WORDS_WAITING)
async def tell_owner(scene: Scene, _note: WordsWaiting) -> None:
    owner = scene.place.chat
    if owner not in scene.world.owners or _told_today(scene, owner):
        return
    if not (words := await _all_waiting(scene.db)):
        return
    if chats.find(scene.db, owner):
        scene.say(*_notice(scene, words))
        scene.schedule(str(WORDS_WAITING), scene.now + DAY, WORDS_WAITING)
    else:  # Telegram lets a bot write only to someone who has written to it.
        scene.schedule(f"{WORDS_WAITING}/again", scene.now + DAY, WORDS_WAITING)


@routes.button(RuleOnWord)
async def rule(scene: Scene, pressed: RuleOnWord) -> None:
    _ = scene._
    if not scene.is_owner or pressed.ruling not in _RULINGS:
        raise Refusal(_("That button is out of date."))
    words, done = await _all_waiting(scene.db), None
    for code, word in words:
        if (code, _checksum(word)) == (pressed.language, pressed.checksum):
            scene.write(*_RULINGS[pressed.ruling](code, word))
            words.remove((code, word))
            shown = words_of(code).shown(word)
            done = (
                _("👍 Approved: {words}", words=shown)
                if pressed.ruling == "approve"
                else _("🚫 Vetoed: {words}", words=shown)
            )
            break
    text, buttons = _notice(scene, words)
    scene.menu(paragraphs(done, text), buttons)


def ruling_buttons(code: str, word: str) -> list[Button]:
    shown = words_of(code).shown(word)
    return [
        RuleOnWord(ruling, code, _checksum(word)).button(f"{mark} {shown}")
        for ruling, mark in zip(_RULINGS, "👍🚫", strict=True)
    ]


def _notice(scene: Scene, words: list[tuple[str, str]]) -> tuple[Markup, Keyboard]:
    _ = scene._
    if not words:
        return _("No word is waiting for you."), []
    listed = [
        joined(" ", [LANGUAGES[code].flag, words_of(code).shown(word)])
        for code, word in words[:_SHOWN]
    ]
    text = paragraphs(
        _("⏳ These words have spread between chats. May I say them to everyone?"),
        lines(*listed, f"… +{len(words) - _SHOWN}" if len(words) > _SHOWN else None),
        _("👍 approves a word, and 🚫 vetoes it. /shared has the whole list."),
    )
    return text, [ruling_buttons(code, word) for code, word in words[:_SHOWN]]


async def _all_waiting(db: Database) -> list[tuple[str, str]]:
    return [(code, word) for code in LANGUAGES for word in await waiting(db, code)]


def _told_today(scene: Scene, owner: int) -> bool:
    return (timers.due_time(scene.db, owner, str(WORDS_WAITING)) or 0) > scene.now


def _checksum(word: str) -> int:
    return zlib.crc32(word.encode())
