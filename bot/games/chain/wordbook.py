"""/word, /forget and /learned: what the bot knows, and who taught it."""

import re
from itertools import islice

from markupsafe import Markup

from bot.chat.buttons import CommandButton, Pages, back_to_menu, whole_number
from bot.chat.options import pack_title
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import wiktionary
from bot.games.chain import judging, teaching, vocabulary, wording
from bot.games.chain.judging import Offer
from bot.games.chain.teaching import MOST_WORDS, Teach, named_source, source_of, usual_source
from bot.games.chain.wording import explained
from bot.locales.speaker import Speaker, joined, lines, link, option_name, paragraphs
from bot.messages import Button, Style, in_rows
from bot.store import shared_words, words
from bot.store.names import shown_name
from bot.store.words import Lesson
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent
from wordlists.languages import LANGUAGES, find_language
from wordlists.places import KINDS
from wordlists.words import Words

routes = Routes()

PAGE = 15
_WORDS_SHOWN = 5
_LISTS_SHOWN = 6


class Forget(CommandButton, prefix="unlearn"):
    pass


class WordPage(CommandButton, prefix="word"):
    pass


class LearnedPage(CommandButton, prefix="learned"):
    pass


async def _look_up(scene: Scene, text: str, command: str) -> list[tuple[Words, Offer]]:
    """Each word with its list: one in which this chat has taught it, or else the usual one."""
    named, text = named_source(scene, text)
    usual = named or usual_source(scene)
    await vocabulary.load(usual)
    taught = [] if named else map(source_of, await words.counts(scene.db, scene.chat.id))
    lists = list(dict.fromkeys([usual, *filter(None, taught)]))

    def found(typed: str) -> list[tuple[Words, Offer]]:
        holders = (one for one in lists if _lesson(scene, one, one.letters(typed)))
        return [(one, judging.read(scene, one, typed)) for one in islice(holders, 1)]

    learned, others = list[tuple[Words, Offer]](), []
    for phrase in re.split(r"[\n,;]", text, maxsplit=MOST_WORDS):
        for typed in [phrase] if found(phrase) else teaching.entries(usual, phrase):
            if len(learned) < MOST_WORDS and (entry := found(typed)):
                learned += entry
            else:
                others.append(typed)
    if learned and not others:
        return list(dict.fromkeys(learned))
    offers = teaching.read_offers(scene, named, "\n".join(others), command)
    return [*dict.fromkeys(learned), *((usual, offer) for offer in offers)]


def _lesson(scene: Scene, source: Words, word: str) -> Lesson | None:
    return words.find(scene.db, scene.chat.id, source.key, word)


def _spelling(source: Words, lesson: Lesson) -> str:
    return lesson.spelling or source.language.upper(lesson.word)


def _button(
    kind: type[CommandButton], source: Words, offer: Offer, label: str, style: Style
) -> list[Button]:
    """None for a word that is too long for a button's data."""
    data = kind(f"{source.key} {source.language.lower(offer.shown)}")
    return [data.button(label, style=style)] if teaching.fits_button(data) else []


@routes.command("word", button=WordPage)
async def word(scene: Scene, text: str) -> None:
    _ = scene._
    to_list = [LearnedPage().button(_("🧠 Words learned here"))]
    if not text.strip():
        about = _("📖 Send /word WORD, and I’ll say what it means and who taught it to me.")
        scene.menu(lines(about, _("To teach me one: /teach WORD")), [to_list, [back_to_menu(_)]])
        return
    asked = (await _look_up(scene, text, "word"))[:_WORDS_SHOWN]
    texts, buttons = zip(*(_entry(scene, source, offer) for source, offer in asked), strict=True)
    scene.menu(paragraphs(*texts), [*buttons, to_list])


def _entry(scene: Scene, source: Words, offer: Offer) -> tuple[Markup, list[Button]]:
    _, word, lesson = scene._, offer.word, _lesson(scene, source, offer.word)
    shown = _spelling(source, lesson) if lesson else offer.shown
    verdict = explained(_, source, shown, offer.verdict)
    if offer.is_impossible:
        return verdict, []
    shared = shared_words.is_shared(scene.db, source.key, word)
    meaning = source.meaning(word) or wording.facts(_, source, word)
    said, buttons = [verdict, meaning], []
    if lesson:
        said.append(_("🧠 {name} taught it to me.", name=shown_name(lesson.name) or _("Someone")))
        buttons = _button(Forget, source, offer, _("🧹 Forget {word}", word=shown), "danger")
    elif not (shared or Opponent.NORMAL.has(source, source.usual(word))):
        is_allowed = offer.verdict is Verdict.WORD or scene.chat.policy != "strict"
        if is_allowed and not vocabulary.is_unwelcome(scene, source, word):
            said.append(_("You can /teach me to play it."))
            buttons = _button(Teach, source, offer, _("🧠 Teach {word}", word=shown), "primary")
    if shared:
        said.append(_("🌍 I have learned it for every chat."))
    if not meaning:
        article = wiktionary(scene, source.language.lower(shown))
        said.append(link(_("Look it up in Wiktionary"), article))
    return lines(*said), buttons


@routes.command("forget", button=Forget)
async def forget(scene: Scene, text: str) -> None:
    asked = await _look_up(scene, text, "forget")
    scene.say(lines(*[await _forget(scene, source, offer) for source, offer in asked]))


async def _forget(scene: Scene, source: Words, offer: Offer) -> Markup:
    _, lesson = scene._, _lesson(scene, source, offer.word)
    erasure = words.forget(scene.chat.id, source.key, offer.word)
    shown = _spelling(source, lesson) if lesson else offer.shown
    if offer.verdict is Verdict.BLOCKED:
        # A word may have been blocked since it was learned. Anyone may clear it away.
        scene.write(*erasure)
        return explained(_, source, shown, offer.verdict)
    shared = shared_words.is_shared(scene.db, source.key, offer.word)
    if not lesson and shared:
        return _("Every chat has {word}, so only my owner can remove it.", word=shown)
    if not lesson:
        return _("Nobody here taught me {word}.", word=shown[:45])
    if lesson.teacher != scene.user.id and not await scene.is_admin():
        return joined(
            ": ", [shown, _("Only a word’s teacher, or an admin, can make me forget it.")]
        )
    scene.write(*erasure)
    if shared:
        return _("🧹 I’ve forgotten {word} here. It still counts, as a shared word.", word=shown)
    return _("🧹 I’ve forgotten {words}.", words=shown)


def read_page(scene: Scene, text: str) -> tuple[Words | None, int]:
    """From options or a button's data: the list, if it is named, and the page from 0."""
    code, kind, page = "", "", 1
    for option in text.replace("/", " ").split():
        if (number := whole_number(option)) is not None:
            page = number
        elif language := find_language(option):
            code = language.code
        elif (kind := option_name(option, scene.chat.language) or "") not in KINDS:
            raise Refusal(scene._("You can use: {options}", options="|".join([*LANGUAGES, *KINDS])))
    key = f"{code or usual_source(scene).language.code}/{kind}"
    return source_of(key) if code or kind else None, page - 1


@routes.command("learned", button=LearnedPage)
async def learned(scene: Scene, text: str) -> None:
    _, db, chat = scene._, scene.db, scene.chat.id
    named, number = read_page(scene, text)
    counts, usual = await words.counts(db, chat), usual_source(scene)
    taught = [one for key in counts if (one := source_of(key))]
    # An empty list gives way to the language that was taught last.
    others = (one for one in taught if usual.key not in counts and not one.pack)
    source = named or next(others, usual)
    other_lists = [
        LearnedPage(one.key).button(f"{_list_name(_, one)} · {counts[one.key]}")
        for one in taught
        if one.key != source.key
    ]
    ways_on = [*in_rows(other_lists[:_LISTS_SHOWN], 2), [WordPage().button(_("« Back"))]]
    if not (count := counts.get(source.key)):
        empty = (
            _("This list is still empty, but I have learned other words here.")
            if taught
            else _("Nobody here has taught me a word yet. Play /chain, or /teach me one!")
        )
        scene.menu(lines(_list_name(_, source), empty), ways_on)
        return
    pages = Pages(count, PAGE, number)
    lessons = await words.newest(db, chat, source.key, pages.shown.start, PAGE)
    teachers = await words.top_teachers(db, chat, source.key, 3)
    best = ", ".join(f"{shown_name(name)} ({taught})" for name, taught in teachers)
    title = _("🧠 Learned here, newest first: {count}", count=wording.word_count(_, count))
    scene.menu(
        paragraphs(
            joined(" · ", [title, _list_name(_, source)]),
            lines(
                *(joined(" — ", [_spelling(source, one), shown_name(one.name)]) for one in lessons)
            ),
            _("🎓 Top teachers: {names}", names=best) if teachers else None,
        ),
        [pages.buttons(lambda page: LearnedPage(f"{source.key} {page + 1}")), *ways_on],
    )


def _list_name(_: Speaker, source: Words) -> str:
    """Such as "🇷🇺", or "🇷🇺 Cities"."""
    flag = source.language.flag
    return f"{flag} {pack_title(_, source.pack.name)}" if source.pack else flag
