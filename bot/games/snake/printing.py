"""/snake in reply to a list of words or a text file: a puzzle to print, with its key."""

import re
from dataclasses import replace

from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import Quoted, Said
from bot.games.snake.sheet import LONGEST_WORD, MOST_WORDS, Sheet, Trouble, make
from bot.games.snake.state import USUAL_LEVEL
from bot.locales.speaker import N_, lines
from bot.messages import Attachment
from engines.snake.levels import LEVELS

MAX_FILE_BYTES = 100_000
_STRAIGHT = "straight"
_TROUBLES = {
    Trouble.UNREADABLE: N_("I can’t read that file. Save the words as plain text or CSV."),
    Trouble.EMPTY: N_("I found no words there. Write one a line."),
    Trouble.TOO_MANY: N_("That’s too much for one sheet. Send up to {most} words."),
    Trouble.TOO_LONG: N_("A word may have up to {longest} letters. Write one a line."),
    Trouble.NO_FONT: N_("My fonts lack some of those letters, so I can’t print them."),
    Trouble.NO_ROOM: N_("Those words fit no grid at this level. Try an easier one."),
}
_BETWEEN_ENTRIES = re.compile(r"[\n,;\t]")


async def answer_a_list(scene: Scene, text: str) -> bool:
    """False if the command replies to no list, and so asks for a game."""
    _ = scene._
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    if not quoted or not (quoted.file_id or _is_list(scene, quoted.text)):
        if _STRAIGHT in text.lower().split():
            raise Refusal(_("“straight” is for printing: send it in reply to a list of words."))
        return False
    options = Options(scene, text)
    level = LEVELS[options.choice(*LEVELS) or USUAL_LEVEL]
    if options.flag(_STRAIGHT):
        level = replace(level, rules=replace(level.rules, straight=True, wrap=False))
    language = options.language()
    options.finish()
    scene.charge_heavy_work()
    content, seed = await _content(scene, quoted), scene.random.getrandbits(64)
    sheet = await scene.world.worker.run_slow(make, content, level, language, seed)
    if isinstance(sheet, Trouble):
        raise Refusal(_(_TROUBLES[sheet], most=MOST_WORDS, longest=LONGEST_WORD))
    description = {"puzzle": sheet.puzzle.to_data(), "language": language}
    scene.say(_caption(scene, sheet), attachment=Attachment("snake.pdf", description, "snake.pdf"))
    return True


def _is_list(scene: Scene, text: str) -> bool:
    """People also reply to talk, or to the last game's board, when they want to play."""
    games = scene.world.routes.listed_games.values()
    if any(f"{game.emoji} {scene._.plain(game.title)}" in text for game in games):
        return False
    entries = [entry for entry in map(str.strip, _entries(text)) if entry]
    sentences = [entry for entry in entries if len(entry.split()) > 4 or entry[-1] in ".!?…"]
    if not _BETWEEN_ENTRIES.search(text.strip()):
        return len(entries) > 2 and not sentences
    return 2 * len(sentences) < len(entries)


def _entries(text: str) -> list[str]:
    """Spaces part the words only where nothing else does."""
    parts = _BETWEEN_ENTRIES.split(text.strip())
    return parts if len(parts) > 1 else text.split()


async def _content(scene: Scene, quoted: Quoted) -> bytes:
    if not quoted.file_id:
        return "\n".join(_entries(quoted.text)).encode(errors="replace")
    if quoted.file_size > MAX_FILE_BYTES:
        raise Refusal(
            scene._(
                "That file is too large. Send a text file of up to {most} words.", most=MOST_WORDS
            )
        )
    try:
        return await scene.world.telegram.download(quoted.file_id)
    except Unanswered:
        raise Refusal(scene._("Telegram didn’t give me that file. Please try again.")) from None


def _caption(scene: Scene, sheet: Sheet) -> str:
    _ = scene._
    skipped = _("Left out, as no words: {entries}", entries=", ".join(sheet.skipped))
    rude = _("⚠️ By chance your words form a rude one. Ask again for another grid.")
    return lines(
        _.plural(
            "🐍 Your puzzle hides {n} word. The key is on page two.",
            "🐍 Your puzzle hides {n} words. The key is on page two.",
            len(sheet.puzzle.paths),
        ),
        skipped if sheet.skipped else None,
        rude if sheet.rude else None,
    )
