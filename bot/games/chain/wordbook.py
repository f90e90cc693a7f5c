"""/learned and /word: what the bot knows, and who taught it."""

from markupsafe import Markup

from bot.chat.buttons import CommandButton, whole_number
from bot.chat.meanings import wiktionary
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.games.chain.asking import kind_of_places, read_words, source_of, usual_source
from bot.games.chain.buttons import LearnedPage
from bot.games.chain.offer import Offer
from bot.games.chain.wording import explained, facts, list_name, word_count
from bot.locales.speaker import N_, joined, lines, link, paragraphs
from bot.messages import Button, in_rows
from bot.store import shared_words, words
from bot.store.names import shown_name
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent
from wordlists.language import capitals
from wordlists.languages import LANGUAGES, find_language
from wordlists.words import Pack, Words, words_of

routes = Routes()

PAGE = 15


def read_page(scene: Scene, text: str) -> tuple[Words | None, int]:
    """From a command's options or a button's data: which list, if it is named, and the page."""
    code, kind, page = None, None, 1
    for option in text.replace("/", " ").split():
        if (number := whole_number(option)) is not None:
            page = number
        elif language := find_language(option):
            code = language.code
        elif not (kind := kind_of_places(scene, option)):
            raise Refusal(scene._("You can use: {options}", options="|".join(LANGUAGES)))
    if not code and not kind:
        return None, page
    return words_of(code or usual_source(scene).language.code, Pack(kind) if kind else None), page


def turn_pages(kind: type[CommandButton], source: Words, page: int, pages: int) -> list[Button]:
    return [
        kind(f"{source.key} {other}").button(label.format(f"{other}/{pages}"))
        for label, other in (("« {}", page - 1), ("{} »", page + 1))
        if 1 <= other <= pages
    ]


@routes.command(
    "learned", N_("The words that this chat has taught me"), button=LearnedPage, in_menu=False
)
async def learned(scene: Scene, text: str) -> None:
    _, db, chat = scene._, scene.db, scene.chat.id
    source, page = read_page(scene, text)
    counts = await words.counts(db, chat)
    taught = [one for key in counts if (one := source_of(key))]
    if not source:
        usual = usual_source(scene)
        # An empty list gives way to the language that was taught last.
        others = [] if usual.key in counts else [one for one in taught if not one.pack]
        source = next(iter(others), usual)
    other_lists = in_rows(
        (
            LearnedPage(one.key).button(f"{list_name(_, one)} · {counts[one.key]}")
            for one in taught
            if one.key != source.key
        ),
        3,
    )
    if not (count := counts.get(source.key)):
        empty = (
            _("This list is still empty, but I have learned other words here.")
            if taught
            else _("Nobody here has taught me a word yet. Play /chain, or /teach me one!")
        )
        scene.menu(lines(list_name(_, source), empty), other_lists)
        return
    pages = -(-count // PAGE)
    page = min(max(page, 1), pages)
    lessons = await words.newest(db, chat, source.key, (page - 1) * PAGE, PAGE)
    teachers = await words.top_teachers(db, chat, source.key, 3)
    best = ", ".join(f"{shown_name(name)} ({number})" for name, number in teachers)
    title = _("🧠 Learned here, newest first: {count}", count=word_count(_, count))
    rows = (
        joined(" — ", [one.spelling or capitals(one.word), shown_name(one.name)]) for one in lessons
    )
    scene.menu(
        paragraphs(
            joined(" · ", [title, list_name(_, source)]),
            lines(*rows),
            _("🎓 Top teachers: {names}", names=best) if teachers else None,
        ),
        [turn_pages(LearnedPage, source, page, pages), *other_lists],
    )


@routes.command("word", N_("Ask me about a word: /word WORD"))
async def word(scene: Scene, text: str) -> None:
    source, asked = read_words(scene, text, "word")
    scene.say(paragraphs(*(_entry(scene, source, one) for one in asked[:5])))


def _entry(scene: Scene, source: Words, offer: Offer) -> Markup:
    _, key, word, listed = scene._, source.key, offer.word, offer.verdict is Verdict.WORD
    verdict = explained(_, source, offer.shown, offer.verdict)
    if offer.is_impossible:
        return verdict
    lesson = words.find(scene.db, scene.chat.id, key, word)
    shared = shared_words.is_shared(scene.db, key, word)
    playable = lesson or shared or Opponent.NORMAL.has(source, source.usual(word))
    vetoed = shared_words.is_vetoed(scene.db, key, word)
    teachable = not vetoed and (listed or scene.chat.policy != "strict")
    meaning = source.meaning(word) or facts(_, source, word)
    article = wiktionary(scene, offer.shown.lower())
    return lines(
        verdict,
        meaning,
        _("🧠 {name} taught it to me.", name=shown_name(lesson.name) or _("Someone"))
        if lesson
        else None,
        _("🌍 I have learned it for every chat.") if shared else None,
        _("You can /teach me to play it.") if teachable and not playable else None,
        None if meaning else link(_("Look it up in Wiktionary"), article),
    )
