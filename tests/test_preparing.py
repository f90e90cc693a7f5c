import subprocess
import sys
from pathlib import Path

# In a new process, since this one has long since opened its tables.
SCRIPT = """
import asyncio
import wordlists.cache

asked, cached = set(), wordlists.cache.cached
wordlists.cache.cached = lambda name, *rest: asked.add(name) or cached(name, *rest)

from bot.chat.preparing import prepare
from bot.chat.zones import zones_named
from engines.chain.judge import judge, likely_meant
from engines.chain.opponents import Opponent
from engines.chain.stock import stock_of
from wordlists.languages import LANGUAGES
from wordlists.words import Pack, words_of

asyncio.run(prepare())
prepared = set(asked)
for code, language in LANGUAGES.items():
    word = language.alphabet[:9]
    judge(code, word), likely_meant(code, word), zones_named(word, code)
    for pack in (None, Pack("cities"), Pack("countries")):
        words = words_of(code, pack)
        stock_of(words).index.edges, words.read(word), stock_of(words).index.links_from("a")
        for opponent in Opponent:
            opponent.would_learn(words, word)
print("ru-spelling" in prepared, sorted(asked - prepared))
"""


def test_start_up_leaves_no_table_to_be_made_during_a_game():
    root = Path(__file__).parent.parent
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root, text=True)
    assert printed == "True []\n"
