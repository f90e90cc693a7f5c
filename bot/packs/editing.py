"""/pack and a file sent alone: making a pack, and adding and removing its words."""

import re
from pathlib import PurePosixPath

from bot.chat import questions, word_lists
from bot.chat.buttons import ButtonData, Pages
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.word_lists import cut, some_of
from bot.events import Quoted
from bot.games.snake import printing
from bot.locales.speaker import lines, option_name, option_word, paragraphs
from bot.messages import in_rows
from bot.packs import importing, screens, sharing
from bot.packs.importing import OUT_OF_DATE, UndoChange, kept_list, sent_list, take_list
from bot.packs.reading import LONGEST_NAME, free_name, tidy_name
from bot.packs.screens import AddWords, ChooseRemoval, back_to_pack, editable_pack
from bot.store import chats, packs
from bot.store.packs import SentList, Summary
from wordlists.languages import LANGUAGES, find_language
from wordlists.words import Pack, words_of

routes = Routes()

_ADDING, _REMOVING = "pack_add", "pack_remove"
_LIST_SUFFIX = re.compile(r"|\.(te?xt|csv|tsv|tab|md|li?st|dic|xlsx)", re.IGNORECASE)
_WORDS_A_PAGE = 16


class UseFile(ButtonData, prefix="file"):
    message: int
    purpose: str


class RemoveWord(ButtonData, prefix="packdrop"):
    pack: int
    revision: int
    position: int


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
    head, source = _head_and_list(scene, text)
    words = [] if ";" in head else re.findall(r"[^\s,=:]+", head)
    other_chat = next(filter(screens.names_a_chat, words), "")
    words = [word for word in words if not screens.names_a_chat(word)]
    language = _take_language(scene, words)
    if not (name := tidy_name(" ".join(words))):
        raise Refusal(lines(scene._("A pack needs a name."), screens.how_to_make(scene._)))
    if other_chat and source:
        raise Refusal(scene._("Make the pack first, and then tap Share to give it to that chat."))
    if source:
        await scene.require_admin()
        await take_list(scene, sent_list(scene, source, name)._replace(language=language))
    elif other_chat:
        await sharing.give_by_name(scene, name, other_chat)
    elif not scene.private and (mine := packs.of_chat(scene.db, scene.user.id).get(name)):
        await sharing.bring_here(scene, mine)
    elif known := packs.usable(scene.db, scene.place.chat).get(name):
        screens.show_card(scene, known)
    else:
        raise Refusal(screens.how_to_make(scene._))


def _head_and_list(scene: Scene, text: str) -> tuple[str, Quoted | None]:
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
    return head, source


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


def _attached_list(scene: Scene) -> Quoted | None:
    quoted = scene.quoted
    theirs = quoted and quoted.text and quoted.author != scene.world.telegram.me.id
    return quoted if quoted and (quoted.file_id or theirs) else None


@routes.file
async def offer(scene: Scene, _caption: str) -> None:
    """For a file that is sent alone, in private."""
    _, file = scene._, _attached_list(scene)
    if not file or not _LIST_SUFFIX.fullmatch(PurePosixPath(file.file_name).suffix):
        raise Refusal(_(word_lists.UNREADABLE))
    question = chats.find_question(scene.db, scene.place.chat)
    if question and question.name == _ADDING and scene.now < question.asked_at + questions.PATIENCE:
        scene.write(chats.drop_question(scene.place.chat))
        await _add(scene, await editable_pack(scene, int(question.about)), file)
        return
    sent = sent_list(scene, file, "")
    scene.write(*packs.keep_sent(sent))
    scene.say(
        _("A list of words? What shall I make of it?"),
        [
            [UseFile(sent.message, "pdf").button(_("🖨 A word search (PDF)"))],
            [UseFile(sent.message, "pack").button(_("📦 A pack to play with"))],
        ],
    )


@routes.button(UseFile)
async def use_file(scene: Scene, pressed: UseFile) -> None:
    sent = await kept_list(scene, pressed.message)
    if pressed.purpose == "pdf":
        await printing.print_list(scene, "", sent.source)
        return
    name = tidy_name(tidy_name(PurePosixPath(sent.source.file_name).stem)[:LONGEST_NAME])
    name = name or option_word(scene.chat.language, "words")
    name = free_name(name, packs.usable(scene.db, scene.place.chat))
    await take_list(scene, SentList(sent.chat, sent.message, sent.user, sent.source, name))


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
    await take_list(scene, sent_list(scene, source, pack.name)._replace(adding=True))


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
        raise Refusal(scene._(OUT_OF_DATE))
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
    importing.save(scene, Pack(pack.name, kept, whole.articles), pack.language, pack.user)
    importing.show_saved(scene, pack.name, news, "", [undo])
