"""A list of words that someone sends: fetching it, and telling them how it was read."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import Quoted
from bot.locales.speaker import N_, Speaker, lines
from wordlists.reader.findings import Assumed, Findings, Reason, TooLarge, WordFileError

UNREADABLE = N_("I can’t read that file. Save the words as plain text, CSV or .xlsx.")
NO_WORDS = N_("I found no words there. Write one a line.")

_TOO_LARGE = N_("That file is too large. Send a text file of up to {most} words.")
_ASSUMPTIONS = {
    Assumed.HEADING: N_("I took “{text}” for a heading."),
    Assumed.HEADER_ROW: N_("I took “{text}” for a header row."),
    Assumed.ONE_SHEET: N_("I read only the sheet “{text}”."),
    Assumed.ALL_WORDS: N_("I took “{text}” for two words. For a note, write: word; note"),
    Assumed.SPACED_WORDS: N_("I split “{text}” at the spaces."),
}
_NOT_WORDS = N_("Left out, as no words: {entries}")
_SKIPS = {
    Reason.BLOCKED: N_("Blocked: {entries}"),
    Reason.OTHER_ALPHABET: N_("Not in this language’s letters: {entries}"),
    Reason.TOO_LONG: N_("Too long: {entries}"),
    Reason.DUPLICATE: N_("Repeated: {entries}"),
}


async def content_of(scene: Scene, source: Quoted, most_bytes: int, most_words: int) -> bytes:
    """A message's text or its file. One that is too large is refused without being fetched."""
    if not source.file_id:
        return source.text.encode(errors="replace")
    if source.file_size > most_bytes:
        raise Refusal(scene._(_TOO_LARGE, most=most_words))
    try:
        return await scene.world.telegram.download(source.file_id)
    except Unanswered:
        raise Refusal(scene._("Telegram didn’t give me that file. Please try again.")) from None


def refusal_of(_: Speaker, error: WordFileError, most_words: int) -> Refusal:
    return Refusal(_(_TOO_LARGE, most=most_words) if isinstance(error, TooLarge) else _(UNREADABLE))


def findings_lines(_: Speaker, findings: Findings) -> Markup:
    """The first case of each assumption, and what was skipped."""
    first = {one.kind: one.text for one in reversed(findings.assumed)}
    said = [_(_ASSUMPTIONS[kind], text=cut(first[kind], 30)) for kind in Assumed if kind in first]
    if findings.skip_count:
        said.append(_.plural("I skipped {n} entry.", "I skipped {n} entries.", findings.skip_count))
    skipped: dict[str, list[str]] = {}
    for skip in findings.skipped:
        skipped.setdefault(_SKIPS.get(skip.reason, _NOT_WORDS), []).append(skip.text)
    for text, entries in skipped.items():
        shown = some_of(entries)
        if text == _SKIPS[Reason.BLOCKED]:
            shown = Markup("<tg-spoiler>{}</tg-spoiler>").format(some_of(entries, 20))
        said.append(_(text, entries=shown))
    return lines(*said)


def some_of(entries: Sequence[str], most: int = 5) -> str:
    return ", ".join(cut(entry, 30) for entry in entries[:most]) + ", …" * (len(entries) > most)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
