"""The languages that Wordnight plays in: one for each folder that holds a `language.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from math import ceil
from pathlib import Path
from textwrap import wrap

from wordlists.language import Language

DATA = Path(__file__).parent / "data"


class Languages(Mapping[str, Language]):
    """By code, in the order of menus. A language is opened when it is first asked for."""

    def __init__(self) -> None:
        self._opened: dict[Path, Language] = {}
        self._shipped = _folders_in(DATA)
        self.look(None)

    def look(self, added: Path | None) -> None:
        """Finds the languages in an operator's folder. A shipped one of the same code wins."""
        self.added = added
        self._folders = (_folders_in(added) if added else {}) | self._shipped

    def __getitem__(self, code: str) -> Language:
        folder = self._folders[code]
        if folder not in self._opened:
            self._opened[folder] = open_language(folder)
        return self._opened[folder]

    def __contains__(self, code: object) -> bool:
        return code in self._folders

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._folders, key=lambda code: (self[code].position, code)))

    def __len__(self) -> int:
        return len(self._folders)


def _folders_in(place: Path) -> dict[str, Path]:
    return {path.parent.name: path.parent for path in place.glob("*/language.toml")}


LANGUAGES = Languages()


def open_language(folder: Path) -> Language:
    """Of the keys of `language.toml`, only `name` and `alphabet` are required."""
    path = folder / "language.toml"
    try:
        keys = tomllib.loads(path.read_text("utf-8-sig"))
        rows = wrap(keys["alphabet"], ceil(len(keys["alphabet"]) / 3))
        usual = {"english_name": keys["name"], "flag": "🌐", "keyboard": rows}
        return Language(folder.name, folder=folder, **usual | keys)
    except KeyError as error:
        raise ValueError(f"{path} lacks the key {error}.") from error
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path} cannot be read: {error}") from error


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
