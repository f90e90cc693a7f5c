"""`python -m wordlists.build.meanings [LANG…]`, to be run after the word lists are built."""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from textwrap import fill

from wordlists.build.meanings.dictionary import Dictionary
from wordlists.build.meanings.lines import chosen_senses, first_fit_line
from wordlists.build.output import write_text
from wordlists.build.packages import BuildError, Packages
from wordlists.build.sources.frequency import commonness
from wordlists.decency import is_blocked, is_upsetting
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.meanings import MEANINGS, file_name

CODES = ("en", "ru", "de", "nl")
_RAREST = 1.5
"""On the Zipf scale. Rarer words outside the chain list are left out, to keep the data small."""


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m wordlists.build.meanings", description="Rebuild the meanings of words."
    )
    parser.add_argument("codes", nargs="*", metavar="LANG", help=f"default: {' '.join(CODES)}")
    parser.add_argument("--cache", type=Path, default=Path("build/word-sources"))
    parser.add_argument("--output", type=Path, default=MEANINGS)
    options = parser.parse_args(arguments)
    if unknown := [code for code in options.codes if code not in CODES]:
        parser.error(f"no meanings in {unknown[0]!r}: choose from {', '.join(CODES)}")
    try:
        for code in options.codes or CODES:
            dictionary = import_module(f"wordlists.build.meanings.{code}").DICTIONARY
            build(LANGUAGES[code], dictionary, Packages(options.cache), options.output / code)
    except ModuleNotFoundError as error:
        print(f"{error.name} is not installed: run `make words`.", file=sys.stderr)
        return 2
    except BuildError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def build(language: Language, dictionary: Dictionary, packages: Packages, folder: Path) -> None:
    code, lists = language.code, lexicon(language.code)
    answers = {word for length in ANSWER_LENGTHS for word in lists.answers(length)}
    lines = _lines(language, dictionary, packages, answers)
    for letter in language.alphabet:
        text = "".join(f"{word}\t{line}\n" for word, line in lines.items() if word[0] == letter)
        write_text(folder / file_name(code, letter), text)
    write_text(folder / "NOTICE", _notice(language, dictionary, packages))
    print(
        f"{code}: {len(lines)} meanings, for {len(lines.keys() & answers) / len(answers):.1%} of "
        f"answers and {len(lines.keys() & lists.chain) / len(lists.chain):.1%} of the chain list"
    )


def _lines(
    language: Language, dictionary: Dictionary, packages: Packages, answers: set[str]
) -> dict[str, str]:
    """A line for each headword that is in the lists, sorted by word."""
    lists, chosen = lexicon(language.code), chosen_senses(language.code)
    senses = dictionary.read(packages)
    playable = {*lists.chain, *lists.hyphenated, *answers}

    def is_in_use(word: str) -> bool:
        is_accepted = language.spells(word) and word in lists.accepted
        return is_accepted and commonness(language.code, word) >= _RAREST

    def is_coarse(word: str) -> bool:
        """Sources often define such a word without a label, so it must be an answer or chosen."""
        if word in answers or word in chosen:
            return False
        return is_upsetting(language.code, word) or bool(dictionary.rude.search(word))

    lines = {}
    for word in sorted(senses):
        phrase = chosen.get(word, "")
        if phrase == "-" or not (word in playable or is_in_use(word)):
            continue
        if is_blocked(language.code, word) or is_coarse(word):
            continue
        fitting = [sense for sense in senses[word] if phrase in f"{sense.heading}: {sense.text}"]
        if line := first_fit_line(word, fitting, dictionary, language.code):
            lines[word] = line
        elif phrase:
            raise BuildError(f"chosen/{language.code}.txt: no fit sense of {word} has {phrase!r}.")
    plurals = {many: lines[one] for many, one in lists.singulars.items() if one in lines}
    return dict(sorted((plurals | lines).items()))


def _notice(language: Language, dictionary: Dictionary, packages: Packages) -> str:
    paragraphs = [
        f"Meanings of {language.english_name} words",
        f"Wordnight's code is under the MIT licence, but these meanings are under "
        f"{dictionary.licence}. They are modified from the works below: the program in "
        "wordlists/build/meanings selects one sense of a word, strips its markup and shortens it. "
        "Some selections are model-labelled, and no native speaker has checked them. The meanings "
        "come with no warranty.",
        *(f"* {each.work}. {each.makers}. {each.licence}." for each in dictionary.credits),
    ]
    parts = [fill(text, 90, break_long_words=False, break_on_hyphens=False) for text in paragraphs]
    parts += [
        f"Terms of {credit.work}\n\n{credit.terms(packages).strip()}"
        for credit in dictionary.credits
        if credit.terms
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.exit(main())
