from tests.daily.almanac import skip_to, solve


def crownings(chat):
    return [each.text for each in chat.bot_log if "Who’s next?" in each.text]


async def wins(player):
    await player.says("/wordle")
    await solve(player)


async def test_a_week_is_crowned_once_in_the_groups_zone_and_ties_share(telegram):
    ann, bob, cat = telegram.group("Ann", "Bob <i>", "Cat", kind="group")
    board = await bob.says("/top")
    await bob.presses("Crown a winner", board)
    assert "admins" in bob.toast
    assert "Monday 09:00 (UTC)" in (await ann.presses("Crown a winner", board)).text
    assert "Monday 10:00 (Berlin)" in (await ann.says("/subscribe weekly 10:00 Berlin")).text
    await wins(ann)
    await wins(bob)
    await skip_to(telegram, "01-17 23:30")  # Monday, in Berlin.
    await wins(cat)
    assert "Cat" not in (await ann.says("/top last week")).text
    await skip_to(telegram, "01-18 09:00")
    [post] = crownings(ann.chat)
    assert "Bob <i>, Ann share" in post
    assert "Cat" not in post
    assert "👑 1 weekly crown" in (await bob.says("/stats")).text
    assert (await bob.presses("card")).photo
    assert "crown" not in (await cat.says("/stats")).text

    assert "Stopped" in (await ann.says("/unsubscribe winners")).text
    await ann.says("/subscribe winners tuesday")
    await skip_to(telegram, "01-19 09:00")
    assert len(crownings(ann.chat)) == 1
    ann = ann.at(telegram.server.admin(ann.chat).migrate())
    await telegram.settle()
    await telegram.restart(downtime=9 * 86_400)
    await skip_to(telegram, "01-28 10:00")
    assert "Cat wins the week" in crownings(ann.chat)[0]
    await skip_to(telegram, "02-02 09:00")
    assert len(crownings(ann.chat)) == 1


async def test_a_post_waits_for_the_end_of_the_groups_own_week(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/subscribe winners New York")
    await ann.says("/subscribe winners 00:30 Berlin")
    await skip_to(telegram, "01-18 04:00")
    await wins(ann)
    await skip_to(telegram, "01-18 05:00")
    assert "Ann wins the week" in crownings(ann.chat)[0]
