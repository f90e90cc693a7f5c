"""What word chain takes as a word, what it lets a player insist on, and what it says itself."""

import sqlite3
from collections import Counter
from contextlib import closing

from benchmarks.chain import chain_index
from benchmarks.chain_play import keep_company
from bot.games.chain.judging import gives_up
from bot.store import schema, shared_words
from bot.store.results import tallies
from bot.store.upkeep import DAY
from tests.games.chain_play import answer, begin, results
from tests.games.test_chain_learning import has_learned, set_policy
from tests.games.test_chain_timed import seconds_left
from tests.stage import OWNER_ID


async def test_one_word_has_several_spellings(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain team")
    await ann.says("X-ray")
    assert "X-RAY" in (await ann.says("/board")).text
    assert "played already" in (await bob.says("/g xray")).text
    await ann.says("/stop")

    await ann.says("/chain team ru")
    await ann.says("носки")
    assert "НОСОК has been played already, as НОСКИ" in (await bob.says("/g носок")).text
    question = await bob.says("buhf")
    assert (question.text, len(question.buttons)) == ("Did you mean ИГРА?", 1)
    assert "✅ Bob: ИГРА" in (await bob.presses("Yes")).text
    assert "Did you mean АНАНАС?" in (await ann.says("ананс")).text
    assert "Did you mean СЛОВО?" in (await ann.says("/teach ckjdj")).text


async def test_whatever_is_doubted_can_be_insisted_on_and_the_policy_decides(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain")
    assert "doesn’t look like a word" in (await ann.says("rxqzvw")).text
    assert "✅ RXQZVW" in (await ann.says("rxqzvw")).text
    await ann.says("/stop")
    await ann.says("/chain ru")
    assert "not a noun" in (await ann.says("книгу")).text
    assert "✅ КНИГУ" in (await ann.presses("Play КНИГУ anyway")).text

    too_long_for_a_button = "фыв" * 12
    assert "send it again" in (await ann.says(f"/teach {too_long_for_a_button}")).text
    assert "🧠" in (await ann.says(f"/teach {too_long_for_a_button}")).text
    # The running game follows the new policy at once.
    await set_policy(ann, "strict")
    made_up = answer(ann) + "ъъъ"
    for _ in range(2):
        assert "not in my dictionary" in (await ann.says(made_up)).text


async def test_a_suggestion_fits_the_link_and_is_never_upsetting(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await set_policy(ann, "trust")
    assert "MURDER" not in (await ann.says("/teach murdre")).text
    await ann.says("/chain team")
    await ann.says("cat")
    assert "ELEPHANT" not in (await bob.says("tlephant")).text


async def test_giving_up_ends_a_casual_game_with_no_loss(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain apprentice")
    for word in ("soup", "pig", "group", "piston", "nap"):
        await ann.says(word)
    await ann.says("/chain")
    for phrase in ("I give up!", "Сдаюсь", "ich gebe auf", "Ik geef het op.", "feladom"):
        assert "end the game" in (await ann.says(phrase)).text
    for phrase in ("ok I’m giving up", "ну всё сдаюсь, ты молодец", "na gut, ich geb's auf"):
        assert gives_up(ann.state, phrase), phrase
    for phrase in ("never give up", "я не сдаюсь", "quit", "win", "ok"):
        assert not gives_up(ann.state, phrase), phrase
    offer, seen = ann.last, ""
    for _ in range(5):
        seen += (await ann.says(answer(ann))).text
    assert ("new personal best" in seen, "milestone: 10 words" in seen) == (True, True)
    end = (await ann.presses("End the game", offer)).text
    assert ("Well played" in end, "new personal best" in end) == (True, True)
    assert tallies(telegram.app.db, ann.id)["chain"].streak == 1
    _, points, global_points = results(telegram)[ann.id]
    assert points == global_points > 0

    await ann.says("/chain master")
    await ann.says("internationalization")
    await ann.says("/hint")
    assert "2 points (words 5, hints −3)" in (await ann.says("/stop")).text
    assert tallies(telegram.app.db, ann.id)["chain"].streak == 0
    stats = (await ann.says("/stats")).text
    assert ("Played: 3 · Won: 1" in stats, "Draws: 1" in stats) == (True, True)


async def test_normal_plays_a_new_word_back_once_and_claims_no_common_one(telegram):
    ann, said = telegram.private_chat("Ann"), []
    await ann.says("/teach rizzler")
    for word in ("thanks", "done", "teapots", "car", "car"):
        await ann.says("/chain")
        reply = await ann.says(word)
        assert "🧠" not in reply.text
        said += reply.bold
        await ann.says("/stop")
    assert said.index("RIZZLER") == 3
    assert said.count("RIZZLER") == 1


async def test_normal_is_good_company_in_russian(telegram):
    seen = await keep_company(telegram, "ru", games=3)
    [(_, commonest)] = Counter(map(chain_index("ru").link, seen.said)).most_common(1)
    assert (len(seen.said), seen.announced, seen.repeated) == (60, 0, 0)
    assert commonest <= 0.15 * 60


async def test_strangers_hear_only_harmless_or_approved_words(telegram):
    owner, zed = telegram.private_chat("Olga", user_id=OWNER_ID), telegram.private_chat("Zed")
    await owner.says("/start")
    for words in ("incest astrophysicist", "snorfle"):
        for name in ("Ann", "Bob", "Cy"):
            await telegram.private_chat(name).says(f"/teach {words}")
    await shared_words.import_words(telegram.app.db, "en", ["rizzler"], print)
    assert [message.text.count("🇬🇧") for message in owner.chat.bot_log] == [0, 1]

    async def reply_to(word):
        stranger = telegram.private_chat("Stranger")
        await stranger.says("/chain")
        return (await stranger.says(word)).bold[0]

    assert has_learned(zed, "incest")
    assert await reply_to("taxi") != "INCEST"
    assert [await reply_to("tea"), await reply_to("car")] == ["ASTROPHYSICIST", "RIZZLER"]

    await telegram.wait(DAY)
    assert "🇬🇧 INCEST\n🇬🇧 SNORFLE" in owner.last.text
    await owner.presses("🚫 INCEST")
    assert "No word is waiting" in (await owner.presses("👍 SNORFLE")).text
    assert (has_learned(zed, "incest"), await reply_to("bus")) == (False, "SNORFLE")
    told = len(owner.chat.bot_log)
    await telegram.wait(DAY)
    assert len(owner.chat.bot_log) == told


async def test_words_that_the_first_release_shared_wait_for_an_owner(telegram):
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    await owner.says("/start")
    await telegram.stop()
    telegram.database = telegram.database.with_name("old.db")
    with closing(sqlite3.connect(telegram.database)) as old:
        for number in range(1, 6):
            old.executescript(schema.migrations()[number].read_text())
        old.executescript(f"""
            PRAGMA user_version = 5; PRAGMA application_id = {schema.APPLICATION_ID};
            INSERT INTO chats VALUES ({OWNER_ID}, 'private', 'en', '{{}}', 0);
            INSERT INTO word_ballots VALUES (-5, 1, 'en', 'blorp', 1, 'Old');
            INSERT INTO shared_rows VALUES ('en', 'kewlness', 0), ('en', 'killyourself', 0);""")
    await telegram.start()
    await telegram.wait(5)
    assert ("KEWLNESS" in owner.last.text, "KILL" in owner.last.text) == (True, False)
    assert telegram.app.db.all("SELECT * FROM word_ballots") == []
    await owner.says("/chain")
    assert (await owner.says("book")).bold[0] not in ("KEWLNESS", "KILLYOURSELF")


async def test_forget_and_learned_say_what_is_so(telegram):
    _, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await bob.says("/teach de Apfel")
    assert "APFEL — Bob" in (await bob.says("/learned")).text
    await bob.says("/teach apple")
    await cy.says("/teach pear plum")
    await shared_words.import_words(telegram.app.db, "en", ["plum"], print)
    assert (await cy.says("/forget apple pear plum")).text.splitlines() == [
        "APPLE: Only a word’s teacher, or an admin, can make me forget it.",
        "🧹 I’ve forgotten PEAR.",
        "🧹 I’ve forgotten PLUM here. It still counts, as a shared word.",
    ]
    assert shared_words.is_shared(telegram.app.db, "en", "plum")
    await bob.says("/learned")
    assert "APFEL" in (await bob.presses("🇩🇪")).text


async def test_made_up_words_buy_time_only_once(telegram):
    first, second = await begin(telegram, "classic", "Ann", "Bob")
    onlooker = telegram.private_chat("Zed").at(first.chat)
    await first.says("/g rizzler")
    await onlooker.presses("👍")
    assert "have a seat" in onlooker.toast
    await second.presses("👎")
    assert "turned down a little while ago" in (await first.says("/g rizzler")).text
    await first.says("cat")
    await second.says("toss")
    await telegram.wait(15)
    left = seconds_left(first)
    assert "paused" not in (await first.says("/g snorfle")).text
    await telegram.wait(left + 1)
    assert f"{second.person.name} wins" in first.last.text


async def test_a_timed_game_has_the_right_winner(telegram):
    first, second = await begin(telegram, "classic", "Ann", "Bob")
    await first.says("cat")
    await second.says("tiger")
    await telegram.wait(45)
    assert results(telegram)[second.id] == (True, 12, 0)

    first, second, third = await begin(telegram, "elimination", "Cy", "Di", "Ed")
    for player, word in ((first, "elephant"), (second, "tiger"), (third, "rat")):
        await player.says(word)
    await telegram.wait(70)
    assert [row[:4] for row in first.last.text.splitlines()[-3:]] == [
        f"{medal} {player.person.name}"
        for medal, player in zip("🥇🥈🥉", (first, second, third), strict=True)
    ]
    assert "18 points (words 8, win +10)" in first.last.text


async def test_the_prompt_offers_no_sharp_s(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says("/chain team de")
    assert (await ann.says("Fuß")).body.texts_of("code") == ["S"]
