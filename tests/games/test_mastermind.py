import pytest

from bot.games.mastermind import Mastermind
from engines.mastermind import score
from tests.games.guesses import playing
from wordlists.languages import LANGUAGES


def pegs_text(pegs):
    return "⚫" * pegs[0] + "⚪" * pegs[1] or "✖️"


def pegs_of(message, guess):
    [row] = [line for line in message.text.split("\n") if line.startswith(guess)]
    return row.count("⚫"), row.count("⚪")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_game_is_won_in_each_language(telegram, language):
    ann = telegram.private_chat("Ann", language)
    await ann.says("/mastermind")
    secret = ann.state.secret
    end = await ann.says(secret)

    assert pegs_of(end, secret) == (4, 0)
    assert end.bold[-1] == secret


@pytest.mark.parametrize(
    "typed", ["1122", "1 1 2 2", "🔴🔴🟠🟠", "1,1,2,2.", "1️⃣1️⃣2️⃣2️⃣", "Red, red, orange and orange!"]
)
async def test_a_code_is_read_however_it_is_typed(telegram, typed):
    ann = await playing(telegram, "1213")
    board = await ann.says(typed)

    assert pegs_of(board, "1122") == (1, 2)


async def test_ten_misses_end_it(telegram):
    ann = await playing(telegram, "6666")
    for code in ("1111", "1112", "1113", "1114", "1115", "1121", "1122", "1123", "1124"):
        await ann.says(code)
    assert "digits from 1 to 6" in (await ann.says("1237")).text
    assert (await ann.says("1125")).bold[-1] == "6666"


@pytest.mark.parametrize(
    ("options", "places", "symbols", "unique"),
    [
        ("5 8", 5, "12345678", False),
        ("8 UNIQUE 5", 5, "12345678", True),
        ("colors=10 places 6", 6, "0123456789", False),
        ("bulls", 4, "0123456789", True),
        ("words 6", 6, "", False),
    ],
)
async def test_options_shape_the_board_and_survive_play_again(
    telegram, options, places, symbols, unique
):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/mastermind {options}")
    await ann.says("/stop")
    await ann.presses("Play again")

    rules = ann.state.rules
    assert (rules.length, rules.symbols, rules.unique) == (places, symbols, unique)


async def test_impossible_boards_and_codes_are_refused(telegram):
    ann = telegram.private_chat("Ann")
    assert "as many colours as places" in (await ann.says("/mastermind 5 3 unique")).text
    assert "no repeats · 0/10" in (await ann.says("/mastermind bulls")).text
    assert "Nothing may repeat" in (await ann.says("1123")).text


async def test_a_secret_word_gets_only_the_two_counts(telegram):
    ann = await playing(telegram, "mastermind crane")
    assert pegs_of(await ann.says("react"), "REACT") == (1, 3)


async def test_the_keypad_edits_the_board_in_private(telegram):
    ann = await playing(telegram, "1213")
    for key in "1", "1", "5", "⌫", "2":
        board = await ann.presses(key)
    assert board.is_edit
    assert "1🔴 1🔴 2🟠 _" in board.text
    await ann.presses("Guess")
    assert "Tap 1 more key first" in ann.toast
    assert "1🔴 1🔴 2🟠 _" in (await ann.says("/board")).text

    await ann.presses("2")
    board = await ann.presses("Guess")
    assert not board.is_edit
    assert pegs_of(board, "1122") == (1, 2)


async def test_in_a_group_a_half_typed_code_is_the_pressers_own(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    first = await ann.says("/mastermind")
    for player, key in (ann, "1"), (bob, "6"), (ann, "2"), (ann, "3"):
        assert await player.presses(key) is None
    assert (ann.toast, bob.toast) == ("✏️ 1🔴 2🟠 3🟡 _", "✏️ 6🟣 _ _ _")

    await bob.says("5555")
    await ann.presses("4", first)
    assert "1234" in (await ann.presses("Guess", first)).text


async def test_in_reverse_the_bot_breaks_the_code(telegram):
    ann = telegram.private_chat("Ann")
    reply = await ann.says("/mastermind reverse")
    for turn in range(6):
        pegs = score("6453", reply.bold[-1])
        reply = await (
            ann.says("{} {}".format(*pegs)) if turn % 2 else ann.presses(pegs_text(pegs))
        )
        if pegs == (4, 0):
            break
    assert "Your code is 6453" in reply.text


async def test_in_reverse_a_wrong_answer_is_caught_and_named(telegram):
    ann = telegram.private_chat("Ann")
    first = (await ann.says("/mastermind reverse")).bold[-1]
    assert "No code could give" in (await ann.says("3 1")).text

    code = first[0] + "666"
    reply = await ann.says("0")
    assert f"{(6 - len(set(first))) ** 4} codes still fit" in reply.text
    while "My guess" in reply.text:
        reply = await ann.presses(pegs_text(score(code, reply.bold[-1])))
    assert "No code fits" in reply.text

    verdict = (await ann.says(code)).text
    assert f"{first} should have had {pegs_text(score(code, first))}, not" in verdict
    assert verdict.count("should have had") == 1


async def test_in_reverse_the_bot_claims_no_code_that_it_had_ruled_out(telegram):
    ann = telegram.private_chat("Ann")
    first = (await ann.says("/mastermind reverse")).bold[-1]
    probe = (await ann.says("0")).bold[-1]
    assert set(probe) & set(first)

    assert "No code fits" in (await ann.says("4 0")).text
    assert f"{first} should have had" in (await ann.says(probe)).text


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "um, red red light blue and green?"),
        ("de", "Rot, rot, hellblau, grün"),
        ("ru", "красный красный голубой зеленый"),
        ("nl", "rood rood lichtblauw en groen"),
        ("hu", "piros, piros, világoskék és zöld"),
    ],
)
async def test_colours_in_words_are_a_move_in_a_group(telegram, language, said):
    ann, bob = telegram.group("Ann", "Bob", language=language)
    await ann.says("/mastermind 4 9")
    for talk in ("red", "red and blue", "I like red red blue green"):
        assert await bob.says(talk) is None
    await bob.says(said)
    assert [guess.text for guess in ann.state.guesses] == ["1194"]


async def test_a_challenge_may_be_set_in_colours(telegram):
    ann = await playing(telegram, "red blue blue green tries=3")
    assert (ann.state.secret, ann.state.tries) == ("1554", 3)


def with_keys(player, key):
    shown = player.chat.messages.values()
    return [one for one in shown if any(key in button.text for button in one.buttons)]


@pytest.mark.parametrize(
    ("start", "steps", "key"),
    [("", ["1112", "/hint", "/board", "2223"], "⌫"), ("reverse", ["1 1", "/board", "0 1"], "✖️")],
)
async def test_in_private_only_the_newest_board_has_a_keypad(telegram, start, steps, key):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/mastermind {start}")
    for step in steps:
        board = await ann.says(step)
        assert not board.is_edit
        assert [one.text for one in with_keys(ann, key)] == [board.text]
    await ann.says("/stop")
    assert not with_keys(ann, key)


async def test_guesses_in_quick_succession_each_get_their_board(telegram):
    ann = await playing(telegram, "6666")
    for code in ("1111", "2222", "3333", "4444"):
        ann.types(code)
    await telegram.deliver()
    boards = [one for one in ann.chat.messages.values() if one.from_bot]
    assert [one.text.count("→") for one in boards] == [0, 1, 2, 3, 4]
    assert with_keys(ann, "⌫") == boards[-1:]


@pytest.mark.parametrize("code", ["1122", "1213"])
async def test_a_double_tap_on_guess_counts_once_and_raises_no_alert(telegram, code):
    ann = await playing(telegram, "1213")
    for key in code:
        board = await ann.presses(key)
    taps = [ann.person.press(board, "Guess") for _ in range(2)]
    await telegram.deliver()
    assert "1/10" in ann.last.text
    assert not any(tap.alert for tap in taps)


async def test_in_reverse_only_the_starter_answers_or_takes_back(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/mastermind reverse")
    board = await ann.says("1 1")
    assert await bob.says("1 0") is None
    for label in ("✖️", "Take my last"):
        await bob.presses(label, board)
        assert "Only Ann" in bob.toast
    assert len(ann.state.rows) == 1


def test_a_word_game_of_an_earlier_release_still_gets_pegs():
    stored = '{"rules": {"language": "en", "length": 5}, "secret": "crane", "tries": 15}'
    assert Mastermind().load(1, stored).feedback("react") == (1, 3)
