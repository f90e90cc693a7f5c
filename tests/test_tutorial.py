"""The code of docs/extend.md runs as it is printed."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from bot import features

PAGE = Path(__file__).parent.parent / "docs" / "extend.md"


@pytest.fixture
async def anagram_tests(telegram, monkeypatch):
    """Follows the page, and returns its test module."""
    for path, code in re.findall(
        r"`(\S+)\.py`\n\n```python\n(.*?)```", PAGE.read_text(), re.DOTALL
    ):
        module = ModuleType(path.replace("/", "."))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(compile(code, f"{path}.py", "exec"), vars(module))
    game = sys.modules["bot.games.anagram"].Anagram()
    monkeypatch.setattr(features, "GAMES", (*features.GAMES, game))
    await telegram.restart()
    return sys.modules["tests.games.test_anagram"]


async def test_the_tutorials_own_test_passes(telegram, anagram_tests):
    await anagram_tests.test_the_first_to_unshuffle_the_word_wins(telegram)


async def test_the_tutorials_game_gets_what_the_page_promises(telegram, anagram_tests):
    ann = telegram.private_chat("Ann")
    assert "/anagram" in (await ann.says("/start")).text
    await ann.says("/anagram de")
    secret = ann.state.secret
    await telegram.restart()
    assert (await ann.says("/stop")).bold == [secret.upper()]
    assert "🇩🇪" in (await ann.presses("Play again")).text


async def test_the_tutorials_game_can_be_a_round_of_a_night(telegram, anagram_tests):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/night anagram")
    await telegram.wait(60)
    assert "🥇 Bob" in (await bob.says(ann.state.secret)).text
