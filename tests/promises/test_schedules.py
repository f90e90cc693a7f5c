"""A post that fails does not end its schedule."""

from bot.schedules import posts as daily_posts
from bot.store import results
from tests.daily.almanac import posts, skip_to, solve


def fail_once(monkeypatch, module, name):
    working = getattr(module, name)

    async def failing(*_):
        monkeypatch.setattr(module, name, working)
        raise RuntimeError

    monkeypatch.setattr(module, name, failing)


async def test_a_daily_post_that_fails_is_tried_again(telegram, monkeypatch):
    ann, _ = telegram.group("Ann", "Bob")
    fail_once(monkeypatch, daily_posts, "compose")
    await ann.says("/subscribe wordle 13:00 UTC")
    await skip_to(telegram, "01-15 13:00")
    await telegram.wait(600)
    assert (len(posts(ann.chat)), len(telegram.errors)) == (1, 1)
    telegram.errors.clear()


async def test_a_crowning_that_fails_spares_the_next_week(telegram, monkeypatch):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says("/subscribe winners monday 09:00 UTC")
    fail_once(monkeypatch, results, "leaders")
    await skip_to(telegram, "01-18 10:00")
    await ann.says("/wordle")
    await solve(ann)
    await skip_to(telegram, "01-25 10:00")
    assert ("Ann wins the week" in ann.last.text, len(telegram.errors)) == (True, 1)
    telegram.errors.clear()
