"""/pack: making a pack from a list, correcting how it was read, and adding and removing words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from markupsafe import Markup

from bot.chat import questions, word_lists
from bot.chat.buttons import ButtonData, Pages, new_token
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.chat.word_lists import cut, some_of
from bot.events import Quoted, Said
from bot.games.snake import printing
from bot.locales.option_words import option_name, option_word
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button, in_rows
from bot.packs import screens, sharing
from bot.packs.names import LONGEST_NAME, free_name, is_reserved, tidy_name
from bot.packs.reading import (
    MOST_BYTES,
    MOST_ENTRIES,
    Reading,
    TooManyEntries,
    has_rude_word,
    merged,
    read_pack,
)
from bot.packs.screens import AddWords, ChooseRemoval, ListPacks, back_to_pack, editable_pack
from bot.store import packs, sent_lists
from bot.store import questions as asked
from bot.store.packs import Summary
from bot.store.sent_lists import NO_PACK, SentList
from wordlists.languages import LANGUAGES, find_language
from wordlists.wordfile import WordFileError
from wordlists.words import Pack, words_of

routes = Routes()

_ADDING, _REMOVING = "pack_add", "pack_remove"
_LIST_SUFFIXES = (
    "",
    ".txt",
    ".text",
    ".csv",
    ".tsv",
    ".tab",
    ".md",
    ".list",
    ".lst",
    ".dic",
    ".xlsx",
)
_WORDS_A_PAGE = 16
_OUT_OF_DATE = N_("That button is out of date.")


@dataclass(frozen=True)
class UseFile(ButtonData, prefix="file"):
    message: int
    purpose: str


@dataclass(frozen=True)
class ReadAgain(ButtonData, prefix="packread"):
    """With nothing but the list's message, it shows what can be chosen."""

    message: int
    adding: int = 0
    column: int = 0
    language: str = ""


@dataclass(frozen=True)
class UndoChange(ButtonData, prefix="packundo"):
    pack: int
    revision: int


@dataclass(frozen=True)
class RemoveWord(ButtonData, prefix="packdrop"):
    pack: int
    revision: int
    position: int


class _Request(NamedTuple):
    name: str
    language: str
    other_chat: str
    source: Quoted | None


@routes.command("pack", kinds=("private", "group", "channel"))
async def pack_command(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await sharing.offer_to_admins(scene, text)
        return
    if not text and not _attached_list(scene):
        screens.explain(scene)
        return
    if await _change_as_typed(scene, text):
        return
    name, language, other_chat, source = _read_request(scene, text)
    if other_chat and source:
        raise Refusal(scene._("Make the pack first, and then tap Share to give it to that chat."))
    if source:
        await scene.require_admin()
        await _take_list(scene, _sent(scene, source, name)._replace(language=language))
    elif other_chat:
        await sharing.give_by_name(scene, name, other_chat)
    elif not scene.private and (mine := packs.of_chat(scene.db, scene.user.id).get(name)):
        await sharing.bring_here(scene, mine)
    elif known := packs.usable(scene.db, scene.place.chat).get(name):
        screens.show_card(scene, known)
    else:
        raise Refusal(screens.how_to_make(scene._))


@routes.file
async def offer(scene: Scene, _caption: str) -> None:
    """For a file that is sent alone, in private."""
    _, file = scene._, _attached_list(scene)
    if not file or PurePosixPath(file.file_name).suffix.lower() not in _LIST_SUFFIXES:
        raise Refusal(_(word_lists.UNREADABLE))
    question = asked.find(scene.db, scene.place.chat)
    if question and question.name == _ADDING and scene.now < question.asked_at + questions.PATIENCE:
        scene.write(asked.drop(scene.place.chat))
        await _add(scene, await editable_pack(scene, int(question.about)), file)
        return
    sent = _sent(scene, file, "")
    scene.write(*sent_lists.keep(sent))
    scene.say(
        _("A list of words? What shall I make of it?"),
        [
            [UseFile(sent.message, "pdf").button(_("🖨 A word search (PDF)"))],
            [UseFile(sent.message, "pack").button(_("📦 A pack to play with"))],
        ],
    )


@routes.button(UseFile)
async def use_file(scene: Scene, pressed: UseFile) -> None:
    sent = await _kept_list(scene, pressed.message)
    if pressed.purpose == "pdf":
        await printing.print_list(scene, "", sent.source)
        return
    name = tidy_name(tidy_name(PurePosixPath(sent.source.file_name).stem)[:LONGEST_NAME])
    name = name or option_word(scene.chat.language, "words")
    name = free_name(name, packs.usable(scene.db, scene.place.chat))
    await _take_list(scene, SentList(sent.chat, sent.message, sent.user, sent.source, name))


@routes.button(ReadAgain)
async def read_again(scene: Scene, pressed: ReadAgain) -> None:
    sent = await _kept_list(scene, pressed.message)
    pack = packs.of_chat(scene.db, sent.chat).get(sent.pack)
    if not sent.pack or pressed.language not in ("", *LANGUAGES):
        raise Refusal(scene._(_OUT_OF_DATE))
    if (pack.revision if pack else NO_PACK) != sent.revision:
        raise Refusal(scene._("The pack has changed since then. Send the list again."))
    if pressed.adding:
        await _take_list(scene, sent._replace(adding=True))
    elif pressed.column:
        # Another column is mostly in another language, too.
        await _take_list(scene, sent._replace(column=pressed.column, language=""))
    elif pressed.language:
        await _take_list(scene, sent._replace(language=pressed.language))
    else:
        reading = await _read(scene, sent, pack and packs.as_it_was(scene.db, pack, sent.base))
        _ask_how_to_read(scene, sent, reading, scene._("How shall I read your list?"))


async def _take_list(scene: Scene, sent: SentList) -> None:
    """Makes, replaces or adds to the pack, and shows what was read."""
    _, pack = scene._, packs.of_chat(scene.db, sent.chat).get(sent.pack)
    base = pack and packs.as_it_was(scene.db, pack, sent.base)
    if sent.adding and not (base and screens.may_edit(scene, base)):
        raise Refusal(_(_OUT_OF_DATE))
    _require_good_name(scene, sent)
    screens.require_room(scene, sent.chat, sent.pack)
    reading = await _read(scene, sent, base)
    is_doubtful = reading.layout.is_doubtful and (reading.pack.entries or reading.layout.choices)
    doubt = _("🤔 Few of these words are in my dictionaries.") if is_doubtful else None
    if doubt and not (sent.language or sent.adding):
        scene.write(*sent_lists.keep(sent))
        question = _("I haven’t saved them. Shall I take them as one of these languages anyway?")
        _ask_how_to_read(scene, sent, reading, lines(doubt, question))
        return
    findings = word_lists.findings_lines(_, reading.findings)
    if not reading.pack.entries:
        raise Refusal(paragraphs(None if doubt else _(word_lists.NO_WORDS), doubt, findings))
    changed, news = replace(reading.pack, name=sent.pack), _("✅ Your pack is ready!")
    offers = [UndoChange(base.id, base.revision).button(_("↩️ Undo"))] if base else []
    if base and sent.adding:
        changed = _within_limit(scene, packs.load(scene.db, base), reading)
        added = len(changed.entries) - base.size
        news = _.plural("✅ I’ve added {n} word.", "✅ I’ve added {n} words.", added)
    elif base:
        news = _.plural(
            "✅ I’ve replaced the pack, which had {n} entry.",
            "✅ I’ve replaced the pack, which had {n} entries.",
            base.size,
        )
        if screens.may_edit(scene, base):
            offers.append(ReadAgain(sent.message, adding=1).button(_("➕ Add to it instead")))
    if not sent.adding or len(reading.layout.choices) > 1:
        offers.append(ReadAgain(sent.message).button(_("🔧 Other column or language")))
    scene.write(*sent_lists.keep(sent._replace(revision=pack.revision + 1 if pack else 0)))
    details = paragraphs(
        _first_entries(reading), lines(doubt, findings, _lost_notes(scene, reading))
    )
    _save(scene, changed, reading.language, news, details, offers)


async def _read(scene: Scene, sent: SentList, base: Summary | None) -> Reading:
    spoken = scene.chat.language
    usual = base.language if base and base.language in LANGUAGES else spoken
    language = usual if sent.adding else sent.language
    if sent.source.file_id and not scene.private:
        step_aside(scene)
    scene.charge_heavy_work()
    content = await word_lists.content_of(scene, sent.source, MOST_BYTES, MOST_ENTRIES)
    run = scene.world.worker.run_slow if sent.source.file_id else scene.world.worker.run
    try:
        return await run(read_pack, content, language, usual, spoken, sent.column or None)
    except TooManyEntries as error:
        raise _too_many(scene, error) from None
    except WordFileError as error:
        raise word_lists.refusal_of(scene._, error, MOST_ENTRIES) from None


def _ask_how_to_read(scene: Scene, sent: SentList, reading: Reading, question: Markup) -> None:
    _, layout = scene._, reading.layout
    columns = [
        ReadAgain(sent.message, column=index + 1).button(
            _("Words from column {n}: {name}", n=index + 1, name=cut(name, 12))
        )
        for index, name in layout.choices[:4]
        if index != layout.word
    ]
    languages = [
        ReadAgain(sent.message, language=code).button(f"{language.flag} {language.name}")
        for code, language in LANGUAGES.items()
        if not sent.adding
    ]
    pack = packs.of_chat(scene.db, sent.chat).get(sent.pack)
    back = back_to_pack(pack) if pack else ListPacks().button(_("« All packs"))
    scene.menu(
        paragraphs(question, _first_entries(reading)),
        [*in_rows(columns, 1), *in_rows(languages, 2), [back]],
    )


def _first_entries(reading: Reading) -> Markup:
    entries = reading.pack.entries
    shown = (f"• {cut(screens.entry_line(*entry), 120)}" for entry in entries[:3])
    return lines(*shown, "…" * (len(entries) > 3))


def _lost_notes(scene: Scene, reading: Reading) -> Markup:
    lost = {
        N_("I dropped notes with a blocked word: {entries}"): reading.rude_notes,
        N_("I shortened long notes: {entries}"): reading.cut_notes,
    }
    return lines(*(scene._(text, entries=some_of(some)) for text, some in lost.items() if some))


@routes.button(AddWords)
async def ask_for_words(scene: Scene, pressed: AddWords) -> None:
    _, pack = scene._, await editable_pack(scene, pressed.pack)
    command = f"/pack {pack.name} {option_word(scene.chat.language, 'add')}"
    how = _("Send <code>{command}</code> with the new words on the lines below.", command=command)
    if scene.private:
        how = _("Send me the new words, one a line, with notes if you like. A file will do too.")
    scene.menu(paragraphs(screens.title(_, pack), how), [[back_to_pack(pack)]])
    questions.ask(scene, _ADDING, str(pack.id))


@routes.answer(_ADDING)
async def add_as_answered(scene: Scene, pack_id: str, text: str) -> None:
    await _add(scene, await editable_pack(scene, int(pack_id)), Quoted(text))


async def _add(scene: Scene, pack: Summary, source: Quoted) -> None:
    await _take_list(scene, _sent(scene, source, pack.name)._replace(adding=True))


@routes.button(ChooseRemoval)
async def ask_which_word(scene: Scene, pressed: ChooseRemoval) -> None:
    _, pack = scene._, await editable_pack(scene, pressed.pack)
    pages = Pages(pack.size, _WORDS_A_PAGE, pressed.page)
    shown = [*enumerate(packs.entries(scene.db, pack))][pages.shown]
    words = (
        RemoveWord(pack.id, pack.revision, at).button(f"➖ {word}") for at, (word, _n) in shown
    )
    command = f"/pack {pack.name} {option_word(scene.chat.language, 'remove')} {shown[0][1][0]}"
    how = _("Tap the word to remove, or name it: <code>{command}</code>", command=command)
    scene.menu(
        paragraphs(screens.title(_, pack), how),
        [
            *in_rows(words, 2),
            pages.buttons(lambda number: ChooseRemoval(pack.id, number)),
            [back_to_pack(pack)],
        ],
    )
    questions.ask(scene, _REMOVING, str(pack.id))


@routes.button(RemoveWord)
async def remove_as_tapped(scene: Scene, pressed: RemoveWord) -> None:
    pack = await editable_pack(scene, pressed.pack)
    shown = packs.as_it_was(scene.db, pack, pressed.revision)
    if not (shown and screens.may_edit(scene, shown) and 0 <= pressed.position < shown.size):
        raise Refusal(scene._(_OUT_OF_DATE))
    _remove(scene, pack, packs.entries(scene.db, shown)[pressed.position][0])


@routes.answer(_REMOVING)
async def remove_as_answered(scene: Scene, pack_id: str, text: str) -> None:
    _remove(scene, await editable_pack(scene, int(pack_id)), text)


def _remove(scene: Scene, pack: Summary, typed: str) -> None:
    _, whole = scene._, packs.load(scene.db, pack)
    words = words_of(pack.language, whole)
    named = [typed] if words.is_entry(words.read(typed)) else re.split("[,;\n]+", typed.strip(",;"))
    if missing := [text.strip() for text in named if not words.is_entry(words.read(text))]:
        raise questions.NoAnswer(_("The pack has no “{word}”.", word=cut(missing[0], 40)))
    letters = set(map(words.read, named))
    kept = tuple(one for one in whole.entries if words.language.letters_of(one[0]) not in letters)
    if not kept:
        raise Refusal(_("A pack needs at least one word. Delete the whole pack instead."))
    news = _(
        "✅ I’ve removed {words}.", words=some_of([words.shown(one) for one in sorted(letters)])
    )
    undo = UndoChange(pack.id, pack.revision).button(_("↩️ Undo"))
    _save(scene, Pack(pack.name, kept, whole.articles), pack.language, news, "", [undo])


@routes.button(UndoChange)
async def undo(scene: Scene, pressed: UndoChange) -> None:
    """What is undone can be brought back in turn, so an old button loses nothing."""
    _ = scene._
    await scene.require_admin()
    pack = packs.with_id(scene.db, pressed.pack)
    earlier = pack and packs.as_it_was(scene.db, pack, pressed.revision)
    if not (pack and earlier and pack.chat == scene.place.chat):
        raise Refusal(_(_OUT_OF_DATE))
    offers = []
    if (earlier.version, earlier.language) != (pack.version, pack.language):
        scene.write(packs.restore(earlier))
        offers.append(UndoChange(pack.id, pack.revision).button(_("↪️ Redo")))
    screens.show_card(scene, earlier, _("↩️ The pack is as it was."), offers=offers)


def _save(
    scene: Scene, pack: Pack, language: str, news: str, details: str, offers: Sequence[Button]
) -> None:
    maker, token = max(scene.user.id, 0), new_token(scene.random)
    scene.write(*packs.save(scene.place.chat, pack, language=language, maker=maker, token=token))
    buttons = [(offer.label, offer.data) for offer in offers]
    scene.tell(
        scene.place,
        screens.SAVED,
        name=pack.name,
        news=str(news),
        details=str(details),
        offers=buttons,
    )


def _within_limit(scene: Scene, pack: Pack, reading: Reading) -> Pack:
    try:
        return merged(pack, reading.pack, reading.language)
    except TooManyEntries as error:
        raise _too_many(scene, error) from None


def _too_many(scene: Scene, error: TooManyEntries) -> Refusal:
    return Refusal(
        scene._(
            "A pack can have {most} entries, and this one would have {count}. Split the list.",
            most=MOST_ENTRIES,
            count=error.args[0],
        )
    )


def _sent(scene: Scene, source: Quoted, name: str) -> SentList:
    message = scene.event.message_id if isinstance(scene.event, Said) else 0
    pack = packs.of_chat(scene.db, scene.place.chat).get(name)
    revision, user = pack.revision if pack else NO_PACK, max(scene.user.id, 0)
    return SentList(scene.place.chat, message, user, source, name, base=revision, revision=revision)


async def _kept_list(scene: Scene, message: int) -> SentList:
    await scene.require_admin()
    if not (sent := sent_lists.find(scene.db, scene.place.chat, message)):
        raise Refusal(scene._(_OUT_OF_DATE))
    return sent


def _attached_list(scene: Scene) -> Quoted | None:
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    theirs = quoted and quoted.text and quoted.author != scene.world.telegram.me.id
    return quoted if quoted and (quoted.file_id or theirs) else None


async def _change_as_typed(scene: Scene, text: str) -> bool:
    """Whether the text was `kitchen add spoon` or `kitchen remove spoon`, in either order."""
    if not (found := re.match(r"(\S+) +(\w+|\+)(?:[:\s]+|$|(?<=\+))", text)):
        return False
    own = packs.of_chat(scene.db, scene.place.chat)
    for name, typed in (found.groups(), found.groups()[::-1]):
        verb = "add" if typed == "+" else option_name(typed.lower(), scene.chat.language)
        if verb in ("add", "remove") and (pack := own.get(tidy_name(name))):
            await scene.require_admin()
            if not screens.may_edit(scene, pack):
                raise Refusal(scene._("This pack is a copy. Only the original can be changed."))
            words = text[found.end() :].strip()
            if verb == "remove" and words:
                _remove(scene, pack, words)
            elif verb == "remove":
                await ask_which_word(scene, ChooseRemoval(pack.id))
            elif source := Quoted(words) if words else _attached_list(scene):
                await _add(scene, pack, source)
            else:
                await ask_for_words(scene, AddWords(pack.id))
            return True
    return False


def _read_request(scene: Scene, text: str) -> _Request:
    """The first line has the name, and then perhaps a language or a chat."""
    head, _newline, below = text.partition("\n")
    source = _attached_list(scene)
    if below.strip() and not (source and source.file_id):
        source = Quoted(below)
    elif not source and (listed := re.fullmatch(r"([^,;:]+:|\S+(?: \S+)??) +(.*[,;].+)", head)):
        head, source = listed[1], Quoted(listed[2])
        first, _space, rest = listed[2].partition(" ")
        if first.lower() in LANGUAGES:
            head, source = f"{head} {first}", Quoted(rest)
    words = [] if ";" in head else re.findall(r"[^\s,=:]+", head)
    chats = [word for word in words if screens.names_a_chat(word)]
    words = [word for word in words if word not in chats]
    language = _take_language(scene, words)
    if not (name := tidy_name(" ".join(words))):
        raise Refusal(lines(scene._("A pack needs a name."), screens.how_to_make(scene._)))
    return _Request(name, language, chats[0] if chats else "", source)


def _take_language(scene: Scene, words: list[str]) -> str:
    """A word that stands alone is the name, even if it is a language's too."""
    if len(words) < 2:
        return ""
    if language := find_language(option_name(words[-1], scene.chat.language)):
        words.pop()
        return language.code
    if words[0].lower() in LANGUAGES:
        return words.pop(0).lower()
    if re.fullmatch("[a-z]{2}", words[-1]):
        unknown = scene._("I don’t know the option “{option}” here.", option=words[-1])
        raise Refusal(
            lines(unknown, scene._("You can use: {options}", options="|".join(LANGUAGES)))
        )
    return ""


def _require_good_name(scene: Scene, sent: SentList) -> None:
    _, name = scene._, sent.pack
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A pack’s name can have {most} characters.", most=LONGEST_NAME))
    if has_rude_word(name, {sent.language or scene.chat.language, scene.chat.language}):
        raise Refusal(_("Let’s give it a kinder name."))
    if is_reserved(name):
        other = free_name(name, packs.usable(scene.db, scene.place.chat))
        raise Refusal(
            _("“{name}” is a pack of my own. How about “{other}”?", name=name, other=other)
        )
