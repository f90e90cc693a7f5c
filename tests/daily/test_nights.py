from bot.events import Place
from bot.store import games
from tests.daily.almanac import skip_to, solve, utc


def live(player):
    place = Place(player.chat.id, player.topic or 0)
    return [game.game for game in games.live(player.stage.app.db, place)]


def said(player, words):
    return [each for each in player.chat.bot_log if words in each.text and not each.is_edit]


async def lapses(telegram, player, day):
    await skip_to(telegram, f"{day} 19:00")
    assert live(player) == ["night"]
    await telegram.wait(310)
    assert not live(player)


async def test_a_night_is_set_up_announced_played_and_reminded_of(telegram):
    ann, bob, cat = telegram.group("Ann", "Bob", "Cat")
    assert "admins" in (await bob.says("/subscribe night friday 20:00 Berlin")).text
    assert "in a group" in (await bob.privately.says("/subscribe night")).text
    assert "“berln”" in (await ann.says("/subscribe night friday 20:00 Berln")).text
    await ann.says("/subscribe night wordle")
    for answer in ("Fri", "20:00", "Berlin", "Confirm"):
        done = await ann.presses(answer)
    assert "Friday 20:00 (Berlin)\nNext: Fri, Jan 15, 20:00" in done.text
    await bob.privately.says("/start")
    await bob.presses("🔔", done)
    await skip_to(telegram, "01-15 18:45")
    assert "in 15 minutes" in ann.last.text
    await cat.privately.follows((await cat.presses("🔔")).button("🔔").url)

    await skip_to(telegram, "01-15 19:00")
    assert [len(said(each.privately, "🌙 Game night in")) for each in (bob, cat)] == [1, 1]
    await bob.privately.presses("Stop reminding")
    await bob.presses("Join")
    await bob.presses("Start now")
    await solve(bob)
    assert "🥇 Bob" in ann.last.text
    assert "Next: Fri, Jan 22" in ann.last.text
    assert "Game night\nPlayed: 1" in (await bob.says("/stats")).text
    cat.person.leave(cat.chat)
    await skip_to(telegram, "01-22 18:45")
    assert [len(said(each.privately, "🌙 Game night in")) for each in (bob, cat)] == [1, 1]
    assert "Stopped" in (await ann.says("/unsubscribe")).text
    await skip_to(telegram, "01-22 19:00")
    assert not live(ann)


async def test_three_empty_nights_pause_it_but_an_outage_is_not_one(telegram):
    (ann,) = telegram.group("Ann", kind="group")
    await ann.says("/subscribe night friday 20:00 Berlin")
    await lapses(telegram, ann, "01-15")
    await telegram.restart(downtime=utc("01-22 22:00") - telegram.clock.now())
    await telegram.wait(30)
    assert not live(ann)
    ann = ann.at(telegram.server.admin(ann.chat).migrate())
    await telegram.settle()
    await lapses(telegram, ann, "01-29")
    assert not said(ann, "paused")
    await lapses(telegram, ann, "02-05")
    [paused] = said(ann, "paused")
    await skip_to(telegram, "02-12 19:00")
    assert not live(ann)
    assert "Next: Fri, Feb 19" in (await ann.presses("Resume", paused)).text
    await lapses(telegram, ann, "02-19")
    assert len(said(ann, "paused")) == 1


async def test_an_idle_game_makes_way_and_a_busy_one_is_waited_for(telegram):
    (ann,) = telegram.group("Ann", forum=True)
    admin = telegram.server.admin(ann.chat)
    idle, busy = (ann.at(ann.chat, admin.open_topic(name)) for name in ("Idle", "Busy"))
    for topic in (idle, busy):
        await topic.says("/subscribe night friday 19:00 UTC")
        await topic.says("/wordle")
    await skip_to(telegram, "01-15 18:59")
    await busy.says("xylem")
    await skip_to(telegram, "01-15 19:00")
    await telegram.wait(40)
    assert [live(each) for each in (ann, idle, busy)] == [[], ["night"], ["wordle"]]
    assert len(said(ann, "Game night is next")) == 1
    await solve(busy)
    await telegram.wait(15)
    assert live(busy) == ["night"]


async def test_it_rests_while_the_bot_is_out_of_the_group(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/subscribe night friday 19:00 UTC")
    admin = telegram.server.admin(ann.chat)
    admin.remove_bot()
    await telegram.settle()
    await skip_to(telegram, "01-15 19:00")
    assert not live(ann)
    admin.add_bot()
    await telegram.settle()
    await lapses(telegram, ann, "01-22")
