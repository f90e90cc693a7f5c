"""A language's word lists, each opened when it is first used. Only `words` is required."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property, partial

from wordlists.gibberish import Spelling
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.places import KINDS
from wordlists.storage import ChainList, Table, WordSet, read_lines, read_sections, read_words

ANSWER_LENGTHS = range(4, 8)
THEMES = ("animals", "food", "easy")


class Lexicon:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._folder = language.folder
        self.word_set = cache(partial(WordSet, language))
        self._table = cache(partial(Table, language.folder))
        self._answers: dict[int, tuple[str, ...]] = {}

    @cached_property
    def accepted(self) -> WordSet:
        """Everything that counts as a word, inflections and blocked words included."""
        return self.word_set("words")

    @cached_property
    def blocked(self) -> frozenset[str]:
        """Never an answer, and never said or learned by the bot."""
        return frozenset(read_words(self.language, self._folder / "blocked.txt"))

    def answers(self, length: int) -> tuple[str, ...]:
        """Fair secrets of one length. Where the language lists none, any decent word is one."""
        if length in ANSWER_LENGTHS and length not in self._answers:
            words = self._listed_answers or self.accepted.of_length(length)
            self._answers[length] = tuple(
                word for word in words if len(word) == length and word not in self.blocked
            )
        return self._answers.get(length, ())

    @cached_property
    def _listed_answers(self) -> list[str]:
        return read_words(self.language, self._folder / "answers.txt")

    @cached_property
    def chain(self) -> ChainList:
        """What the bot may play in word chain, commonest first."""
        playable = (word for word in self.accepted if len(word) > 1 and word not in self.blocked)
        return ChainList(self.language, playable)

    @cached_property
    def familiar(self) -> WordSet:
        """The words that any well-read person has met, so that the bot does not learn them."""
        return self.word_set("familiar") or self.accepted

    @cached_property
    def first_names(self) -> WordSet:
        return self.word_set("first-names")

    def base_form(self, word: str) -> str:
        """The word that this is an inflection of, or else the word itself."""
        # A row has two digits for how many letters to cut off, and then what to put instead.
        if row := self._table("base-forms").get(word):
            return word[: len(word) - int(row[:2])] + row[2:]
        return self.singulars.get(word, word)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling.read(self.language, self.chain)

    def spelt(self, word: str) -> str:
        """The word with the accents and signs that players need not type: árbol for "arbol"."""
        return self._table("spellings").get(word, word)

    @cached_property
    def hyphenated(self) -> Table:
        """Words with a hyphen or an apostrophe, by their letters alone: "xray" gives "x-ray"."""
        return Table(self._folder, "hyphenated")

    @cached_property
    def meanings(self) -> Table:
        return Table(self._folder, "meanings")

    @cached_property
    def singulars(self) -> dict[str, str]:
        """Where only nouns may be chained: everyday plurals, each with its singular."""
        return dict(map(str.split, read_lines(self._folder / "singulars.txt")))

    def is_inflection(self, word: str) -> bool:
        """Where only nouns may be chained: any other form, even one too rare to be accepted."""
        # Millions of forms in a megabyte: a stem gives a number, and that a list of endings.
        table = self._table("inflections")
        return any(
            word[at:] in table.get(number).split(",")
            for at in range(len(word) + 1)
            for number in table.values(word[:at])
        )

    @cached_property
    def by_theme(self) -> Mapping[str, tuple[str, ...]]:
        sections = read_sections(self._folder / "themes.txt")
        return {name: tuple(words) for name, words in sections.items()}

    @cached_property
    def themes(self) -> tuple[str, ...]:
        """Those of THEMES that the language has."""
        return tuple(name for name in THEMES if self.by_theme.get(name))

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The kinds of place that the language has names for."""
        return tuple(kind for kind in KINDS if (self._folder / f"{kind}.marisa").exists())


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(LANGUAGES[code])


def inflection_rows(endings_of: Mapping[str, Set[str]]) -> Iterator[tuple[str, str]]:
    """The rows of the table that `Lexicon.is_inflection` reads."""
    numbers: dict[str, str] = {}
    for stem in sorted(endings_of):
        yield stem, numbers.setdefault(",".join(sorted(endings_of[stem])), str(len(numbers)))
    yield from ((number, endings) for endings, number in numbers.items())


def pack(language: Language, words: Iterable[str], chain: Sequence[str]) -> None:
    """Writes the accepted words and the chain list into the language's folder, ready to map."""
    WordSet.write(language.folder, "words", words)
    ChainList.write(language, chain)
    Spelling.learn(language, chain).write()
