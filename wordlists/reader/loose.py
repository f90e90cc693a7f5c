"""A list as people type it: headings, bullets, words with commas between, and `word - note`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from wordlists.reader import headwords
from wordlists.reader.findings import Assumed, Findings
from wordlists.reader.headwords import (
    has_letters,
    is_explanation,
    is_grammar,
    terms,
    without_bullet,
)
from wordlists.reader.text import Line

_NO_ENTRY = re.compile(r"""["']?(?:#(?![,;\t])|sep=|```).*|[-=_*~|:+ ]{3,}|[,;\t" ]*""")
_MARKDOWN_HEADING = re.compile(r"#{1,6} +(.+)|[-*\d. ]*\[(.+)\]\(#.*\)")
_DECORATED = re.compile(r"(?:={2,}+|-{2,}+|~{2,}+)[^=~]*(?:={2,}+|-{2}|~{2,}+)|\[[^\[\],]+\]")
_BOLD = re.compile(r"\*\*[^*]+\*\*|__[^_]+__")
_BARE_NUMBER = re.compile(r"^\d{1,7} +(?=[^\W\d_])|^([^\W\d_]+) \d+$")
"""A word's rank before it, or its frequency after it."""
_ITEM = re.compile(
    rf"(?:{headwords.BRACKETS.pattern}|(?! \d{{1,3}}[.)] \w)[^,;\t|•])++| \d{{1,3}}[.)] "
)
_MARK = re.compile(
    r"""(?<![,\s])\s++[-–]{1,2}(?=\s|$) | -{1,2}> | => | [=→—]+ | (?<=[^\W\d])– | (?<=\w)-\s
      | (?<=\w)\s-(?=\w{4}) | :+(?!//|\d)""",
    re.VERBOSE,
)


def split_note(text: str) -> list[str]:
    """The word and the note of `word - note`, `word: note` or `word слово`; otherwise empty."""
    masked = without_brackets(text[:1000])
    if found := _MARK.search(masked):
        before = masked[: found.start()]
        is_spaced = found[0][0] == " " or before.endswith(" ")
        has_cells = re.search(r"[;\t|]|,\S| #" if is_spaced else r"[,;\t|]| #", before)
        if has_letters(before) and not has_cells:
            return [text[: found.start()].strip(), text[found.end() :].strip()]
    elif not text.isascii() and re.fullmatch(r"[^\W\d][\w' -]+", masked.partition(",")[0]):
        for word in re.finditer(r"(?<= )[^\W\d_]{3}", masked.partition(",")[0]):
            if script(word[0]) != script(text):
                return [text[: word.start()].strip(), text[word.start() :]]
    return []


def split_list(text: str) -> list[str]:
    """The items of a line in which every separator parts two entries, but for a plural's ending."""
    items: list[str] = []
    for item in map(str.strip, _ITEM.findall(re.sub(r"[\s,;]#.*", "", text))):
        if items and headwords.ENDING.fullmatch(item):
            items[-1] += f", {item}"
        elif item and not re.fullmatch(r"\d+[.)]", item):
            items.append(item)
    if len(items) > 2:
        last = items.pop()
        last = last.removesuffix(".") if last.count(".") == 1 else last
        parts = re.split(rf"(?:^| )(?:{'|'.join(terms('conjunction'))}) ", last, maxsplit=1)
        # `cat, dog, cow and pig` has four items, and `hot dog, pie, fish and chips` has three.
        is_last_and = not parts[0] or " " not in "".join(items + parts)
        items += filter(None, parts) if is_last_and else [last]
    return items


def without_brackets(text: str) -> str:
    """Of the same length, so that a mark found in it is at the same place in the text."""
    return headwords.BRACKETS.sub(lambda found: "_" * len(found[0]), text)


def script(text: str) -> str:
    return unicodedata.name(next(filter(str.isalpha, text), "0"), "").partition(" ")[0]


def is_heading(text: str) -> bool:
    """Whether a line is a heading wherever it stands: "Animals:", "Week 3", "== Food =="."""
    text = text.strip('*_" ')
    marked = text.endswith(":") or _DECORATED.fullmatch(text[:200]) or _section().match(text)
    return bool(marked) and has_letters(text)


def lists_forms(body: Sequence[Line]) -> bool:
    """Whether commas part the forms of one word, as in `sing, sang, sung`, on most lines."""
    rows = [row for line in body if len(row := line.text[:300].split(", ")) > 1]
    lone = len(body) == 1

    def has_forms(word: str, *others: str) -> bool:
        if len(others) > 4 or is_grammar(word):
            return False
        return any(
            is_grammar(one) or (headwords.is_form_of(word, one) and not lone) for one in others
        )

    return bool(rows) and 2 * sum(has_forms(*row) for row in rows) > len(rows) - (len(rows) > 3)


def loose_rows(
    lines: Iterable[Line], body: Sequence[Line], findings: Findings
) -> Iterator[tuple[int, list[str]]]:
    """Each entry as a row: its word and, if it has one, its note. `body` is the first lines."""
    forms, spaced = lists_forms(body), _are_spaced(body)
    for number, text in lines:
        if spaced and number == body[0].number:
            findings.assume(Assumed.SPACED_WORDS, number, text)
        if text.isalnum():
            yield number, [text]
            continue
        if len(body) == 1 and text.count("/") > 1 and text.replace("/", "").isalpha():
            text = text.replace("/", ",")
        noted, items = split_note(text), split_list(text)
        # `cat - small, furry` is one entry, while `cat - Katze, dog - Hund` is two.
        if noted and not (len(items) > 1 and all(map(split_note, items))):
            yield number, noted
        elif forms and not all(", " in item for item in items):
            yield number, [text]
        else:
            for item in items[0].split() if spaced and len(items) == 1 else items:
                yield number, [item] if item.isalnum() else split_note(item) or [item]


class Outline:
    """Takes the title, headings, comments and bullets off a list, judging by its first lines."""

    def __init__(self, top: Sequence[Line]) -> None:
        top = [line for line in top if has_letters(line.text) and line.text[0] != "#"]
        texts = [line.text[:300].strip() for line in top]

        def most(flags: Iterable[object]) -> bool:
            return 2 * sum(map(bool, flags)) >= max(len(texts), 3)

        self._bulleted = most(without_bullet(text) != text for text in texts)
        self._numbered = most(_BARE_NUMBER.search(text) and not is_heading(text) for text in texts)
        self._all_bold = most(map(_BOLD.fullmatch, texts))
        labels = [label for text in texts if (label := _label(text))]
        # `Pets: cat, dog` is a list, while `happy: glad, merry` is a word with its note.
        self._labelled = bool(labels) and not any(
            any(map(is_explanation, split_list(rest))) for _, rest in labels
        )
        lists = sum(len(split_list(rest)) > 1 + name.islower() for name, rest in labels)
        self._labelled &= 2 * lists > len(labels)
        self._titles = _titles(top)

    def body(self, lines: Iterable[Line], findings: Findings) -> Iterator[Line]:
        for line, below in pairwise(chain(lines, [Line(0, "")])):
            if line.text.isalnum() and below.text[:1].isalnum() and line.number not in self._titles:
                yield line
                continue
            heading, text = self._split(line, below.text.strip())
            if heading:
                findings.assume(Assumed.HEADING, line.number, heading)
            if text:
                yield Line(line.number, text)

    def _split(self, line: Line, below: str) -> tuple[str, str]:
        """A line's heading and its entries. Either may be empty."""
        # A spreadsheet pads a heading with empty cells.
        bare = line.text.strip(",;\t ")
        if heading := _MARKDOWN_HEADING.fullmatch(bare[:300]):
            name = next(filter(None, heading.groups()))
            # One # before a small letter is only a comment.
            return "" if bare[1] == " " and name[0].islower() else name, ""
        if _NO_ENTRY.fullmatch(line.text):
            return "", ""
        if (label := _label(bare)) and self._is_label(*label):
            return label
        if not re.search(r"[;\t|]|,\S", bare) and (is_heading(bare) or self._heads(line, below)):
            return bare.strip('"*_'), ""
        text = without_bullet(line.text)
        if self._numbered:
            text = _BARE_NUMBER.sub(r"\1", text)
        if "   " in text and len(split_list(text)) == 1 and not split_note(text):
            text = re.sub(" {3,}", "\t", text.partition(" #")[0].strip())
        return "", text

    def _is_label(self, name: str, rest: str) -> bool:
        """Whether the text before a colon names the words after it."""
        if is_heading(name) or _names_a_list(name):
            return len(split_list(rest)) > 1 or (rest.islower() and _are_spaced([Line(0, rest)]))
        return self._labelled and name.lower() not in terms("topics")

    def _heads(self, line: Line, below: str) -> bool:
        """Whether a line is a title, or is underlined, bold, or above bullets."""
        if line.number in self._titles or (len(below) > 2 and not below.strip("=")):
            return True
        if _BOLD.fullmatch(line.text):
            return bool(below) and not self._all_bold
        if self._bulleted and line.text[0].isupper() and line.text.endswith((".", "!")):
            return without_bullet(line.text) == line.text  # It is prose between the bullets.
        above_bullets = self._bulleted and without_bullet(below) != below
        return above_bullets and line.text[0].isupper() and len(split_list(line.text)) == 1


def _label(text: str) -> tuple[str, str] | None:
    found = re.match(r"([^,;:\t|()]{1,80}):(?!//)[*_ ]*+(.+)", without_bullet(text))
    return (found[1].strip("*_ "), found[2]) if found and not split_note(found[1]) else None


def _titles(top: Sequence[Line]) -> set[int]:
    """A first line that names the list or stands apart, and capitals above small letters."""
    if len(top) < 2:
        return set()
    first, second, texts = top[0], top[1], [line.text.strip(',;\t" ') for line in top]
    plain = [len(split_list(text[:300])) == 1 and not split_note(text) for text in texts]
    capitalised = [at for at, text in enumerate(texts) if text[0].isupper()]
    opening = [
        top[at].number
        for at in capitalised
        if plain[at] and "".join(texts[at + 1 : at + 2])[:1].islower()
        if not at or texts[at].isupper() or top[at - 1].number < top[at].number - 1
    ]
    # A single capitalised line may be a name, unless it is unlike the rest in another way too.
    unlike = (texts[0].count(" ") > 1 and " " not in "".join(texts[1:])) or not any(plain[1:])
    if first.number in opening and len(opening) == len(capitalised) and (opening[1:] or unlike):
        return set(opening)
    # An exported list is in lower case and in order, and may begin with "word".
    exported = all(map(str.islower, texts)) and texts == sorted(texts) and texts[0].isalpha()
    named = _names_a_list(texts[0]) or texts[0].lower().partition("/")[0] in terms("words")
    block = top[2].number == second.number + 1 if top[2:] else len(split_list(texts[1])) > 2
    apart = second.number > first.number + 1 and texts[0][0].isupper() and block
    topic = texts[0].partition(":")[0].lower() in terms("topics") and plain[1] and not plain[0]
    return {first.number} if topic or (plain[0] and (apart or named) and not exported) else set()


def _names_a_list(text: str) -> bool:
    """Such as "Spelling words" or "Word list"."""
    names = set(re.findall(r"\w+", text.lower()))
    return bool(names & terms("titles") or (names & terms("words") and names & terms("sections")))


def _are_spaced(body: Sequence[Line]) -> bool:
    """Whether spaces part the entries: in one line of three words or more, or in rows of them."""
    texts = [line.text[:1000] for line in body]
    if not texts or any(re.search(r"[,;\t|•(\[/]", text) or split_note(text) for text in texts):
        return False
    rows = [text.partition(" #")[0].lower().split() for text in texts]
    # The last row of a long list may be short.
    full = rows[:-1] if len(rows) > 1 and sum(map(len, rows)) > 6 else rows
    if any(len(row) < 3 or all(len(word) == 1 for word in row) for row in full):
        return False
    phrases = sum(not terms("linking", "articles", "particles").isdisjoint(row) for row in rows)
    return len(rows) == 1 or 3 * phrases < len(rows) or len(rows[0]) > 12


@cache
def _section() -> re.Pattern[str]:
    """Such as "Week 3" or "3. hét"."""
    names = "|".join(terms("sections"))
    return re.compile(
        rf"(?:\w+ )?(?:{names}) ?[#№]?\d+[a-z]?(?:$|[.:,]| [-–—(])|\d+\.? ?(?:{names})(?:$|:)",
        re.IGNORECASE,
    )
