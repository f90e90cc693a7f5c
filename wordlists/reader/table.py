"""Makes a table of any list: CSV, a workbook, Markdown, Anki, Quizlet, Hunspell or loose words."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile

from wordlists.reader import loose
from wordlists.reader.columns import Role, are_unlike, is_header, role_of
from wordlists.reader.findings import Assumed, Findings
from wordlists.reader.headwords import has_letters, is_explanation, tidy
from wordlists.reader.loose import Outline, lists_forms, loose_rows, split_list, split_note
from wordlists.reader.text import Line, without_markup

SAMPLE_LINES = 200
"""How a list is written is judged by this many lines."""

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""

_DELIMITERS = "\t|;,"
"""In the order of trust: a note often holds a comma, and hardly ever a tab."""
_TITLE_ROWS = 12
_LONGEST_ROW = 100_000
_EXPORTED = ("word,note", "word,language", "word,language,shared,chats")
_ANKI_SETTING = re.compile(
    r"#(separator|html|columns|tags|notetype|deck|if matches|\w+ column):(.*)"
)
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}
_SEPARATOR = re.compile(r"\t| - |[^\w\s'’\"()\[\].!?*`-]+")
_FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")


@dataclass
class Table:
    rows: Iterator[Row]
    header: Sequence[str] = ()
    exact: bool = False
    """Whether it is in the form that Wordnight writes, where no row is a heading or a comment."""
    split: Sequence[Sequence[str]] = ()
    """The first rows as they would be with columns, if every cell was taken for a word."""


def make_table(lines: Iterator[Line], findings: Findings, *, in_columns: bool = False) -> Table:
    """`in_columns` is for someone who has chosen a column, and so has said that there are some."""
    top = list(islice(lines, SAMPLE_LINES))
    if not top:
        return Table(iter(()))
    if top[0].text in _EXPORTED:
        header = top[0].text.split(",")
        rows = ((n, _cells(text, ",", len(header))) for n, text in chain(top[1:], lines))
        return Table(rows, header, exact=True)
    top = [Line(number, without_markup(text)) for number, text in top]
    lines = chain(top, (Line(n, t if t.isalnum() else without_markup(t)) for n, t in lines))
    if _ANKI_SETTING.fullmatch(top[0].text):
        return _anki(lines, top)
    if top[0].text.isdecimal() and any(re.fullmatch(r"\w+/\w+(\s.*)?", text) for _, text in top):
        words = ((n, [re.split(r"[/\t]| \w\w:", text)[0]]) for n, text in islice(lines, 1, None))
        return Table(row for row in words if row[1][0][:1] not in ("", "#"))
    for above, line in pairwise(top):
        if "|" in above.text and _is_markdown_rule(line.text):
            return Table(_markdown(lines, findings), [*map(tidy, _cells(above.text, "|"))])
    lines = _cards(lines, top)
    top = list(islice(lines, SAMPLE_LINES))
    lines, outline = chain(top, lines), Outline(top)
    body = list(outline.body(top, Findings()))
    return _typed(outline.body(lines, findings), body, findings, in_columns)


def _typed(lines: Iterator[Line], body: list[Line], findings: Findings, in_columns: bool) -> Table:
    """A text with columns, or else a loose list. `body` is its first lines, without headings."""
    delimiter = _delimiter(body)
    rows = [(n, _cells(text, delimiter) if delimiter else split_note(text)) for n, text in body]
    wide = [(number, cells) for number, cells in rows if sum(map(bool, cells)) > 1]
    sample = [cells for _, cells in wide]
    number, header = _header(wide)
    if header:
        findings.assume(Assumed.HEADER_ROW, number, ", ".join(filter(None, header)))
        for title in takewhile(lambda line: line.number < number, lines):  # Takes the header too.
            findings.assume(Assumed.HEADING, title.number, title.text.strip(",;\t| "))
    elif delimiter and not in_columns and not _has_columns(sample, body, delimiter):
        is_grid = len(sample) == len(body) > 1 and not lists_forms(body)
        if is_grid and {len(cells) for cells in sample} == {2}:
            findings.assume(Assumed.ALL_WORDS, *body[0])
        return Table(loose_rows(lines, body, findings), split=sample if is_grid else ())
    if not delimiter:
        return Table(loose_rows(lines, body, findings), header)
    widths = Counter(sorted(len(cells) for cells in sample))
    width = len(header) or max(widths, key=widths.__getitem__, default=2)
    return Table(_delimited(lines, delimiter, width, header, findings), header)


def _delimiter(body: Sequence[Line]) -> str:
    """The most trusted that parts more lines than the others would have to; or ""."""
    texts = [loose.without_brackets(t[:1000]) for _, t in body if "\t" in t or not split_note(t)]
    texts = [text.partition(" # ")[0] for text in texts]
    for at, delimiter in enumerate(_DELIMITERS):
        unquoted = [re.sub(r'"[^"]*"', "_", text).strip("\t") for text in texts]
        narrow = [text for text in unquoted if delimiter not in text]
        rivals = sum(any(later in text for later in _DELIMITERS[at + 1 :]) for text in narrow)
        if len(texts) - len(narrow) > max(rivals, len(body) - len(texts) - 1):
            return delimiter
    return ""


def _header(wide: Sequence[Row]) -> tuple[int, list[str]]:
    """The first row, or one with names that are surely a header's below a few rows of titles."""
    for at, (number, cells) in enumerate(wide[:_TITLE_ROWS]):
        names = [*map(tidy, cells)]
        is_wider = all(sum(map(bool, above)) < sum(map(bool, cells)) for _, above in wide[:at])
        roles = [role for role in map(role_of, names) if role is not Role.UNKNOWN]
        is_sure = len(roles) > 1 and not {Role.WORD, Role.LANGUAGE}.isdisjoint(roles)
        may_be = not at or (is_sure and (is_wider or wide[at - 1][0] < number - 1))
        if may_be and is_header(names, [below for _, below in wide[at + 1 :]]):
            return number, names
    return 0, []


def _has_columns(sample: Sequence[Sequence[str]], body: Sequence[Line], delimiter: str) -> bool:
    """Whether the cells of a row are a word and what goes with it, and not so many words."""
    rows = [[*filter(None, cells)] for cells in sample]
    if not rows or (delimiter == "," and lists_forms(body)):
        return False
    if delimiter != "," and all(len(row) == 2 for row in rows):
        # In a list of words, one line with a semicolon may just as well hold two of them.
        is_alone = len(body) == 1 and len(split_list(rows[0][0])) == 1
        return len(rows) > 1 or is_alone or lists_forms([Line(0, rows[0][0])]) or are_unlike(sample)
    if len(rows) == 1:
        word, note, *more = rows[0]
        return is_explanation(note) and not is_explanation(word) and len(more) < 2
    return max(map(len, rows)) <= 20 and are_unlike(sample)


def _delimited(
    lines: Iterable[Line], delimiter: str, width: int, header: Sequence[str], findings: Findings
) -> Iterator[Row]:
    for number, text in lines:
        noted = split_note(text) if width == 2 and "\t" not in text else []
        cells = noted or _cells(text, delimiter, width)
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and loose.is_heading(filled[0]):
            findings.assume(Assumed.HEADING, number, filled[0])
        elif any(map(has_letters, filled)) and [*map(tidy, cells)] != header:
            yield number, cells


def _cells(text: str, delimiter: str, width: int = 0) -> list[str]:
    """A row that is wider than its table has delimiters in its last cell that lack their quotes."""
    text = text[:_LONGEST_ROW]
    if delimiter == "|":
        inner = text.removeprefix("|").removesuffix("|")
        cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]
    else:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=delimiter != " "))
    cells = [_FORMULA_GUARD.sub("", cell.strip()) for cell in cells]
    if width and len(cells) > width:
        cells[width - 1 :] = [
            (", " if delimiter == "," else "; ").join(filter(None, cells[width - 1 :]))
        ]
    return cells


def _anki(lines: Iterator[Line], top: Sequence[Line]) -> Table:
    """Its first lines name the separator, and the columns that hold no field of the card."""
    matches = [*takewhile(bool, (_ANKI_SETTING.fullmatch(text) for _, text in top))]
    settings = {found[1]: found[2] for found in matches if found}
    named = (
        settings.get("separator", "").strip().lower() or _delimiter(top[len(matches) :]) or "tab"
    )
    delimiter = _ANKI_SEPARATORS.get(named, ":" if named == "colon" else named[0])
    left_out = {number.strip() for key, number in settings.items() if key.endswith(" column")}

    def fields(text: str) -> list[str]:
        return [one for at, one in enumerate(_cells(text, delimiter), 1) if str(at) not in left_out]

    rows = ((number, fields(text)) for number, text in islice(lines, len(matches), None))
    return Table(rows, fields(settings["columns"]) if "columns" in settings else ())


def _markdown(lines: Iterable[Line], findings: Findings) -> Iterator[Row]:
    """The rows of every table, without the prose around them."""
    for line, below in pairwise(chain(lines, [Line(0, "")])):
        if "|" not in line.text:
            findings.assume(Assumed.HEADING, line.number, line.text.lstrip("# "))
        elif not _is_markdown_rule(line.text) and not _is_markdown_rule(below.text):
            yield line.number, _cells(re.sub(r"\*\*|`|(?<=\])\([^()]*\)", "", line.text), "|")


def _is_markdown_rule(text: str) -> bool:
    return "-" in text and "|" in text and not text.strip("|-:+ ")


def _cards(lines: Iterator[Line], top: Sequence[Line]) -> Iterator[Line]:
    """Quizlet lets people choose what parts a word from its note, and one card from the next."""
    number, text = top[0]
    within, *between = [*dict.fromkeys(_SEPARATOR.findall(text[:1000]))] or [""]
    is_own = within.strip(",;|\t -") and (len(within) > 1 or within in "~@$%^&+\\")
    if is_own and top[1:] and all(one.find(within) > 0 for _, one in top):
        return (Line(at, one.replace(within, "\t", 1)) for at, one in lines)
    for separator in between if len(top) == 1 else ():
        cards = [card.partition(within) for card in text.split(separator) if card.strip()]
        whole = [word for word, mark, _ in cards if mark and len(word.split()) < 5]
        # People who type `cat, dog; bird, fish` put a space after each comma, and Quizlet does not.
        is_typed = within in (",", ";") and cards[0][2].startswith(" ")
        if len(whole) > 1 and len(whole) >= 0.75 * len(cards) and not is_typed:
            return (Line(number, f"{word.strip()}\t{note.strip()}") for word, _, note in cards)
    return lines
