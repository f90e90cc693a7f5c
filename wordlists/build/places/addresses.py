"""Towns from Faker's address lists, since GeoNames lacks many Dutch and Belgian ones."""

from collections.abc import Iterator
from importlib import import_module

from wordlists.build.places.table import Entry
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.place_names import name_key
from wordlists.places import Place

# Most of Faker's other locales invent their towns.
_LOCALES = {"NL": "nl_NL", "BE": "nl_BE"}
# Less than that of the smallest town under its own name, and more than most untagged names have.
_LIKELIHOOD = 400


def address_towns(language: Language, countries: set[str]) -> Iterator[Entry]:
    """Each has no population, and gives way to any town that GeoNames tags with its name."""
    for country in sorted(countries & _LOCALES.keys()):
        for name in import_module(f"faker.providers.address.{_LOCALES[country]}").Provider.cities:
            if len(name_key(language, name)) > 3:
                town_id = f"{country}-{name_key(LANGUAGES['en'], name)}"
                yield Entry(name, Place(town_id, name, country, 0), _LIKELIHOOD)
