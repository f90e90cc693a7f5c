import pytest


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    """Shortens the pauses that run on real time."""
    monkeypatch.setattr("bot.telegram.failures.backoff", lambda failures: 0.01)
    monkeypatch.setattr("bot.store.database.RETRY_SECONDS", 0.01)
    monkeypatch.setattr("bot.telegram.intake.DISK_PAUSE", 0.01)
    monkeypatch.setattr("bot.core.dispatcher.RETRY_SECONDS", 0.01)
