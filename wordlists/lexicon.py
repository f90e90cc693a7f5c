"""A language's word lists, each loaded when it is first used."""

import gzip
import io
from functools import cache, cached_property
from pathlib import Path

from wordlists.inflections import Inflections
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.packed import PackedWords

DATA = Path(__file__).parent / "data"
ANSWER_LENGTHS = range(4, 8)


class Lexicon:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._folder = DATA / language.code

    @cached_property
    def accepted(self) -> PackedWords:
        """Everything that counts as a word, inflections and blocked words included."""
        packed = io.BytesIO((self._folder / "accepted.txt.gz").read_bytes())
        return PackedWords(self.language.alphabet, gzip.GzipFile(fileobj=packed))

    @cached_property
    def chain(self) -> tuple[str, ...]:
        """What the bot may play in word chain, commonest first."""
        return tuple(self._words("chain.txt.gz"))

    @cached_property
    def blocked(self) -> frozenset[str]:
        """Never an answer, and never said or learned by the bot."""
        return frozenset(self._words("blocked.txt"))

    @cached_property
    def inflections(self) -> Inflections:
        """Where only nouns may be chained: the other forms, even those too rare to be accepted."""
        return Inflections(gzip.decompress((self._folder / "inflections.txt.gz").read_bytes()))

    @cached_property
    def hyphenated(self) -> dict[str, str]:
        """Words with a hyphen, by their letters alone: "xray" gives "x-ray"."""
        return {word.replace("-", ""): word for word in self._words("hyphenated.txt.gz")}

    @cached_property
    def singulars(self) -> dict[str, str]:
        """Where only nouns may be chained: everyday plurals, each with its singular."""
        words = self._words("singulars.txt") if self.language.chain_nouns_only else []
        return dict(zip(words[::2], words[1::2], strict=True))

    def answers(self, length: int) -> tuple[str, ...]:
        """Fair secrets of one length, in alphabetical order."""
        return self._answers.get(length, ())

    @cached_property
    def _answers(self) -> dict[int, tuple[str, ...]]:
        words = self._words("answers.txt")
        return {n: tuple(word for word in words if len(word) == n) for n in ANSWER_LENGTHS}

    def _words(self, name: str) -> list[str]:
        content = (self._folder / name).read_bytes()
        return (gzip.decompress(content) if name.endswith(".gz") else content).decode().split()


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(LANGUAGES[code])
