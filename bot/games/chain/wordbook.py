"""/learned and /word: what the bot knows, and who taught it."""

from markupsafe import Markup

from bot.chat.button_data import CommandButton, whole_number
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.games.chain.asking import read_words, usual_language
from bot.games.chain.buttons import LearnedPage
from bot.games.chain.wording import objection, word_count
from bot.locales.speaker import N_, joined, lines, link, paragraphs
from bot.messages import Button
from bot.store import shared_words, words
from engines.chain.judge import Verdict, judge, look_up
from engines.chain.opponents import Opponent
from wordlists.language import Language, capitals
from wordlists.languages import LANGUAGES, find_language

routes = Routes()

PAGE = 15


def read_page(scene: Scene, text: str) -> tuple[Language, int]:
    """From a command's options or a button's data: a language, a page number, or both."""
    language, page = usual_language(scene), 1
    for option in text.split():
        if (number := whole_number(option)) is not None:
            page = number
        elif named := find_language(option):
            language = named
        else:
            raise Refusal(scene._("You can use: {options}", options="|".join(LANGUAGES)))
    return language, page


def turn_pages(
    kind: type[CommandButton], language: Language, page: int, pages: int
) -> list[Button]:
    return [
        kind(f"{language.code} {other}").button(label.format(f"{other}/{pages}"))
        for label, other in (("« {}", page - 1), ("{} »", page + 1))
        if 1 <= other <= pages
    ]


@routes.command("learned", N_("The words that this chat has taught me"), button=LearnedPage)
async def learned(scene: Scene, text: str) -> None:
    _, db, chat = scene._, scene.db, scene.chat.id
    language, page = read_page(scene, text)
    if not (count := words.count(db, chat, language.code)):
        empty = _("Nobody here has taught me a word yet. Play /chain, or /teach me one!")
        scene.menu(joined(" ", [language.flag, empty]))
        return
    pages = -(-count // PAGE)
    page = min(max(page, 1), pages)
    lessons = await words.newest(db, chat, language.code, (page - 1) * PAGE, PAGE)
    teachers = await words.top_teachers(db, chat, language.code, 3)
    best = ", ".join(f"{name} ({taught})" for name, taught in teachers)
    title = _("🧠 Learned here, newest first: {count}", count=word_count(_, count))
    scene.menu(
        paragraphs(
            joined(" · ", [title, language.flag]),
            lines(*(joined(" — ", [capitals(one.word), one.name]) for one in lessons)),
            _("🎓 Top teachers: {names}", names=best) if teachers else None,
        ),
        [turn_pages(LearnedPage, language, page, pages)],
    )


@routes.command("word", N_("Ask me about a word: /word WORD"))
async def word(scene: Scene, text: str) -> None:
    language, asked = read_words(scene, text, "word")
    scene.say(paragraphs(*(_entry(scene, language, one) for one in asked[:5])))


def _entry(scene: Scene, language: Language, word: str) -> Markup | None:
    _, code, verdict = scene._, language.code, look_up(language.code, word)
    remark = objection(_, language, word, verdict)
    if remark and verdict is not Verdict.NOT_A_NOUN:
        return remark
    lesson = words.find(scene.db, scene.chat.id, code, word)
    shared = shared_words.is_shared(scene.db, code, word)
    playable = lesson or shared or Opponent.NORMAL.knows(code, word)
    teachable = not shared_words.is_vetoed(scene.db, code, word) and (
        verdict is Verdict.WORD
        or (judge(code, word) is Verdict.UNKNOWN and scene.chat.policy != "strict")
    )
    listed = _("📖 {word} is in my dictionary.", word=capitals(word))
    unlisted = _("{word} is not in my dictionary.", word=capitals(word))
    return lines(
        remark or (listed if verdict is Verdict.WORD else unlisted),
        _("🧠 {name} taught it to me.", name=lesson.name or _("Someone")) if lesson else None,
        _("🌍 I have learned it for every chat.") if shared else None,
        _("You can /teach me to play it.") if teachable and not playable else None,
        link(_("Look it up in Wiktionary"), language.wiktionary(word)),
    )
