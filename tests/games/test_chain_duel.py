"""Word chain without a clock: against the bot, and as a team."""

import pytest

from benchmarks.chain import chain_index
from engines.chain.opponents import stock_of
from tests.games.chain_play import answer, results
from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.words import words_of


@pytest.mark.parametrize(
    ("code", "typed", "word", "starts"),
    [
        ("en", " Café! ", "CAFE", "E"),
        ("ru", "Ко́нь.", "КОНЬ", "Н"),
        ("de", "FUẞ", "FUẞ", "S"),
        ("nl", "ĳs", "IJS", "S"),
        ("hu", "könny", "KÖNNY", "NY"),
    ],
)
async def test_a_game_in_each_language(telegram, code, typed, word, starts):
    ann = telegram.private_chat("Ann", code)
    assert not (await ann.says("/chain")).bold
    reply = await ann.says(typed)
    assert word in reply.text
    assert reply.bold[0].startswith(starts)

    reply = await ann.says(mine := answer(ann))
    assert [capitals(word) for word in ann.state.words[2:]] == [capitals(mine), reply.bold[0]]
    longest = max(ann.state.words, key=len)
    assert capitals(longest) in (await ann.says("/stop")).text
    assert results(telegram)[ann.id][0] is False


async def test_a_refusal_names_its_rule_and_costs_nothing(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    await ann.says("/teach tiger")
    await ann.says("rabbit")
    before = ann.state
    for typed, reason in [
        ("rabbit", "played already"),
        ("apple", "doesn’t begin with R"),
        ("r", "too short"),
        ("red <b>fox", "one word"),
        ("r" * 4000, "too long"),
    ]:
        reply = await ann.says(typed)
        assert (reason in reply.text, reply.bold) == (True, [])
    assert ann.state == before


async def test_russian_takes_only_nouns(telegram):
    ann = telegram.private_chat("Ann")
    rules = (await ann.says("/chain ru")).text
    assert "Only nouns" in rules
    assert "skipped: Ь, Ъ, Ы" in rules
    for word in ("книгу", "идти", "апельсины", "синхрофазотронами", "перепрыгивающими"):
        assert "not a noun" in (await ann.says(word)).text
    assert "Nobody here" in (await ann.says("/learned")).text


async def test_a_rare_letter_gives_way_and_still_counts(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    assert "begins with O (X will do too)" in (await ann.says("box")).text
    await bob.says("xylophone")
    assert bob.state.words == ["box", "xylophone"]


async def test_the_player_wins_when_the_bot_runs_out(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    seen = ""
    for _ in range(40):
        try:
            word = answer(ann, link="y")
        except StopIteration:
            word = answer(ann)
        seen += (reply := await ann.says(word)).text
        if "You win" in reply.text:
            break
    assert "I have only 1 more word with Y" in seen
    assert results(telegram)[ann.id][0] is True
    assert not reply.bold
    assert "Say any word" in (await ann.presses("Play again")).text


async def test_the_apprentice_asks_to_be_taught_and_has_three_lives(telegram):
    assert "p" not in map(chain_index("en").initial, stock_of(words_of("en")).first_words)
    ann = telegram.private_chat("Ann")
    await ann.says("/chain apprentice")
    reply = await ann.says("soup")
    assert "Teach me a word that begins with P" in reply.text
    assert "❤️❤️🖤" in reply.text
    assert "I know 11 words now" in reply.text
    assert (await ann.says("pig")).bold == ["PIG"]
    await ann.says("group")
    assert (await ann.says("/teach piston")).bold == ["PISTON"]
    end = (await ann.says("nap")).text
    assert "You win" in end
    assert "5 words" in end
    assert "I learned: SOUP, PIG, GROUP, PISTON, NAP" in end

    assert "I know 15 words now" in (await ann.presses("Play again")).text
    reply = await ann.says("deep")
    assert reply.bold[0] in ("PIG", "PISTON")
    assert "Ann taught me that" in reply.text


async def test_the_master_aims_at_the_thinnest_letter(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain MASTER")
    assert (await ann.says("cat")).bold[0].endswith("Y")


async def test_a_hint_is_the_start_of_a_playable_word_at_a_price(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    await ann.says("internationalization")
    pattern = (await ann.says("/hint")).body.texts_of("code")[0].lower()
    start = pattern.rstrip("·")
    playable = ann.state.demands.answers(chain_index("en"), ann.state.words)
    assert start != pattern
    assert any(word.startswith(start) and len(word) == len(pattern) for word in playable)
    await ann.says("/stop")
    assert results(telegram)[ann.id] == (False, 5 - 3, 0)


async def test_no_hint_is_sold_twice(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    for _ in range(15):
        await ann.says("/hint")
    assert len(set(ann.state.turn.hinted)) == 15
    await ann.says("cat")
    assert ann.state.turn.hinted == ()


async def test_equal_points_share_a_place(telegram):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await ann.says("/chain team")
    for player, word in ((ann, "cat"), (bob, "tiger"), (cy, "river")):
        await player.says(word)
    assert [row[:5] for row in (await ann.says("/stop")).text.splitlines()[-3:]] == [
        "🥇 Bob",
        "🥇 Cy:",
        "🥉 Ann",
    ]


@pytest.mark.parametrize(
    ("twist", "plain"), [("fixed", False), ("random", False), ("two", False), ("banned", True)]
)
async def test_the_rules_name_one_way_to_link(telegram, twist, plain):
    rules = (await telegram.private_chat("Ann").says(f"/chain {twist}")).text
    assert ("begins with the last letter" in rules) is plain


@pytest.mark.parametrize(
    ("code", "word", "ending", "wrong"),
    [("ru", "музей", "ЕЙ", "кот"), ("de", "gemüt", "ÜT", "haus"), ("hu", "kávé", "VÉ", "alma")],
)
async def test_two_letters_are_shown_as_the_word_spells_them(telegram, code, word, ending, wrong):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says(f"/chain team two {code}")
    assert f"<code>{ending}</code>" in (await ann.says(word)).html
    named = ann.last.text.partition("begins with ")[2].split()[0]
    assert f"doesn’t begin with {named}." in (await bob.says(f"/g {wrong}")).text


async def test_a_refusal_names_only_the_forbidden_letter_that_was_used(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain banned")
    letter = ann.state.demands.banned[0]
    assert f"forbidden letter ({letter.upper()})" in (await ann.says(letter * 3)).text


async def test_of_two_racers_the_first_counts_and_the_second_is_told(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/teach tiger rain")
    await ann.says("/chain")
    await ann.says("cat")
    ann.types("river")
    await bob.says("rose")
    assert ann.state.words == ["cat", "tiger", "river", "rain"]
    assert "Ann was a moment quicker" in ann.last.text
    await telegram.wait(60)
    assert await bob.says("rose") is None


async def test_chatter_gets_no_reply(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    assert await bob.says("brb") is None
    await ann.says("cat")
    for chatter in ("hello", "that was easy", "😀", "t"):
        assert await bob.says(chatter) is None
    assert "doesn’t begin with T" in (await bob.says("horse", reply_to=ann.last)).text


async def test_a_team_takes_turns_and_chases_its_record(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    assert await ann.says("cat") is None
    assert "twice running" in (await ann.says("tiger")).text
    await bob.says("tiger")
    assert "new record" in (await ann.says("/stop")).text

    assert "record: 2" in (await bob.presses("Play again")).text
    await bob.says("dog")
    assert await ann.says("goat") is None
    assert "new record" in (await bob.says("tree")).text


async def test_chaos_calls_on_a_team_mate_but_does_not_wait_for_ever(telegram):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await ann.says("/chain team chaos")
    for player, word in ((ann, "cat"), (bob, "tiger"), (cy, "rain")):
        await player.says(word)
    called, other = (ann, bob) if ann.state.turn.called == ann.id else (bob, ann)
    assert f"{called.person.name} is next" in (await other.says("nest")).text
    await telegram.wait(61)
    assert "NEST" in (await other.says("nest")).text


@pytest.mark.parametrize("twist", ["fixed", "random", "two", "banned", "required"])
async def test_twists_bind_the_bot_too_and_survive_a_restart(telegram, twist):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/chain {twist} de")
    await ann.says(answer(ann, length=6))
    before = ann.state
    await telegram.restart()
    assert ann.state == before
    assert [one.name for one in before.rules.twists] == [twist]
    first, second = (LANGUAGES["de"].link_letters(word) for word in before.words)
    assert second[0] in first
    assert not set(before.demands.banned) & set(second)


@pytest.mark.parametrize(
    ("options", "reason"),
    [("wizard", "apprentice|normal|master"), ("fixed two", "either"), ("team", "in a group")],
)
async def test_bad_options(telegram, options, reason):
    assert reason in (await telegram.private_chat("Ann").says(f"/chain {options}")).text
