"""The quiz: which words can be asked, how an answer is judged, and what it is worth.

A question shows its word's first letter, and is worth a point for each letter still hidden.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache
from random import Random

from wordlists.meanings import Clue, clues
from wordlists.words import Words

LENGTHS = range(2, 41)

_NEAR = 0.75
"""How alike a near miss is to the word: three letters of four."""
_SHORTEST_STEM = 4
_MOST_WORDS_BEFORE = 3


@dataclass(frozen=True)
class Question:
    word: str
    """Its letters alone, as `Words.read` gives them."""
    shown: str
    """In capitals, with any spaces and hyphens."""
    clue: str
    article: str = ""

    def blanks(self, known: int) -> str:
        """Such as "IC_ _____", for two known letters of ICE CREAM."""
        # A ligature counts as two letters, as it does in the other games.
        shown = self.shown if "œ" in self.word else self.shown.replace("Œ", "OE")
        hidden = [at for at, character in enumerate(shown) if character.isalpha()][known:]
        return "".join("_" if at in hidden else one for at, one in enumerate(shown))


@dataclass(frozen=True)
class Asked:
    """A question that is closed."""

    word: str
    """As it is shown."""
    article: str
    clue: str
    player: int | None
    """None if nobody found the word."""
    points: int
    clean: bool
    """Whether it came at the first try, with no further letter and no wrong article."""


@dataclass(frozen=True)
class View:
    """All that players may see of a quiz."""

    total: int
    asked: tuple[Asked, ...]
    scores: Mapping[int, int]
    clue: str = ""
    """This and the rest are of the open question, and empty once the quiz is over."""
    blanks: str = ""
    worth: int = 0


class Verdict(Enum):
    RIGHT = auto()
    NEAR = auto()
    FITS = auto()
    """Another word that the blanks allow."""
    WRONG = auto()


@dataclass(frozen=True)
class Course:
    """A quiz's questions, and how far it has come."""

    questions: tuple[Question, ...]
    asked: tuple[Asked, ...] = ()
    known: int = 1
    """How many letters of the open question are shown."""
    stumbled: bool = False

    @property
    def is_over(self) -> bool:
        return len(self.asked) == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[len(self.asked)]

    @property
    def worth(self) -> int:
        return len(self.question.word) - self.known

    def judge(self, words: Words, typed: str) -> tuple[Verdict, str]:
        """With the article that was typed before the word, if it is not the word's own.

        A few words may come first, as in "is it a robin?", but only the end is the answer.
        """
        language, word = words.language, self.question.word
        own, typed = self.question.article.replace("’", "'"), typed.replace("’", "'")
        pieces = re.split(r"\s+|(?<=')(?!\s)", language.lower(typed.strip()))
        spellings = {word, word.translate(str.maketrans(dict(language.spelt_out)))}
        leads = (own, *language.words("lists", "articles"))
        for at, article in reversed([*enumerate(["", *pieces[:_MOST_WORDS_BEFORE]])]):
            end = " ".join(pieces[at:])
            if spellings & {language.letters_of(end), words.read(end)}:
                return Verdict.RIGHT, article if own and article != own and article in leads else ""
        said = language.letters_of(" ".join(pieces[pieces[0] in leads :]))
        if SequenceMatcher(None, word, said[: 2 * len(word)]).ratio() >= _NEAR:
            return Verdict.NEAR, ""
        fits = len(said) == len(word) and said.startswith(word[: self.known])
        return Verdict.FITS if fits else Verdict.WRONG, ""

    def answered(self, player: int | None) -> "Course":
        """None passes the question."""
        one, found = self.question, player is not None
        clean = found and self.known == 1 and not self.stumbled
        closed = Asked(one.shown, one.article, one.clue, player, self.worth * found, clean)
        return Course(self.questions, (*self.asked, closed))

    def view(self, *, over: bool = False) -> View:
        scores = Counter[int]()
        for one in self.asked:
            if one.player is not None:
                scores[one.player] += one.points
        closed = (len(self.questions), self.asked, dict(scores.most_common()))
        if over or self.is_over:
            return View(*closed)
        return View(*closed, self.question.clue, self.question.blanks(self.known), self.worth)

    def hinted(self) -> "Course | None":
        """With one more letter, unless that is the last."""
        return replace(self, known=self.known + 1) if self.worth > 1 else None

    def eased(self) -> "Course | None":
        """With a quarter more of the word, as time passes. None once that has happened twice."""
        step = max(len(self.question.word) // 4, 1)
        is_spent = self.known > 1 + step or self.worth <= step
        return None if is_spent else replace(self, known=self.known + step)


@lru_cache(maxsize=32)
def askable(words: Words) -> Mapping[str, Clue]:
    """Each word that has a clue. In someone's own pack its note comes before the dictionary."""
    code, pack = words.language.code, words.pack
    if not (pack and pack.entries):
        found = clues(code, pack.name if pack else "")
        return {word: clue for word, clue in found.items() if not words.upsets(word)}
    articles = {words.language.letters_of(noun): article for noun, article in pack.articles}
    own = {}
    for word in words.chain:
        usual = clues(code).get(word, Clue(""))
        text = _note_as_clue(words, word) or usual.text
        if text and len(word) in LENGTHS:
            own[word] = Clue(text, articles.get(word, "" if text != usual.text else usual.article))
    return own


def _note_as_clue(words: Words, word: str) -> str:
    """Without a heading such as "die Gabel, -n:", and with a gap wherever the word stands."""
    lower, note = words.language.lower, words.note(word)
    written = lower(words.shown(word))
    heading, _colon, rest = note.partition(": ")
    is_headed = lower(heading).partition(",")[0].split(" ", 1)[-1] == written
    note = rest if is_headed else note
    if written in lower(note):
        ending = r"\w*" if len(word) >= _SHORTEST_STEM else r"(?!\w)"
        note = re.sub(rf"(?<!\w){re.escape(written)}{ending}", "…", note, flags=re.IGNORECASE)
    return note if note.strip("….!? ") else ""


def deal(
    words: Words,
    count: int,
    random: Random | None,
    had: Collection[str] = (),
    missed: Collection[str] = (),
) -> Course:
    """Up to half are `missed` words, and those `had` before come last.

    Without `random`, the words keep their pack's order.
    """
    pool = askable(words)
    order = _mixed(list(pool), random) if random else list(pool)
    again = [word for word in order if word in missed][: (count + 1) // 2]
    order.sort(key=lambda word: (word not in again, word in had and word not in missed))
    chosen = order[:count]
    if random:
        random.shuffle(chosen)
    asked = ((word, pool[word]) for word in chosen)
    return Course(tuple(Question(w, words.shown(w), one.text, one.article) for w, one in asked))


def _mixed(pool: Sequence[str], random: Random) -> list[str]:
    """Shuffled so that other lengths are not lost among the many words of five letters."""
    return sorted(pool, key=lambda word: random.random() * (3 if len(word) == 5 else 1))
