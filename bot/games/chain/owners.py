"""/shared: the owners list the words that every chat has, and approve, veto or forget them."""

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.games.chain import review
from bot.games.chain.asking import read_words, usual_source
from bot.games.chain.buttons import SharedPage
from bot.games.chain.wordbook import read_page, turn_pages
from bot.games.chain.wording import explained, word_count, word_list
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.store import shared_words
from engines.chain.judge import Verdict
from wordlists.words import words_of

routes = Routes()

PAGE = 40
_RULINGS = {
    "approve": (shared_words.approve, N_("👍 Approved: {words}")),
    "veto": (shared_words.veto, N_("🚫 Vetoed: {words}")),
    "forget": (shared_words.forget, N_("🧹 I’ve forgotten {words}.")),
}


@routes.command("shared", N_("The words that every chat has"), kinds=("private",), owners_only=True)
async def shared(scene: Scene, text: str) -> None:
    verb, *rest = text.lower().split(maxsplit=1) or [""]
    if verb not in _RULINGS:
        await _show(scene, text)
        return
    source, named = read_words(scene, "".join(rest), f"shared {verb}", places=False)
    for offer in named:
        # A word may have been blocked since it spread, and can still be removed.
        removable = offer.verdict is Verdict.BLOCKED and verb != "approve"
        if offer.is_impossible and not removable:
            raise Refusal(explained(scene._, source, offer.shown, offer.verdict))
    rule, done = _RULINGS[verb]
    scene.write(*(write for offer in named for write in rule(source.key, offer.word)))
    shown = word_list([offer.shown for offer in named])
    scene.say(joined(" ", [scene._(done, words=shown), source.language.flag]))


@routes.button(SharedPage)
async def turn_page(scene: Scene, pressed: SharedPage) -> None:
    if not scene.is_owner:
        raise Refusal(scene._("That button is out of date."))
    await _show(scene, pressed.text)


async def _show(scene: Scene, text: str) -> None:
    _, db = scene._, scene.db
    named, page = read_page(scene, text)
    language = (named or usual_source(scene)).language
    count = await shared_words.count(db, language.code)
    pages = max(-(-count // PAGE), 1)
    page = min(max(page, 1), pages)
    listed = await shared_words.page(db, language.code, (page - 1) * PAGE, PAGE)
    waiting = await review.waiting(db, language.code)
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
        [
            *(review.ruling_buttons(language.code, word) for word in waiting[:5]),
            turn_pages(SharedPage, words_of(language.code), page, pages),
        ],
    )
