"""A quiz's state, and the view of it that holds no secret."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from engines.quiz import Course
from wordlists.words import Pack, Words, words_of


@dataclass(frozen=True)
class Choice:
    language: str
    count: int
    pack: Pack | None = None

    @property
    def words(self) -> Words:
        return words_of(self.language, self.pack)

    @property
    def teaches(self) -> bool:
        """Whether the words are someone's own pack, of which each learner has a record."""
        return bool(self.pack and self.pack.entries)


@dataclass(frozen=True)
class Asked:
    """A question that is closed."""

    word: str
    article: str
    clue: str
    player: int | None
    points: int
    clean: bool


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


@dataclass(frozen=True)
class State:
    choice: Choice
    course: Course
    tried_at: int = 0
    """How many questions were closed when someone last tried an answer."""

    def view(self, *, over: bool = False) -> View:
        course, scores = self.course, Counter[int]()
        asked = tuple(
            Asked(one.shown, one.article, one.clue, answer.player, answer.points, answer.clean)
            for one, answer in zip(course.questions, course.answers, strict=False)
        )
        for one in asked:
            if one.player is not None:
                scores[one.player] += one.points
        closed = (len(course.questions), asked, dict(scores.most_common()))
        if over or course.is_over:
            return View(*closed)
        question = course.question
        return View(*closed, question.clue, question.blanks(course.known), course.worth)
