"""The lobby, and the games with a clock."""

import sqlite3
from contextlib import closing

from bot.store import timers
from tests.games.chain_play import answer, begin, on_turn, results


def seconds_left(player):
    due = timers.due_time(player.stage.app.db, player.chat.id, f"game/{player.record.id}")
    return round(due - player.stage.clock.now(), 3)


async def test_the_lobby_is_one_message_and_starts_by_itself(telegram):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    panel = await ann.says("/chain classic")
    await ann.presses("Start now")
    assert "It takes two" in ann.toast
    await bob.presses("Join")
    await cy.says("/join")
    await cy.presses("Leave")
    assert "👥 Ann, Bob\n" in panel.current.text
    assert {message.id for message in ann.chat.bot_log} == {panel.id}
    assert "opened the lobby" in (await bob.says("/go")).text

    await bob.presses("More time", panel.current)
    await telegram.wait(70)
    assert ann.state.circle is None
    await telegram.wait(30)
    assert f'href="tg://user?id={on_turn([ann, bob]).id}"' in ann.last.html
    assert "begun already" in (await cy.says("/join")).text


async def test_a_lobby_of_one_closes(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/chain hard")
    await telegram.wait(61)
    assert "Not enough players" in ann.last.text
    assert results(telegram) == {}


async def test_classic_tightens_and_a_time_out_eliminates(telegram):
    first, second, third = players = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    assert seconds_left(first) == 40
    assert await second.says("apple") is None
    assert "is next" in (await second.says("/g apple")).text
    assert "too short" in (await first.says("ox")).text
    sent = len(first.chat.bot_log)
    for _ in range(5):
        reply = await on_turn(players).says(answer(first))
    assert len(first.chat.bot_log) == sent + 5
    assert ("at least 4 letters" in reply.text, seconds_left(first)) == (True, 35)

    await telegram.wait(35)
    assert f"Out: {third.person.name}" in first.last.text
    await telegram.wait(35)
    assert f"{second.person.name} wins" in first.last.text
    assert [results(telegram)[player.id][0] for player in players] == [False, True, False]


async def test_elimination_drops_each_rounds_shortest_word(telegram):
    first, second, third = await begin(telegram, "elimination", "Ann", "Bob", "Cy")
    for player, word in ((first, "elephant"), (second, "tea"), (third, "apple")):
        reply = await player.says(word)
    assert f"Out: {second.person.name}" in reply.text
    await first.says("egg")
    assert f"{third.person.name} wins" in (await third.says("giraffe")).text


async def test_a_vote_pauses_the_clock_once_a_turn(telegram):
    first, second = await begin(telegram, "classic", "Ann", "Bob")
    onlooker = telegram.private_chat("Zed").at(first.chat)
    await telegram.wait(15)
    await first.says("/g rizzler")
    await telegram.wait(40)
    assert await onlooker.presses("👍") is None
    await second.presses("👎")
    assert seconds_left(first) == 25
    assert "has had its vote" in (await first.says("/g snorfle")).text

    await first.says("cats")
    await second.says("snorfle")
    await first.presses("👍")
    assert (on_turn([first, second]), seconds_left(first)) == (first, 40)


async def test_leaving_keeps_the_running_turn_or_passes_it_on(telegram):
    first, second, third, fourth = await begin(telegram, "classic", "Ann", "Bob", "Cy", "Di")
    await telegram.wait(10)
    await second.says("/leave")
    assert seconds_left(first) == 30
    await first.says("/leave")
    assert (first.state.circle.seats, seconds_left(first)) == ((third.id, fourth.id), 40)


async def test_the_bot_takes_a_seat(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/chain hard")
    await ann.presses("With the bot")
    await ann.presses("Start now")
    reply = await ann.says("wilderness")
    assert (reply.bold[0][0], len(reply.bold[0]) >= 10) == ("S", True)
    await telegram.wait(20)
    assert "I win" in ann.last.text


async def test_nobody_takes_gold_when_the_bot_wins(telegram):
    players = ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain classic")
    await ann.presses("With the bot")
    await bob.says("/join")
    await ann.says("/go")
    await on_turn(players).says("cat")
    await telegram.wait(90)
    assert "I win" in ann.last.text
    assert [row[0] for row in ann.last.text.splitlines()[-2:]] == ["🥈", "🥉"]


async def test_in_private_a_timed_game_needs_no_lobby(telegram):
    ann = telegram.private_chat("Ann")
    assert "40 seconds" in (await ann.says("/chain chaos")).text
    assert (await ann.says("cat")).bold[0].startswith("T")


async def test_a_timed_game_seats_normal_where_the_apprentice_is_the_default(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/settings")
    await ann.presses("Opponent")
    await ann.presses("Apprentice")
    assert "Normal" in (await ann.says("/chain hard")).text


async def crash(telegram, downtime):
    """Starts again from the database as it is this instant, with nothing of a clean shutdown."""
    snapshot = telegram.database.with_name(f"crashed-{telegram.database.name}")
    with (
        closing(sqlite3.connect(telegram.database)) as live,
        closing(sqlite3.connect(snapshot)) as copy,
    ):
        live.backup(copy)
    await telegram.stop()
    telegram.database = snapshot
    telegram.clock.move_to(telegram.clock.now() + downtime)


async def test_fifty_players_under_flood_control_go_on_after_a_crash(telegram):
    *players, late = telegram.group(*(f"Player {number}" for number in range(51)))
    host = players[0]
    await host.says("/chain classic")
    for player in players[1:]:
        player.types("/join")
        await telegram.wait(0.5)
    assert "seats are taken" in (await late.says("/join")).text
    await host.says("/go")
    for _ in range(30):
        await on_turn(players).says(f"/g {answer(host)}")
    await telegram.wait(15)
    before, up = host.state, on_turn(players)

    await crash(telegram, downtime=300)
    await telegram.start()
    await telegram.deliver()
    assert (host.state, len(before.circle.seats), len(before.words)) == (before, 50, 30)
    assert f'href="tg://user?id={up.id}"' in host.last.html
    assert seconds_left(host) == 20
    assert "played already" in (await up.says(f"/g {before.words[0]}")).text

    # A word sent while the bot is down counts, however late it is read.
    word = answer(host)
    await crash(telegram, downtime=5)
    up.types(f"/g {word}")
    telegram.clock.move_to(telegram.clock.now() + 300)
    await telegram.start()
    await telegram.deliver()
    assert (host.state.words[30:], host.state.circle.out) == ([word], ())
    assert seconds_left(host) == 20
