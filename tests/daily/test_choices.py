import csv
import io

from PIL import Image

from bot.store import daily, packs, subscriptions
from bot.store.daily_puzzles import Edition
from bot.store.database import Write
from tests.daily.almanac import TODAY, channel_owner, link, posts, skip_to, solve, subscribed
from wordlists.words import Pack

FRUIT = ("apple", "fig", "banana", "pear", "cherry", "plum", "mango", "lime", "melon")
RENAMING = "UPDATE daily_attempts SET name = 'Ada t.me/spam' WHERE user_id = ? AND day = ?"


async def give_pack(telegram, player, words=FRUIT):
    pack = Pack("fruit", tuple((word, f"<a> note on no. {at}") for at, word in enumerate(words)))
    saving = packs.save(player.id, pack, language="en", maker=player.id, token="f00d")
    await telegram.app.db.commit(saving)


async def settings(owner):
    await owner.privately.says("/subscriptions")
    return await owner.privately.presses("⚙️")


async def test_an_owner_sets_up_their_own_pack_by_buttons_and_typed_answers(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    me, db = olga.privately, telegram.app.db
    telegram.server.admin(olga.chat).remove_bot()
    telegram.server.admin(olga.chat).add_bot()
    await give_pack(telegram, olga)
    assert "Which game?" in (await ann.says("/subscribe")).text
    await me.says("/subscribe")
    for label in ("Puzzle <Post>", "Wordle", "English"):
        await me.presses(label)
    assert "not a time" in (await me.says("25:00")).text
    await me.says("08:30")
    assert "08:30 Chicago" in (await me.says("Chicago")).text
    assert "No game" in (await me.says("hello")).text
    await me.presses("Confirm", me.chat.bot_log[-2])
    await settings(olga)
    for label in ("Words", "fruit", "In order", "Back", "Your text"):
        await me.presses(label)
    assert "too long" in (await me.says("x" * 201)).text
    await me.says("“Good morning” <b>class</b> ☀️")
    for label in ("Languages", "of the post", "Deutsch"):
        await me.presses(label)
    assert (await me.presses("Preview")).spoilers == ["APPLE", "<a> note on no. 0"]
    assert (await me.presses("another")).spoilers[0] == "FIG"

    await skip_to(telegram, "01-15 14:30")
    (post,) = posts(olga.chat)
    assert "“Good morning” <b>class</b> ☀️" in post.text
    assert ("#1" in post.text, "Daily" in post.text) == (True, False)
    await me.presses("another", posts(me.chat)[-1].current)
    assert "posted already" in me.toast
    assert "Practice #1" in (await me.follows(link(post))).text
    await db.commit([packs.delete(packs.of_chat(db, olga.id)["fruit"].id)])
    await ann.follows(link(post))
    end = await ann.says("fig")
    assert "Streak: 1 day" in end.text
    assert end.button("Back to").url == f"https://t.me/puzzles/{post.id}"
    assert not db.all("SELECT 1 FROM standings WHERE chat_id = 0")
    await ann.presses("Remind me")

    await skip_to(telegram, "01-16 14:30")
    await telegram.wait(1)
    assert olga.last.spoilers == ["FIG", "<a> note on no. 1"]
    assert "7 puzzles left" in me.last.text
    reminder = ann.last
    await db.commit([packs.delete(packs.of_chat(db, olga.chat.id)["fruit"].id)])
    await ann.follows(link(reminder))
    assert "Streak: 2 days" in (await ann.says("apple")).text
    assert "Daily streak: 2 (best 2)" in (await ann.says("/stats")).text
    archive = await ann.says("/daily archive")
    assert [each.text for each in archive.buttons] == ["✅ 2", "✅ 1", "« Games"]
    assert "Wordle #1 · 1 try" in (await ann.says("/daily yesterday")).text
    assert "Practice #700" in (await ann.says("/daily 700")).text
    await ann.says("/subscriptions")
    assert "Stopped" in (await ann.presses("🔕")).text
    await skip_to(telegram, "01-17 14:30")
    assert "can’t use the pack" in me.last.text
    assert "#3" in olga.last.text
    assert "Stopped" in ann.last.text
    telegram.server.refused.clear()


async def test_typed_options_survive_the_buttons_and_a_new_time(telegram):
    olga, db = await channel_owner(telegram), telegram.app.db
    me = olga.privately
    await give_pack(telegram, olga)
    assert (
        "can’t make a daily Mastermind"
        in (await me.says("/subscribe mastermind 9am UTC easy")).text
    )
    assert "fruit" in (await me.says("/subscribe @puzzles wordle pack=veg")).text
    assert "another language" in (await me.says("/subscribe wordle 9am UTC de pack=fruit")).text
    await me.says("/subscribe @puzzles pack=Fruit 4 letters hard ordered Monday friday post=nl")
    for label in ("Wordle", "18:00", "Berlin", "Confirm"):
        await me.presses(label)
    done = await me.says("/subscribe @puzzles wordle 19:00 Berlin")
    assert "📦 fruit · in order · 4 letters · hard mode · Mon, Fri" in done.text
    await me.presses("Settings")
    await me.presses("Days")
    for _ in range(2):
        await me.presses("✅")
    assert "at least one" in me.toast
    await skip_to(telegram, "01-15 18:00")
    await me.says("/subscribe @puzzles wordle 19:00 Berlin normal")
    assert not subscriptions.of_chat(db, olga.chat.id)[0].has_own_puzzle
    ann = telegram.private_chat("Ann")
    await ann.follows(link(olga.last))
    assert (ann.state.secret, ann.state.rules.hard) == ("pear", True)


async def test_a_pack_can_be_chosen_though_the_channel_has_another_of_its_name(telegram):
    olga = await channel_owner(telegram)
    await give_pack(telegram, olga)
    other = packs.save(
        olga.chat.id, Pack("fruit", (("kiwi", ""),)), language="en", maker=0, token=""
    )
    await telegram.app.db.commit(other)
    await olga.says("/subscribe wordle 20:00 UTC")
    await settings(olga)
    for label in ("Words", "fruit-2", "In order", "Back"):
        await olga.privately.presses(label)
    assert (await olga.privately.presses("Preview")).spoilers[0] == "APPLE"


async def test_a_question_lets_a_running_game_have_its_moves(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says("/subscribe wordle 09:00")
    assert "XYLEM" in (await ann.says("xylem")).text


async def test_only_admins_reach_the_settings_and_made_up_values_change_nothing(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    await subscribed(telegram, olga, "wordle 09:00 UTC animals")
    before = subscriptions.of_chat(telegram.app.db, olga.chat.id)
    token = before[0].token
    for player, refusal, datas in (
        (eve, "Only an admin", ["dpage:%s", "dset:%s:hard:1", "dpreview:%s", "dreport:%s:csv"]),
        (
            olga.privately,
            "out of date",
            ["dset:%s:user_id:1", "dset:%s:minute:1440", "dset:%s:zone:x"],
        ),
    ):
        menu = await player.says("/start")
        for data in datas:
            await player.presses(type(menu.buttons[0])("?", data=data % token), menu)
            assert refusal in player.toast
    assert subscriptions.of_chat(telegram.app.db, olga.chat.id) == before


async def test_a_channel_with_comments_gets_a_link_and_may_switch(telegram):
    olga = await channel_owner(telegram)
    telegram.server.admin(olga.chat).link(telegram.server.group("Talk", olga.person, []))
    post = await subscribed(telegram, olga)
    assert not post.buttons
    assert "start=d_" in post.html
    await settings(olga)
    await olga.privately.presses("More")
    await olga.privately.presses("keeps comments")
    await skip_to(telegram, "01-16 09:00")
    assert link(olga.last).endswith(str(TODAY + 1))


async def test_the_list_tells_the_truth_after_erasure_and_without_the_right_to_post(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    await subscribed(telegram, olga)
    await olga.privately.says("/deleteme")
    await olga.privately.presses("Yes")
    assert "Next post" in (await olga.privately.says("/subscriptions")).text
    assert "No daily puzzle" in (await eve.says("/subscriptions")).text
    telegram.server.admin(olga.chat).promote_bot(without=["can_post_messages"])
    listed = (await olga.privately.says("/subscriptions")).text
    assert ("may not post" in listed, "Next post" in listed) == (True, False)


async def test_the_week_and_the_report_count_readers_and_name_only_the_willing(telegram):
    olga = await channel_owner(telegram)
    ann, bob, cleo = (telegram.private_chat(name) for name in ("Ann", "Bob", "Cleo"))
    post = await subscribed(telegram, olga)
    await settings(olga)
    await olga.privately.presses("More")
    await olga.privately.presses("Weekly")
    for player, tries in ((bob, 1), (ann, 2)):
        await player.follows(link(post))
        end = await solve(player, tries)
    assert "Place 2 of 2" in end.text
    await ann.presses("Show my name")
    assert "09:00 UTC" in (await ann.presses("Remind me", end)).text
    assert end.current.text == end.text
    assert not posts(ann.chat)
    await skip_to(telegram, "01-16 09:00")
    for player in (ann, cleo):
        await player.follows(link(olga.last))
    hardest = ann.state.secret.upper()
    await solve(ann)
    await telegram.app.db.commit([Write(RENAMING, (ann.id, TODAY + 1))])
    await cleo.says("xylem")
    assert "1 of 2" in (await cleo.says("/stop")).text
    await skip_to(telegram, "01-18 09:00")
    week = olga.last
    assert "3 players" in week.text
    assert f"#{TODAY + 1}, solved by 50%" in week.text
    assert (week.spoilers[0], "Bob" in week.text) == (hardest, False)
    assert "🥇 Ada — ✅ 2/2 · 3 tries" in week.text

    await bob.follows(link(posts(olga.chat)[-1]))
    await settings(olga)
    await olga.privately.presses("More")
    report = await olga.privately.presses("Players")
    assert "New players: 3" in report.text
    assert Image.open(io.BytesIO(report.photo)).width == 1280
    table = (await olga.privately.presses("CSV")).document.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(table)))[2:] == [
        ["2027-01-16", str(TODAY + 1), "2", "1", "1", "1", "50", hardest],
        ["2027-01-18", str(TODAY + 3), "1", "0", "1", "0", "0", ""],
    ]


async def test_a_groups_buttons_keep_the_language_that_was_asked_for(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/daily de")
    assert "🇩🇪" in (await ann.presses("Mastermind")).text


async def test_a_hint_ranks_a_reader_last_and_shows_in_the_week(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    post = await subscribed(telegram, ann)
    await telegram.app.db.commit([Write("UPDATE subscriptions SET weekly = 1")])
    await ann.privately.follows(link(post))
    await ann.privately.says("/hint")
    await solve(ann.privately)
    await bob.privately.follows(link(post))
    assert "Place 1 of 2" in (await solve(bob.privately, 2)).text

    await skip_to(telegram, "01-18 09:00")
    assert ann.last.text.endswith("🥇 Bob — ✅ 1/1 · 2 tries\n🥈 Ann — ✅ 1/1 · 1 try 💡")


async def test_a_reader_who_began_with_practice_is_new_at_their_first_real_puzzle(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    old = await subscribed(telegram, olga)
    await skip_to(telegram, "01-16 09:00")
    await ann.follows(link(old))
    await solve(ann)
    await skip_to(telegram, "01-17 09:00")
    await ann.follows(link(posts(olga.chat)[-1]))

    day = TODAY + 2
    counted = await daily.turnout(telegram.app.db, olga.chat.id, Edition("wordle", "en", day), day)
    assert counted[:2] == (1, 1)


async def test_a_groups_subscribe_offers_a_weekly_night(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/subscribe")
    assert "On which day" in (await ann.presses("Weekly game night")).text


async def test_a_pack_keeps_its_name_when_a_new_language_makes_that_a_theme(telegram):
    ann, db = telegram.private_chat("Ann"), telegram.app.db
    await ann.says("/pack mine\nhorse\nzebra\ncamel")
    await db.commit([Write("UPDATE packs SET name = 'animales'", ())])
    await ann.says("/subscribe wordle 18:00 UTC pack=animales")
    await ann.says("/subscribe snake 18:00 UTC pack=Tiere")
    assert {plan.pack for plan in subscriptions.of_chat(db, ann.id)} == {"animales", "animals"}
    await ann.says("/wordle pack=animales")
    assert ann.state.secret in ("horse", "zebra", "camel")
