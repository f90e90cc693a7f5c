"""A public block list. It holds everyday words and misses slurs, so it needs corrections."""

import json

from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit
from wordlists.language import Language

CREDIT = Credit(
    "List of Dirty, Naughty, Obscene, and Otherwise Bad Words (naughty-words)",
    "By Shutterstock and contributors",
    "CC BY 4.0 <https://creativecommons.org/licenses/by/4.0/>",
)


def listed(packages: Packages, language: Language) -> set[str]:
    entries = json.loads(packages.text("naughty-words", f"{language.code}.json"))
    return set(filter(language.spells, map(language.normalise, entries)))
