"""What earlier releases began, planned or posted goes on under today's rules."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import subscriptions
from tests.daily.almanac import TODAY, skip_to, solve
from tests.daily.test_drafts import forges
from tests.releases.record import seat_everyone

STORED = Path(__file__).parents[1] / "releases" / "1.0.0.db"


async def player_in_mid_daily(telegram, change=""):
    await telegram.stop()
    shutil.copy(STORED, telegram.database)
    with closing(sqlite3.connect(telegram.database)) as db:
        db.executescript(f"DELETE FROM timers; DELETE FROM slots; {change}")
    _ann, bob = seat_everyone(telegram)["daily"]
    bob.person.open_chat()
    telegram.server.updates.restart_ids(10**6)
    await telegram.start()
    return bob


async def test_erasing_an_old_attempt_wins_no_second_go(telegram):
    bob = (await player_in_mid_daily(telegram)).privately
    await bob.says("/deleteme")
    await bob.presses("Yes")
    assert f"Practice #{TODAY}" in (await bob.says("/daily")).text


async def test_an_old_attempt_whose_answer_is_out_is_practice(telegram):
    later = "UPDATE subscriptions SET last_day = last_day + 1"
    bob = (await player_in_mid_daily(telegram, later)).privately
    assert "answer was posted" in (await bob.says(bob.state.secret)).text


async def test_old_attempts_go_on_under_names_without_links(telegram):
    bob = await player_in_mid_daily(telegram, "UPDATE daily_attempts SET name = name || ' t.me/x'")
    await solve(bob.privately)  # The stage's clock is a second behind the stored start.
    shown = (await bob.says("/daily")).text
    assert "🥇 Bob — 1 try · 0:00" in shown
    assert "🥈 Ann — 3 tries" in shown
    await skip_to(telegram, "01-16 10:00")
    await bob.privately.says("/daily")
    assert "Streak: 2 days" in (await solve(bob.privately)).text


async def test_a_weekly_night_of_an_earlier_release_opens_and_can_be_stopped(telegram):
    await telegram.stop()
    shutil.copy(STORED.with_name("1.1.0.db"), telegram.database)
    tables = seat_everyone(telegram)
    ann, bob = tables["weekly"]
    with closing(sqlite3.connect(telegram.database)) as db:
        [(token,)] = db.execute("SELECT token FROM weekly_plans")
        db.executescript(
            "DELETE FROM timers WHERE key NOT LIKE 'weekly%'; DELETE FROM slots;"
            f"INSERT INTO night_reminders VALUES ('{token}', {bob.id}, 0)"
        )
    bob.person.open_chat()
    telegram.server.updates.restart_ids(10**6)
    await telegram.start()

    await skip_to(telegram, "01-16 08:00")
    await telegram.wait(5)
    assert ann.record.game == "night"
    assert "is starting" in bob.privately.last.text
    await forges(bob.privately, f"nightquiet:{token}")
    assert not subscriptions.followed_by(telegram.app.db, bob.id)
    await forges(ann, f"weeklyend:{token}")
    assert "Stopped" in ann.last.text
