"""What stands in for a picture that a game cannot do without, where none can be sent."""

from html import escape
from typing import Any


def as_text(painter: str, description: dict[str, Any]) -> str:
    """Telegram's HTML. It is empty for a picture that only adorns its caption."""
    if painter != "snake.board":
        return ""
    rows = (" ".join(row) for row in description["puzzle"]["grid"])
    # In capitals, ß would be two letters wide.
    grid = "\n".join(rows).replace("ß", "ẞ").upper()
    return f"<pre>{escape(grid)}</pre>\n{escape(description['rule'])}\n\n"
