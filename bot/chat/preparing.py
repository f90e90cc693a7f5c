"""Does at start-up what would hold up every chat if it were left to its first use."""

import asyncio
import logging
import sys
from functools import cache
from pathlib import Path

from bot.chat.zones import USUAL_ZONE, local_name, zones_named
from bot.locales.speaker import speaker
from engines.chain.judge import spelling_of
from engines.chain.stock import Stock
from wordlists.cache import NotCachedError, only_from_disk, release_pages
from wordlists.familiar import is_familiar
from wordlists.languages import LANGUAGES
from wordlists.places import KINDS, gazetteer
from wordlists.words import words_of

log = logging.getLogger(__name__)

_ANY_WORD = "word"
_ROOT = Path(__file__).parents[2]


async def prepare() -> None:
    """The first start after an installation or an upgrade takes seconds, to make the tables."""
    try:
        with only_from_disk():
            open_tables()
    except NotCachedError:
        log.info("Preparing the word lists. This takes a few seconds, once.")
        await _in_another_process()
        open_tables()


async def _in_another_process() -> None:
    """This one would never give back the tens of megabytes that making the tables takes."""
    maker = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, cwd=_ROOT)
    try:
        await maker.wait()
    finally:
        if maker.returncode is None:
            maker.kill()
            await maker.wait()


@cache
def open_tables() -> None:
    """Asks for every table of `wordlists.cache`, and compiles the patterns for decency."""
    zones_named("Berlin", "en")
    for code, language in LANGUAGES.items():
        words = words_of(code)
        stock = Stock(words)  # Not `stock_of`, which would keep the words of unused languages.
        speaker(code)
        local_name(USUAL_ZONE, code)
        spelling_of(code)
        words.accepts(_ANY_WORD)
        words.upsets(_ANY_WORD)
        is_familiar(code, _ANY_WORD)
        _ = stock.first_words, stock.by_letter, stock.index.edges, _ANY_WORD in stock.index
        stock.index.links_from("")
        _ = words.lists.hyphenated
        if language.chain_nouns_only:
            _ = words.lists.inflections
        for kind in KINDS:
            gazetteer(code, kind).find(language.alphabet)
        gazetteer(code, "cities").time_zone(language.alphabet)
    release_pages()


if __name__ == "__main__":
    open_tables()
