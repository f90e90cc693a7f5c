"""The NOTICE that travels with a language's lists."""

import re
from collections.abc import Callable
from textwrap import fill

from wordlists.build.packages import Packages
from wordlists.build.recipe import Recipe
from wordlists.language import Language

CC_BY_SA = "CC BY-SA 4.0 <https://creativecommons.org/licenses/by-sa/4.0/>"
_WIDTH = 90


def notice(language: Language, recipe: Recipe, packages: Packages) -> str:
    opening = (
        f"Wordnight's code is under the MIT licence, but these lists are under {recipe.licence}. "
        "They are modified versions of the works below, whose own terms still apply: words are "
        "selected, inflected, lower-cased, ordered and corrected by the program in "
        "wordlists/build. The corrections are model-labelled, and no native speaker has checked "
        "them. The lists come with no warranty."
    )
    parts = [f"{language.english_name} word lists", _wrap(opening)]
    parts += [
        _wrap(f"* {credit.work}. {credit.makers}. {credit.licence}.", "  ")
        for credit in recipe.credits
    ]
    parts += [
        f"{'-' * _WIDTH}\nTerms of {credit.work}\n\n{credit.terms(packages).strip()}"
        for credit in recipe.credits
        if credit.terms
    ]
    return "\n\n".join(parts) + "\n"


def debian_terms(package: str, start: str, end: str = r"\Z") -> Callable[[Packages], str]:
    """The part of a Debian package's copyright file between two patterns."""

    def terms(packages: Packages) -> str:
        text = packages.text(package, f"usr/share/doc/{package}/copyright")
        part: str = re.findall(f"(?s){start}.*?(?={end})", text)[0]
        # Debian writes an empty line of a licence as a full stop.
        return re.sub(r"(?m)^ \.$|[ \t]+$", "", part)

    return terms


def _wrap(text: str, indent: str = "") -> str:
    return fill(
        text, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
