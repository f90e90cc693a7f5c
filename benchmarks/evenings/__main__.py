"""Plays the scripts against the real bot. The exit status is 1 if a target is missed."""

import argparse
import asyncio
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.evenings.boards import BOARDS, Board
from bot.core.pacing import UNPACED
from bot.playground.api.server import BotApiServer
from tests.stage import Stage
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.talk import is_talk

FOLDER = Path(__file__).parent
MOST_DRAWN = 0.05
PAUSE = 100
"""Seconds between lines, so that a remark which comes twice is not one typed again to play it."""


@dataclass
class Tally:
    fitting: int = 0
    drawn: list[str] = field(default_factory=list)
    """Remarks that fit the board, and drew a message or a move."""
    others: int = 0
    others_drawn: list[str] = field(default_factory=list)
    moves: int = 0
    lost: list[str] = field(default_factory=list)

    @property
    def share(self) -> float:
        return len(self.drawn) / self.fitting


async def send(board: Board, player: Any, verb: str, text: str) -> tuple[bool, bool]:
    """Whether it made a move, and whether the bot wrote a message."""
    before, game = board.movers().count(player.id), player.record.id
    how = {"reply_to": player.last} if verb in ("replies", "answers") else {}
    answer = await player.says(text, **how)
    if verb == "repeats":
        await player.stage.wait(10)
        answer = await player.says(text)
    if player.stage.app.db.all("SELECT 1 FROM games WHERE id = ? AND NOT live", game):
        await board.restart(board.host)
        return True, True
    return board.movers().count(player.id) > before, bool(answer)


async def remark(board: Board, player: Any, verb: str, text: str, tally: Tally) -> None:
    word = board.fitting(text)
    await board.prepare(player, word)
    tally.fitting += bool(word)
    tally.others += not word
    if any(await send(board, player, verb, text)):
        (tally.drawn if word else tally.others_drawn).append(f"{verb} {text}")
        await board.restart(board.host)


async def move(board: Board, player: Any, verb: str, form: str, tally: Tally) -> None:
    word = board.unplayed.pop() if "{" in form else board.fitting(form)
    shown = board.words.shown(word).lower()
    text = form.format(word=shown, Word=shown.capitalize(), WORD=shown.upper())
    await (board.restart(player) if verb == "opens" else board.prepare(player, word))
    moved, answered = await send(board, player, verb, text)
    tally.moves += 1
    # The game may question a word that the script names, as word chain does what is no noun.
    if not (moved or (answered and text == form)):
        tally.lost.append(f"{verb} {text}")
    if not moved:
        await board.restart(board.host)


async def play_evening(stage: Any, path: Path, tally: Tally) -> None:
    code, game = path.stem.split("-")
    script = (await asyncio.to_thread(path.read_text, "utf-8")).splitlines()
    lines = [line.split(" ", 2) for line in script if not line.startswith("#")]
    names = sorted({name for name, _, _ in lines})
    host, *players = stage.group("Host", *names, language=code)
    board = BOARDS[game](host, code)
    await board.restart(host)
    for name, verb, text in lines:
        await stage.wait(PAUSE)
        act = remark if verb in ("says", "replies") else move
        await act(board, players[names.index(name)], verb, text, tally)


async def measure(scripts: list[Path]) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as folder:
        stage: Any = Stage(Path(folder) / "bot.db")  # type: ignore[no-untyped-call]
        stage.pacing, stage.server = UNPACED, BotApiServer(stage.clock)
        async with stage.server:
            await stage.start()
            try:
                for script in scripts:
                    await play_evening(stage, script, tally)
            finally:
                await stage.stop()
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANG", default=[])
    parser.add_argument("--set", choices=("common", "rare"), default="", help="other scripts")
    parser.add_argument("--misses", action="store_true", help="list them: not for tuning on")
    arguments = parser.parse_args()
    scripts = {code: sorted((FOLDER / arguments.set).glob(f"{code}-*.txt")) for code in LANGUAGES}
    if unknown := [code for code in arguments.languages if not scripts.get(code)]:
        parser.error(f"no scripts for: {', '.join(sorted(unknown))}")
    missed = False
    for code in arguments.languages or filter(scripts.get, scripts):
        tally, secrets = asyncio.run(measure(scripts[code])), lexicon(code).answers(5)
        print(
            f"{code}: {len(tally.drawn)} of {tally.fitting} fitting remarks drew a message or a "
            f"move ({tally.share:.1%}), and {len(tally.others_drawn)} of {tally.others} others; "
            f"{len(tally.lost)} of {tally.moves} moves lost; "
            f"{sum(is_talk(code, word) for word in secrets) / len(secrets):.1%} of "
            "five-letter secrets are words of talk",
            flush=True,
        )
        if arguments.misses:
            print(f"  drawn: {tally.drawn + tally.others_drawn}\n  lost: {tally.lost}")
        missed |= tally.share > MOST_DRAWN or bool(tally.lost)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
