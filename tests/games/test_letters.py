"""Letters, alone, in a talking group and as a puzzle of the day."""

from random import Random

import pytest

from engines.letters import Deal, Jumble, can_make, deals, long_words, new_jumble
from wordlists.languages import LANGUAGES
from wordlists.words import Pack, WordChoice, words_of

PACK = "/pack plants\nplanets; round the sun\nrhythms\noak"


async def planets(player):
    """A game whose letters are known: of this pack, only PLANETS holds enough words."""
    await player.says(PACK)
    return await player.says("/letters pack=plants")


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_deal_has_a_dozen_decent_goals_that_its_letters_make(code):
    words, choice = words_of(code), WordChoice(code)
    every = list(deals(choice, long_words(choice)))
    assert len(every) > 100
    for deal in every:
        assert len(deal.long_word) in (7, 8)
        assert deal.long_word in deal.goals
        assert 12 <= len(deal.goals) <= 24
        assert all(len(goal) >= 4 and can_make(goal, deal.letters) for goal in deal.goals)
    goals = {goal for deal in every for goal in deal.goals}
    assert not [goal for goal in goals if words.upsets(goal) or not words.accepts(goal)]


def test_letters_come_again_only_when_the_pack_is_used_up():
    choice = WordChoice("en", Pack("few", (("planets", ""), ("staples", ""), ("plastes", ""))))
    dealt = [new_jumble(choice, Random(n), ["staples"]).deal.long_word for n in range(8)]
    assert set(dealt) == {"planets"}
    assert new_jumble(choice, Random(0), ["staples", "planets"])


def test_the_view_holds_no_missing_word_and_a_hint_keeps_two_letters():
    deal = Deal("planets", "stenalp", ("lane", "plan", "planets"), {"plan": 7}, (7, 7, 7))
    shown = [goal.letters for goal in Jumble(WordChoice("en"), deal).view().goals]
    assert shown == ["LA__", "PLAN", "PLA____"]
    assert deal.hinted(7).hinted(7).hinted(7) is None


async def test_a_game_alone(telegram):
    ann = telegram.private_chat("Ann")
    board = await planets(ann)
    letters = board.bold[-1].replace(" ", "")
    assert sorted(letters) == sorted("PLANETS")
    assert letters != "PLANETS"
    assert "✅ PLANT +3" in (await ann.says("Plant")).text
    assert "✅ PLANS ✨ +1" in (await ann.says("plans")).text
    for typed, why in {
        "plant": "found already",
        "pal": "four letters or more",
        "apple": "can’t be made from",
        "tnalp": "isn’t in my dictionary",
        "12345": "letters only",
    }.items():
        assert why in (await ann.says(typed)).text
    several = (await ann.says("lane, zoom planets")).text
    assert "✅ LANE +2\n✅ PLANETS 🏆 +10\nZOOM can’t" in several

    end = await ann.says("/stop")
    assert end.bold[-1] == "PLANETS"
    assert "round the sun" in end.text
    assert "+16 points" in end.text
    assert "Won: 0" in (await ann.says("/stats")).text


async def test_shuffling_changes_only_the_order(telegram):
    ann = telegram.private_chat("Ann")
    before = (await ann.says("/letters")).bold[-1]
    await ann.presses("Shuffle")
    assert ann.last.bold[-1] != before
    assert sorted(ann.last.bold[-1]) == sorted(before)


async def test_a_hint_uncovers_every_blank_and_costs_points(telegram):
    ann = telegram.private_chat("Ann")
    await planets(ann)
    await ann.says("planets")
    board = await ann.says("/hint")
    assert " •" not in board.text
    assert ann.state.deal.scores == {ann.id: 7}


async def test_a_group_finds_them_together_and_its_talk_gets_no_answer(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await planets(ann)
    for talk in ("hello", "apple", "is plant a word here", "tnalp"):
        assert await bob.says(talk) is None
    assert "✅ PLANT · Bob +3" in (await bob.says("maybe plant?")).text
    for goal in ann.state.deal.missing:
        end = await ann.says(goal)
    assert "Every word is found" in end.text
    assert "🥈 Bob +3 · PLANT" in end.text
    assert "Won: 1" in (await bob.says("/stats")).text


async def test_a_pack_without_a_rich_word_is_refused_and_ends_no_game(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/pack poor\nrhythms\noak\nelm")
    await ann.says("/wordle")
    assert "holds a dozen others" in (await ann.says("/letters pack=poor")).text


async def test_the_daily_is_the_same_for_all_has_ranks_and_is_shared_without_a_word(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    first = await ann.says("/daily letters")
    assert (await bob.says("/daily letters")).text == first.text
    assert "→ 🌒 Good" in first.text
    goals = ann.state.deal.goals
    for goal in reversed(goals):
        if "🌓 Great ·" in (await ann.says(goal)).text:
            break
    end = await ann.presses("End the game")
    assert "Streak: 1 day" in end.text
    shared = end.button("Copy result").copy_text
    assert "🌓 Great" in shared
    assert not set(shared.lower().split()) & set(goals) - {"great", "daily"}


async def test_a_group_may_list_its_words_with_an_and_or_a_slip_among_them(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await planets(ann)
    for text in ("lane and plan", "pale, apple, slate", "we all plan to be late"):
        await bob.says(text)
    assert set(ann.state.deal.finders) == {"lane", "plan", "pale", "slate"}


async def test_in_the_daily_more_words_beat_an_early_stop(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    link = (await ann.says("/daily letters")).button("Play").url
    for player, left, seconds in ((ann.privately, 0, 300), (bob.privately, 2, 0)):
        await player.follows(link)
        await telegram.wait(seconds)
        for goal in player.state.deal.goals[left:]:
            await player.says(goal)
    assert "Place 2 of 2" in (await bob.privately.says("/stop")).text
    assert "🥈 Bob — ⬛2 · " in (await ann.says("/daily letters")).text
