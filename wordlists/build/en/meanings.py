"""English: WordNet's definitions, ranked by how often its tagged corpus uses each sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from wordlists.build.meanings import Dictionary, Sense, Senses
from wordlists.build.packages import packages

_PARTS_OF_SPEECH = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
"""Each with the digits that stand for it in WordNet's sense keys."""
_ANIMAL, _FOOD, _PERSON, _PLANT = 5, 13, 18, 20
"""WordNet's numbers for these kinds of noun."""
_RUDE_KINDS = frozenset(
    {"sexual_activity", "sexual_desire", "genitalia", "erotica", "pervert", "prostitute"}
    | {"simpleton", "unpleasant_person", "unpleasant_woman", "adulteress", "libertine"}
    | {"obscenity", "disparagement", "ethnic_slur", "sexual_arousal", "copulate", "sex_symbol"}
)
_RUDE = re.compile(
    r"\brude-kind|(?<!a)sexual|(?<!less of )(?<!either )\bsex(y|ed)?\b(?! (cell|chrom))"
    r"|erotic|obscen|vulgar (term|slang|word)|offensive (term|name|word|slang)"
    r"|derogat|disparaging (term|name|word)"
    r"|pejorative|\bslur\b|term of (abuse|contempt)|insulting term|used disparagingly"
    r"|\bgenital|uncivilized (people|person)|slang terms? for|chest of a woman"
    r"|\(disparaging\)|mental age|seductive|pruri|\bsemen|\brap(e|ist)\b"
    r"|disreputable|bowel movement"
    r"|\bpenis|copulat|prostitut|promiscu|orgasm|masturbat|porno|brothel|\blust(ful)?\b"
    r"|lascivious|\blewd|intercourse|testic|\btestes|erect penis|woman's breast|effeminate|sodom"
    r"|(stupid|foolish|despicable|contemptible|ugly|unattractive|dirty|fat|worthless)\b[^;]{0,30}"
    r"\b(person|people|man|woman|girl|fellow)\b|person who is[^;]{0,30}(stupid|despicable|contempt)"
    r"|subnormal|retarded|street names? for"
)
_USELESS = re.compile(
    r"^(plural|abbreviation|short|past tense) (of|for)\b|^see [a-z]+$|^informal terms? for"
)
_JOINING = (
    "a an the and or but of to in on at by for from with as that which who whose is are into "
    "especially usually such having its than"
)


@dataclass(frozen=True)
class _Synset:
    kind: int
    words: list[str]
    broader: list[str]
    """The keys of the synsets that this is a kind of, and of those that name its usage."""
    definition: str


def read() -> Senses:
    synsets = {
        f"{part[0] if part != 'adv' else 'r'}{row[0]}": _synset(row, gloss)
        for part in _PARTS_OF_SPEECH
        for row, gloss in _rows(f"data.{part}")
    }

    @cache
    def is_rude(key: str, depth: int = 2) -> bool:
        synset = synsets[key]
        return synset.words[0] in _RUDE_KINDS or (
            depth > 0 and any(is_rude(other, depth - 1) for other in synset.broader)
        )

    uses = _uses()
    ranked = defaultdict(list)
    for part in _PARTS_OF_SPEECH:
        for (word, letter, count, *row), _ in _rows(f"index.{part}"):
            # The index is in lower case, but a synset keeps the capitals of a name.
            keys = [letter + offset for offset in row[-int(count) :]]
            tagged = keys[: int(row[-int(count) - 1])]
            keys = [key for key in keys if word in synsets[key].words]
            # Senses that the corpus lacks are in no useful order. A word more likely means an
            # animal or a food, and a sense for which it is the first name.
            keys.sort(
                key=lambda key: (
                    (0, False, False)
                    if key in tagged
                    else (
                        1,
                        synsets[key].kind not in (_ANIMAL, _FOOD),
                        synsets[key].words[0] != word,
                    )
                )
            )
            kinds = {synsets[key].kind for key in keys}
            for key in keys:
                synset = synsets[key]
                # A tiger is an animal and a peach is a fruit before either is a person.
                is_figure = synset.kind == _PERSON and bool(kinds & {_ANIMAL, _FOOD, _PLANT})
                is_figure &= uses[word, part] < 5
                # A word that names a thing is mostly thought of as that thing.
                weight = (uses[word, part] + 1) * (3 if part == "noun" else 1)
                text = f"to {synset.definition}" if part == "verb" else synset.definition
                text = re.sub(r"^to (?=to |\()", "", text)
                sense = Sense(text, "rude-kind" if is_rude(key) else "")
                ranked[word.replace("-", "")].append((("-" in word, is_figure, -weight), sense))
    return {
        word: [sense for _, sense in sorted(found, key=lambda pair: pair[0])]
        for word, found in ranked.items()
    }


def _rows(name: str) -> Iterator[tuple[list[str], str]]:
    for line in packages.text("wordnet-base", f"usr/share/wordnet/{name}").splitlines():
        if line[:1].isalnum():
            fields, _, gloss = line.partition(" | ")
            yield fields.split(), gloss


def _synset(row: list[str], gloss: str) -> _Synset:
    end = 4 + 2 * int(row[3], 16)
    pointers = range(end + 1, end + 1 + 4 * int(row[end]), 4)
    definition = re.sub(r"`([^`']*)'", r"‘\1’", gloss.partition('"')[0]).replace("--", " – ")
    definition = re.sub(r"^primarily (temporal|spatial) sense; ", "", definition)
    return _Synset(
        int(row[1]),
        [word.partition("(")[0] for word in row[4:end:2]],
        [row[at + 2] + row[at + 1] for at in pointers if row[at] in ("@", ";u")],
        re.sub(r"[ ,;:(]*(e\.g\.|as in|for example)?[ ,;:(]*$", "", definition).replace("`", "'"),
    )


def _uses() -> Counter[tuple[str, str]]:
    """How often the tagged corpus has each word as each part of speech."""
    parts = {digit: part for part, digits in _PARTS_OF_SPEECH.items() for digit in digits}
    uses: Counter[tuple[str, str]] = Counter()
    for (key, _, count), _ in _rows("cntlist.rev"):
        word, _, rest = key.partition("%")
        uses[word, parts[rest[0]]] += int(count)
    return uses


DICTIONARY = Dictionary(read, _RUDE, _USELESS, frozenset(_JOINING.split()))
