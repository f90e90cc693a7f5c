import io

from PIL import Image

from tests.daily.almanac import skip_to, solve
from tests.games.guesses import playing


async def wins(player, tries=1):
    await player.says("/wordle")
    await solve(player, tries)


async def test_stats_count_wins_streaks_and_tries(telegram):
    ann = telegram.private_chat("Ann <b>")
    assert "Finish a game" in (await ann.says("/stats")).text
    for tries in (2, 2, 4):
        await wins(ann, tries)
    for text in ("/wordle", "xylem", "/stop", "/chain", "quizzle", "/stop"):
        await ann.says(text)
    await wins(ann, 3)
    text = (await ann.says("/stats")).text
    assert "Ann <b>" in text
    assert "Played: 5 · Won: 4\nStreak: 1 · Best streak: 3" in text
    assert "tries:\n2 ████████ 2\n3 ████ 1\n4 ████ 1" in text
    assert "Longest chain: 2" in text
    assert "Words taught: 1" in text
    assert Image.open(io.BytesIO((await ann.presses("card")).photo)).width == 1080


async def test_top_shows_the_askers_rank_even_outside_the_ten(telegram):
    players = [telegram.private_chat(f"Player {number}") for number in range(12)]
    for player in players:
        await wins(player, 3 if player is players[-1] else 1)
    assert "You are #12 with 16 points" in (await players[-1].says("/top")).text


async def test_the_global_board_names_only_those_who_chose_it(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    await wins(ann)
    assert "🥇 A night owl — 20" in (await bob.says("/top")).text
    await ann.says("/top")
    await ann.presses("Show my name")
    assert "🥇 Ann — 20" in (await bob.says("/top")).text
    await ann.presses("Hide my name")
    assert "Ann" not in (await bob.says("/top")).text
    assert "Won: 1" in (await ann.presses("My statistics")).text


async def test_a_group_has_its_own_board_by_game_and_period(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await wins(ann)
    await wins(bob.privately)
    assert "🥇 Ann" in (await bob.says("/top wordle TODAY")).text
    assert "Bob has no points" in bob.last.text
    await bob.presses("Choose game")
    assert "Nobody" in (await bob.presses("Snake")).text
    await skip_to(telegram, "01-18 00:00")
    assert "Nobody" in (await bob.says("/top week")).text
    await bob.presses("Whole leaderboard")
    await bob.presses("Other period")
    assert "🥇 Ann" in (await bob.presses("This month")).text
    assert "today|week" in (await bob.says("/top ever")).text


async def test_hinted_self_set_and_trusted_play_earns_no_global_points(telegram):
    ann = await playing(telegram, "crane")
    for text in ("crane", "/chain", "quizzle", "/stop", "/wordle", "/hint"):
        await ann.says(text)
    await solve(ann)
    assert "Won: 2" in (await ann.says("/stats")).text
    assert "You have no points" in (await ann.says("/top")).text


async def test_no_screen_has_over_ten_buttons_and_an_empty_board_no_filters(telegram):
    def labels(message):
        return [button.text for button in message.buttons]

    ann, bob, cleo = telegram.group("Ann", "Bob", "Cleo")
    assert labels(await ann.privately.says("/top"))[:-1] == ["🎲 Play a game", "📊 My statistics"]
    assert "Today" not in labels(await ann.says("/top"))
    for player, tries in ((ann, 1), (bob, 1), (cleo, 2)):
        await wins(player, tries)
    board = await ann.says("/top")
    assert [line[0] for line in board.text.splitlines() if " — " in line] == ["🥇", "🥈", "🥈"]
    for label in ("Other period", "Back", "Choose game", "Back", "Global", "My statistics"):
        assert len(labels(await ann.presses(label))) <= 10
