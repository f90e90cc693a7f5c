"""A game night, from its lobby to its podium."""

from itertools import pairwise

import pytest

from bot.events import Place
from bot.games.night.programme import prizes, round_kinds
from bot.store.games import live
from tests.games.chain_play import answer, on_turn
from tests.games.guesses import rows, wrong_words

ROUNDS = ("wordle", "snake", "mastermind", "chain", "cities", "quiz", "letters")


@pytest.fixture
async def group(telegram):
    return telegram.group("Ann", "Bob", "Cy")


async def begin(group, options):
    ann, bob, _ = group
    await ann.says(f"/night {options}")
    await bob.says("/join")
    return await ann.says("/go")


def games_here(player):
    place = player.record.place
    return [record.game for record in live(player.stage.app.db, place)]


def test_places_become_points_and_ties_share_them():
    assert prizes({1: 90, 2: 4, 3: 4, 4: 1, 5: 0}) == {1: 10, 2: 7, 3: 7, 4: 3, 5: 1}
    assert prizes({1: 0, 2: 0}) == {1: 1, 2: 1}


async def test_a_whole_evening_needs_no_further_command(telegram, group):
    ann, bob, cy = group
    lobby = await ann.says("/night wordle snake mastermind chain cities")
    await bob.presses("Join", lobby)
    await telegram.wait(60)

    assert "Round 1/5" in ann.last.text
    await cy.says(ann.state.secret)
    assert ("🥇 Cy — 10 (+10)" in ann.last.text, "Snake" in ann.last.text) == (True, True)
    await telegram.restart()
    await telegram.wait(30)
    await bob.says(ann.state.hunt.missing[-1])
    await telegram.wait(240 + 20)
    await cy.says(ann.state.secret)
    await telegram.wait(20)
    assert set(ann.state.circle.seats) == {ann.id, bob.id, cy.id}
    player = on_turn(group)
    await player.says(f"/g {answer(player)}")
    while "Round 5/5" not in ann.last.text:
        await telegram.wait(10)
    await bob.says("Berlin")
    await telegram.wait(300)

    podium = ann.last
    assert podium.photo
    assert podium.text.count("🥇") >= 1
    assert ("Best solve: Cy" in podium.text, "Longest word" in podium.text) == (True, True)
    left = [message for message in ann.chat.messages.values() if message.from_bot]
    assert [bool(m.buttons and "again" in m.buttons[-1].text) for m in left] == [False] * 5 + [True]
    stats = (await cy.says("/stats")).text
    assert ("Game night" in stats, "Wordle" in stats) == (True, False)


async def test_the_rounds_are_those_named_and_two_silent_ones_end_the_night(telegram, group):
    ann, *_ = group
    await begin(group, "mastermind wordle rounds=5 de")
    assert games_here(ann) == ["mastermind", "night"]
    await telegram.wait(200)
    assert ann.state.rules.language == "de"
    await telegram.wait(200)
    assert "call it a night" in ann.last.text
    assert ann.last.button("Play again")


async def test_only_the_starter_or_an_admin_skips_and_a_double_tap_skips_once(telegram, group):
    ann, bob, _ = group
    await begin(group, "wordle wordle wordle wordle")
    call = next(message for message in ann.chat.bot_log if "⏱" in message.text)
    assert await bob.presses("Skip", call) is None
    ann.person.press(call, "Skip")
    await ann.presses("Skip", call)
    await telegram.wait(20)
    assert "Round 2/4" in ann.last.text
    await ann.says("/night skip")
    assert "2/4" in ann.last.text
    assert "quiet" not in ann.last.text


async def test_a_pause_stops_every_clock_and_takes_no_moves(telegram, group):
    ann, bob, _ = group
    await begin(group, "chain wordle")
    player = on_turn([ann, bob])
    word = answer(player)
    paused = await ann.says("/night pause")
    assert "on a break" in (await player.says(word)).text
    await telegram.restart(downtime=60)
    await telegram.wait(900)

    await ann.presses("Go on", paused)
    await telegram.wait(30)
    assert "✅" in (await player.says(f"/g {word}")).text


async def test_a_night_left_paused_ends_by_itself(telegram, group):
    ann, bob, _ = group
    await begin(group, "wordle wordle")
    await bob.says(wrong_words(ann, 1)[0])
    await ann.says("/night pause")
    await telegram.wait(1830)
    assert "🥇 Bob" in ann.last.text


async def test_stop_counts_the_running_round_and_ends_the_night(group):
    ann, bob, _ = group
    await begin(group, "wordle wordle")
    await bob.says(wrong_words(ann, 1)[0])
    assert "Only the player" in (await bob.says("/stop")).text
    assert "🥇 Bob" in (await ann.says("/stop")).text
    assert "No game" in (await ann.says("/board")).text


async def test_the_round_keeps_the_moves_whatever_old_button_is_pressed(telegram, group):
    ann, bob, _ = group
    lobby = await ann.says("/night wordle")
    offer = await bob.says("/snake")
    await ann.presses("Start now", lobby)
    await bob.presses("Continue", offer)
    await bob.presses("Join", lobby)
    assert rows(await bob.says(wrong_words(ann, 1)[0]))


async def test_a_theme_goes_to_the_rounds_that_can_use_it(telegram, group):
    ann, *_ = group
    assert "can use that pack" in (await ann.says("/night mastermind animals")).text
    assert "at most 12" in (await ann.says("/night" + " wordle" * 13)).text
    assert "in a group" in (await ann.privately.says("/night")).text
    assert "Animals" in (await begin(group, "wordle mastermind tiere")).text


async def test_the_longest_programme_fits_the_buttons(telegram, group):
    ann, *_ = group
    await ann.says("/wordle")
    await ann.says("/night" + " mastermind wordle snake" * 4 + " rounds=12 animals de")
    await ann.presses("End it")
    await ann.says("/stop")
    await ann.presses("Play again")
    programme = ann.state.programme
    assert (programme.rounds, programme.language) == (("mastermind", "wordle", "snake") * 4, "de")


async def test_fifty_players_keep_within_the_groups_allowance(telegram):
    players = telegram.group(*(f"Player 🎉 {number}" for number in range(50)))
    lobby = await players[0].says("/night wordle wordle")
    for player in players[1:]:
        player.person.press(lobby, "Join")
        await telegram.wait(0.5)
    await telegram.wait(40)
    for first in (0, 25):
        words = [*wrong_words(players[0], 11), players[0].state.secret]
        for player, word in zip(players[first:], words, strict=False):
            player.types(word)
            await telegram.wait(0.3)
        await telegram.wait(30)
    assert "🥇" in players[0].last.text
    assert players[0].last.photo


async def test_a_chain_round_lets_a_latecomer_in_and_ends_by_points(telegram, group):
    ann, _, cy = group
    await begin(group, "chain")
    assert "You’re in" in (await cy.says("window")).text
    for word in ("cat", "ten", "neighbourhood"):
        await on_turn(group).says(word)
    await ann.says("/night skip")
    summary = next(one.text for one in ann.chat.bot_log if "That’s the round" in one.text)
    assert [row[0] for row in summary.splitlines()[-3:]] == ["🥇", "🥈", "🥈"]
    assert "🥇 Cy" in summary
    assert "Longest word: Cy, NEIGHBOURHOOD" in ann.last.text


async def test_nobody_is_left_without_a_move_in_a_chain_round(telegram, group):
    ann, bob, _ = group
    await begin(group, "chain cities")
    await telegram.wait(45)
    await on_turn([ann, bob]).says("cat")
    assert len(ann.state.moves) == 2
    await telegram.wait(65)
    await ann.says("Berlin")
    assert "Let someone else go" in (await ann.says("Nairobi")).text
    await telegram.wait(15)
    await ann.says("Nairobi")
    assert ann.state.words == ["berlin", "nairobi"]


@pytest.mark.parametrize(
    ("count", "name", "mode", "with_bot"),
    [(1, "chain", "classic", True), (1, "cities", "duel", True), (9, "chain", "team", False)],
)
async def test_a_chain_round_suits_the_number_of_players(telegram, count, name, mode, with_bot):
    host, *others = telegram.group(*(f"Player {number}" for number in range(count)))
    await host.says(f"/night {name}")
    for player in others:
        player.types("/join")
    await host.says("/go")
    assert (host.state.rules.mode, bool(host.state.opponent)) == (mode, with_bot)


async def test_a_latecomer_who_asks_to_join_during_a_round_is_told_to_just_play(group):
    await begin(group, "wordle snake")
    assert "Just play" in (await group[2].says("/join")).text


def every_button(player):
    """All that the bot has ever posted here, but for those that steer the night itself."""
    controls = ("Go on", "Pause", "Skip", "End", "Leave")
    return {
        button.data: (message, button.text)
        for message in player.chat.bot_log
        for button in message.buttons
        if button.data and not any(word in button.text for word in controls)
    }.values()


@pytest.mark.parametrize("name", ROUNDS)
async def test_no_button_move_or_hint_gets_through_a_pause(telegram, group, name):
    ann, bob, cy = group
    await begin(group, f"{name} wordle")
    player = on_turn([ann, bob]) if name == "chain" else bob
    if name == "chain":
        await player.says("/g cat")
        player = on_turn([ann, bob])
    # In word chain and cities these open a vote, and /snake offers to continue the round.
    await player.says("/g trobbin")
    await player.says("/g trobbin")
    await cy.says("/snake")
    await ann.says("/night pause")
    record = ann.record
    assert record.origin == "night"

    for message, label in every_button(ann):
        for presser in group:
            await presser.presses(label, message)
    for said in ("/g 1234", "/g crane", "/hint", "/board"):
        assert "on a break" in (await player.says(said)).text
        await telegram.wait(60)
    for said in ("crane", "1234", "Berlin", "tiger", "/undo"):
        await player.says(said)
    await telegram.wait(600)
    assert (ann.record.id, ann.record.state) == (record.id, record.state)

    await ann.says("/night resume")
    assert "on a break" not in (await player.says("/board")).text


async def test_a_pause_between_rounds_is_named_too_and_talk_stays_talk(telegram, group):
    ann, bob, _ = group
    await begin(group, "wordle wordle")
    await bob.says(ann.state.secret)
    await ann.says("/night pause")
    for said in ("thanks", "great", "Ann?", "time for tea"):
        assert await bob.says(said) is None
    for said in ("crane", "/g crane", "/hint"):
        assert "on a break" in (await bob.says(said)).text


@pytest.mark.parametrize("name", ["wordle", "chain", "cities"])
async def test_whoever_leaves_during_a_round_keeps_its_points_and_stays_away(telegram, group, name):
    ann, bob, cy = group
    await ann.says(f"/night {name} chain")
    for player in (bob, cy):
        await player.says("/join")
    await ann.says("/go")
    leaver = on_turn(group) if name == "chain" else bob
    await leaver.says(f"/g {wrong_words(ann, 1)[0] if name == 'wordle' else answer(ann)}")
    await leaver.says("/leave")
    others = [player for player in group if player is not leaver]
    if name == "chain":
        assert leaver.id not in ann.state.seated
    await others[0].says("/night skip")
    assert f"🥇 {['Ann', 'Bob', 'Cy'][group.index(leaver)]}" in ann.last.text
    await telegram.wait(20)
    assert sorted(ann.state.seated) == sorted(player.id for player in others)


@pytest.mark.parametrize("moment", ["lobby", "wordle", "chain", "break"])
async def test_a_host_who_leaves_hands_over_to_the_next_player(telegram, moment):
    _, ann, bob, cy = telegram.group("Admin", "Ann", "Bob", "Cy")
    await ann.says(f"/night {'chain' if moment == 'chain' else 'wordle'} snake snake")
    await bob.says("/join")
    await cy.says("/join")
    if moment != "lobby":
        await ann.says("/go")
    if moment == "break":
        await cy.says(ann.state.secret)
    await ann.says("/leave")
    if moment == "lobby":
        await bob.says("/go")
    for other in (ann, cy):
        for command in ("/night skip", "/night pause", "/stop"):
            assert "Only the player" in (await other.says(command)).text
            await telegram.wait(1)
    assert "Next" in (await bob.says("/night skip")).text
    await bob.says("/stop")
    assert not live(telegram.app.db, Place(ann.chat.id))


@pytest.mark.parametrize("name", ROUNDS)
async def test_a_skipped_round_leaves_no_bare_game_over(telegram, group, name):
    ann, *_ = group
    await begin(group, name)
    await ann.says("/night skip")
    assert not [one.text for one in ann.chat.bot_log if "Game over" in one.text]


@pytest.mark.parametrize("name", ["wordle", "mastermind"])
async def test_a_finished_round_is_analysed_in_the_group(telegram, group, name):
    ann, bob, _ = group
    await begin(group, f"{name} snake")
    await bob.says(ann.state.secret)
    result = next(one for one in ann.chat.bot_log if "Solved by Bob" in one.text)
    await telegram.wait(20)
    report = await bob.presses("Analyse", result)
    assert "Skill" in report.text
    assert not report.buttons


async def test_players_who_tie_share_a_step_of_the_podium(telegram, group):
    ann, bob, _ = group
    await begin(group, "wordle wordle")
    for player in (ann, bob):
        await player.says(ann.state.secret)
        await telegram.wait(20)
    assert "🥇 Ann — 10\n🥇 Bob — 10" in ann.last.text


def modes(player):
    return {(one.name, one.mode) for one in player.state.programme.plan}


async def test_each_night_is_drawn_anew_from_every_game_theme_and_pack(telegram, group):
    ann, bob, _ = group
    await ann.says("/pack plants\nplanets; round the sun\nmaple\nbirch")
    await ann.says("/night")
    kinds, nights, seen = round_kinds(), [], set()
    for _ in range(12):
        plan = ann.state.programme.plan
        assert len({kinds[one.name].game for one in plan}) == 5
        assert all(a != b for a, b in pairwise(kinds[one.name].plan.minutes for one in plan))
        nights.append(modes(ann))
        seen |= {word for one in plan for word in (one.name, one.mode, one.pack)}
        await ann.says("/go")
        assert games_here(ann) == [kinds[plan[0].name].game.name, "night"]
        await ann.presses("Play again", await ann.says("/stop"))
    assert max(len(one & other) for one, other in pairwise(nights)) <= 1
    assert {*ROUNDS, "hard", "animals", "plants"} <= seen

    lobby, before = ann.last, modes(ann)
    await bob.presses("Other rounds", lobby)
    assert modes(ann) == before
    await ann.presses("Other rounds", lobby)
    assert len(modes(ann) & before) <= 1


async def test_an_easy_night_has_easy_words_and_modes_and_no_geography(telegram, group):
    ann, *_ = group
    lobby = await ann.says("/night easy rounds=12")
    assert ("Easy words" in lobby.text, "Cities" in lobby.text, "(" in lobby.text) == (
        True,
        False,
        False,
    )
    await ann.says("/stop")
    await begin(group, "easy mastermind snake")
    assert len(ann.state.secret) == 3
    await ann.says("/night skip")
    await telegram.wait(20)
    assert (ann.state.choice.level, ann.state.choice.pack.name) == ("easy", "easy")
