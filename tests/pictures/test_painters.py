"""Stored messages name their painter, so those names must outlive any move of the code."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

from bot.pictures import PAINTERS
from bot.store import outbox
from bot.store.database import open_database

RELEASED = ["analysis", "podium", "stats", "daily_card", "daily_report", "snake.board"]
RELEASED += ["snake.pdf", "csv_file", "json_file", "pack_table"]


async def test_every_unsent_picture_of_an_earlier_release_finds_its_painter(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "releases" / "1.1.0.db", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM outbox")
        for name in RELEASED:
            attachment = {"painter": name, "description": {"entries": []}}
            message = {"place": {"chat": 1}, "html": "", "attachment": attachment}
            old.execute("INSERT INTO outbox (at, message) VALUES (0, ?)", [json.dumps(message)])

    async with open_database(path) as db:
        painters = [row.message.attachment.painter for row in outbox.waiting(db)]
    assert len(painters) == len(RELEASED)
    assert all(callable(resolve_name(f"bot.pictures.{PAINTERS[name]}")) for name in painters)
