"""`python -m bot.locales.update` brings each catalogue into line with the source."""

from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot.locales.speaker import CATALOGUE, SOURCE_LANGUAGE
from wordlists.languages import LANGUAGES

SOURCE = Path(__file__).parents[1]
_KEYWORDS = {"_": None, "N_": None, "plain": None, "plural": (1, 2)}
_HEADER = "# Wordnight's text. Model-translated, and not checked by a native speaker."


def source_messages() -> Catalog:
    template = Catalog()
    for _path, _line, message, *_ in extract_from_dir(SOURCE, keywords=_KEYWORDS):
        template.add(message)
    return template


def read(language: str) -> Catalog:
    path = LANGUAGES[language].folder / CATALOGUE
    if not path.exists():
        return Catalog(language, header_comment=_HEADER, project="Wordnight", fuzzy=False)
    with path.open("rb") as source:
        return pofile.read_po(source)


def update(language: str, template: Catalog) -> int:
    """Returns how many messages are left to translate."""
    catalogue = read(language)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.clear()
    with (LANGUAGES[language].folder / CATALOGUE).open("wb") as target:
        pofile.write_po(
            target, catalogue, width=0, ignore_obsolete=True, no_location=True, sort_output=True
        )
    return sum(not all(forms(message.string)) for message in catalogue if message.id)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's singular and plurals, or its only form."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


if __name__ == "__main__":
    messages = source_messages()
    for code in LANGUAGES:
        if code != SOURCE_LANGUAGE:
            print(f"{code}: {update(code, messages)} of {len(messages)} to translate")
