import asyncio
from dataclasses import replace

import pytest

from bot.games.guessing import secrets
from bot.schedules.puzzles import daily_games, everyones_puzzle
from bot.store import daily, daily_puzzles, results, subscriptions
from bot.store.daily_puzzles import Edition
from tests.daily.almanac import TODAY, channel_owner, link, skip_to, solve, subscribed
from tests.stage import Stage


async def answers(telegram, days, game="wordle"):
    editions = [Edition(game, "en", TODAY + day) for day in range(days)]
    drawn = await asyncio.gather(*(everyones_puzzle(telegram.app.world, each) for each in editions))
    return [puzzle.answer for puzzle in drawn]


@pytest.mark.parametrize("game", ["wordle", "mastermind", "snake"])
async def test_everyone_gets_the_same_puzzle_even_at_the_same_instant(telegram, game):
    players = [telegram.private_chat(name) for name in ("Ann", "Bob", "Cleo")]
    for player in players:
        player.types(f"/daily {game}")
    await telegram.deliver()
    assert len({player.record.state for player in players}) == 1
    assert f"Daily #{TODAY}" in players[0].last.text


async def test_two_installations_differ(telegram, tmp_path):
    other = Stage(tmp_path / "other.db")
    async with other.server:
        await other.start()
        theirs = await answers(other, 5)
        await other.stop()
    assert await answers(telegram, 5) != theirs


async def test_no_answer_repeats_and_a_changed_list_changes_no_puzzle(telegram, monkeypatch):
    short_list = ["apple", "bread", "crane", "dance", "eagle", "flame"]
    monkeypatch.setattr(secrets, "every", lambda *_: short_list)
    drawn = await answers(telegram, 8)
    assert sorted(drawn[:6]) == [word.upper() for word in short_list]
    short_list[:] = ["zebra"]
    await telegram.restart()
    assert await answers(telegram, 8) == drawn


async def test_one_attempt_across_links_and_stop_grants_no_other(telegram):
    olga, (ann,) = await channel_owner(telegram), telegram.group("Ann")
    links = [link(await subscribed(telegram, place)) for place in (olga, ann)]
    ann = ann.privately
    await ann.follows(links[0])
    await ann.says("xylem")
    assert "XYLEM" in (await ann.follows(links[1])).text
    await ann.says("/stop")
    for again in (await ann.follows(links[0]), await ann.says("/daily")):
        assert "had your go" in again.text
        assert "not solved" in again.text


async def test_a_daily_and_ones_own_game_do_not_overwrite_each_other(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says("xylem")
    await ann.says("/daily")
    await solve(ann)
    assert "XYLEM" in (await ann.presses("↩️")).text


async def test_a_game_over_midnight_counts_for_its_own_day(telegram):
    ann = telegram.private_chat("Ann")
    await skip_to(telegram, "01-15 23:59")
    await ann.says("/daily")
    await skip_to(telegram, "01-16 00:01")
    end = await solve(ann)
    assert "Streak: 1 day" in end.text
    assert "newer puzzle is out" in end.text
    assert f"Daily #{TODAY + 1}" in (await ann.says("/daily")).text
    assert "Streak: 2 days" in (await solve(ann)).text
    await skip_to(telegram, "01-18 00:01")
    assert "Daily streak: 0 (best 2)" in (await ann.says("/stats")).text


async def test_an_evening_post_is_ranked_at_breakfast_and_practice_after_the_next(telegram):
    olga = await channel_owner(telegram)
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    await skip_to(telegram, "01-15 20:00")
    post = await subscribed(telegram, olga, "wordle 20:00 UTC")
    await skip_to(telegram, "01-16 08:00")
    assert f"Daily #{TODAY}" in (await ann.follows(link(post))).text
    secret = ann.state.secret
    await skip_to(telegram, "01-16 20:00")
    assert f"Practice #{TODAY}" in (await bob.follows(link(post))).text
    assert "practice" in (await bob.says(secret)).text
    db = telegram.app.db
    assert results.tallies(db, bob.id) == {}
    assert daily.streaks(db, bob.id, "wordle", telegram.clock.now()) == (0, 0)


async def test_made_up_links_are_refused_and_draw_nothing(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    real = link(await subscribed(telegram, olga))
    assert "isn’t out yet" in (await eve.follows(real.replace(f"_{TODAY}", f"_{TODAY + 1}"))).text
    for day in (TODAY - 1, -(10**17), "x"):
        assert "doesn’t lead" in (await eve.follows(real.replace(f"_{TODAY}", f"_{day}"))).text
    assert "doesn’t lead" in (await eve.says(f"/start t_wordle_en_{olga.chat.id}_00")).text
    assert len(await daily_puzzles.answers(telegram.app.db, "wordle", "en")) == 1


async def test_moving_east_brings_tomorrow_early_but_only_once(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/daily")
    await solve(ann)
    post = await subscribed(telegram, ann, "wordle 00:00 UTC+14")
    assert f"Daily #{TODAY + 1}" in (await ann.follows(link(post))).text
    await solve(ann)
    await ann.says("/subscribe wordle 00:00 UTC")
    await skip_to(telegram, "01-16 12:00")
    assert "had your go" in (await ann.says("/daily")).text


async def test_a_fresh_post_in_sydney_counts_and_ones_own_day_never_goes_back(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    await ann.says("/subscribe wordle 23:00 UTC")
    await olga.says("/subscribe wordle 07:00 Sydney")
    await skip_to(telegram, "01-15 20:00")
    assert f"Daily #{TODAY + 1}" in (await ann.follows(link(olga.last))).text
    await solve(ann)
    assert "had your go" in (await ann.says("/daily")).text


async def test_moving_west_does_not_bring_back_a_missed_day(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/daily")
    await solve(ann)
    await skip_to(telegram, "01-17 06:00")
    assert "in 6 h" in (await ann.says("/subscribe wordle 00:00 UTC-12")).text
    assert f"Practice #{TODAY + 1}" in (await ann.says("/daily yesterday")).text
    assert f"Daily #{TODAY + 2}" in (await ann.says("/daily")).text


async def test_daily_in_a_group_shows_its_members_results_without_spoilers(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    stranger = telegram.private_chat("Eve")
    invitation = await ann.says("/daily")
    await bob.privately.follows(link(invitation))
    secret = bob.privately.state.secret
    await solve(bob.privately, 2)
    await ann.privately.says("/daily")
    await stranger.says("/daily")
    shown = (await ann.says("/daily")).text
    assert "🥇 Bob — 2 tries" in shown
    assert "⏳ Ann — still playing" in shown
    assert "Eve" not in shown
    assert secret not in shown.lower()


async def test_a_daily_snake_is_scored_by_time(telegram):
    (ann,) = telegram.group("Ann")
    await ann.privately.follows(link(await subscribed(telegram, ann, "snake 9am UTC")))
    await skip_to(telegram, "01-15 12:07")
    words = list(ann.privately.state.hunt.puzzle.paths)
    for word in words:
        await ann.privately.says(word)
    await skip_to(telegram, "01-16 09:00")
    assert ann.last.spoilers == [", ".join(words)]
    assert "🥇 Ann — 7:" in ann.last.text


async def test_an_abandoned_puzzle_does_not_keep_a_streak_alive(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/daily")
    await solve(ann)
    await skip_to(telegram, "01-16 12:00")
    await ann.says("/daily")
    await skip_to(telegram, "01-17 12:00")
    assert "Daily streak: 1" in (await ann.says("/stats")).text
    await skip_to(telegram, "01-18 12:00")
    assert "Daily streak: 0" in (await ann.says("/stats")).text


async def test_subscribing_again_does_not_make_an_old_post_ranked(telegram):
    (ann,) = telegram.group("Ann")
    post = await subscribed(telegram, ann)
    await ann.says("/unsubscribe")
    await skip_to(telegram, "01-20 12:00")
    await ann.says("/subscribe wordle 20:00 UTC")
    assert f"#{TODAY + 5}" in (await ann.says("/daily")).text
    assert f"Practice #{TODAY}" in (await ann.privately.follows(link(post))).text


async def test_the_next_puzzle_is_promised_by_the_players_own_day(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    await ann.says("/subscribe wordle 20:00 UTC-5")
    await ann.follows(link(await subscribed(telegram, olga)))
    assert "opens in 17 h." in (await solve(ann)).text


async def test_daily_in_a_topic_follows_that_topics_subscription(telegram):
    (ann,) = telegram.group("Ann", forum=True)
    in_topic = ann.at(ann.chat, telegram.server.admin(ann.chat).open_topic("Codes"))
    await ann.says("/subscribe wordle 20:00 UTC")
    await in_topic.says("/subscribe mastermind 20:00 UTC")
    assert "Daily Mastermind" in (await in_topic.says("/daily")).text


@pytest.mark.parametrize(("game", "other"), [("wordle", "Snake"), ("snake", "Mastermind")])
async def test_a_dailys_end_leads_to_the_others(telegram, game, other):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/daily {game} de")
    await ann.says("/stop")
    assert f"{other} · Daily #{TODAY}" in (await ann.presses(f"📅 {other}")).text
    assert ann.record.tag == f"{other.lower()}/de/{TODAY}"


async def test_a_streak_is_not_hidden_by_a_wrong_date_or_by_another_series(telegram):
    db, now = telegram.app.db, telegram.clock.now()

    async def wins(game, language, day, days_ago):
        begun = now - days_ago * 86400
        attempt = daily.Attempt(1, game, language, day, "Ann", True, "UTC", begun, begun + 9)
        await db.commit([daily.add_attempt(replace(attempt, finished=True, won=True))])
        return attempt

    for days_ago in (1, 0, -30):
        await wins("wordle", "en", TODAY - days_ago, days_ago)
    assert daily.streaks(db, 1, "wordle", now) == (2, 2)
    for number in (1, 2, 3):
        await wins("wordle@ab", "en", number, 9 - number)
    anew = await wins("wordle@ab", "de", 1, 0)
    assert daily.streaks(db, 1, "wordle@ab", now, winning=anew) == (1, 1)
    assert daily.streaks(db, 1, "wordle", now) == (2, 3)


async def test_a_result_offers_every_other_puzzle_within_ten_buttons(telegram):
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    post = await subscribed(telegram, olga)
    [plan] = subscriptions.of_chat(telegram.app.db, olga.chat.id)
    await telegram.app.db.commit([subscriptions.update(plan, weekly=True)])
    await ann.follows(link(post))
    buttons = (await solve(ann, 2)).buttons
    offered = {each.data for each in buttons if (each.data or "").startswith("daily:")}
    assert offered == {f"daily:{name} en" for name in daily_games() if name != "wordle"}
    assert len(buttons) <= 10, [each.text for each in buttons]
