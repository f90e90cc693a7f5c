"""The shipped meanings: enough of them, plain, decent, and the ordinary sense."""

import re
from functools import cache

import pytest

from wordlists.build.en import meanings as en
from wordlists.build.meanings import Sense, chosen_senses, first_fit_line, shorten
from wordlists.build.nl import meanings as nl
from wordlists.decency import is_blocked
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.meanings import MAX_LENGTH, all_meanings, meaning

TARGETS = {"en": 0.98, "de": 0.98, "ru": 0.80, "nl": 0.65}
every_language = pytest.mark.parametrize("code", TARGETS)


@cache
def meanings(code):
    return dict(all_meanings(code))


@every_language
def test_enough_answers_have_a_meaning(code):
    answers = {word for length in ANSWER_LENGTHS for word in lexicon(code).answers(length)}
    assert len(answers & meanings(code).keys()) / len(answers) >= TARGETS[code]


@every_language
def test_a_look_up_finds_the_first_and_last_word_of_every_letter(code):
    words = list(meanings(code))
    for ordered in (words, words[::-1]):
        for word in {word[0]: word for word in ordered}.values():
            assert meaning(code, word) == meanings(code)[word]


@pytest.mark.parametrize("word", ["", " ", "appl", "pple", "apple pie", "apple\t\na", "42", "дом"])
def test_what_is_no_headword_has_no_meaning(word):
    assert meaning("en", word) is None


def test_a_word_is_found_as_people_type_it():
    assert meaning("ru", " Ёлка! ") == meanings("ru")["елка"]
    assert meaning("de", "GRÖẞE") == meanings("de")["größe"]


@every_language
def test_every_meaning_is_one_short_line_without_markup(code):
    markup = re.compile(r"[][{}<>|\n\t]|''|&\w+;|  |^\s|[\s,;:]$")
    lines = meanings(code).values()
    assert [line for line in lines if not 0 < len(line) <= MAX_LENGTH or markup.search(line)] == []


@every_language
def test_no_blocked_word_is_explained_or_used(code):
    """If this fails after a word was blocked, run `make words ONLY=meanings`."""
    text = " ".join([*meanings(code), *meanings(code).values()]).lower()
    used = set(re.findall(r"[^\W\d]+", text))
    assert [word for word in used if is_blocked(code, word)] == []


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("en", r"\b(penis|obscene|sexual|derogatory|ethnic slur|prostitute|offensive term)"),
        ("de", r"\b(Penis|Geschlechtsverkehr|vulgär|Schimpfwort|abwertend|Prostituierte)"),
        ("ru", r"\b(половой (член|акт|орган)|проститутк|ругательств|совокупл|изнасил)"),
        ("nl", r"\b(penis|seksue|scheldwoord|vulgair|prostitu|geslachtsdeel)"),
    ],
)
def test_no_meaning_is_obscene_or_insulting(code, pattern):
    assert list(filter(re.compile(pattern).search, meanings(code).values())) == []


@pytest.mark.parametrize(
    ("code", "word", "part"),
    [
        ("en", "tiger", "cat"),
        ("en", "chess", "board game"),
        ("en", "tart", "pastry"),
        ("en", "cow", "milk"),
        ("de", "laufen", "fortbewegen"),
        ("de", "meer", "salziges Gewässer"),
        ("de", "schwanz", "bei Tieren"),
        ("ru", "член", "частей"),
        ("ru", "забор", "ограда"),
        ("hu", "alma", "gyümölcs"),
        ("ru", "месяц", "года"),
        ("nl", "eikel", "vrucht"),
        ("nl", "paal", "in de grond"),
    ],
)
def test_the_ordinary_sense_is_shown(code, word, part):
    assert part in meaning(code, word)


@pytest.mark.parametrize(
    "heading",
    ["die Gabel", "der Tisch", "das Haus", "der See", "das Tor", "das Alter", "die Leute"],
)
def test_a_german_noun_has_the_article_of_its_sense(heading):
    assert meaning("de", heading.split()[1].lower()).startswith(f"{heading}: ")


def test_most_german_words_are_nouns_and_each_names_itself():
    headed = {
        word: match[1]
        for word, line in meanings("de").items()
        if (match := re.match(r"(?:der|die|das) ([A-ZÄÖÜ]\w*): ", line))
    }
    assert len(headed) > len(meanings("de")) * 0.6
    # "Beamter" is shown as "der Beamte".
    assert [word for word, noun in headed.items() if len(word) - len(noun) not in (0, 1)] == []
    assert not meaning("de", "schnell").startswith(("der ", "die ", "das "))


@every_language
def test_a_word_whose_senses_all_mislead_has_only_a_written_meaning(code):
    withheld = {word for word, phrase in chosen_senses(code).items() if phrase == "-"}
    assert withheld
    assert withheld & meanings(code).keys() <= lexicon(code).meanings.plain.keys()


@every_language
def test_the_notice_names_the_licence(code):
    notice = " ".join((lexicon(code).language.folder / "NOTICE").read_text("utf-8").split())
    notice = notice.partition("Meanings of")[2].partition("Cities and countries")[0]
    assert ("Princeton University" if code == "en" else "under CC BY-SA 4.0") in notice


@pytest.mark.parametrize(
    "unfit",
    [
        Sense("een vervelend persoon"),
        Sense("een man", labels="scheldwoord"),
        Sense("een klootzak"),
        Sense("meervoud van eik"),
        Sense("zie [[eik]]"),
        Sense("een {{noot}}"),
        Sense("een eikel"),
    ],
)
def test_an_unfit_sense_gives_way_to_the_next(unfit):
    assert first_fit_line("eikel", [unfit], nl.DICTIONARY, "nl") is None
    assert first_fit_line("eikel", [unfit, Sense("vrucht.")], nl.DICTIONARY, "nl") == "vrucht"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a small (or large) boat with two oars", "a small boat with two oars"),
        ("a boat with two oars; used on lakes", "a boat with two oars"),
        ("a boat that is moved with the help of oars", "a boat that is moved…"),
    ],
)
def test_a_long_definition_is_cut_at_a_sensible_place(text, line):
    assert shorten(text, 30, en.DICTIONARY.joining_words) == line
