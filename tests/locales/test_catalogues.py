import re
from functools import cache

import pytest

from bot.locales import update
from bot.locales.speaker import SOURCE_LANGUAGE, bold, speaker
from wordlists.languages import LANGUAGES

source_messages = cache(update.source_messages)
translated = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {SOURCE_LANGUAGE}))


def skeleton(text):
    """What a translation must keep: placeholders, tags and commands."""
    commands = re.findall(r"(?<![\w<])/[a-z]+", text)
    return set(re.findall(r"\{[^}]*\}", text)), sorted(re.findall(r"<[^>]*>", text)), set(commands)


@translated
def test_a_catalogue_has_every_message_and_no_other(language):
    assert {m.id for m in update.read(language) if m.id} == {
        m.id for m in source_messages() if m.id
    }, "run: make locales"


@translated
def test_every_form_is_translated_with_the_same_placeholders(language):
    catalogue = update.read(language)
    for message in filter(lambda message: message.id, catalogue):
        forms, english = update.forms(message.string), update.forms(message.id)[-1]
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1), english
        assert not message.fuzzy, english
        for form in forms:
            assert form, english
            assert skeleton(form) == skeleton(english), form


def test_no_message_hides_in_an_f_string():
    """Babel finds those only on Python 3.12 and later."""
    sources = update.SOURCE.rglob("*.py")
    hidden = re.compile(r"\{[\w.]*_(\.plain|\.plural)?\('")
    assert not [path for path in sources if hidden.search(path.read_text("utf-8"))]


def test_russian_has_three_plurals():
    texts = [
        speaker("ru").plural("⭐ +{n} point", "⭐ +{n} points", n).split()[-1]
        for n in (1, 2, 5, 11, 21, 22)
    ]
    assert texts == ["очко", "очка", "очков", "очков", "очко", "очка"]


def test_values_are_escaped_and_markup_is_not():
    filled = speaker("en")("{name} {word}", name="<i>{word}&", word=bold("a<b"))
    assert filled == "&lt;i&gt;{word}&amp; <b>a&lt;b</b>"
