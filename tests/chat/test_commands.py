import re

import pytest

from bot.chat.routes import INSTALLED
from bot.playground.api.markup import Button
from bot.store.database import Write
from bot.store.upkeep import DAY
from tests.games.guesses import rows, wrong_words
from wordlists.languages import LANGUAGES


async def test_start_has_a_button_to_each_game(telegram):
    for game in INSTALLED.listed_games.values():
        ann, _ = telegram.group("Ann", "Bob")
        await ann.says("/start")
        await ann.presses(game.title)
        assert ann.record.game == game.name


async def test_help_and_the_menus_name_at_most_twelve_commands(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    for asker in (ann, ann.privately):
        named = set(re.findall(r"/(\w+)", (await asker.says("/help")).text))
        menu = telegram.server.world.menu(asker.chat, asker.person.user)
        assert named == {entry["command"] for entry in menu}
        assert set(INSTALLED.listed_games) < named <= set(INSTALLED.commands)
        assert len(named) <= 12
    assert "EERIE gets ⬛⬛🟨⬛🟩" in (await ann.says("/help Wordle")).text
    assert "no help on “chess”" in (await ann.says("/help chess")).text


async def test_each_language_has_its_own_menu(telegram):
    people = [telegram.private_chat("Ann", code) for code in LANGUAGES]
    menus = [str(telegram.server.world.menu(p.chat, p.person.user)) for p in people]

    assert len(set(menus)) == len(LANGUAGES)
    assert all("'wordle'" in menu for menu in menus)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("9", "letters=4-7 · tries=1-30 · hard · race · en|ru|de"),
        ("<i>", "“<i>”"),
        ("tries=31", "from 1 to 30"),
        ("tries", "from 1 to 30"),
    ],
)
async def test_an_unknown_option_gets_the_valid_ones(telegram, options, reason):
    assert reason in (await telegram.private_chat("Ann").says(f"/wordle {options}")).text


async def test_the_chats_language_comes_from_its_first_user_and_can_change(telegram):
    ann = telegram.private_chat("Ann", "de-AT")
    await ann.says("/wordle")
    assert ann.state.rules.language == "de"

    await ann.says("/language English")
    assert "first guess" in (await ann.says("/board")).text
    assert ann.state.rules.language == "de"
    assert "Choose from" in (await ann.says("/language klingon")).text


async def test_a_game_option_sets_only_that_games_words(telegram):
    ann = telegram.private_chat("Ann", "ja")
    assert "first guess" in (await ann.says("/wordle ru")).text
    await ann.says("/stop")
    await ann.says("/wordle")
    assert ann.state.rules.language == "en"


async def test_a_second_game_offers_to_continue_or_end_the_first(telegram):
    _, bob, eve = telegram.group("Ann", "Bob", "Eve")
    await bob.says("/wordle")
    secret = bob.state.secret
    offer = await eve.says("/mastermind 5")

    assert "first guess" in (await eve.presses("Continue", offer)).text
    assert await eve.presses("End it", offer) is None
    assert "Only the player who started" in eve.toast

    await bob.presses("End it", offer)
    assert bob.chat.bot_log[-2].bold[-1] == secret.upper()
    assert (bob.record.game, bob.state.rules.length) == ("mastermind", 5)


async def test_admins_can_stop_a_game_even_anonymously(telegram):
    ann, bob, eve = telegram.group("Ann", "Bob", "Eve")
    for how in ({}, {"anonymous": True}):
        await bob.says("/wordle")
        secret = bob.state.secret
        assert "Only the player" in (await eve.says("/stop")).text
        assert (await ann.says("/stop", **how)).bold[-1] == secret.upper()


async def test_a_button_cannot_reach_another_chats_game(telegram):
    ann, eve = telegram.private_chat("Ann"), telegram.private_chat("Eve")
    await ann.says("/wordle")
    await eve.says("/start")
    for data in ("board:{}", "hint:{}", "g:{}::reveal"):
        assert await eve.presses(Button("", data.format(ann.record.id))) is None
    await eve.presses(Button("", f"swap:{ann.record.id}:help:"))
    assert ann.record.live


async def test_a_button_on_an_earlier_board_is_stale(telegram):
    ann = telegram.private_chat("Ann")
    first = await ann.says("/mastermind reverse")
    answer = first.buttons[0].text
    await ann.presses(answer, first)
    assert await ann.presses(answer, first) is None
    assert "out of date" in ann.toast


async def test_an_abandoned_game_expires(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    secret = ann.state.secret
    await telegram.wait(DAY)
    await telegram.wait(400)
    assert len(rows(await ann.says(wrong_words(ann, 1)[0]))) == 1

    await telegram.wait(2 * DAY + 3600)
    assert ann.last.bold[-1] == secret.upper()


async def test_settings_are_for_admins(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    assert "admins" in (await bob.says("/settings")).text
    await ann.says("/settings")
    await ann.presses("opponent")
    assert await bob.presses("Master") is None
    assert "anonymous admin" in bob.toast

    assert "as 🧙 Master" in (await ann.presses("Master")).text
    await telegram.restart()
    assert "as 🧙 Master" in (await ann.says("/settings")).text


@pytest.mark.parametrize(
    ("typed", "language", "pack"),
    [
        ("/города", "ru", "cities"),
        ("/Слова", "ru", ""),
        ("/städte", "de", "cities"),
        ("/landen", "nl", "countries"),
        ("/városok en", "en", "cities"),
        ("/cities", "en", "cities"),
    ],
)
async def test_a_games_name_in_any_language_starts_it(telegram, typed, language, pack):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says(typed)
    seating = ann.record.seating
    assert (ann.record.game, seating.language, seating.pack) == ("chain", language, pack)


async def test_every_other_name_of_a_command_works(telegram):
    for code, language in LANGUAGES.items():
        for name in language.table("commands"):
            ann, _ = telegram.group("Ann", "Bob")
            text = (await ann.says(f"/{name}@wordnight_bot")).text
            assert "don’t know" not in text, (code, name)


async def test_an_invitation_that_is_followed_again_later_gets_a_new_greeting(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    first = await ann.says("/start@wordnight_bot hi")
    await telegram.wait(3600)
    assert (await ann.says("/start@wordnight_bot hi")).id > first.id


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("/wordle 9", "“letters” takes a number from 4 to 7."),
        ("/mastermind words 9", "“letters” takes a number from 4 to 7."),
        ("/mastermind 11", "“places” takes a number from 3 to 6."),
        ("/mastermind 5 11", "“colours” takes a number from 2 to 10."),
        ("/wordle 5 6", "I don’t know the option “6”"),
    ],
)
async def test_a_number_out_of_range_is_told_the_range(telegram, command, reason):
    assert (await telegram.private_chat("Ann").says(command)).text.startswith(reason)


async def test_the_longest_options_fit_a_button_after_many_games(telegram):
    await telegram.app.db.commit([Write("INSERT INTO sqlite_sequence VALUES ('games', 9999999)")])
    await telegram.restart()
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says("/mastermind bulls reverse 6 10 tries=30 unique de")
    await ann.presses("End it")
    assert (ann.state.rules.length, len(ann.state.rules.symbols)) == (6, 10)


@pytest.mark.parametrize("command", ["/wordle", "/wordle race", "/chain", "/snake"])
async def test_a_damaged_game_does_not_block_its_place(telegram, command):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says(command)
    await telegram.app.db.commit([Write("UPDATE games SET state = '{'")])

    assert "Game over" in (await ann.says("/stop")).text
    assert "cannot be read" in telegram.errors.pop()
    assert "first guess" in (await ann.says("/wordle")).text


async def test_an_unanswered_question_expires_without_a_word(telegram):
    ann = telegram.private_chat("Ann")
    question = await ann.says("/challenge")
    telegram.clock.move_to(telegram.clock.now() + 8 * DAY)
    await telegram.wait(400)

    assert ann.last is question
    assert "No game" in (await ann.says("crane")).text


async def test_choosing_a_language_leads_back_to_where_it_began(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/start")
    await ann.presses("Language")
    assert "Во что сыграем?" in (await ann.presses("Русский")).text

    await ann.says("/settings")
    await ann.presses("Русский")
    assert "Settings" in (await ann.presses("English")).text


async def test_start_and_help_lead_to_packs(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/start")
    await ann.presses("More")
    assert "/pack" in (await ann.presses("Packs")).text
    for topic in ("cities", "города", "animals"):
        assert "/chain cities" in (await ann.says(f"/help {topic}")).text
