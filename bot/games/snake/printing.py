"""/snake with a list of words, a text file or a pack: a puzzle to print, with its key."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat import word_lists
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene, step_aside
from bot.events import Quoted, Said
from bot.games.snake import lists
from bot.games.snake.sheet import LONGEST_WORD, MOST_WORDS, Sheet, Trouble, from_entries, make
from bot.games.snake.state import USUAL_LEVEL
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Attachment
from bot.store import packs
from engines.snake.levels import LEVELS, Level
from wordlists.themes import THEMES, theme
from wordlists.words import Pack

MAX_FILE_BYTES = 100_000
_DRAWN = 20
"""This many words are drawn from a theme, or from a pack that is too long for one sheet."""
_TROUBLES = {
    Trouble.UNREADABLE: word_lists.UNREADABLE,
    Trouble.EMPTY: word_lists.NO_WORDS,
    Trouble.TOO_MANY: N_("That’s too much for one sheet. Send up to {most} words."),
    Trouble.TOO_LONG: N_("A word may have up to {longest} letters. Write one a line."),
    Trouble.NO_FONT: N_("My fonts lack some of those letters, so I can’t print them."),
    Trouble.NO_ROOM: N_("Those words fit no grid at this level. Try an easier one."),
    Trouble.NO_NOTES: N_("Those words have no notes to use as clues. Write them as: word; note"),
}


class _Order(NamedTuple):
    level: Level
    language: str
    clues: bool
    pack: Pack | None


async def answer_a_list(scene: Scene, text: str) -> bool:
    """False if the command asks for no sheet, and so for a game."""
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    options, typed = (text, "") if quoted and quoted.file_id else lists.options_and_list(text)
    if typed:
        await print_list(scene, options, Quoted(typed))
    elif lists.names_a_pack(options):
        if not lists.asks_for_sheet(options):
            return False
        await _print_pack(scene, options)
    elif quoted and _holds_a_list(scene, quoted, lists.asks_for_sheet(options)):
        await print_list(scene, options, quoted)
    elif lists.asks_for_sheet(options):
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
    level, language, clues, _pack = _read_order(scene, options)
    step_aside(scene)
    scene.charge_heavy_work()
    content = await word_lists.content_of(scene, source, MAX_FILE_BYTES, MOST_WORDS)
    seed = scene.random.getrandbits(64)
    sheet = await scene.world.worker.run_slow(make, content, level, language, seed, clues=clues)
    await _send(scene, sheet, language)


async def _print_pack(scene: Scene, options: str) -> None:
    level, language, clues, pack = _read_order(scene, options)
    if not pack:
        raise Refusal(scene._("This chat has no such pack. /packs shows how to make one."))
    if entries := list(pack.entries):
        # The sheet and its key show the list.
        await scene.require_admin()
        if packs.usable(scene.db, scene.place.chat)[pack.name].secret:
            raise Refusal(scene._("🤫 Its list stays secret."))
    else:
        entries = [(word, "") for word in theme(language, pack.name)]
    if not pack.entries or len(entries) > MOST_WORDS:
        noted = [entry for entry in entries if entry[1] or not clues] or entries
        entries = scene.random.sample(noted, min(_DRAWN, len(noted)))
    step_aside(scene)
    scene.charge_heavy_work()
    seed, run = scene.random.getrandbits(64), scene.world.worker.run_slow
    await _send(
        scene, await run(from_entries, entries, level, language, seed, clues=clues), language
    )


def _holds_a_list(scene: Scene, quoted: Quoted, sheet_asked: bool) -> bool:
    """A plain reply to the bot's own message, such as the last board or sheet, asks for a game."""
    if sheet_asked:
        return bool(quoted.file_id or quoted.text)
    if quoted.author == scene.world.telegram.me.id:
        return quoted.file_name.endswith(".csv")
    return bool(quoted.file_id) or lists.is_list(quoted.text, scene.chat.language)


def _read_order(scene: Scene, text: str) -> _Order:
    options = Options(scene, text)
    level = LEVELS[options.choice(*LEVELS) or USUAL_LEVEL]
    if options.flag("straight"):
        level = replace(level, rules=replace(level.rules, straight=True, wrap=False))
    options.flag("pdf")
    clues, pack = options.flag("clues"), options.pack(*THEMES)
    language = options.language()
    options.finish()
    return _Order(level, language, clues, pack)


async def _send(scene: Scene, sheet: Sheet | Trouble, language: str) -> None:
    if isinstance(sheet, Trouble):
        raise Refusal(scene._(_TROUBLES[sheet], most=MOST_WORDS, longest=LONGEST_WORD))
    description = {"puzzle": sheet.puzzle.to_data(), "language": language, "clues": sheet.clues}
    pdf = Attachment("snake_pdf", description, "snake.pdf")
    await scene.world.drawings.draw_ahead(pdf)
    scene.say(_caption(scene, sheet), attachment=pdf)


def _caption(scene: Scene, sheet: Sheet) -> str:
    _ = scene._
    skipped = {word_lists.NOT_WORDS: sheet.skipped, word_lists.REPEATED: sheet.repeated}
    rude = _("⚠️ By chance your words form a rude one. Ask again for another grid.")
    return paragraphs(
        _.plural(
            "🐍 Your puzzle hides {n} word. The key is at the end.",
            "🐍 Your puzzle hides {n} words. The key is at the end.",
            len(sheet.puzzle.paths),
        ),
        word_lists.assumed_lines(_, sheet.assumed),
        lines(
            word_lists.skipped_count(_, len(sheet.skipped) + len(sheet.repeated)),
            *(_(text, entries=word_lists.some_of(some)) for text, some in skipped.items() if some),
        ),
        _(
            "In the grid more than once, though the key shows one place: {words}",
            words=word_lists.some_of(sheet.twice),
        )
        if sheet.twice
        else None,
        rude if sheet.rude else None,
    )
