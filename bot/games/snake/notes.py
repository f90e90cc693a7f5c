"""A pack's notes in a snake game: as clues, and beside the words that are shown."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.word_lists import cut
from bot.locales.speaker import lines

_SHORTEST_CUT = 20


def as_clue(note: str, entry: str) -> str:
    """Without the entry itself, which an example sentence would give away."""
    return re.sub(rf"(?<!\w){re.escape(entry)}(?!\w)", "…", note, flags=re.IGNORECASE)


def note_lines(notes: Sequence[tuple[str, str]], room: int) -> Markup:
    """Each label that has a note. The notes share the room that a picture's caption has left."""
    rows = [f"📖 {label} — {note}" for label, note in notes if note]
    if sum(map(len, rows)) > room:
        rows = [cut(row, max(_SHORTEST_CUT, room // len(rows))) for row in rows]
    return lines(*rows)
