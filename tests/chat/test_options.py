"""Options in every language, and packs among them."""

import pytest

from bot.locales.option_words import option_name, option_table
from wordlists.languages import LANGUAGES


def test_every_option_has_words_in_every_language_and_each_means_one_thing():
    for name, by_language in option_table().items():
        assert set(by_language) == set(LANGUAGES)
        for words in by_language.values():
            assert {option_name(word.upper()) for word in words} == {name}


@pytest.mark.parametrize("typed", ["Städte", "stadte", "staedte", "ГОРОДА", "varosok", "steden"])
def test_an_option_is_read_with_or_without_its_accents(typed):
    assert option_name(typed) == "cities"


async def test_options_work_in_any_language_and_help_shows_the_chats_own(telegram):
    ann = telegram.private_chat("Ann", "ru")
    await ann.says("/wordle сложно versuche=9 немецкий")
    rules = ann.state.rules
    assert (rules.hard, rules.tries, rules.language) == (True, 9, "de")
    refusal = (await ann.says("/wordle гонко")).text
    assert ("«гонко»" in refusal, "сложно" in refusal, "hard" in refusal) == (True, True, False)
    assert "/wordle попытки=10" in (await ann.says("/help вордли")).text
