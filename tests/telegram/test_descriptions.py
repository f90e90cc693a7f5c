"""The screen that people see before they press Start."""

from bot.locales.speaker import speaker
from wordlists.languages import LANGUAGES


async def test_the_first_screen_is_filled_until_the_owner_writes_their_own(telegram):
    shown = telegram.server.world.descriptions
    assert {language for _, language in shown} == {"", *LANGUAGES}
    assert "Wordle" in shown["description", "en"]

    shown["description", ""], shown["short_description", "de"] = "Our club", "Unser Klub"
    await telegram.restart()
    long = {text for (field, _), text in shown.items() if field == "description"}
    assert long == {"Our club", ""}
    assert shown["short_description", "de"] == "Unser Klub"
    assert telegram.server.calls["setMyShortDescription"] == 1 + len(LANGUAGES)


async def test_publishing_in_every_language_loads_no_catalogue(telegram):
    speaker.cache_clear()
    await telegram.restart()
    assert speaker.cache_info().currsize == 0
    assert "Rätsel" in telegram.server.world.descriptions["description", "de"]


async def test_the_description_of_an_earlier_release_is_replaced(telegram):
    shown = telegram.server.world.descriptions
    for key, text in shown.items():
        shown[key] = text.replace(
            ", snake word search, a quiz and Letters", " and snake word search"
        )
    await telegram.restart()
    assert "a quiz and Letters" in shown["description", "en"]


async def test_a_restart_publishes_only_what_changed_or_failed(telegram):
    calls = telegram.server.calls
    calls.clear()
    await telegram.restart()
    assert {name: calls[name] for name in calls if "My" in name} == {
        "getMyDescription": 1,
        "getMyShortDescription": 1,
    }

    telegram.server.unknown_methods = {"setMyCommands"}
    await telegram.stop()
    await telegram.start(language="de")
    telegram.server.unknown_methods = set()
    calls.clear()
    await telegram.stop()
    await telegram.start(language="de")
    assert calls["setMyCommands"] == 3 * (1 + len(LANGUAGES))
