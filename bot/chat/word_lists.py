"""A list of words that someone sends: fetching it, and telling them how it was read."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import Quoted
from bot.locales.speaker import N_, Speaker, lines
from wordlists.findings import Assumed, Assumption

UNREADABLE = N_("I can’t read that file. Save the words as plain text or CSV.")
NO_WORDS = N_("I found no words there. Write one a line.")
NOT_WORDS = N_("Left out, as no words: {entries}")
REPEATED = N_("Repeated: {entries}")

_SHOWN = 5
_ASSUMPTIONS = {
    Assumed.HEADING: N_("I took “{text}” for a heading."),
    Assumed.HEADER_ROW: N_("I took “{text}” for a header row."),
    Assumed.NOTE_COLUMN: N_("I took the column with “{text}” for notes."),
    Assumed.NOTE_AFTER_WORD: N_("I took “{text}” for a note."),
    Assumed.ALL_WORDS: N_("I took “{text}” for two words. For a note, write: word; note"),
    Assumed.SPACED_WORDS: N_("I split “{text}” at the spaces."),
    Assumed.ONE_PHRASE: N_("I took “{text}” for one entry."),
}


async def content_of(scene: Scene, source: Quoted, most_bytes: int, most_words: int) -> bytes:
    """A message's text or its file. One that is too large is refused without being fetched."""
    if not source.file_id:
        return source.text.encode(errors="replace")
    if source.file_size > most_bytes:
        raise Refusal(
            scene._(
                "That file is too large. Send a text file of up to {most} words.", most=most_words
            )
        )
    try:
        return await scene.world.telegram.download(source.file_id)
    except Unanswered:
        raise Refusal(scene._("Telegram didn’t give me that file. Please try again.")) from None


def assumed_lines(_: Speaker, assumed: Iterable[Assumption]) -> Markup:
    """A line for the first case of each kind."""
    first: dict[Assumed, str] = {}
    for assumption in assumed:
        first.setdefault(assumption.kind, assumption.text)
    return lines(*(_(_ASSUMPTIONS[kind], text=cut(text, 30)) for kind, text in first.items()))


def skipped_count(_: Speaker, count: int) -> Markup | None:
    return _.plural("I skipped {n} entry.", "I skipped {n} entries.", count) if count else None


def some_of(entries: Sequence[str], most: int = _SHOWN) -> str:
    return ", ".join(cut(entry, 40) for entry in entries[:most]) + ", …" * (len(entries) > most)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
