"""/shared: the owners list the words that every chat has, and approve, veto or forget them."""

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.games.chain.asking import read_words
from bot.games.chain.buttons import SharedPage
from bot.games.chain.wordbook import read_page, turn_pages
from bot.games.chain.wording import objection, word_count, word_list
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.store import shared_words
from engines.chain.judge import look_up

routes = Routes()

PAGE = 40
_RULINGS = {
    "approve": (shared_words.approve, N_("👍 Approved, so no votes are needed: {words}")),
    "veto": (shared_words.veto, N_("🚫 Vetoed: {words}")),
    "forget": (shared_words.forget, N_("🧹 I’ve forgotten {words}.")),
}


@routes.command("shared", N_("The words that every chat has"), kinds=("private",), owners_only=True)
async def shared(scene: Scene, text: str) -> None:
    verb, *rest = text.lower().split(maxsplit=1) or [""]
    if verb not in _RULINGS:
        await _show(scene, text)
        return
    language, named = read_words(scene, "".join(rest), f"shared {verb}")
    for word in named:
        if reason := objection(scene._, language, word, look_up(language.code, word)):
            raise Refusal(reason)
    rule, done = _RULINGS[verb]
    scene.write(*(write for word in named for write in rule(language.code, word)))
    scene.say(joined(" ", [scene._(done, words=word_list(named)), language.flag]))


@routes.button(SharedPage)
async def turn_page(scene: Scene, pressed: SharedPage) -> None:
    if not scene.is_owner:
        raise Refusal(scene._("That button is out of date."))
    await _show(scene, pressed.text)


async def _show(scene: Scene, text: str) -> None:
    _, db = scene._, scene.db
    language, page = read_page(scene, text)
    count = await shared_words.count(db, language.code)
    pages = max(-(-count // PAGE), 1)
    page = min(max(page, 1), pages)
    listed = await shared_words.page(db, language.code, (page - 1) * PAGE, PAGE)
    waiting = await shared_words.awaiting_approval(db, language.code, PAGE)
    vetoed = await shared_words.vetoed(db, language.code)
    title = _("🌍 Shared by every chat: {count}", count=word_count(_, count))
    scene.menu(
        paragraphs(
            lines(joined(" · ", [title, language.flag]), word_list(listed, PAGE)),
            _("⏳ Waiting for approval: {words}", words=word_list(waiting, 20))
            if waiting
            else None,
            _("🚫 Vetoed: {words}", words=word_list(vetoed, 20)) if vetoed else None,
            f"/shared {'|'.join(_RULINGS)} {language.code} …",
        ),
        [turn_pages(SharedPage, language, page, pages)],
    )
