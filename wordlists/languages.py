"""The languages that Wordnight plays in: one for each folder that holds a `language.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from wordlists.language import Language

DATA = Path(__file__).parent / "data"


class Languages(Mapping[str, Language]):
    """By code, in the order of menus. A language is opened when it is first asked for."""

    def __init__(self) -> None:
        self._folders = {path.parent.name: path.parent for path in DATA.glob("*/language.toml")}
        self._opened: dict[str, Language] = {}

    def __getitem__(self, code: str) -> Language:
        if code not in self._opened:
            folder = self._folders[code]
            keys = tomllib.loads((folder / "language.toml").read_text("utf-8"))
            self._opened[code] = Language(code, folder=folder, **keys)
        return self._opened[code]

    def __contains__(self, code: object) -> bool:
        return code in self._folders

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._folders, key=lambda code: (self[code].position, code)))

    def __len__(self) -> int:
        return len(self._folders)


LANGUAGES = Languages()


def every_languages_words(subject: str, key: str) -> tuple[str, ...]:
    """`Language.words` of all languages, for what must be understood in any chat."""
    return tuple(word for each in LANGUAGES.values() for word in each.words(subject, key))


def find_language(name: str) -> Language | None:
    """The language with this code, IETF tag (de-AT), own name or English name."""
    wanted = name.strip().lower()
    code = wanted.replace("_", "-").partition("-")[0]
    for language in LANGUAGES.values():
        if code == language.code or wanted in (
            language.name.lower(),
            language.english_name.lower(),
        ):
            return language
    return None
