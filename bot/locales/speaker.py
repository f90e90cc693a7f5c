"""Looks up a language's texts in its catalogue, and its options' words in its `options.toml`."""

import gettext
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, tzinfo
from functools import cache, lru_cache

from babel import Locale
from babel.dates import format_skeleton
from babel.localedata import exists
from babel.messages import mofile, pofile
from markupsafe import Markup, escape

from wordlists.language import Language
from wordlists.languages import LANGUAGES

CATALOGUE = "catalogue.po"
SOURCE_LANGUAGE = "en"

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_BETWEEN_WORDS = "(?:[ 0-9.,:;!?_'\"’\u200c\u200d-]|&#3[49];)*"
_PHRASE = re.compile(
    f"\u2068?({_RIGHT_TO_LEFT.pattern}(?:{_BETWEEN_WORDS}{_RIGHT_TO_LEFT.pattern})*)\u2069?"
)

_EXAMPLE = re.compile(r"(?<![\w<])(/[a-z]+)((?: (?:[a-z]+\b(?:=\w+)?|\d+))+)")


class Speaker:
    """Usually named `_`. Templates are trusted HTML; values are escaped unless they are Markup."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue
        self.locale = language if catalogue.info() and exists(language) else SOURCE_LANGUAGE
        """For Babel's dates and numbers. A language with no catalogue is spoken in English."""

    def __call__(self, template: str, /, **values: object) -> Markup:
        return _fill(with_own_options(self.language, self._catalogue.gettext(template)), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> Markup:
        """The form that goes with `n`, which the templates call {n}."""
        return _fill(self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def plain(self, template: str, /, **values: object) -> str:
        """Text for somewhere that is not HTML, such as a picture."""
        return self._catalogue.gettext(template).format_map(values)

    def language_name(self, code: str) -> str:
        return Locale(self.locale).languages.get(code) or LANGUAGES[code].name

    def moment(self, when: float, zone: tzinfo = UTC) -> Markup:
        """A day and time in each reader's own zone. Old clients show it in `zone`."""
        local = datetime.fromtimestamp(when, zone)
        day = format_skeleton("MMMEd", local, zone, locale=self.locale)
        text = f"{day}, {local:%H:%M}{' UTC' * (zone is UTC)}"
        return Markup('<tg-time unix="{}" format="wDt">{}</tg-time>').format(int(when), text)


def N_(template: str) -> str:
    """Marks a constant for the catalogues; a Speaker translates it when it is shown."""
    return template


@cache
def speaker(language: str) -> Speaker:
    return Speaker(language, _catalogue(language))


def excerpt(language: str, templates: Iterable[str]) -> Speaker:
    """Knows only these texts, so that saying a few in every language loads no whole catalogue."""
    return Speaker(language, _catalogue(language, [text.split("\n")[0] for text in templates]))


def bold(text: object) -> Markup:
    return Markup(f"<b>{escape(text)}</b>")


def folded(text: object) -> Markup:
    """Shows its first lines, and the rest at a tap."""
    return Markup(f"<blockquote expandable>{escape(text)}</blockquote>")


def link(text: object, url: str) -> Markup:
    return Markup(f'<a href="{escape(url)}">{escape(text)}</a>')


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def lines(*parts: str | None) -> Markup:
    """The parts that are not empty, one a line."""
    return joined("\n", parts)


def paragraphs(*parts: str | None) -> Markup:
    """The parts that are not empty, with a blank line between them."""
    return joined("\n\n", parts)


def joined(separator: str, parts: Iterable[str | None]) -> Markup:
    # Once they are joined, a list of right-to-left names would pass for one phrase.
    safe = [part if type(part) is Markup else escape(isolated(str(part))) for part in parts if part]
    return Markup(separator.join(safe))


def isolated(text: str) -> str:
    """Sets apart each right-to-left name or phrase, which would turn "NAME +1" into "1+ NAME".

    Every message, label and toast goes through this as it is sent.
    """
    return _PHRASE.sub("\u2068\\1\u2069", str(text)) if _RIGHT_TO_LEFT.search(text) else text


def _fill(template: str, values: dict[str, object]) -> Markup:
    return Markup(template.format_map({name: escape(value) for name, value in values.items()}))


def _catalogue(language: str, only: Sequence[str] = ()) -> gettext.NullTranslations:
    """Compiling on first use spares the repository a binary copy that could fall behind."""
    if language not in LANGUAGES or not (path := LANGUAGES[language].folder / CATALOGUE).exists():
        return gettext.NullTranslations()
    header, *entries = path.read_text("utf-8-sig").split("\n\n")
    wanted = (entry for entry in entries if not only or any(text in entry for text in only))
    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.StringIO("\n\n".join([header, *wanted]))))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def option_name(typed: str, language: str = "en") -> str:
    """The English option that a word of any language stands for; otherwise the word itself.

    Where languages share a word, the chat's `language` wins, and then English.
    """
    word = typed.lower()
    if name := _name_in(language, typed) or _name_in("en", typed):
        return name
    others = () if word in LANGUAGES else (_name_in(code, typed) for code in LANGUAGES)
    return next(filter(None, others), word)


def option_word(language: str, name: str) -> str:
    """How an option is written in this language's help."""
    words = LANGUAGES[language].words("options", name) if language in LANGUAGES else ()
    return words[0] if words else name


@lru_cache(maxsize=4096)
def with_own_options(language: str, text: str) -> str:
    """Translates the options in examples such as "/wordle hard", so that catalogues need not."""

    def translated(word: re.Match[str]) -> str:
        return option_word(language, word[0])

    return _EXAMPLE.sub(lambda found: found[1] + re.sub("[a-z]+", translated, found[2]), text)


def _name_in(code: str, typed: str) -> str | None:
    language = LANGUAGES.get(code)
    return _names(language).get(_without_accents(language.lower(typed))) if language else None


@cache
def _names(language: Language) -> dict[str, str]:
    spelt_out = str.maketrans(dict(language.spelt_out))
    return {
        _without_accents(spelling): name
        for name in language.table("options")
        for word in language.words("options", name)
        for spelling in (word, word.translate(spelt_out))
    }


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
