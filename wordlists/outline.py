"""Takes the title, headings, comments and bullets off a list, and leaves the lines of entries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from wordlists.findings import Assumed, Findings
from wordlists.headings import Role, is_header, is_heading, markdown_heading, names_a_list, role_of
from wordlists.list_terms import LINKING_WORDS, TITLE, TOPIC
from wordlists.notes import Noted, is_explanation, split_note
from wordlists.rows import has_letters, split_list, tidy, without_bullet, without_comment
from wordlists.textlines import Line

SAMPLE_LINES = 200
"""How a list is written is judged by this many lines."""

_RULE = re.compile(r"[-=_*~|:+ ]{3,}")
_BOLD = re.compile(r"\*\*[^*]+\*\*|__[^_]+__")
_BARE_NUMBER = re.compile(r"\d{1,7} +(?=[^\W\d_])")
_GAP = re.compile(" {3,}")
_CHAIN = re.compile(r"\w++(?: ?/ ?\w++){2,}+|\w++(?: [-–] \w++){3,}+")
_END = Line(0, "")


class Outline:
    def __init__(self, top: Sequence[Line]) -> None:
        """`top` is the list's first lines that are not blank."""
        top = [line for line in top if has_letters(without_comment(line.text))]
        texts = [line.text.strip() for line in top]
        bullets = sum(without_bullet(text) != text for text in texts)
        self._bulleted = bullets > 1 and 2 * bullets >= len(texts)
        numbers = sum(bool(_BARE_NUMBER.match(text)) for text in texts)
        self._numbered = numbers > 1 and numbers >= 0.7 * len(texts)
        self._bold_headings = 2 * sum(bool(_BOLD.fullmatch(text)) for text in texts) < len(texts)
        labelled = [noted for text in texts if (noted := _label(without_bullet(text)))]
        lists = sum(map(_is_labelled_list, labelled))
        explained = any(is_explanation(split_list(label.note)[0]) for label in labelled)
        self._labelled_lists = 2 * lists > len(labelled) and not explained
        self._capitalised_headings = _capitalised_headings(top)
        self._title = _title(top)

    def body(self, lines: Iterable[Line], findings: Findings) -> Iterator[Line]:
        for line, following in pairwise(chain(lines, [_END])):
            if self._title and line.number == self._title[0]:
                findings.assume(self._title[1], line.number, line.text.strip(",;\t "))
            elif line.number in self._capitalised_headings:
                findings.assume(Assumed.HEADING, *line)
            elif line.text.isalpha() and following.text[:1].isalpha():
                yield line
            elif text := self._entries_in(line, following, findings):
                yield Line(line.number, text)

    def _entries_in(self, line: Line, following: Line, findings: Findings) -> str:
        # A spreadsheet pads a heading with empty cells, and quotes it if it has a comma.
        bare = line.text.strip(",;\t ")
        if heading := markdown_heading(bare):
            findings.assume(Assumed.HEADING, line.number, heading)
            return ""
        if not without_comment(bare).strip(',;\t" ') or _RULE.fullmatch(bare):
            return ""
        text = without_bullet(bare)
        label = _label(text)
        if label and self._is_label(label):
            findings.assume(Assumed.HEADING, line.number, tidy(label.word))
            return label.note
        if is_heading(bare.strip('"')) or (text == bare and self._heads(bare, following)):
            findings.assume(Assumed.HEADING, line.number, bare.strip('"*_'))
            return ""
        text = line.text if text == bare else without_bullet(line.text.strip())
        if self._numbered and (number := _BARE_NUMBER.match(text)):
            text = text[number.end() :]
        if _CHAIN.fullmatch(text):
            return re.sub(r"/| [-–] ", ",", text)
        if "   " in text and len(split_list(text)) == 1 and not split_note(text):
            return _GAP.sub("\t", without_comment(text).strip())
        return text

    def _is_label(self, label: Noted) -> bool:
        """Whether the text before a colon names the words after it."""
        words = label.note.split()
        spaced = len(words) > 2 and label.note.islower() and LINKING_WORDS.isdisjoint(words)
        titled = names_a_list(label.word) and (" " in label.word or label.word.lower() in TITLE)
        if titled or is_heading(label.word):
            return spaced or len(split_list(label.note)) > 1
        return self._labelled_lists and not is_explanation(split_list(label.note)[0])

    def _heads(self, text: str, following: Line) -> bool:
        """Whether a line stands out as a heading: underlined, bold, or above bullets."""
        below = following.text.strip()
        if not below or len(split_list(text)) > 1:
            return False
        if len(below) > 2 and not below.strip("="):
            return True
        if self._bold_headings and _BOLD.fullmatch(text):
            return True
        return self._bulleted and text[0].isupper() and without_bullet(below) != below


def _label(text: str) -> Noted | None:
    noted = split_note(text) if ":" in text else None
    if noted and noted.mark == ":" and noted.note.strip("*_ "):
        return Noted(noted.word.strip("*_"), ":", noted.note.lstrip("*_ "))
    return None


def _is_labelled_list(label: Noted) -> bool:
    """`Pets: cat, dog` is a list, while `happy: glad, merry` is a word with its note."""
    items = [item for item in split_list(label.note) if item.strip()]
    fewest = 3 if label.word.islower() else 2
    return len(items) >= fewest and 3 * sum(map(is_explanation, items)) <= len(items)


def _capitalised_headings(top: Sequence[Line]) -> set[int]:
    """The lines that open each group of a list which is otherwise in small letters."""
    capitalised = [at for at, line in enumerate(top) if line.text[0].isupper()]
    if capitalised[:1] != [0] or capitalised[-1] > len(top) - 3:
        return set()
    for at in capitalised:
        line = top[at]
        opens = at == 0 or line.text.isupper() or top[at - 1].number < line.number - 1
        plain = len(split_list(line.text)) == 1 and not split_note(line.text)
        if not (opens and plain and top[at + 1].text[0].islower()):
            return set()
    # A single capitalised line may be a name, unless it is unlike the rest in another way too.
    wordy = top[0].text.count(" ") > 1 and all(" " not in line.text for line in top[1:])
    bare = all(split_note(line.text) or len(split_list(line.text)) > 1 for line in top[1:])
    if len(capitalised) > 1 or wordy or bare:
        return {top[at].number for at in capitalised}
    return set()


def _title(top: Sequence[Line]) -> tuple[int, Assumed] | None:
    """The number of a first line that names the list or its parts."""
    if len(top) < 2 or top[0].number == top[1].number:
        return None
    first, second = top[:2]
    text = first.text.strip(',;\t" ')
    names = re.split(r" ?[-–—:=/(] ?", text.rstrip(")"))
    if len(names) == 2 and is_header(names) and role_of(names[0]) is not Role.UNKNOWN:
        return first.number, Assumed.HEADER_ROW
    if without_bullet(text) != text or len(text) > 100:
        return None
    items = [item for item in split_list(text) if item.strip()]
    texts = [line.text for line in top]
    noted, below = split_note(text), split_note(without_bullet(second.text))
    if len(items) > 1 or (noted and below and noted.mark == below.mark):
        return None
    if noted and noted.mark == ":" and noted.word.lower() in TOPIC:
        return first.number, Assumed.HEADING
    # An exported list is in lower case and in order, and may begin with "word".
    exported = all(map(str.islower, texts)) and texts == sorted(texts) and text.isalpha()
    if names_a_list(text) and not exported:
        return first.number, Assumed.HEADING
    set_apart = second.number > first.number + 1 and text[0].isupper() and not noted
    block = top[2].number == second.number + 1 if top[2:] else len(split_list(second.text)) > 2
    return (first.number, Assumed.HEADING) if set_apart and block else None
