import logging
import os

import pytest

from tests.shared_worker import one_worker, shared_pool
from tests.stage import Stage

__all__ = ["one_worker", "shared_pool"]

OWN_WORKER = ("operating", "promises")
"""The folders whose tests look at the worker itself."""


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own token and database must never reach a test."""
    for name in [name for name in os.environ if name.startswith("WORDNIGHT_")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def telegram(tmp_path, request):
    """Fails any test in which the bot logs an error, or sends what Telegram would refuse.

    A test that provokes either clears `telegram.errors` or `telegram.server.refused`.
    """
    if request.path.parent.name not in OWN_WORKER:
        request.getfixturevalue("one_worker")
    stage = Stage(tmp_path / "wordnight.db")
    logging.getLogger().addHandler(stage)
    try:
        async with stage.server:
            try:
                await stage.start()
                yield stage
            finally:
                await stage.stop()
    finally:
        logging.getLogger().removeHandler(stage)
    assert not stage.errors, "\n".join(stage.errors)
    assert not stage.server.refused
