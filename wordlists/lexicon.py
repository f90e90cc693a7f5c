"""A language's word lists, each loaded when it is first used."""

import gzip
import io
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from wordlists.cache import cached, cached_parts
from wordlists.hyphenated import Hyphenated, tables
from wordlists.inflections import Inflections
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.packed import PackedWords
from wordlists.sequence import WordSequence, sequence_bytes

DATA = Path(__file__).parent / "data"
ANSWER_LENGTHS = range(4, 8)


class Lexicon:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._folder = DATA / language.code
        self.chain_file = self._folder / "chain.txt.gz"
        self._answers: dict[int, tuple[str, ...]] = {}

    @cached_property
    def accepted(self) -> PackedWords:
        """Everything that counts as a word, inflections and blocked words included."""
        path, name = self._folder / "accepted.txt.gz", f"{self.language.code}-accepted"
        return PackedWords.cached(self.language.alphabet, name, [path], lambda: _opened(path))

    @cached_property
    def chain(self) -> tuple[str, ...]:
        """What the bot may play in word chain, commonest first."""
        return tuple(self.mapped_chain)

    @cached_property
    def mapped_chain(self) -> Sequence[str]:
        """The words of `chain`, without the megabytes that their strings would take."""
        path, name = self.chain_file, f"{self.language.code}-chain"
        table = cached(name, [path], lambda: sequence_bytes(self._words(path.name)))
        return WordSequence(memoryview(table))

    @cached_property
    def blocked(self) -> frozenset[str]:
        """Never an answer, and never said or learned by the bot."""
        return frozenset(self._words("blocked.txt"))

    @cached_property
    def inflections(self) -> Inflections:
        """Where only nouns may be chained: the other forms, even those too rare to be accepted."""
        name = f"{self.language.code}-inflections"
        return Inflections.cached(name, self._folder / "inflections.txt.gz")

    @cached_property
    def hyphenated(self) -> Mapping[str, str]:
        """Words with a hyphen, by their letters alone: "xray" gives "x-ray"."""
        path, name = self._folder / "hyphenated.txt.gz", f"{self.language.code}-hyphenated"
        return Hyphenated(cached_parts(name, [path], lambda: tables(self._words(path.name))))

    @cached_property
    def singulars(self) -> dict[str, str]:
        """Where only nouns may be chained: everyday plurals, each with its singular."""
        words = self._words("singulars.txt") if self.language.chain_nouns_only else []
        return dict(zip(words[::2], words[1::2], strict=True))

    def answers(self, length: int) -> tuple[str, ...]:
        """Fair secrets of one length, in alphabetical order."""
        if length in ANSWER_LENGTHS and length not in self._answers:
            words = self._words("answers.txt")
            self._answers[length] = tuple(word for word in words if len(word) == length)
        return self._answers.get(length, ())

    def _words(self, name: str) -> list[str]:
        content = (self._folder / name).read_bytes()
        return (gzip.decompress(content) if name.endswith(".gz") else content).decode().split()


def _opened(path: Path) -> gzip.GzipFile:
    return gzip.GzipFile(fileobj=io.BytesIO(path.read_bytes()))


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(LANGUAGES[code])
