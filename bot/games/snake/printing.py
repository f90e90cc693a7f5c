"""/snake with a list of words, a file or a pack: a puzzle to print, with its key."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from random import Random
from typing import Any

from markupsafe import Markup

from bot.chat import word_lists
from bot.chat.buttons import new_token
from bot.chat.options import BUILT_IN, PACK_MARK, SHORT, Options
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.chat.word_lists import NO_WORDS, cut
from bot.events import Place, Quoted
from bot.locales.speaker import N_, lines, option_name, paragraphs
from bot.messages import Attachment, Button, Message
from bot.store import chats, packs
from bot.store.packs import SheetKey
from engines.snake.generator import LEVELS, Level, worksheet
from engines.snake.grid import Puzzle
from engines.snake.hunt import USUAL_LEVEL, as_clue
from engines.snake.spelling import blocked_words, spelt_once
from engines.snake.tidying import chance_meetings, lying_twice
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES, find_language
from wordlists.reader.findings import Findings
from wordlists.reader.headwords import terms
from wordlists.reader.loose import split_note
from wordlists.themes import THEMES, theme
from wordlists.wordfile import Entry, WordFileError, WordStream
from wordlists.words import Pack

MOST_WORDS = 200
LONGEST_WORD = 40
_LONGEST_CLUE = 200
routes = Routes()

MAX_FILE_BYTES = 100_000
_DRAWN = 20
"""This many words are drawn from a theme, or from a pack that is too long for one sheet."""
_LINK = "key"
_CAPTION = 900
_SHEET_OPTIONS = ("pdf", "clues", "straight")
_THEMES_BY_NAME = tuple(name for name in BUILT_IN if name not in LEVELS)
"""A plain "easy" is the level, though a theme has that name too."""
_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_ENTRIES = re.compile(r"[\n,;\t]")
_FIRST_WORD = re.compile(r"\s*([^\s,;:]+)(?::\s*|\s+|$)")


class Trouble(Enum):
    EMPTY = NO_WORDS
    TOO_MANY = N_("A sheet has room for {most} words, and this list has {count}.")
    NO_FONT = N_("My fonts lack some of those letters, so I can’t print them.")
    NO_ROOM = N_("Those words fit no grid at this level. Try an easier one.")
    NO_NOTES = N_("Those words have no notes to use as clues. Write them as: word; note")


@dataclass(frozen=True)
class Order:
    level: Level
    language: str
    """Of the sheet's wording."""
    clues: bool = False
    seed: int = 0


@dataclass(frozen=True)
class WordList:
    """A sheet's list."""

    entries: dict[str, Entry]
    """By their letters in the grid."""
    language: str
    findings: Findings


@dataclass(frozen=True)
class Sheet:
    puzzle: Puzzle
    clues: dict[str, str]
    """What is listed in place of a word. A word without one is listed itself."""
    rude: bool
    twice: list[str]
    """The words that lie in the grid more than once."""


def read_list(content: bytes, asked: str | None, usual: str) -> WordList:
    stream = WordStream(content, LANGUAGES.get(asked or ""), usual=LANGUAGES[usual])
    return spelt(stream, stream.language.code, stream.findings)


def spelt(entries: Iterable[Entry], language: str, findings: Findings) -> WordList:
    kept = spelt_once(entries, LANGUAGES[language], findings, LONGEST_WORD, umlauts=True)
    return WordList(kept, language, findings)


def make_sheet(words: WordList, order: Order) -> Sheet | Trouble:
    """For the worker: the bot's own process must not load Pillow."""
    from bot.pictures.canvas import undrawable

    hidden = list(words.entries)
    if not 0 < len(hidden) <= MOST_WORDS:
        return Trouble.TOO_MANY if hidden else Trouble.EMPTY
    clues = {
        word: cut(as_clue(entry.note, entry.text), _LONGEST_CLUE)
        for word, entry in words.entries.items()
        if entry.note and order.clues
    }
    if order.clues and not clues:
        return Trouble.NO_NOTES
    if undrawable("".join([*hidden, *filter(str.isalpha, "".join(clues.values()))])):
        return Trouble.NO_FONT
    puzzle = worksheet(words.language, hidden, order.level, Random(order.seed))
    if len(puzzle.paths) < len(hidden):
        return Trouble.NO_ROOM
    rude = chance_meetings(Letters.of(puzzle), hidden, blocked_words(words.language, among=hidden))
    return Sheet(puzzle, clues, bool(rude), lying_twice(puzzle))


async def answer_a_list(scene: Scene, text: str) -> bool:
    """False if the command asks for no sheet, and so for a game."""
    quoted = scene.quoted
    options, typed = (text, "") if quoted and quoted.file_id else options_and_list(text)
    is_asked = any(_is_one_of(word, _SHEET_OPTIONS) for word in _option_words(options))
    if typed:
        await print_list(scene, options, Quoted(typed))
    elif _names_a_pack(options):
        if is_asked:
            await _print_pack(scene, options)
        return is_asked
    elif quoted and _holds_a_list(scene, quoted, is_asked):
        await print_list(scene, options, quoted)
    elif is_asked:
        raise Refusal(
            scene._(
                "That is for printing: send it in reply to a list of words, or put the words on "
                "the lines below it."
            )
        )
    else:
        return False
    return True


async def print_list(scene: Scene, options: str, source: Quoted) -> None:
    order, _pack, named = _read_order(scene, options)
    step_aside(scene)
    scene.charge_heavy_work()
    content = await word_lists.content_of(scene, source, MAX_FILE_BYTES, MOST_WORDS)
    try:
        words = await scene.world.worker.run_slow(read_list, content, named, order.language)
    except WordFileError as error:
        raise word_lists.refusal_of(scene._, error, MOST_WORDS) from None
    await _print(scene, words, order)


async def _print_pack(scene: Scene, options: str) -> None:
    order, pack, _named = _read_order(scene, options)
    if not pack:
        raise Refusal(scene._("This chat has no such pack. /packs shows how to make one."))
    is_given = False
    if entries := list(pack.entries):
        await scene.require_admin()
        stored = packs.usable(scene.db, scene.place.chat)[pack.name]
        if stored.secret:
            raise Refusal(scene._("🤫 Its list stays secret."))
        is_given = bool(stored.source)
    else:
        entries = [(word, "") for word in theme(order.language, pack.name)]
    if not pack.entries or len(entries) > MOST_WORDS:
        noted = [entry for entry in entries if entry[1] or not order.clues] or entries
        entries = scene.random.sample(noted, min(_DRAWN, len(noted)))
    step_aside(scene)
    scene.charge_heavy_work()
    words = spelt((Entry(0, *entry) for entry in entries), order.language, Findings())
    await _print(scene, words, order, is_secret=is_given)


async def _print(scene: Scene, words: WordList, order: Order, *, is_secret: bool = False) -> None:
    """A group gets no key, and nothing of a list that `is_secret`: those go to whoever asked."""
    _, findings = scene._, word_lists.findings_lines(scene._, words.findings)
    made = await scene.world.worker.run_slow(make_sheet, words, order)
    if isinstance(made, Trouble):
        reason = _(made.value, most=MOST_WORDS, count=len(words.entries))
        raise Refusal(paragraphs(reason, findings if made is Trouble.EMPTY else None))
    count = len(words.entries)
    whole: dict[str, Any] = {
        "puzzle": made.puzzle.to_data(),
        "language": order.language,
        "clues": made.clues,
    }
    hides = _.plural("🐍 Your puzzle hides {n} word.", "🐍 Your puzzle hides {n} words.", count)
    caption = _caption(scene, hides + " " + _("The key is at the end."), words, made, findings)
    if scene.private:
        await scene.world.drawings.draw_ahead(_pdf(whole))
        scene.say(caption, attachment=_pdf(whole))
        return
    token, user = new_token(scene.random), max(scene.user.id, 0)
    scene.write(*packs.keep_key(token, SheetKey(scene.place.chat, user, str(caption), whole)))
    if user and chats.find(scene.db, user):
        await scene.world.drawings.draw_ahead(_pdf(whole))
        scene.send(Message(Place(user), caption, attachment=_pdf(whole)))
    url = scene.world.telegram.me.link(f"{_LINK}_{token}")
    if is_secret:
        text = _(
            "🤫 The list is secret here, so {name} gets the sheet in private.", name=scene.user.name
        )
        scene.say(text, [[Button(_("🖨 Get the sheet"), url=url)]])
        return
    lead = hides + " " + _("{name} gets the key in private.", name=scene.user.name)
    await scene.world.drawings.draw_ahead(without_key := _pdf(whole | {"key": False}))
    # With clues, the words are the answers.
    text = lead if made.clues else _caption(scene, lead, words, made, findings)
    scene.say(text, [[Button(_("🔑 Get the key"), url=url)]], attachment=without_key)


@routes.link(_LINK)
async def send_key(scene: Scene, token: str) -> None:
    if not (key := packs.find_key(scene.db, token)):
        raise Refusal(scene._("That button is out of date."))
    is_theirs = (
        key.user == scene.user.id if key.user else await scene.administers(key.chat, scene.user.id)
    )
    if not (scene.private and is_theirs):
        raise Refusal(scene._("🤫 That is only for whoever asked for the sheet."))
    scene.charge_heavy_work()
    scene.say(Markup(key.caption), attachment=_pdf(key.sheet))


def _pdf(description: dict[str, Any]) -> Attachment:
    return Attachment("snake_pdf", description, "snake.pdf")


def _caption(scene: Scene, lead: Markup, words: WordList, made: Sheet, findings: Markup) -> Markup:
    """Lists as many of the words as a caption has room for, so that a misreading shows."""
    _, some = scene._, word_lists.some_of(made.twice)
    twice = _("In the grid more than once, though the key shows one place: {words}", words=some)
    rude = _("⚠️ By chance your words form a rude one. Ask again for another grid.")
    remarks = paragraphs(findings, twice if made.twice else None, rude if made.rude else None)
    listed = ", ".join(entry.text for entry in words.entries.values())
    room = max(_CAPTION - len(lead) - len(remarks), 60)
    name = LANGUAGES[words.language].flag if words.language != scene.chat.language else ""
    return paragraphs(lines(lead, f"{name} {word_lists.cut(listed, room)}".strip()), remarks)


def _read_order(scene: Scene, text: str) -> tuple[Order, Pack | None, str | None]:
    """Also the pack and the language, if the text names them."""
    options = Options(scene, text)
    level = LEVELS[options.choice(*LEVELS) or USUAL_LEVEL]
    if options.flag("straight"):
        level = replace(level, rules=replace(level.rules, straight=True, wrap=False))
    options.flag("pdf")
    clues, pack, named = options.flag("clues"), options.pack(*THEMES), options.named_language()
    options.finish()
    return Order(level, options.chosen_language, clues, scene.random.getrandbits(64)), pack, named


def options_and_list(text: str) -> tuple[str, str]:
    """What follows the command, parted. One or two stray words are mistaken options, no list."""
    words = _option_words(text)
    themes = [word for word in words if _is_one_of(word, _THEMES_BY_NAME)]
    others = [word for word in words if word not in themes and not _is_option(word, cut_too=True)]
    if _BETWEEN_ENTRIES.search(text):
        is_list = len(themes) > 1 or len(others) + len(themes) > 1 or (others and len(words) > 2)
    else:
        is_list = len(others) > 2
    if not is_list or "pack" in map(option_name, re.findall(r"(\w+)=", text)):
        return text, ""
    first_line, _newline, below = text.partition("\n")
    if below and all(map(_is_option, _tokens(first_line))):
        return first_line, below
    at = 0
    while (word := _FIRST_WORD.match(first_line, at)) and _is_option(word[1]):
        at = word.end()
    return text[:at], text[at:]


def is_list(text: str, language: str) -> bool:
    """For a message that /snake replies to. People also reply to talk when they want to play."""
    remarks = {
        word for code in ("en", language) for word in LANGUAGES[code].words("lists", "remarks")
    }
    parts = _BETWEEN_ENTRIES.split(text)
    if len(rows := text.strip().splitlines()) > 1:
        parts = [(split_note(row) or _BETWEEN_ENTRIES.split(row))[0] for row in rows]
    entries = [part.strip() for part in parts if _WORD.search(part)]
    if len(entries) < 2:
        words = _WORD.findall(text.lower())
        spaced = len(words) > 2 and not re.search(r"[.!?…)]\s*$", text)
        return spaced and 6 * sum(word in remarks for word in words) < len(words)

    def is_remark(entry: str) -> bool:
        words = _WORD.findall(entry.lower())
        if len(words) == 2 and words[0] in terms("articles", "particles"):
            del words[0]
        # A long list of single words may well be one of "the", "and" and "you".
        chatty = not remarks.isdisjoint(words) and (len(words) > 1 or len(entries) < 4)
        return len(words) > 4 or entry[-1] in ".!?…" or chatty

    return 2 * sum(map(is_remark, entries)) < len(entries)


def _holds_a_list(scene: Scene, quoted: Quoted, is_asked: bool) -> bool:
    """A plain reply to the bot's own message, such as the last board or sheet, asks for a game."""
    if is_asked:
        return bool(quoted.file_id or quoted.text)
    if quoted.author == scene.world.telegram.me.id:
        return quoted.file_name.endswith(".csv")
    return bool(quoted.file_id) or is_list(quoted.text, scene.chat.language)


def _names_a_pack(options: str) -> bool:
    words = _tokens(options)
    return words != _option_words(options) or any(_is_one_of(one, _THEMES_BY_NAME) for one in words)


def _tokens(text: str) -> list[str]:
    return [option_name(word) for word in re.findall(r"[^\s,;=:]+", text.rstrip(".!"))]


def _option_words(text: str) -> list[str]:
    """Without a pack and its name."""
    words = _tokens(text)
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if "pack" not in (before, word) and not word.startswith(PACK_MARK)
    ]


def _is_option(word: str, *, cut_too: bool = False) -> bool:
    """Also a word such as "lowercase" that people try as one, so that it is refused, not hidden."""
    name, known = option_name(word).removeprefix("--"), (*LEVELS, *_SHEET_OPTIONS)
    if name in known or find_language(name) or (cut_too and _is_one_of(name, known)):
        return True
    return word.startswith("--") or word.lower() in terms("tried_as_options")


def _is_one_of(word: str, names: tuple[str, ...]) -> bool:
    word = word.removeprefix("--")
    return word in names or (len(word) >= SHORT and any(name.startswith(word) for name in names))
