"""`wordnight play`: its lines in this process, and the command itself on a pipe and a terminal."""

import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import click
import pytest

from bot.playground.local_bot import local_bot
from bot.playground.terminal import TerminalChat

ROOT = Path(__file__).parents[2]
PLAY = [sys.executable, "-m", "bot", "play"]


@pytest.fixture
async def enter(tmp_path, monkeypatch):
    """Enters lines, and gives what was shown after the last of them."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    shown = []
    async with local_bot(tmp_path / "play.db", "en", Random(1)) as bot:
        chat = TerminalChat(bot, shown.append)

        async def enter(*lines):
            for line in lines:
                shown.clear()
                await chat.enter(line)
            return click.unstyle("\n".join(shown))

        yield enter
        assert bot.server.refused == []


def environment(**settings):
    named = {f"WORDNIGHT_{name.upper()}": str(value) for name, value in settings.items()}
    return os.environ | {"PYTHONPATH": str(ROOT)} | named


def play(folder, lines, *options, **settings):
    return subprocess.run(
        [*PLAY, *options], input=lines, cwd=folder, env=environment(**settings), capture_output=True
    )


async def test_a_number_after_a_hash_is_a_button_and_bare_digits_are_a_guess(enter):
    number = re.search(r"\[#(\d+)\] \S+ Mastermind", await enter("/start"))[1]
    assert "0/10" in await enter(f"#{number}")
    assert "1/10" in await enter("1122")
    assert "There is no button #99" in await enter("#99")


async def test_one_person_plays_a_whole_group(enter):
    board = await enter("Ann: /wordle", "Bob: crane", "Юля: moist", ":as Dan", ":reply plumb")
    assert re.findall(r"^[🟩🟨⬛]+ (\w+) · (\w+)", board, re.MULTILINE) == [
        ("CRANE", "Bob"),
        ("MOIST", "Юля"),
        ("PLUMB", "Dan"),
    ]
    assert "CRANE" not in await enter(":private", "/board")


async def test_comments_show_reactions_and_a_game_outlives_the_switches(enter):
    assert "no post yet" in await enter(":comments")
    await enter(":channel", "A post", ":comments", "/wordle", "Bob: crane")
    assert await enter("Cleo: plorf") == "🤔 (reaction to Cleo: plorf)"
    assert await enter(":privacy on", "moist") == ""
    assert re.search("2/12.*CRANE.*PLUMB", await enter(":pacing on", ":reply plumb"), re.DOTALL)
    assert "CRANE" not in await enter(":group", "/board")


async def test_the_coach_offers_another_game_with_the_same_options(enter):
    for command, guess in (("/wordle tries=9", "crane"), ("/mastermind tries=9", "1122")):
        assert "Play again" in await enter(command, guess, "/stop", "/analyse")
        assert "0/9" in await enter("#play again")
        await enter("/stop")


async def test_a_link_in_a_post_is_pressed_like_a_button(enter):
    await enter(":channel", "/subscribe wordle 00:00 UTC", ":skip daily")
    assert "Daily #" in await enter("#play puzzle")


async def test_the_channel_is_offered_to_its_owner(enter):
    assert "Puzzle Post" in await enter("/subscribe")


async def test_a_link_is_sent_to_another_player(enter):
    assert "no link to send" in await enter(":send Bob")
    assert ":send Bob" in await enter("/challenge crane", "#send to a friend")
    assert "Challenge by Ann" in await enter(":send Bob")


async def test_a_paced_weekly_night_is_skipped_to_and_through(enter):
    assert "No game night" in await enter(":group", ":skip round")
    assert "Nothing is planned" in await enter(":skip event")
    await enter("/subscribe night friday 20:00 Berlin", ":skip event")
    if "/join" not in await enter("/board"):  # The first stop may have been the notice.
        assert "/join" in await enter(":skip event")
    assert "Round 1/" in await enter("Ann: /join", "Bob: /join", ":pacing on", ":skip")
    assert "Game night · 1/" in await enter(":skip round")
    assert "Round 2/" in await enter(":skip")


async def test_a_line_that_cannot_work_says_why(enter):
    assert "no button to press yet" in await enter("#1")
    assert "no such message" in await enter(":reply crane")
    assert "Cannot read missing.txt" in await enter(":upload missing.txt")
    assert "No clock is running" in await enter(":skip")
    assert ":private" in await enter(":what")
    assert "Ann's private chat" in await enter("/start", ":as Bob", "#1")


def test_piped_lines_are_all_answered_apart_from_the_real_bot(tmp_path):
    real = {"database": "wordnight-play.db", "token": "1:real", "api_url": "http://bot.invalid"}
    first = play(tmp_path, b"\xef\xbb\xbf/wordle tries=30\r\n\xff\r\ncrane", **real)
    assert (first.returncode, first.stderr) == (0, b"")
    assert not (tmp_path / "wordnight-play.db").exists()
    second = play(tmp_path, b"moist\n", **real)
    rows = re.findall(r"^[🟩🟨⬛]+ (\w+)", second.stdout.decode(), re.MULTILINE)
    assert rows == ["CRANE", "MOIST"]


def test_the_real_database_is_refused(tmp_path):
    result = play(tmp_path, b"", "--database", "wordnight.db")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert b"the real bot's database" in result.stderr


async def test_another_installations_database_is_refused(telegram, tmp_path):
    await telegram.private_chat("Ann").says("/wordle")
    (folder := tmp_path / "elsewhere").mkdir()
    result = play(folder, b"/wordle\n", "--database", str(telegram.database))
    assert (result.returncode, b"a real bot's database" in result.stderr) == (2, True)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_is_greeted_and_told_how_to_get_a_token(tmp_path):
    ours, theirs = os.openpty()
    os.write(ours, b":quit\n")
    result = subprocess.run(
        PLAY, stdin=theirs, cwd=tmp_path, env=environment(), capture_output=True, timeout=60
    )
    os.close(ours)
    os.close(theirs)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"@BotFather" in result.stdout
    assert b"[#1]" in result.stdout
