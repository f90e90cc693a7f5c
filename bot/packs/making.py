"""/pack: makes or replaces a pack from a list."""

import re
from typing import NamedTuple

from markupsafe import Markup

from bot.chat import word_lists
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.chat.word_lists import some_of
from bot.events import Quoted, Said
from bot.locales.option_words import option_name
from bot.locales.speaker import N_, lines, paragraphs
from bot.packs import access, card, help, sharing
from bot.packs.names import LONGEST_NAME, free_name, is_reserved, tidy_name
from bot.packs.reading import (
    LONGEST_ENTRY,
    LONGEST_NOTE,
    MOST_BYTES,
    MOST_ENTRIES,
    Excess,
    Limit,
    Reading,
    Skip,
    has_rude_word,
    read_pack,
)
from bot.store import packs
from wordlists.languages import LANGUAGES, find_language
from wordlists.wordfile import WordFileError
from wordlists.words import Pack

routes = Routes()

_BLOCKED_SHOWN = 20
_LIMITS = {
    Limit.ENTRIES: (MOST_ENTRIES, N_("A pack can have {most} entries. Split the list in two.")),
    Limit.LETTERS: (
        LONGEST_ENTRY,
        N_("An entry can have {most} letters. Shorten “{entry}” on line {line}."),
    ),
    Limit.NOTE: (
        LONGEST_NOTE,
        N_("A note can have {most} characters. Shorten that of “{entry}” on line {line}."),
    ),
}
_SKIPS = {
    Skip.BLOCKED: N_("Blocked: {entries}"),
    Skip.ALPHABET: N_("Not in this language’s letters: {entries}"),
    Skip.NO_WORD: word_lists.NOT_WORDS,
    Skip.REPEATED: word_lists.REPEATED,
}


class _Request(NamedTuple):
    name: str
    language: str | None
    other_chat: str
    source: Quoted | None


@routes.command(
    "pack",
    N_("Make a pack of your own words"),
    kinds=("private", "group", "channel"),
    in_menu=False,
)
async def pack_command(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await sharing.offer_to_admins(scene, text)
        return
    if not text and not _attached_list(scene):
        help.explain(scene)
        return
    await scene.require_admin()
    name, language, other_chat, source = _read_request(scene, text)
    if other_chat and source:
        raise Refusal(scene._("Make the pack first, and then tap Share to give it to that chat."))
    if source:
        await make(scene, name, language, source)
    elif other_chat:
        await sharing.give_by_name(scene, name, other_chat)
    elif not scene.private and (mine := packs.of_chat(scene.db, scene.user.id).get(name)):
        sharing.receive(scene, mine, scene.user.id)
    elif known := packs.usable(scene.db, scene.place.chat).get(name):
        card.show(scene, known)
    else:
        raise Refusal(help.how_to_make(scene._))


async def make(scene: Scene, name: str, language: str | None, source: Quoted) -> None:
    _, chat, spoken = scene._, scene.place.chat, scene.chat.language
    old = packs.of_chat(scene.db, chat).get(name)
    usual = old.language if old else spoken
    _require_good_name(scene, name, {language or usual, spoken})
    access.require_room(scene, chat, name)
    if source.file_id and not scene.private:
        step_aside(scene)
    scene.charge_heavy_work()
    content = await word_lists.content_of(scene, source, MOST_BYTES, MOST_ENTRIES)
    run = scene.world.worker.run_slow if source.file_id else scene.world.worker.run
    try:
        reading = await run(read_pack, content, language, usual, spoken)
    except WordFileError:
        raise Refusal(_(word_lists.UNREADABLE)) from None
    if isinstance(reading, Excess):
        most, text = _LIMITS[reading.limit]
        raise Refusal(_(text, most=most, entry=word_lists.cut(reading.text, 30), line=reading.line))
    if not reading.entries:
        raise Refusal(paragraphs(_(word_lists.NO_WORDS), _skipped_lines(scene, reading)))
    pack, maker, token = Pack(name, reading.entries), max(scene.user.id, 0), access.new_token(scene)
    scene.write(*packs.save(chat, pack, language=reading.language, maker=maker, token=token))
    guessed = not language and reading.language != usual
    details = paragraphs(_assumed_lines(scene, reading, guessed), _skipped_lines(scene, reading))
    news = _("✅ I’ve replaced the pack.") if old else _("✅ Your pack is ready!")
    scene.tell(scene.place, card.SAVED, name=name, news=str(news), details=str(details))


@routes.note(card.SAVED)
async def show_saved(scene: Scene, saved: card.Saved) -> None:
    if pack := packs.of_chat(scene.db, scene.place.chat).get(saved.name):
        card.show(scene, pack, Markup(saved.news), Markup(saved.details))


def _attached_list(scene: Scene) -> Quoted | None:
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    theirs = quoted and quoted.text and quoted.author != scene.world.telegram.me.id
    return quoted if quoted and (quoted.file_id or theirs) else None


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
    chats = [word for word in words if access.names_a_chat(word)]
    words = [word for word in words if word not in chats]
    language = _take_language(scene, words)
    if not (name := tidy_name(" ".join(words))):
        raise Refusal(lines(scene._("A pack needs a name."), help.how_to_make(scene._)))
    return _Request(name, language, chats[0] if chats else "", source)


def _take_language(scene: Scene, words: list[str]) -> str | None:
    """A word that stands alone is the name, even if it is a language's too."""
    if len(words) < 2:
        return None
    if language := find_language(option_name(words[-1])):
        words.pop()
        return language.code
    if words[0].lower() in LANGUAGES:
        return words.pop(0).lower()
    if re.fullmatch("[a-z]{2}", words[-1]):
        unknown = scene._("I don’t know the option “{option}” here.", option=words[-1])
        raise Refusal(
            lines(unknown, scene._("You can use: {options}", options="|".join(LANGUAGES)))
        )
    return None


def _require_good_name(scene: Scene, name: str, languages: set[str]) -> None:
    _ = scene._
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A pack’s name can have {most} characters.", most=LONGEST_NAME))
    if has_rude_word(name, languages):
        raise Refusal(_("Let’s give it a kinder name."))
    if is_reserved(name):
        other = free_name(name, packs.usable(scene.db, scene.place.chat))
        raise Refusal(
            _("“{name}” is a pack of my own. How about “{other}”?", name=name, other=other)
        )


def _assumed_lines(scene: Scene, reading: Reading, guessed: bool) -> Markup:
    _, text = scene._, reading.with_article
    return lines(
        _("I guessed the language. To choose it, put it after the pack’s name.")
        if guessed
        else None,
        word_lists.assumed_lines(_, reading.assumed),
        _("In entries like “{text}”, only the second word is played.", text=text) if text else None,
    )


def _skipped_lines(scene: Scene, reading: Reading) -> Markup:
    _ = scene._
    found = [word_lists.skipped_count(_, sum(map(len, reading.skipped.values())))]
    for reason, entries in reading.skipped.items():
        shown = some_of(entries)
        if reason is Skip.BLOCKED:
            shown = Markup("<tg-spoiler>{}</tg-spoiler>").format(some_of(entries, _BLOCKED_SHOWN))
        found.append(_(_SKIPS[reason], entries=shown))
    if rude := some_of(reading.rude_notes):
        found.append(_("I dropped notes with a blocked word: {entries}", entries=rude))
    return lines(*found)
