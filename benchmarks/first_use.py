"""The longest stall of the event loop at each first use: `python -m benchmarks.first_use [CODE…]`.

Each language gets a new bot. A stall is the CPU time of the loop's thread between two of its
waits, so other programs on the machine do not count. `--replies` prints what the bot said.
"""

import asyncio
import sys
from collections.abc import Iterator
from itertools import islice

from benchmarks.bot import running, unknown_word
from benchmarks.groups import never_answers
from benchmarks.process import until
from benchmarks.timed_loop import MARK
from bot.chat.times import local_name
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import gazetteer

TARGET_MS = 50


def first_uses(code: str) -> Iterator[tuple[str, list[str]]]:
    """What one new player after another says."""
    words, guess = lexicon(code), never_answers(code)[0]
    noun = next(word for word in words.chain[500:] if len(set(word)) == len(word) >= 6)
    city, country = (gazetteer(code, kind).well_known[50].name for kind in ("cities", "countries"))
    zone = local_name("Europe/Moscow", code)
    yield "The catalogue", ["/start", "/help"]
    yield "Wordle's first guess", ["/wordle", guess]
    yield "A hint and a meaning", ["/wordle", guess, "/hint", "/stop", f"/word {noun}"]
    yield "/analyse", ["/wordle", guess, "/stop", "/analyse"]
    yield "/stats and /top", ["/wordle", guess, "/stop", "/stats", "/top"]
    yield "Dates", ["/top last week", "/top last month"]
    yield "A theme", ["/wordle animals", guess]
    yield "Mastermind", ["/mastermind", "/stop", "/mastermind reverse"]
    yield "Snake", ["/snake", guess, "/hint"]
    yield "Word chain's first move", ["/chain", noun, "/hint"]
    yield "A long word", ["/chain", next(words.accepted.of_length(20))]
    yield "An unknown word", ["/chain", unknown_word(code)]
    yield "A typo", ["/chain", noun[:2] + noun[3] + noun[2] + noun[4:]]
    yield "The apprentice", ["/chain apprentice", noun]
    yield "Normal", ["/chain normal", noun]
    yield "The master", ["/chain master", noun]
    yield "Cities", ["/chain cities", city, "/hint"]
    yield "Countries", ["/chain countries", country, "/hint"]
    yield "Time zones", ["/subscribe", f"/subscribe wordle 9:00 {zone}", "/settings"]
    yield "The daily", ["/daily"]


def largest_pack(code: str) -> list[str]:
    """Entries with notes: a half short enough for Wordle, and a half long phrases."""
    words = lexicon(code).chain
    short = (word for word in words if 4 <= len(word) <= 9)
    phrases = (f"{a.title()} {b} {a}" for a, b in zip(words, words[5000:], strict=False))
    entries = (*islice(short, 2500), *islice((one for one in phrases if len(one) <= 40), 2500))
    return [f"{entry}\tThis is a note on entry {n}." for n, entry in enumerate(entries)]


async def stalls(code: str, replies: bool) -> dict[str, float]:
    async with running(("-m", "benchmarks.timed_loop")) as (server, bot):
        await until(bot.is_drained)
        longest: dict[str, float] = {}
        with bot.log.open() as log:

            async def note(name: str) -> None:
                await until(bot.is_drained)
                turns = [float(line.split()[-1]) for line in log if line.startswith(MARK)]
                longest[name] = max(turns, default=1)

            await asyncio.sleep(1)
            log.read()
            players = []
            for name, texts in first_uses(code):
                players.append(player := server.person("Ann", code))
                for text in texts:
                    player.say(text)
                await note(name)

            players.append(player := server.person("Bob", code))
            group = server.group("Game night", player, [])
            for text in ("/wordle", "hahaha"):
                player.say(text, group)
            await note("Talk in a group")

            entries = largest_pack(code)
            player.say(f"/pack big {code}", document=("big.txt", "\n".join(entries).encode()))
            await note("Making a pack of 5,000")
            if not bot.query("SELECT 1 FROM packs"):
                raise RuntimeError(player.chat.bot_log[-1].text)
            for game in ("chain", "wordle", "snake"):
                for text in (f"/{game} pack=big", entries[7].split()[0], "/hint", "/stop"):
                    player.say(text)
                await note(f"That pack in /{game}")
        for player in players if replies else ():
            print(*(repr(message.text[:150]) for message in player.chat.bot_log), sep="\n")
        if "Traceback" in (logged := bot.log.read_text()):
            raise RuntimeError(logged)
    return longest


def report(arguments: list[str]) -> None:
    codes = [code for code in arguments if code in LANGUAGES] or list(LANGUAGES)
    columns = [asyncio.run(stalls(code, "--replies" in arguments)) for code in codes]
    print("| First use, ms |", " | ".join(codes), "|\n|---|" + "---|" * len(codes))
    for name in columns[0]:
        print(f"| {name} |", " | ".join(f"{column[name]:.0f}" for column in columns), "|")
    worst = max(max(column.values()) for column in columns)
    print(f"The longest stall: {worst:.0f} ms, against a target of {TARGET_MS}")


if __name__ == "__main__":
    report(sys.argv[1:])
