"""Pictures and files. A painter turns a description in plain data into bytes, in the worker."""

from pkgutil import resolve_name
from typing import Any

# The names are stored with unsent messages, so changing one needs a migration. The functions are
# given as text, since the bot's own process must not load Pillow.
PAINTERS = {
    "analysis": "results:analysis",
    "podium": "results:podium",
    "stats": "stats:draw",
    "daily_card": "daily:card",
    "daily_report": "daily:report",
    "snake_board": "snake.images:board",
    "snake_pdf": "snake.pdf:draw",
    "csv_file": "files:csv_file",
    "pack_table": "files:pack_table",
    "json_file": "files:json_file",
}


def paint(painter: str, description: dict[str, Any]) -> bytes:
    drawn: bytes = resolve_name(f"{__name__}.{PAINTERS[painter]}")(description)
    return drawn
