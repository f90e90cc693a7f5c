"""/forget: takes back what this chat has taught, and answers for each word by itself."""

from markupsafe import Markup

from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.games.chain.asking import read_words
from bot.games.chain.offer import Offer
from bot.games.chain.wording import explained
from bot.locales.speaker import N_, joined, lines
from bot.store import shared_words, words
from engines.chain.judge import Verdict
from wordlists.words import Words

routes = Routes()


@routes.command("forget", N_("Make me forget a word: /forget WORD"), in_menu=False)
async def forget(scene: Scene, text: str) -> None:
    source, named = read_words(scene, text, "forget")
    scene.say(lines(*[await _forget(scene, source, offer) for offer in named]))


async def _forget(scene: Scene, source: Words, offer: Offer) -> Markup:
    _, chat, key, shown = scene._, scene.chat.id, source.key, offer.shown
    lesson = words.find(scene.db, chat, key, offer.word)
    if offer.verdict is Verdict.BLOCKED:
        # A word may have been blocked since it was learned. Anyone may clear it away.
        scene.write(*words.forget(chat, key, offer.word))
        return explained(_, source, shown, offer.verdict)
    if lesson and lesson.teacher != scene.user.id and not await scene.is_admin():
        reason = _("Only a word’s teacher, or an admin, can make me forget it.")
        return joined(": ", [shown, reason])
    shared = shared_words.is_shared(scene.db, key, offer.word)
    if not lesson and shared:
        return _("Every chat has {word}, so only my owner can remove it.", word=shown)
    if not lesson:
        return _("Nobody here taught me {word}.", word=shown[:45])
    scene.write(*words.forget(chat, key, offer.word))
    if shared:
        return _("🧹 I’ve forgotten {word} here. It still counts, as a shared word.", word=shown)
    return _("🧹 I’ve forgotten {words}.", words=shown)
