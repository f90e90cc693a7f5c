"""A vocabulary list says "die Gabel" or "to run", where the word to guess is GABEL or RUN."""

from collections.abc import Sequence

from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.wordfile import Entry

_GENDERED = {"de": ("der", "die", "das"), "nl": ("de", "het")}
"""A learner needs these, so they move to the note."""
_ARTICLES = {"en": ("a", "an", "to"), **_GENDERED}


def bare_word(language: str, text: str) -> str:
    words = text.split()
    return words[1] if len(words) == 2 and words[0].lower() in _ARTICLES.get(language, ()) else text


def without_articles(language: str, entries: Sequence[Entry]) -> list[Entry]:
    """Unchanged unless it is the list's habit, so that "a cappella" and De Bilt stay whole."""
    bare = [word for entry in entries if (word := bare_word(language, entry.text)) != entry.text]
    letters_of, accepted = LANGUAGES[language].letters_of, lexicon(language).accepted
    if len(bare) < 2 or 2 * sum(letters_of(word) in accepted for word in bare) <= len(bare):
        return list(entries)
    return [_without_article(language, entry) for entry in entries]


def _without_article(language: str, entry: Entry) -> Entry:
    word, note = bare_word(language, entry.text), entry.note
    if word != entry.text and language in _GENDERED:
        note = f"{entry.text}: {note}" if note else entry.text
    return entry._replace(text=word, note=note)
