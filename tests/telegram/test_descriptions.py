"""The screen that people see before they press Start."""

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
