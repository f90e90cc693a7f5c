"""Policies, votes, sharing, and the commands around learned words."""

import math
from dataclasses import replace

import pytest

from bot.playground.api.markup import Button
from bot.store import chats, words
from tests.games.chain_play import results
from tests.stage import OWNER_ID
from wordlists.language import capitals
from wordlists.lexicon import lexicon


async def set_policy(player, policy):
    await player.says("/learned")
    chat = chats.find(player.stage.app.db, player.chat.id)
    preferences = replace(chat.preferences, policy=policy)
    await player.stage.app.db.commit([chats.save(replace(chat, preferences=preferences))])


def has_learned(player, word):
    return words.is_learned(player.stage.app.db, player.chat.id, "en", word)


@pytest.mark.parametrize(
    ("code", "new_word", "lead"),
    [
        ("en", "rizzler", "car"),
        ("ru", "кринжатина", "урок"),
        ("de", "mondkuchenform", "baum"),
        ("nl", "maankoekje", "boom"),
        ("hu", "holdsütike", "méh"),
    ],
)
async def test_a_trusted_word_is_played_back_in_its_own_chat(telegram, code, new_word, lead):
    ann, bob = telegram.private_chat("Ann", code), telegram.private_chat("Bob", code)
    await ann.says("/chain")
    assert "🧠" in (await ann.says(new_word)).text
    await ann.says("/stop")
    assert results(telegram)[ann.id][1:] == (math.ceil(len(new_word) / 4), 0)
    await telegram.restart()
    for player in (ann, bob):
        await player.says("/chain")
        await player.says(lead)
    assert (ann.last.bold, "Ann" in ann.last.text) == ([capitals(new_word)], True)
    assert bob.last.bold != ann.last.bold


async def test_a_learned_word_is_a_wordle_guess(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/teach rizzler")
    await ann.says("/wordle 7")
    await ann.says("rizzler")
    assert len(ann.state.guesses) == 1


async def test_strict_refuses_what_the_dictionary_lacks(telegram):
    ann = telegram.private_chat("Ann")
    await set_policy(ann, "strict")
    await ann.says("/chain")
    for text in ("rizzler", "/teach rizzler"):
        assert "not in my dictionary" in (await ann.says(text)).text
    reply = await ann.says("elephnat")
    assert ("Did you mean ELEPHANT" in reply.text, reply.buttons) == (True, [])


async def test_a_blocked_word_is_never_learned_or_said(telegram):
    ann, rude = telegram.private_chat("Ann"), "whore"
    assert rude in lexicon("en").blocked
    await ann.says("/chain")
    for command in ("", "/teach ", "/word ", "/forget "):
        assert rude not in (await ann.says(command + rude)).html.lower()
    assert not has_learned(ann, rude)


@pytest.mark.parametrize(("button", "played"), [("Yes", "elephant"), ("No", "elephnat")])
async def test_a_typo_can_be_corrected_or_insisted_on(telegram, button, played):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    question = await ann.says("elephnat")
    assert "Did you mean ELEPHANT?" in question.text
    await ann.presses(button)
    assert await ann.presses(button, question) is None
    assert ann.state.words[::2] == [played]


async def test_teach_answers_for_each_word(telegram):
    ann = telegram.private_chat("Ann")
    text = (await ann.says("/teach Rizzler, apple; qwrtzp elephnat")).text
    assert "learned RIZZLER, APPLE" in text
    assert "QWRTZP doesn’t look like a word" in text
    assert not has_learned(ann, "elephnat")
    assert "learned ELEPHNAT" in (await ann.presses("ELEPHNAT")).text
    assert "know APPLE already" in (await ann.says("/teach apple")).text
    assert "learned ЕЖИК" in (await ann.says("/teach ru ёжик")).text
    assert "/teach WORD" in (await ann.says("/teach")).text


async def test_words_of_another_alphabet_get_told_how(telegram):
    ann, vera = telegram.private_chat("Ann"), telegram.private_chat("Vera", "ru")
    assert "/teach ru " in (await ann.says("/teach ёжик")).text
    assert "/word en " in (await vera.says("/word hedgehog")).text


async def test_word_offers_a_lesson_only_where_one_would_be_taken(telegram):
    ann = telegram.private_chat("Ann")
    assert "/teach" in (await ann.says("/word rizzler")).text
    assert "/teach" in (await ann.says("/word qwrtzp")).text
    await set_policy(ann, "strict")
    assert "/teach" not in (await ann.says("/word rizzler")).text
    assert "/teach" in (await ann.says("/word astrophysicist")).text


async def test_a_vote_that_another_word_overtakes_is_called_off(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    await ann.says("/g rizzler")
    assert "The vote on RIZZLER is off" in (await bob.says("cat")).text
    assert not has_learned(ann, "rizzler")


async def test_in_a_group_another_player_decides(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain")
    first = await ann.says("/g snorfle")
    assert await ann.presses("👍") is None
    assert "Another player" in ann.toast
    assert "Bob turned down SNORFLE" in (await bob.presses("👎")).text

    second = await ann.says("/g rizzler")
    assert await bob.presses("👍", first) is None
    reply = await bob.presses("👍", second)
    assert ("✅ Ann: RIZZLER" in reply.text, reply.bold[0][0]) == (True, "R")
    assert (has_learned(ann, "rizzler"), has_learned(ann, "snorfle")) == (True, False)
    await ann.says("/stop")
    assert results(telegram) == {ann.id: (False, 2, 0)}


async def test_an_unanswered_vote_refuses_the_word(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain")
    question = await ann.says("/g rizzler")
    await telegram.wait(46)
    assert "Nobody vouched for RIZZLER" in ann.last.text
    await bob.presses("👍", question)
    assert (ann.state.words, has_learned(ann, "rizzler")) == ([], False)


async def test_teach_in_a_group_needs_a_vote_too(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    lapsing, question = await ann.says("/teach snorfle"), await ann.says("/teach rizzler")
    await ann.presses("👍", question)
    assert not has_learned(ann, "rizzler")
    await bob.presses("👍", question)
    assert "learned RIZZLER" in question.current.text
    assert "Ann taught it" in (await bob.says("/word rizzler")).text
    await telegram.wait(601)
    assert "Nobody vouched for SNORFLE" in lapsing.current.text
    await telegram.wait(130)
    assert (lapsing.current, question.current) == (None, None)


async def test_two_votes_and_a_third_chat_share_a_word(telegram):
    stranger = telegram.private_chat("Zed")
    for names in (("Ann", "Bob"), ("Cy", "Di")):
        teacher, voter = telegram.group(*names)
        await teacher.says("/teach rizzler")
        await voter.presses("👍")
    await teacher.privately.says("/teach rizzler")
    assert not has_learned(stranger, "rizzler")
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    await owner.says("/start")
    await voter.privately.says("/teach rizzler")
    assert has_learned(stranger, "rizzler")

    await stranger.says("/chain")
    assert (await stranger.says("car")).bold != ["RIZZLER"]
    await stranger.says("/stop")
    assert "Approved: RIZZLER" in (await owner.presses("👍 RIZZLER")).text
    await stranger.says("/chain")
    reply = await stranger.says("car")
    assert (reply.bold, "taught" in reply.text) == (["RIZZLER"], False)


async def test_an_owner_approves_and_vetoes(telegram):
    owner, stranger = telegram.private_chat("Olga", user_id=OWNER_ID), telegram.private_chat("Zed")
    people = [telegram.private_chat(name) for name in ("Ann", "Bob", "Cy")]
    for person in people:
        await person.says("/teach rizzler")
    await stranger.says("/shared approve rizzler")
    press = stranger.person.press(stranger.last, Button("", data="shared:en 1"))
    assert "Waiting for approval: RIZZLER" in (await owner.says("/shared")).text
    assert ("out of date" in press.toast, has_learned(stranger, "rizzler")) == (True, False)

    await owner.says("/shared approve rizzler")
    assert "every chat" in (await stranger.says("/word rizzler")).text
    assert "only my owner" in (await stranger.says("/forget rizzler")).text

    await owner.says("/shared veto en rizzler")
    for person in people:
        assert "out of the game" in (await person.says("/teach rizzler")).text
        assert not has_learned(person, "rizzler")
    assert "Vetoed: RIZZLER" in (await owner.says("/shared en")).text


async def test_only_the_teacher_or_an_admin_can_make_the_bot_forget(telegram):
    admin, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await bob.says("/teach apple pear")
    assert "Only a word’s teacher" in (await cy.says("/forget apple")).text
    assert has_learned(bob, "apple")
    await bob.says("/forget apple")
    await admin.says("/forget PEAR")
    assert (has_learned(bob, "apple"), has_learned(bob, "pear")) == (False, False)


async def test_learned_is_paged_and_names_stay_text(telegram):
    ann, bob = telegram.group("<b>Ann", "Bob")
    await ann.says("/teach " + " ".join(lexicon("en").answers(6)[:20]))
    await telegram.wait(1)
    await bob.says("/teach zebra")
    page = await bob.says("/learned")
    assert "21 words" in page.text
    assert page.text.splitlines()[2] == "ZEBRA — Bob"
    assert "<b>Ann (20), Bob (1)" in page.text
    last = await bob.presses("2/2")
    assert (last.id, last.text.count(" — ")) == (page.id, 6)


async def test_word_gives_a_meaning_or_else_the_chats_own_wiktionary(telegram):
    ann = telegram.private_chat("Ann")
    assert "GRÖẞE is in my dictionary.\ndie Größe: " in (await ann.says("/word de Größe")).text
    assert "https://en.wiktionary.org/" in (await ann.says("/word hu almafa")).html
