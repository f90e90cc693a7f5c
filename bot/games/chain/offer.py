"""A word as someone has offered it, in a move or after a command."""

import re
from dataclasses import dataclass

from engines.chain.judge import LONGEST, Verdict, look_up_in
from wordlists.language import capitals
from wordlists.words import Words


@dataclass(frozen=True)
class Offer:
    word: str
    """Its letters alone, by which it is linked, judged and stored."""
    shown: str
    """In capitals, with its hyphens and spaces. Reading this gives the same offer again."""
    verdict: Verdict

    @classmethod
    def read(cls, source: Words, typed: str) -> "Offer":
        word = source.letters(typed)
        verdict = look_up_in(source, word)
        written = re.sub("[‐–]", "-", source.language.normalise(typed))[: 2 * LONGEST]
        if verdict is Verdict.WORD and written != source.lists.hyphenated.get(word):
            return cls(word, source.shown(word), verdict)
        # Only as it is written does a phrase show the words that it is made of.
        if verdict is Verdict.UNKNOWN and written != word and source.blocks(written):
            verdict = Verdict.BLOCKED
        tidy = " ".join(re.sub(r"[^\w '’.-]|_", " ", written).split())
        return cls(word, capitals(tidy if source.letters(tidy) == word else word), verdict)

    @property
    def is_impossible(self) -> bool:
        """Whether no chat can have it, however its players insist."""
        return self.verdict not in (Verdict.WORD, Verdict.UNKNOWN, Verdict.NOT_A_NOUN)


def in_other_layout(source: Words, typed: str) -> str | None:
    """The listed word, if it was typed without switching the keyboard."""
    word = source.letters(source.language.from_latin_keyboard(typed) or "")
    return word if look_up_in(source, word) is Verdict.WORD and not source.upsets(word) else None
