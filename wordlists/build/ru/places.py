"""Picks a town's Russian name among its Cyrillic ones, most of which are other languages'."""

import re
from collections.abc import Iterator

from wordlists.build.geonames import Town
from wordlists.build.naming import Naming
from wordlists.build.ru.dictionaries import analyser
from wordlists.places import name_key

_CYRILLIC = re.compile(r"[А-ЯЁ][а-яё][А-ЯЁа-яё .’'-]*")
_NOT_RUSSIAN = re.compile(r"[сцз]ьк|ъ(?![еёюя])|[жшч]ы|ць$|^ы|[аоэы]у[^аеиоуыэюя]*$|[ий]й[ея]")
_IN_LATIN = str.maketrans(
    "абвгдеёзийклмнопрстуфыэ", "abvgdeeziyklmnoprstufye", "ъь"
) | str.maketrans(
    {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
)


class OwnNaming(Naming):
    def spellings(self, town: Town) -> Iterator[tuple[str, bool]]:
        language = self.language

        def is_foreign(name: str) -> bool:
            return bool(_NOT_RUSSIAN.search(name.lower()))

        def score(name: str) -> float:
            written = min(self.frequency(name), 2.5) / 8 + 0.2 * self.in_dictionary(name)
            return (
                self.likeness(name, town.name)
                + written
                - 0.3 * is_foreign(name)
                + 0.01 * ("ё" in name)
            )

        cyrillic = sorted(filter(_CYRILLIC.fullmatch, town.alternates), key=score, reverse=True)
        if name_key(language, tagged := town.tagged.get("ru", "")):
            # A few tagged names have a Latin look-alike in place of a Cyrillic letter.
            cyrillic.insert(0, tagged.translate(str.maketrans(dict(language.look_alikes))))
        for rank, name in enumerate(cyrillic):
            if rank == 0 or self.in_dictionary(name):
                yield name, rank == 0
            elif not self.is_word(name) and not name.rpartition(" ")[2].islower():
                doubtful = is_foreign(name) or name in town.tagged.values()
                if town.country == "RU":
                    # The first name is the Russian one, so a similar one is another language's.
                    likely = self.likeness(name, cyrillic[0]) < 0.6 or name.startswith(
                        cyrillic[0] + " "
                    )
                else:
                    likely = self.is_near(town) or (rank == 1 and not tagged)
                small = town.population < 100_000 and not doubtful
                if (small and likely) or self.frequency(name) >= (2.3 if doubtful else 1.3):
                    yield name, False

    def in_dictionary(self, name: str) -> bool:
        tags = analyser().tag(name) if analyser().word_is_known(name) else ()
        return any({"Geox", "nomn"} in tag for tag in tags)

    def likeness(self, one: str, other: str) -> float:
        return super().likeness(*(name.lower().translate(_IN_LATIN) for name in (one, other)))
