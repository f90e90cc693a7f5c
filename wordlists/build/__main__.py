"""`python -m wordlists.build [LANG…]`, which `make words` runs in an environment of its own."""

import argparse
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

from wordlists.build.compound_parts import compound_lists
from wordlists.build.corrections import Corrections
from wordlists.build.extras import with_extras
from wordlists.build.lists import finish
from wordlists.build.notice import notice
from wordlists.build.output import write_by_length, write_lists, write_text
from wordlists.build.packages import BuildError, Packages
from wordlists.build.recipe import Recipe
from wordlists.decency import is_blocked
from wordlists.inflections import inflections_text
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import DATA


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m wordlists.build", description="Rebuild word lists.")
    parser.add_argument("codes", nargs="*", metavar="LANG", help="default: every language")
    parser.add_argument("--cache", type=Path, default=Path("build/word-sources"))
    parser.add_argument("--output", type=Path, default=DATA)
    options = parser.parse_args(arguments)
    if unknown := [code for code in options.codes if code not in LANGUAGES]:
        parser.error(f"no language {unknown[0]!r}: choose from {', '.join(LANGUAGES)}")
    try:
        for code in options.codes or LANGUAGES:
            build(LANGUAGES[code], Packages(options.cache), options.output / code)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def build(language: Language, packages: Packages, folder: Path) -> None:
    recipe = find_recipe(language.code)
    corrections = Corrections.read(language)
    draft = with_extras(language, recipe.draft(packages, corrections), corrections)
    lists = finish(language, draft, corrections)
    write_lists(folder, lists)
    if language.chain_nouns_only:
        write_text(folder / "inflections.txt.gz", inflections_text(draft.inflections))
        pairs = sorted(draft.singulars.items())
        write_text(folder / "singulars.txt", "".join(f"{many} {one}\n" for many, one in pairs))
    if recipe.compounds:
        decent = set(lists.accepted).difference(lists.blocked)
        material = recipe.compounds(packages, decent, set(lists.chain))
        found = compound_lists(material, decent, corrections.drop, draft.commonness)
        for name, words in found.items():
            write_by_length(folder / name, (w for w in words if not is_blocked(language.code, w)))
    write_text(folder / "NOTICE", notice(language, recipe, packages))
    answers = " / ".join(map(str, Counter(map(len, lists.answers)).values()))
    print(
        f"{language.code}: {len(lists.accepted)} accepted, {answers} answers, "
        f"{len(lists.chain)} chain, {len(lists.blocked)} blocked"
    )


def find_recipe(code: str) -> Recipe:
    module = f"wordlists.build.recipes.{code}"
    try:
        recipe: Recipe = import_module(module).RECIPE
    except ModuleNotFoundError as error:
        if error.name == module:
            raise BuildError(f"No recipe: write wordlists/build/recipes/{code}.py.") from error
        raise BuildError(f"{error.name} is not installed: run `make words`.") from error
    return recipe


if __name__ == "__main__":
    sys.exit(main())
