"""Options in every language, and packs among them."""

import pytest

from bot.locales.speaker import option_name
from wordlists.languages import LANGUAGES


def test_every_option_has_words_in_every_language_and_each_means_one_thing():
    for language in LANGUAGES.values():
        own = {language.code}  # A language may add other names for itself.
        assert {*language.table("options"), *own} == {*LANGUAGES["en"].table("options"), *own}
        for name in language.table("options"):
            words = language.words("options", name)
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


async def test_options_are_read_as_people_say_them(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/pack Week 3\nfork\nspoon")
    for command, understood in [
        ("/wordle 6 букв на немецком 10 попыток", "6 trie=10 de"),
        ("/mastermind 5 places 8 colours", "5 colo=8"),
        ("/mastermind 5 colours 8", "5 colo=8"),
        ('/wordle pack="Week 3" in hard mode', "#1 hard"),
    ]:
        await ann.says(command)
        assert ann.record.seating.options.removesuffix(" en") == understood
        await ann.says("/stop")
    assert "like this: pack=week-3" in (await ann.says("/wordle week-3")).text
    assert "All games · This week" in (await ann.says("/top this week")).text
    await ann.says("/challenge cake 3 tries")
    assert ann.chat.bot_log[-2].text.endswith("CAKE · Wordle · 🇬🇧 · 3 tries")
