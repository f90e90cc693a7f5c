"""`python -m wordlists.build [LANG…]`, which `make words` runs in an environment of its own.

A language's folder here holds its recipes, and each step is taken if its file is there:
`words.py` or `words.toml`, `meanings.py` and `places.toml`.
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import islice
from types import ModuleType

from wordlists.build.compounds import compound_lists
from wordlists.build.lists import Corrections, finish, write_lists
from wordlists.build.meanings import build_meanings
from wordlists.build.packages import BUILD, BuildError
from wordlists.decency import is_blocked
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import inflection_rows, lexicon
from wordlists.storage import Table, WordSet

FAMILIAR_BASE_FORMS = 12_000
FAMILIAR_FORMS = 20_000


def words(language: Language) -> None:
    has_own = (BUILD / language.code / "words.py").exists()
    recipe = _module(language, "words") if has_own else _source("general")
    corrections = Corrections.read(language, BUILD / language.code)
    draft = recipe.draft(corrections) if has_own else recipe.draft(language, corrections)
    sources = _source("sources")
    draft = replace(draft, hyphenated=sources.calendar_hyphenated(language) | draft.hyphenated)
    lists = finish(language, draft, corrections, sources.lemma_of(language.code))
    write_lists(language, lists)
    if draft.inflections:
        Table.write(language.folder, "inflections", inflection_rows(draft.inflections))
    if draft.spellings:
        Table.write(language.folder, "spellings", draft.spellings.items())
    # What follows reads the lists that have just been written.
    lexicon.cache_clear()
    _write_familiar(language)
    _source("forms").write_base_forms(language)
    _source("forms").write_first_names(language)
    if hasattr(recipe, "compounds"):
        decent = set(lists.accepted).difference(lists.blocked)
        material = recipe.compounds(decent, set(lists.chain))
        for name, parts in compound_lists(material, decent, corrections, draft.commonness).items():
            clean = (part for part in parts if not is_blocked(language.code, part))
            WordSet.write(language.folder, name, clean)
    print(f"{language.code}: {len(lists.accepted)} words and {len(lists.answers)} answers")


def _write_familiar(language: Language) -> None:
    lists, usage = lexicon(language.code), _source("sources").frequencies(language.code)
    common = set(islice(sorted(usage, key=usage.__getitem__, reverse=True), FAMILIAR_FORMS))
    playable = lists.chain if language.chain_nouns_only else lists.accepted
    # wordfreq's keys are case-folded: größe is under grösse.
    forms = {word for word in playable if lists.spelt(word).casefold() in common} - lists.blocked
    WordSet.write(language.folder, "familiar", forms.union(lists.chain[:FAMILIAR_BASE_FORMS]))


def meanings(language: Language) -> None:
    commonness = partial(_source("sources").commonness, language.code)
    build_meanings(language, _module(language, "meanings").DICTIONARY, commonness)


def places(language: Language) -> None:
    has_own = (BUILD / language.code / "places.py").exists()
    naming = _module(language, "places").OwnNaming if has_own else _source("naming").Naming
    _source("places").build_places(naming(language))


STEPS = {"words.*": words, "meanings.py": meanings, "places.toml": places}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m wordlists.build", description="Rebuild word data.")
    parser.add_argument("codes", nargs="*", metavar="LANG", help="default: every language")
    parser.add_argument("--only", choices=[step.__name__ for step in STEPS.values()])
    options = parser.parse_args(arguments)
    known = [code for code in LANGUAGES if (BUILD / code).is_dir()]
    if unknown := [code for code in options.codes if code not in known]:
        parser.error(f"cannot build {unknown[0]!r}: choose from {', '.join(known)}")
    try:
        for code in options.codes or known:
            for file, step in STEPS.items():
                if any((BUILD / code).glob(file)) and options.only in (None, step.__name__):
                    step(LANGUAGES[code])
    except ModuleNotFoundError as error:
        print(f"{error.name} is not installed: run `make words`.", file=sys.stderr)
        return 2
    except BuildError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _module(language: Language, name: str) -> ModuleType:
    return _source(f"{language.code}.{name}")


def _source(name: str) -> ModuleType:
    """Imported late, because it needs packages that only the builder's environment has."""
    return import_module(f"wordlists.build.{name}")


if __name__ == "__main__":
    sys.exit(main())
