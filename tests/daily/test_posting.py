import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.playground.api.faults import Fault
from bot.schedules import timing
from bot.store import subscriptions, timers
from tests.daily.almanac import TODAY, channel_owner, link, posts, skip_to, solve, subscribed, utc
from wordlists.words import words_of


def numbers(chat):
    return [int(post.bold[0].split("#")[1]) - TODAY for post in posts(chat)]


async def test_one_post_a_day_through_restarts_and_subscribing_again(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await telegram.restart()
    await olga.says("/unsubscribe")
    await subscribed(telegram, olga, "wordle 13:00 UTC")
    await skip_to(telegram, "01-16 12:59")
    assert numbers(olga.chat) == [0]
    await skip_to(telegram, "01-16 13:00")
    await telegram.restart()
    await skip_to(telegram, "01-16 23:00")
    assert numbers(olga.chat) == [0, 1]


async def test_after_downtime_only_todays_is_posted(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await telegram.restart(downtime=3 * 86_400)
    await skip_to(telegram, "01-18 12:01")
    assert numbers(olga.chat) == [0, 3]
    assert f"The answer to #{TODAY}" in olga.last.text
    await telegram.restart(downtime=86_400 + 15 * 3600)
    await skip_to(telegram, "01-20 08:59")
    assert numbers(olga.chat) == [0, 3]


async def test_a_post_for_the_last_minute_survives_a_queue_past_midnight(telegram):
    olga = await channel_owner(telegram)
    await olga.says("/subscribe wordle 23:59 UTC")
    await skip_to(telegram, "01-16 00:05")
    assert numbers(olga.chat) == [0]


@pytest.mark.parametrize(
    ("eve", "expected"),
    [
        ("03-27 00:00", ["03-27 01:30", "03-28 01:30", "03-29 00:30"]),
        ("10-30 00:00", ["10-30 00:30", "10-31 00:30", "11-01 01:30"]),
    ],
)
async def test_half_past_two_comes_once_when_the_clocks_change(telegram, eve, expected):
    await skip_to(telegram, eve)
    olga = await channel_owner(telegram)
    await olga.says("/subscribe wordle 02:30 Europe/Berlin")
    for half_hour in range(1, 110):
        telegram.clock.move_to(utc(eve) + half_hour * 1800)
        await telegram.wait(5)
    assert [post.time for post in posts(olga.chat)] == [
        pytest.approx(utc(time), abs=5) for time in expected
    ]


async def test_a_new_time_zone_brings_no_extra_post(telegram):
    ann = telegram.private_chat("Ann")
    await subscribed(telegram, ann)
    await subscribed(telegram, ann, "wordle 00:00 UTC+14")
    assert numbers(ann.chat) == [0]
    await skip_to(telegram, "01-16 00:00")
    assert numbers(ann.chat) == [0, 1]


async def test_the_post_counts_its_players_and_the_next_one_looks_back(telegram):
    ann, bob, cleo = telegram.group("Ann", "Bob <b>", "Cleo")
    post = await subscribed(telegram, ann)
    for player in (ann, bob, cleo):
        await player.privately.follows(link(post))
    secret = ann.privately.state.secret.upper()
    await solve(ann.privately, 3)
    await solve(bob.privately, 2)
    await skip_to(telegram, "01-15 12:05")
    assert "3 players · ✅ 2 solvers" in post.current.text
    assert secret not in "".join(message.text for message in ann.chat.bot_log)

    await skip_to(telegram, "01-16 09:00")
    assert ann.last.spoilers == [secret, words_of("en").meaning(secret.lower())]
    assert "🥇 Bob <b> — 2 tries" in ann.last.text
    assert "🥈 Ann — 3 tries" in ann.last.text
    assert "Cleo" not in ann.last.text
    plain, charted = (Image.open(io.BytesIO(each.photo)) for each in posts(ann.chat))
    assert charted.height > plain.height


async def test_a_channel_names_nobody_and_a_reminder_gives_no_answer(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    await subscribed(telegram, ann)
    await ann.follows(link(await subscribed(telegram, olga)))
    secret = ann.state.secret.upper()
    await solve(ann)
    await skip_to(telegram, "01-16 09:00")
    assert (olga.last.spoilers[0], "Ann" in olga.last.text) == (secret, False)
    assert numbers(ann.chat) == [0, 1]
    assert secret not in ann.last.text


async def test_a_removed_bot_pauses_tells_the_subscriber_and_resumes(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    telegram.server.admin(olga.chat).kick_bot()
    await skip_to(telegram, "01-17 10:00")
    assert "paused" in olga.privately.last.text
    assert "Paused" in (await olga.privately.says("/subscriptions")).text
    telegram.server.admin(olga.chat).add_bot()
    await skip_to(telegram, "01-17 10:01")
    assert numbers(olga.chat) == [0, 2]
    await skip_to(telegram, "01-18 09:00")
    assert numbers(olga.chat) == [0, 2, 3]
    telegram.server.refused.clear()


async def test_a_closed_topic_is_reported_once_and_tried_again(telegram):
    (ann,) = telegram.group("Ann", forum=True)
    await ann.privately.says("/start")
    admin = telegram.server.admin(ann.chat)
    topic = admin.open_topic("Puzzles")
    await subscribed(telegram, ann.at(ann.chat, topic))
    admin.close_topic(topic)
    for day in (16, 17, 18):
        await skip_to(telegram, f"01-{day} 09:00")
    assert sum("closed" in message.text for message in ann.privately.chat.bot_log) == 1
    admin.reopen_topic(topic)
    await skip_to(telegram, "01-19 09:00")
    assert numbers(ann.chat) == [0, 4]
    telegram.server.refused.clear()


async def test_subscribing_again_makes_up_for_a_post_that_was_turned_away(telegram):
    (ann,) = telegram.group("Ann", forum=True)
    admin = telegram.server.admin(ann.chat)
    ann = ann.at(ann.chat, admin.open_topic("Puzzles"))
    await subscribed(telegram, ann)
    admin.close_topic(ann.topic)
    await skip_to(telegram, "01-16 09:00")
    admin.reopen_topic(ann.topic)
    for _ in range(2):
        await subscribed(telegram, ann)
    assert numbers(ann.chat) == [0, 1]
    telegram.server.refused.clear()


async def test_a_puzzle_that_nobody_solved_gets_no_chart(telegram):
    (ann,) = telegram.group("Ann")
    await ann.privately.follows(link(await subscribed(telegram, ann, "snake 9am UTC")))
    await ann.privately.says("/stop")
    await skip_to(telegram, "01-16 09:00")
    first, second = (Image.open(io.BytesIO(each.photo)) for each in posts(ann.chat))
    assert first.size == second.size


async def test_a_subscription_follows_its_group_to_a_supergroup(telegram):
    (ann,) = telegram.group("Ann", kind="group")
    await subscribed(telegram, ann)
    supergroup = telegram.server.admin(ann.chat).migrate()
    await telegram.deliver()
    await skip_to(telegram, "01-16 09:00")
    assert numbers(supergroup) == [1]


async def test_a_crowd_of_posts_keeps_the_broadcast_rate_and_lets_games_pass(telegram):
    ann, db = telegram.private_chat("Ann"), telegram.app.db
    await ann.says("/subscribe wordle 13:00 UTC")
    (model,) = subscriptions.of_chat(db, ann.id)
    channels = [telegram.server.channel(f"Channel {n}", ann.person) for n in range(150)]
    for chat in channels:
        copy = replace(model, token=f"{-chat.id:x}", chat_id=chat.id, kind="channel")
        [timer] = timing.next_timers(copy, telegram.clock.now())
        await db.commit([subscriptions.save(copy), timers.put(timer, "bulk", 0)])
    telegram.server.faults.once(Fault.FLOOD, chat_id=channels[7].id)
    bob = telegram.private_chat("Bob")
    telegram.clock.move_to(utc("01-15 13:00"))
    await telegram.wait(2)
    bob.types("/wordle")
    await telegram.settle()
    assert bob.last.time == telegram.clock.now()
    await telegram.wait(10)
    assert [len(posts(chat)) for chat in channels] == [1] * 150
    times = sorted(posts(chat)[0].time for chat in channels)
    assert all(later - first > 0.99 for first, later in zip(times, times[30:], strict=False))
    assert times[-1] - times[0] < 6
    assert len({posts(chat)[0].file.id for chat in channels}) == 1
    telegram.server.refused.clear()


@pytest.mark.parametrize("wrong", ["02-14 12:00", "02-14 08:00"])
async def test_a_start_with_the_clock_a_month_ahead_costs_no_post(telegram, wrong):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await telegram.restart(downtime=utc(wrong) - telegram.clock.now())
    await telegram.wait(30)
    await telegram.stop()
    early = len(posts(olga.chat))
    telegram.clock.set_date(utc("01-16 07:00"))
    await telegram.start()
    for time in ("01-16 08:30", "01-16 09:00", "01-17 09:00", "02-14 09:00"):
        await skip_to(telegram, time)
    assert numbers(olga.chat)[early:] == [1, 2, 30]
    assert "Yesterday’s answer" in posts(olga.chat)[early].text
