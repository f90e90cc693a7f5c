"""Word chain in a group that also talks: quiet answers, /undo, tidiness and admins."""

from benchmarks.chain import chain_index
from bot.games.chain.boards import whole_chain
from bot.locales.speaker import paragraphs
from bot.stats.privacy import FORGET
from bot.store import inbox, personal, shared_words, words
from bot.store.shared_words import Acceptance
from bot.telegram import limits
from tests.games.chain_play import answer, begin, on_turn


def ours(player):
    return [message for message in player.chat.messages.values() if message.from_bot]


def tables_holding(db, number):
    names = [name for (name,) in db.all("SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {name: [tuple(row) for row in db.all(f"SELECT * FROM {name}")] for name in names}
    return {name for name in names if str(number) in str(rows[name])}


async def erase(player):
    await player.privately.says("/deleteme")
    await player.privately.presses(player.privately.last.buttons[0])


async def test_a_team_gets_reactions_and_leaves_one_message_with_the_whole_chain(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    for player, word in ((ann, "cat"), (bob, "thanks"), (bob, "tiger")):
        await telegram.wait(10)
        reply = await player.says(word)
    assert (reply, list(ann.chat.reactions.values())) == (None, ["👍", "👍"])
    assert "will do too" in (await ann.says("reflex")).text
    ann.chat.reactions_off = True
    assert "✅ Bob: EAGLE" in (await bob.says("eagle")).text
    assert telegram.server.refused.pop().method == "setMessageReaction"

    result = await ann.says("/stop")
    assert "<blockquote expandable>CAT → TIGER → REFLEX → EAGLE</blockquote>" in result.html
    await telegram.wait(60)
    assert [message.id for message in ours(ann)] == [result.id]


def test_a_chain_of_any_length_fits_its_result():
    beside = paragraphs("🎉" * 700)
    for count in range(50, 1500, 50):
        played = chain_index("en").words[:count]
        shown = whole_chain(played, beside)
        assert limits.fits(paragraphs(beside, shown), limits.TEXT)
        assert shown.endswith(f"{played[-1]}</blockquote>")
        assert "…" not in shown or len(shown) > 2300


async def test_plain_nonsense_draws_no_message_until_it_is_typed_again(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    await ann.says("wolf")
    for word in ("fuck", "fqzxkvw"):
        await telegram.wait(10)
        assert await bob.says(word) is None
    assert list(ann.chat.reactions.values()) == ["👍", "🤔", "🤔"]
    assert "Did you mean FRIEND" in (await bob.says("freind")).text
    assert "vouch" in (await bob.says("fqzxkvw")).text
    assert "is off" in (await bob.says("/undo")).text
    await telegram.wait(60)
    assert ["is off" in message.text for message in ours(ann)] == [True]


async def test_thanks_is_talk_except_on_ones_own_timed_turn_and_is_never_learned(telegram):
    ann, bob = telegram.group("Аня", "Боб", language="ru")
    await ann.says("/chain apprentice")
    await bob.says("спасибо")
    assert not ann.state.moves
    await bob.says("спасибо")
    assert ann.state.words[0] == "спасибо"
    assert not words.find(telegram.app.db, ann.chat.id, "ru", "спасибо")

    first, second = await begin(telegram, "classic", "Cy", "Di")
    await first.says("fish")
    await second.says("hello")
    assert first.state.words == ["fish", "hello"]


async def test_undo_takes_back_the_word_the_answer_and_the_lesson_three_times(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    db, word = telegram.app.db, "marmoset"
    for other in (1, 2):
        await db.commit(shared_words.accept(Acceptance("en", word, other, other, False), True))
    await ann.says("/chain")
    before = ann.state
    assert "learned" in (await ann.says(word)).text
    assert shared_words.is_shared(db, "en", word)
    assert "your own word" in (await bob.says("/undo")).text

    assert "Ann took back MARMOSET" in (await ann.says("/undo")).text
    assert (ann.state.moves, ann.state.demands) == (before.moves, before.demands)
    assert not words.is_learned(db, ann.chat.id, "en", word)
    assert db.all("SELECT user_id FROM acceptances") == [(1,), (2,)]
    assert "your own word" in (await ann.says("/undo")).text
    for _ in range(3):
        await ann.says("cat")
        reply = await ann.says("/undo")
    assert ("no more take-backs" in reply.text, len(ann.state.moves)) == (True, 2)


async def test_undo_restores_a_teams_record_and_the_apprentices_life(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team cities")
    await ann.says("Berlin")
    await bob.says("New York")
    await bob.says("/undo")
    assert words.team_record(telegram.app.db, ann.chat.id, "en/cities") == 1
    assert (ann.state.words, ann.state.players) == (["berlin"], [ann.id])

    cy = telegram.private_chat("Cy")
    await cy.says("/chain apprentice")
    while not cy.state.turn.stuck:
        before = cy.state
        await cy.says(answer(cy))
    await cy.says("/undo")
    assert (cy.state.turn.lives, cy.state.turn.stuck, cy.state.moves) == (3, False, before.moves)


async def test_a_place_of_two_words_is_not_lost_in_a_backlog(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team cities")
    await bob.says("Zagreb")
    await telegram.stop()
    ann.types("Berlin")
    bob.types("New York")
    await telegram.start()
    assert ann.state.words[-2:] == ["berlin", "newyork"]


async def test_a_lobby_waits_five_minutes_in_all_and_an_admin_removes_players(telegram):
    ann, bob, cy, di = players = telegram.group("Ann", "Bob", "Cy", "Di")
    await ann.says("/chain classic")
    opened = telegram.clock.now()
    for player in players[1:]:
        await player.says("/join")
    await ann.says("/remove", reply_to=di.types("hi there"))
    assert ann.state.lobby.players == (ann.id, bob.id, cy.id)
    while not ann.state.circle:
        await bob.says("/extend")
        await telegram.wait(10)
    assert 295 <= telegram.clock.now() - opened <= 315
    assert any("five minutes" in message.text for message in ann.chat.bot_log)

    await ann.says("/remove", reply_to=cy.types("hi there"))
    assert ann.state.circle.out == (cy.id,)


async def test_an_anonymous_admin_plays_their_own_turn_and_no_other(telegram):
    players = await begin(telegram, "classic", "Ann", "Bob")
    ann = next(player for player in players if player.person.name == "Ann")
    for _ in players:
        up, word = on_turn(players), answer(ann)
        reply = await ann.says(word, anonymous=True)
        if up is not ann:
            assert "under your own name" in reply.text
            await up.says(word)
        assert list(ann.state.moves)[-1][:2] == (word, up.id)


async def test_an_admin_with_a_seat_under_each_name_is_told_how_to_play_both(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/chain classic", anonymous=True)
    await ann.presses("Join")
    await ann.presses("Start now")
    for _ in range(2):
        own_turn, word = ann.state.circle.up == ann.id, answer(ann)
        assert ("your own name" in (await ann.says(word, anonymous=True)).text) is own_turn
        if own_turn:
            await ann.says(word)
    assert len(ann.state.moves) == 2


async def test_a_current_prompt_or_vote_outlasts_whatever_else_is_said(telegram):
    first, second, third = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    prompt = first.last
    for player, text in ((first, "/hint"), (second, "/g cat"), (third, "/leave")):
        await player.says(text)
    await telegram.wait(25)
    assert prompt.current
    vote = await first.says("/g rizzler")
    await second.says("/g cat")
    await telegram.wait(40)
    assert (prompt.current, bool(vote.current.buttons)) == (None, True)


async def test_with_tidying_off_nothing_that_has_ended_looks_live(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/settings")
    await ann.presses("Group rules")
    await ann.presses("old boards")
    await ann.says("/teach rizzler")
    await ann.says("/teach fqzxkvw")
    await ann.says("/chain classic")
    await bob.says("/join")
    await ann.says("/go")
    await on_turn([ann, bob]).says("/g freind")
    await on_turn([ann, bob]).says("/g snorfle")
    await telegram.wait(900)
    _settings, *ended, result = ours(ann)
    assert ("Game over" in result.text, len(ended) > 5) == (True, True)
    assert not [one.text for one in ended if one.buttons or "We start in" in one.text]


async def test_a_player_erased_during_a_vote_leaves_no_trace_and_ballots_are_tidied(telegram):
    ann, bob = telegram.group("Ann", "Bobbington")
    await ann.says("/chain team")
    await ann.says("cats")
    await bob.says("/teach rizzler")
    await ann.says("/teach yeetable")
    vote = await bob.says("/g snorfle")
    await erase(bob)
    await ann.presses("👍", vote)
    assert "SNORFLE" in (await ann.says("/stop")).text
    await telegram.wait(900)

    db = telegram.app.db
    # The game notes who is erased, so that it stores nothing more about them.
    assert tables_holding(db, bob.id) == {"games"}
    assert tables_holding(db, "Bobbington") == set()
    assert len(ours(ann)) == 1


async def test_a_vote_that_overtakes_the_news_of_an_erasure_leaves_no_trace(telegram):
    ann, bob = telegram.group("Ann", "Bobbington")
    await ann.says("/chain team")
    vote, db = await bob.says("/g snorfle"), telegram.app.db
    note = FORGET.to(ann.record.place, game=ann.record.id, user=bob.id, is_setter=False)
    await db.commit(personal.erase(db, bob.id))
    await ann.presses("👍", vote)
    await ann.says("/stop")
    await db.commit([inbox.add(inbox.last_id(db) + 1, note)])
    await telegram.restart()
    await telegram.wait(900)

    db = telegram.app.db
    assert (tables_holding(db, bob.id), tables_holding(db, "Bobbington")) == ({"games"}, set())


async def test_a_teachers_stored_name_is_shown_without_its_link(telegram):
    ann = telegram.private_chat("Ann")
    lesson = words.Lesson("rizzler", 7, "Eve spam.com", "trust")
    await telegram.app.db.commit([words.learn(ann.id, "en", lesson, 0)])
    await ann.says("/chain")
    for text in ("/learned", "/word rizzler", "tiger"):
        reply = (await ann.says(text)).text
        assert ("Eve" in reply, "spam" in reply) == (True, False)


async def test_two_letters_that_begin_with_the_link_go_unsaid(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says("/chain team two")
    assert "begins with L\n" in (await ann.says("/g will")).text


async def test_a_group_is_asked_for_a_city_and_heard_when_it_gives_up_in_russian(telegram):
    ann, bob = telegram.group("Аня", "Боря", language="ru")
    await ann.says("/chain cities")
    await bob.says("Москва")
    await ann.says("сдаюсь")
    await ann.presses("Закончить")
    assert "/teach" not in (await ann.says("/word cities Питер")).text
    await ann.says("/chain cities classic normal")
    await ann.says("/language en")
    assert "Аня, name any city" in (await ann.says("/go")).text


async def test_a_well_known_city_on_the_right_letter_is_never_talk(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain cities team")
    for player, text in ((ann, "London"), (bob, "Nice"), (ann, "Nice")):
        await player.says(text)
    assert ann.state.words == ["london", "nice"]
    assert "already" not in ann.last.text


async def test_a_well_known_city_on_the_wrong_letter_gets_a_sign(telegram):
    ann, bob = telegram.group("Аня", "Боря", language="ru")
    await ann.says("/города команда")
    await ann.says("Сочи")
    await telegram.wait(30)
    sent = [bob.types(text) for text in ("Владимир", "круто", "Казань")]
    await telegram.wait(10)
    assert [bob.chat.reactions.get(one.id) for one in sent] == [None, None, "🤔"]
    assert "КАЗАНЬ" in (await bob.says("Казань")).text
