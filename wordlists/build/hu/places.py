"""Hungarian has names of its own for towns beyond the border, which GeoNames seldom tags."""

import re
from collections.abc import Iterator

from wordlists.build.geonames import Town
from wordlists.build.naming import Naming

_HUNGARIAN = re.compile("[áéíóöőúüű]|gy|ly|ny|cs|sz|zs|Gy|Ny|Cs|Sz|Zs|falva|hely")


class OwnNaming(Naming):
    def spellings(self, town: Town) -> Iterator[tuple[str, bool]]:
        if not town.tagged.get("hu") and town.country in self.neighbours:
            yield from ((name, True) for name in self.untagged(town) if self.in_dictionary(name))
        yield from super().spellings(town)

    def is_used(self, town: Town, name: str) -> bool:
        if self.is_near(town) and self.language.spells(name.lower()) and _HUNGARIAN.search(name):
            return self.in_dictionary(name) or not self.is_word(name)
        return super().is_used(town, name)
