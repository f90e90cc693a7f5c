import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.schedules import timing
from bot.store import daily, daily_puzzles, results, subscriptions
from bot.store.daily_puzzles import Edition
from tests.daily.almanac import TODAY, channel_owner, link, posts, skip_to, solve, subscribed

ZONES = ("UTC-12", "Los Angeles", "New York", "UTC", "Berlin", "Kolkata", "Sydney", "UTC+14")


def count(telegram, table):
    with closing(sqlite3.connect(telegram.database)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("seed", range(4))
async def test_the_newest_post_always_counts_and_no_zone_wins_a_puzzle(telegram, seed):
    random, db, ann = Random(seed), telegram.app.db, telegram.private_chat("Ann")

    def schedule():
        time = f"{random.randrange(24):02}:{random.choice(['00', '59'])}"
        return f"/subscribe mastermind {time} {random.choice(ZONES)}"

    owners = [await channel_owner(telegram, f"Olga{n}", f"puzzles{n}") for n in range(2)]
    for owner in owners:
        await owner.says(schedule())
    counted, own_days = [], [0]
    for _ in range(18):
        telegram.clock.move_to(telegram.clock.now() + random.randrange(1, 9) * 3600)
        await telegram.wait(1)
        await telegram.deliver()
        way = random.choice(["/daily mastermind", "move", ann, *owners])
        if way == "move":
            await random.choice([ann, ann, owners[0]]).says(schedule())
            continue
        if not isinstance(way, str) and not posts(way.chat):
            continue
        asking = ann.says(way) if isinstance(way, str) else ann.follows(link(posts(way.chat)[-1]))
        text = (await asking).text
        number = int(text.split("#")[1].split()[0])
        if number in counted:
            assert "had your go" in text
        else:
            assert f"Daily #{number} · 0/" in text
            assert "Streak" in (await ann.says(ann.state.secret)).text
            counted.append(number)
        assert number <= timing.newest_day(telegram.clock.now())
        if isinstance(way, str):
            assert number >= max(*own_days, *counted)
            own_days.append(number)
    assert results.tallies(db, ann.id)["mastermind"].played == len(counted) > 2


async def test_an_attempt_becomes_practice_once_a_chat_of_its_player_gives_the_answer(telegram):
    ann, bob, cleo, dora = telegram.group("Ann", "Bob", "Cleo", "Dora")
    olga = await channel_owner(telegram)
    early = await subscribed(telegram, ann)
    late = await subscribed(telegram, olga, "wordle 11:00 UTC")
    for member in (bob, cleo):
        await member.says("/daily")
    await ann.privately.follows(link(early))
    await bob.privately.says("/daily")
    await cleo.privately.follows(link(late))
    await dora.privately.says("/daily")
    await skip_to(telegram, "01-16 09:00")
    post = ann.last
    await telegram.wait(5)
    for player in (ann, bob, cleo):
        end = await player.privately.says(post.spoilers[0])
        assert f"Practice #{TODAY}" in end.text
        assert "answer was posted before you finished" in end.text
        assert results.tallies(telegram.app.db, player.id) == {}
    assert "Streak: 1 day" in (await solve(dora.privately)).text
    await dora.privately.follows(link(post))
    await skip_to(telegram, "01-16 09:05")
    assert "1 player" in post.current.text
    assert "🥇" not in post.current.text


async def test_erasing_ones_data_wins_no_second_go_and_the_mark_lapses(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/daily")
    secret = ann.state.secret
    for text in ("/stop", "/deleteme"):
        await ann.says(text)
    await ann.presses("Yes")
    assert (count(telegram, "daily_marks"), count(telegram, "daily_attempts")) == (1, 0)
    assert "seen this puzzle before" in (await ann.says("/daily")).text
    await ann.says(secret)
    assert results.tallies(telegram.app.db, ann.id) == {}
    await skip_to(telegram, "01-16 12:01")
    assert f"Daily #{TODAY + 1}" in (await ann.says("/daily")).text
    assert count(telegram, "daily_marks") == 0


async def test_an_evening_reminder_in_new_york_keeps_the_streak(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/daily")
    await solve(ann)
    await ann.says("/subscribe wordle 20:00 New York")
    for streak, evening in ((2, "01-17 01:30"), (3, "01-18 01:30")):
        await skip_to(telegram, evening)
        assert f"Daily streak: {streak - 1}" in (await ann.says("/stats")).text
        await ann.says("/daily")
        assert f"Streak: {streak} days" in (await solve(ann)).text


async def test_a_posted_chart_stays_and_a_puzzle_stopped_unplayed_is_no_loss(telegram, monkeypatch):
    olga, db = await channel_owner(telegram), telegram.app.db
    other = await channel_owner(telegram, "Otto", "others")
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    post = await subscribed(telegram, olga)
    await subscribed(telegram, other)
    await skip_to(telegram, "01-16 08:00")
    for player in (ann, bob):
        await player.follows(link(post))
    await solve(ann, 2)
    assert "counts as not played" in (await bob.says("/stop")).text
    countings, finishers = [], daily.finishers
    monkeypatch.setattr(daily, "finishers", lambda *ask: countings.append(ask) or finishers(*ask))
    await skip_to(telegram, "01-16 09:00")
    post = olga.last
    await subscribed(telegram, olga, "wordle 07:00 UTC")
    await ann.follows(link(post))
    await skip_to(telegram, "01-16 09:05")
    assert "1 player" in post.current.text
    assert post.current.photo == post.photo
    (each,) = subscriptions.of_chat(db, olga.chat.id)
    bars = dict(daily_puzzles.find_post(db, each.token, TODAY + 1).chart)
    assert (bars["2"], bars["×"], len(countings)) == (1, 0, 1)


async def test_days_off_break_no_streak_and_fridays_post_lasts_the_weekend(telegram):
    olga = await channel_owner(telegram)
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    friday = await subscribed(telegram, olga, "wordle 09:00 UTC weekdays")
    await ann.follows(link(friday))
    await solve(ann)
    await skip_to(telegram, "01-18 08:00")
    assert f"Daily #{TODAY}" in (await bob.follows(link(friday))).text
    await skip_to(telegram, "01-18 09:00")
    assert len(posts(olga.chat)) == 2
    await ann.follows(link(olga.last))
    assert "Streak: 2 days" in (await solve(ann)).text
    await olga.says("/subscribe wordle 09:00 UTC monday thursday")
    await skip_to(telegram, "01-21 09:00")
    assert "Daily streak: 2" in (await ann.says("/stats")).text
    await ann.follows(link(olga.last))
    assert "Streak: 3 days" in (await solve(ann)).text


async def test_someone_who_left_the_group_leaves_its_results(telegram):
    ann, bob, cleo = telegram.group("Ann", "Bob", "Cleo")
    post = await subscribed(telegram, ann)
    for tries, player in enumerate((bob, cleo, ann), 1):
        await player.privately.follows(link(post))
        await solve(player.privately, tries)
    bob.person.leave(ann.chat)
    shown = (await ann.says("/daily")).text
    assert ("Bob" in shown, "🥇 Cleo" in shown, "2 players" in shown) == (False, True, True)
    cleo.person.leave(ann.chat)
    await skip_to(telegram, "01-16 09:00")
    assert "🥇 Ann" in ann.last.text
    bob.person.join(ann.chat)
    assert "🥇 Bob" in (await bob.says("/daily yesterday")).text


async def test_earlier_puzzles_are_practice_and_the_archive_shows_which_are_done(telegram):
    ann = telegram.private_chat("Ann")
    assert "Practice #3" in (await ann.says("/daily #3")).text
    await ann.says("/stop")
    assert await daily_puzzles.answers(telegram.app.db, "wordle", "en") == []
    assert f"Practice #{TODAY - 1}" in (await ann.says("/daily вчера")).text
    await solve(ann)
    page = await ann.presses("Archive")
    assert [each.text for each in page.buttons[:2]] == [f"#{TODAY}", f"✅ {TODAY - 1}"]
    await ann.presses("Older")
    assert f"Practice #{TODAY - 16}" in (await ann.presses(f"#{TODAY - 16}")).text
    for number in (TODAY + 1, 0, -4):
        assert f"#1 to #{TODAY}" in (await ann.says(f"/daily {number}")).text
    for payload in ("dn_wordle_xx_1", "dn_chain_en_1", "da_wordle-00_en", "dn_"):
        assert "doesn’t lead" in (await ann.says(f"/start {payload}")).text
    copied = (await ann.says(f"/daily {TODAY - 1}")).button("Copy").copy_text
    bob = telegram.private_chat("Bob")
    assert f"Practice #{TODAY - 1}" in (await bob.follows(copied.splitlines()[-1])).text


async def test_yesterdays_number_counts_while_it_is_a_readers_newest_post(telegram):
    ann = telegram.private_chat("Ann")
    await subscribed(telegram, ann, "wordle 11:00 UTC")
    await skip_to(telegram, "01-16 08:00")
    await ann.says("/daily yesterday")
    assert daily.find_attempt(telegram.app.db, ann.id, Edition("wordle", "en", TODAY)).ranked


async def test_a_copied_result_leads_to_its_puzzle_and_practice_shows_no_points(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    post = await subscribed(telegram, olga)
    await ann.follows(link(post))
    end = await solve(ann)
    assert end.button("Copy").copy_text.splitlines()[-1] == link(post)
    assert "⭐" in end.text
    await ann.says("/daily yesterday")
    assert "⭐" not in (await solve(ann)).text


async def test_an_answer_read_in_a_group_wins_no_medal_there_and_no_day_elsewhere(telegram):
    ann, bob, cleo = telegram.group("Ann", "Bob", "Cleo")
    old_link = link(await bob.says("/daily"))
    await cleo.says("/daily")
    await subscribed(telegram, ann, "wordle 07:00 Sydney")
    await skip_to(telegram, "01-15 20:00")
    answer = ann.last.spoilers[0]
    await telegram.wait(5)
    await ann.privately.follows(link(ann.last))
    west = ann.at(telegram.server.channel("West", ann.person))
    own = await subscribed(telegram, west, "wordle 00:00 UTC-12")
    for player, url in ((ann, link(own)), (bob, old_link), (cleo, link(own))):
        assert "answer has been posted" in (await player.privately.follows(url)).text
        await player.privately.says(answer)
        assert results.tallies(telegram.app.db, player.id) == {}
    assert f"Daily #{TODAY}" in (await telegram.private_chat("Dora").follows(link(own))).text
    assert "Nobody here" in (await cleo.says("/daily yesterday")).text


@pytest.mark.parametrize(
    "cover", ["none", "begun before", "stopped", "erased before", "erased after", "anonymous"]
)
async def test_a_group_of_ones_own_in_an_early_zone_wins_no_public_puzzle(telegram, cover):
    olga, (eve,) = await channel_owner(telegram), telegram.group("Eve")
    me = eve.privately
    await subscribed(telegram, olga, "wordle 11:00 UTC")

    async def erase():
        await me.says("/deleteme")
        await me.presses("Yes")

    await skip_to(telegram, "01-16 11:00")
    public = olga.last
    if cover in ("anonymous", "erased before"):
        telegram.server.admin(eve.chat).promote_bot()
    if cover == "anonymous":
        telegram.server.admin(eve.chat).promote(eve.person, anonymous=True)
    await subscribed(telegram, eve, "wordle 00:00 UTC+12")
    if cover == "begun before":
        await me.follows(link(public))
    if cover == "erased before":
        await erase()
    await skip_to(telegram, "01-16 12:00")
    answer = eve.last.spoilers[0]
    if cover == "stopped":
        await eve.says("/unsubscribe")
    if cover == "erased after":
        await erase()
    await me.follows(link(public))
    assert f"Practice #{TODAY + 1} · 1/6" in (await me.says(answer)).text
    assert results.tallies(telegram.app.db, eve.id) == {}


async def test_an_admin_whom_the_bot_cannot_see_gets_no_answer_that_still_counts(telegram):
    (eve,) = telegram.group("Eve")
    admin = telegram.server.admin(eve.chat)
    admin.promote(eve.person, anonymous=True)
    await subscribed(telegram, eve, "wordle 00:00 UTC+12")
    await skip_to(telegram, "01-16 12:00")
    assert not eve.last.spoilers
    assert "Make me an admin" in eve.last.text
    admin.promote_bot()
    await eve.privately.follows(link(eve.last))
    await telegram.wait(90)
    assert "1 player" in eve.last.text
    assert not eve.last.spoilers
    await skip_to(telegram, "01-17 12:00")
    assert eve.last.spoilers


async def test_a_commenter_who_never_joined_stays_in_the_results(telegram):
    olga, (ann,) = await channel_owner(telegram), telegram.group("Ann")
    telegram.server.admin(olga.chat).link(ann.chat)
    bob = telegram.private_chat("Bob")
    post = olga.person.relay(olga.types("News"), ann.chat)
    await bob.follows(link(await bob.at(ann.chat).says("/daily", reply_to=post)))
    await solve(bob)
    assert "🥇 Bob" in (await ann.says("/daily")).text


async def test_numbers_too_low_and_too_high_get_the_same_range(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    await ann.follows(link(await subscribed(telegram, olga, "wordle 09:00 UTC animals")))
    low, high = [(await ann.says(f"/daily {number}")).text for number in (0, 9999)]
    assert low.splitlines()[-1] == high.splitlines()[-1]


async def test_no_reminder_comes_for_a_puzzle_that_is_played(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/subscribe wordle 18:00 UTC")
    await ann.says("/daily")
    await solve(ann)
    await skip_to(telegram, "01-15 18:00")
    assert not posts(ann.chat)
    await skip_to(telegram, "01-16 18:00")
    assert len(posts(ann.chat)) == 1
