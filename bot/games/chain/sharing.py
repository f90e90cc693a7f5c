"""The owners' say in the words that every chat has: /shared, and a daily notice of new ones."""

import zlib

from markupsafe import Markup

from bot.chat.buttons import ButtonData, CommandButton, Pages
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType
from bot.games.chain import vocabulary
from bot.games.chain.teaching import named_source, read_offers, usual_source
from bot.games.chain.vocabulary import WORDS_WAITING, WordsWaiting
from bot.games.chain.wordbook import read_page
from bot.games.chain.wording import explained, word_count, word_list
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button, Keyboard
from bot.store import chats, shared_words
from bot.store.upkeep import DAY
from engines.chain.judge import Verdict
from wordlists.languages import LANGUAGES
from wordlists.words import words_of

routes = Routes()

PAGE = 40
_WORDS_WITH_BUTTONS = 3
_RULINGS = {
    "approve": (shared_words.approve, N_("👍 Approved: {words}")),
    "veto": (shared_words.veto, N_("🚫 Vetoed: {words}")),
    "forget": (shared_words.forget, N_("🧹 I’ve forgotten {words}.")),
}
WORDS_SPREAD = NoteType("words_spread", WordsWaiting)
"""Left by the upgrade of a database in which words had spread."""


class RuleOnWord(ButtonData, prefix="rule"):
    ruling: str
    language: str
    checksum: int
    """Of the word, which may itself be too long for a button."""


class SharedPage(CommandButton, prefix="shared"):
    pass


@routes.command("shared", kinds=("private",), owners_only=True)
async def shared(scene: Scene, text: str) -> None:
    verb, *rest = text.split(maxsplit=1) or [""]
    if (verb := verb.lower()) not in _RULINGS:
        await _show(scene, text)
        return
    named, text = named_source(scene, "".join(rest))
    source = words_of((named or usual_source(scene)).language.code)
    offers = read_offers(scene, source, text, f"shared {verb}")
    for offer in offers:
        # A word may have been blocked since it spread, and can still be removed.
        removable = offer.verdict is Verdict.BLOCKED and verb != "approve"
        if offer.is_impossible and not removable:
            raise Refusal(explained(scene._, source, offer.shown, offer.verdict))
    rule, done = _RULINGS[verb]
    scene.write(*(write for offer in offers for write in rule(source.key, offer.word)))
    shown = word_list([offer.shown for offer in offers])
    scene.say(joined(" ", [scene._(done, words=shown), source.language.flag]))


@routes.button(SharedPage)
async def turn_page(scene: Scene, pressed: SharedPage) -> None:
    _require_owner(scene)
    await _show(scene, pressed.text)


async def _show(scene: Scene, text: str) -> None:
    _, db = scene._, scene.db
    named, number = read_page(scene, text)
    language = (named or usual_source(scene)).language
    code, count = language.code, await shared_words.count(db, language.code)
    pages, waiting = Pages(count, PAGE, number), await _waiting(scene, code)
    listed, wait, vetoed = (
        word_list([language.upper(word) for word in some], PAGE)
        for some in (
            await shared_words.page(db, code, pages.shown.start, PAGE),
            waiting,
            await shared_words.vetoed(db, code),
        )
    )
    title = _("🌍 Shared by every chat: {count}", count=word_count(_, count))
    scene.menu(
        paragraphs(
            lines(joined(" · ", [title, language.flag]), listed),
            _("⏳ Waiting for approval: {words}", words=wait) if wait else None,
            _("🚫 Vetoed: {words}", words=vetoed) if vetoed else None,
            f"/shared {'|'.join(_RULINGS)} {code} …",
        ),
        [
            *(_ruling_buttons(code, word) for word in waiting[:_WORDS_WITH_BUTTONS]),
            pages.buttons(lambda page: SharedPage(f"{code} {page + 1}")),
            [Button(_("« Back"), "status:")],
        ],
    )


@routes.note(WORDS_SPREAD)
async def alert_after_upgrade(scene: Scene, _note: WordsWaiting) -> None:
    vocabulary.alert_owners(scene)


@routes.note(WORDS_WAITING)
async def tell_owner(scene: Scene, _note: WordsWaiting) -> None:
    owner = scene.place.chat
    if owner not in scene.world.owners or vocabulary.was_alerted_today(scene, owner):
        return
    if not (words := await _all_waiting(scene)):
        return
    if chats.find(scene.db, owner):
        scene.say(*_notice(scene, words))
        scene.schedule(str(WORDS_WAITING), scene.now + DAY, WORDS_WAITING)
    else:  # Telegram lets a bot write only to someone who has written to it.
        scene.schedule(f"{WORDS_WAITING}/again", scene.now + DAY, WORDS_WAITING)


@routes.button(RuleOnWord)
async def rule_by_button(scene: Scene, pressed: RuleOnWord) -> None:
    _require_owner(scene)
    words, done = await _all_waiting(scene), None
    for code, word in words:
        if pressed in (RuleOnWord(ruling, code, _checksum(word)) for ruling in _RULINGS):
            rule, report = _RULINGS[pressed.ruling]
            scene.write(*rule(code, word))
            done = scene._(report, words=words_of(code).shown(word))
            words.remove((code, word))
            break
    text, buttons = _notice(scene, words)
    scene.menu(paragraphs(done, text), buttons)


def _notice(scene: Scene, words: list[tuple[str, str]]) -> tuple[Markup, Keyboard]:
    _, first = scene._, words[:_WORDS_WITH_BUTTONS]
    if not words:
        return _("No word is waiting for you."), []
    listed = [f"{LANGUAGES[code].flag} {words_of(code).shown(word)}" for code, word in first]
    text = paragraphs(
        _("⏳ These words have spread between chats. May I say them to everyone?"),
        lines(*listed, f"… +{len(words) - len(first)}" if words != first else None),
        _("👍 approves a word, and 🚫 vetoes it. /shared has the whole list."),
    )
    return text, [_ruling_buttons(code, word) for code, word in first]


def _ruling_buttons(code: str, word: str) -> list[Button]:
    shown = words_of(code).shown(word)
    return [
        RuleOnWord("approve", code, _checksum(word)).button(f"👍 {shown}"),
        RuleOnWord("veto", code, _checksum(word)).button(f"🚫 {shown}", style="danger"),
    ]


async def _waiting(scene: Scene, code: str) -> list[str]:
    """A blocked word or an insult does not wait, since no approval could make the bot say it."""
    source, spread = words_of(code), await shared_words.unapproved(scene.db, code)
    words = [word for word in spread if vocabulary.needs_approval(source, word)]
    words += await shared_words.awaiting_approval(scene.db, code)
    return [word for word in words if not (source.blocks(word) or source.insults(word))]


async def _all_waiting(scene: Scene) -> list[tuple[str, str]]:
    return [(code, word) for code in LANGUAGES for word in await _waiting(scene, code)]


def _require_owner(scene: Scene) -> None:
    if not scene.is_owner:
        raise Refusal(scene._("That button is out of date."))


def _checksum(word: str) -> int:
    return zlib.crc32(word.encode())
