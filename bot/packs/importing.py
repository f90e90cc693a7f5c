"""Taking a list into a pack: showing what was read, reading it another way, and undoing it."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.chat import word_lists
from bot.chat.buttons import ButtonData, new_token
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.chat.word_lists import cut, some_of
from bot.events import Quoted, Said
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button, in_rows
from bot.packs import reading, screens
from bot.packs.reading import LONGEST_NAME, MOST_BYTES, MOST_ENTRIES, Reading, TooManyEntries
from bot.packs.screens import ListPacks, back_to_pack
from bot.store import packs
from bot.store.packs import NO_PACK, SentList, Summary
from wordlists.languages import LANGUAGES
from wordlists.wordfile import WordFileError
from wordlists.words import Pack

routes = Routes()

OUT_OF_DATE = N_("That button is out of date.")


class ReadAgain(ButtonData, prefix="packread"):
    """With nothing but the list's message, it shows what can be chosen."""

    message: int
    adding: int = 0
    column: int = 0
    language: str = ""


class UndoChange(ButtonData, prefix="packundo"):
    pack: int
    revision: int


async def take_list(scene: Scene, sent: SentList) -> None:
    """Makes, replaces or adds to the pack, and shows what was read."""
    _, pack = scene._, packs.of_chat(scene.db, sent.chat).get(sent.pack)
    base = pack and packs.as_it_was(scene.db, pack, sent.base)
    if sent.adding and not (base and screens.may_edit(scene, base)):
        raise Refusal(_(OUT_OF_DATE))
    _require_good_name(scene, sent)
    screens.require_room(scene, sent.chat, sent.pack)
    read = await _read(scene, sent, base)
    is_doubtful = read.layout.is_doubtful and (read.pack.entries or read.layout.choices)
    doubt = _("🤔 Few of these words are in my dictionaries.") if is_doubtful else None
    if doubt and not (sent.language or sent.adding):
        scene.write(*packs.keep_sent(sent))
        question = _("I haven’t saved them. Shall I take them as one of these languages anyway?")
        _ask_how_to_read(scene, sent, read, lines(doubt, question))
        return
    findings = word_lists.findings_lines(_, read.findings)
    if not read.pack.entries:
        raise Refusal(paragraphs(None if doubt else _(word_lists.NO_WORDS), doubt, findings))
    changed, news = replace(read.pack, name=sent.pack), _("✅ Your pack is ready!")
    offers = [UndoChange(base.id, base.revision).button(_("↩️ Undo"))] if base else []
    if base and sent.adding:
        try:
            changed = reading.merged(packs.load(scene.db, base), read.pack, read.language)
        except TooManyEntries as error:
            raise _too_many(scene, error.args[0]) from None
        added = len(changed.entries) - base.size
        news = _.plural("✅ I’ve added {n} word.", "✅ I’ve added {n} words.", added)
        news = news if added else _("✅ The pack had those words. I’ve taken any new notes.")
    elif base:
        news = _.plural(
            "✅ I’ve replaced the pack, which had {n} entry.",
            "✅ I’ve replaced the pack, which had {n} entries.",
            base.size,
        )
        if screens.may_edit(scene, base):
            offers.append(ReadAgain(sent.message, adding=1).button(_("➕ Add to it instead")))
    if not sent.adding or len(read.layout.choices) > 1:
        offers.append(ReadAgain(sent.message).button(_("🔧 Other column or language")))
    scene.write(*packs.keep_sent(sent._replace(revision=pack.revision + 1 if pack else 0)))
    details = paragraphs(_first_entries(read), lines(doubt, findings, _lost_notes(scene, read)))
    save(scene, changed, read.language, base.user if base and sent.adding else sent.user)
    show_saved(scene, sent.pack, news, details, offers)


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
        return await run(reading.read_pack, content, language, usual, spoken, sent.column or None)
    except TooManyEntries as error:
        raise _too_many(scene, error.args[0]) from None
    except WordFileError as error:
        raise word_lists.refusal_of(scene._, error, MOST_ENTRIES) from None


@routes.button(ReadAgain)
async def read_again(scene: Scene, pressed: ReadAgain) -> None:
    sent = await kept_list(scene, pressed.message)
    pack = packs.of_chat(scene.db, sent.chat).get(sent.pack)
    if not sent.pack or pressed.language not in ("", *LANGUAGES):
        raise Refusal(scene._(OUT_OF_DATE))
    if (pack.revision if pack else NO_PACK) != sent.revision:
        raise Refusal(scene._("The pack has changed since then. Send the list again."))
    if pressed.adding:
        await take_list(scene, sent._replace(adding=True))
    elif pressed.column:
        # Another column is mostly in another language, too.
        await take_list(scene, sent._replace(column=pressed.column, language=""))
    elif pressed.language:
        await take_list(scene, sent._replace(language=pressed.language))
    else:
        read = await _read(scene, sent, pack and packs.as_it_was(scene.db, pack, sent.base))
        _ask_how_to_read(scene, sent, read, scene._("How shall I read your list?"))


def _ask_how_to_read(scene: Scene, sent: SentList, read: Reading, question: Markup) -> None:
    _, layout = scene._, read.layout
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
        paragraphs(question, _first_entries(read)),
        [*in_rows(columns, 1), *in_rows(languages, 2), [back]],
    )


@routes.button(UndoChange)
async def undo(scene: Scene, pressed: UndoChange) -> None:
    """What is undone can be brought back in turn, so an old button loses nothing."""
    _ = scene._
    await scene.require_admin()
    pack = packs.with_id(scene.db, pressed.pack)
    earlier = pack and packs.as_it_was(scene.db, pack, pressed.revision)
    if not (pack and earlier and pack.chat == scene.place.chat):
        raise Refusal(_(OUT_OF_DATE))
    offers = []
    if (earlier.version, earlier.language) != (pack.version, pack.language):
        scene.write(packs.restore(earlier))
        offers.append(UndoChange(pack.id, pack.revision).button(_("↪️ Redo")))
    screens.show_card(scene, earlier, _("↩️ The pack is as it was."), offers=offers)


def save(scene: Scene, pack: Pack, language: str, maker: int) -> None:
    """Whoever only adds or removes words is not its `maker`, whose erasure deletes the pack."""
    token = new_token(scene.random)
    scene.write(*packs.save(scene.place.chat, pack, language=language, maker=maker, token=token))


def show_saved(scene: Scene, name: str, news: str, details: str, offers: Sequence[Button]) -> None:
    buttons = [(offer.label, offer.data) for offer in offers]
    shown = {"name": name, "news": str(news), "details": str(details)}
    scene.tell(scene.place, screens.SAVED, offers=buttons, **shown)


def sent_list(scene: Scene, source: Quoted, name: str) -> SentList:
    message = scene.event.message_id if isinstance(scene.event, Said) else 0
    pack = packs.of_chat(scene.db, scene.place.chat).get(name)
    revision, user = pack.revision if pack else NO_PACK, max(scene.user.id, 0)
    return SentList(scene.place.chat, message, user, source, name, base=revision, revision=revision)


async def kept_list(scene: Scene, message: int) -> SentList:
    await scene.require_admin()
    if not (sent := packs.find_sent(scene.db, scene.place.chat, message)):
        raise Refusal(scene._(OUT_OF_DATE))
    return sent


def _first_entries(read: Reading) -> Markup:
    entries = read.pack.entries
    shown = (f"• {cut(screens.entry_line(*entry), 120)}" for entry in entries[:3])
    return lines(*shown, "…" * (len(entries) > 3))


def _lost_notes(scene: Scene, read: Reading) -> Markup:
    lost = {
        N_("I dropped notes with a blocked word: {entries}"): read.rude_notes,
        N_("I shortened long notes: {entries}"): read.cut_notes,
    }
    return lines(*(scene._(text, entries=some_of(some)) for text, some in lost.items() if some))


def _too_many(scene: Scene, count: int) -> Refusal:
    text = N_("A pack can have {most} entries, and this one would have {count}. Split the list.")
    return Refusal(scene._(text, most=MOST_ENTRIES, count=count))


def _require_good_name(scene: Scene, sent: SentList) -> None:
    _, name = scene._, sent.pack
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A pack’s name can have {most} characters.", most=LONGEST_NAME))
    if reading.has_rude_word(name, {sent.language or scene.chat.language, scene.chat.language}):
        raise Refusal(_("Let’s give it a kinder name."))
    if reading.is_reserved(name):
        other = reading.free_name(name, packs.usable(scene.db, scene.place.chat))
        raise Refusal(
            _("“{name}” is a pack of my own. How about “{other}”?", name=name, other=other)
        )
