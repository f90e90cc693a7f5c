"""Compounds that no list holds, and the extra words."""

import pytest

from engines.chain.judge import Verdict, likely_meant, look_up
from wordlists.build.compounds import Material, compound_lists
from wordlists.build.lists import Corrections, Draft, finish
from wordlists.build.packages import BUILD
from wordlists.compounds import EXCEPTIONS, FIRSTS, LASTS, Parts, is_compound
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.words import Pack, words_of


@pytest.mark.parametrize(
    ("code", "compounds"),
    [
        ("de", "sockenschublade hafermilchschaum lieblingspulli wischroboter"),
        ("nl", "kantoorhond robotmaaier pakketkluis"),
        ("hu", "okosotthon kakaóscsiga kutyakeksz"),
        ("ru", "электросамокат термокружка"),
    ],
)
def test_a_new_compound_is_a_move_but_no_guess_and_not_for_the_bot(code, compounds):
    words = words_of(code)
    for word in compounds.split():
        assert look_up(words_of(code), word) is Verdict.WORD, word
        assert not words.accepts(word), word
        assert words.upsets(word), word


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "tablehouse"),
        ("de", "spühlmaschine hoffmann tischtisch rückrad sockenschubladx"),
        ("nl", "pannekoek burgermeester timmermans"),
        ("hu", "vizilabda asztalság"),
        ("ru", "котособака электросамокатом видеокамеры"),
    ],
)
def test_names_misspellings_and_other_forms_are_no_compounds(code, words):
    assert not [word for word in words.split() if is_compound(code, word)]


def test_a_slip_for_a_common_word_gets_its_suggestion_although_it_splits():
    assert is_compound("de", "krankenmaus")
    assert look_up(words_of("de"), "krankenmaus") is Verdict.UNKNOWN
    assert likely_meant(words_of("de"), "krankenmaus") == ["krankenhaus"]
    assert look_up(words_of("de"), "geburttag") is Verdict.UNKNOWN


def test_a_blocked_stem_wins():
    assert is_compound("de", "drecksschwein")
    assert look_up(words_of("de"), "drecksschwein") is Verdict.BLOCKED


def test_a_pack_takes_no_compounds():
    assert look_up(words_of("de", Pack("cities")), "sockenschublade") is Verdict.UNKNOWN


def test_three_parts_must_all_be_long():
    parts = Parts({"haus", "tür", "boot"}, {"griff", "tür"})
    assert all(map(parts.spell, ["haustür", "türgriff", "hausbootgriff"]))
    assert not any(map(parts.spell, ["haustürgriff", "hausboottür", "griffhaus", "hausgriffe"]))


def test_listed_compounds_show_how_a_word_joins():
    material = Material(
        nouns={"arbeit", "platz", "zimmer", "garten", "stein", "zobel"},
        modifiers={"wasch"},
        joints=("s",),
        plurals={"plätze": "platz"},
        not_compounds={"gartenplatz", "goethe"},
    )
    listed = {"arbeitsplatz", "arbeitszimmer", "waschplatz"}
    corrections = Corrections(drop={"zimmerplatz"}, never_last={"stein"})
    found = compound_lists(material, listed, corrections, lambda word: 3 * (word != "zobel"))
    assert found == {
        FIRSTS: {"arbeits", "platz", "zimmer", "garten", "stein"},
        LASTS: {"arbeit", "platz", "plätze", "zimmer", "garten"},
        EXCEPTIONS: {"gartenplatz", "zimmerplatz"},
    }


def test_extra_words_get_the_inflections_that_are_in_use():
    usage = {"plushie": 2, "plushies": 2, "blondie": 2, "serie": 1, "series": 5}
    draft = Draft(set(), set(), lambda word: usage.get(word, 0), endings={"": "s"})
    corrections = Corrections(extra={"plushie", "blondie", "serie"})
    assert set(finish(LANGUAGES["en"], draft, corrections, {}).accepted) == {
        "plushies",
        *corrections.extra,
    }


@pytest.mark.parametrize("code", LANGUAGES)
def test_extra_words_are_for_players_only(code):
    corrections = Corrections.read(LANGUAGES[code], BUILD / code)
    words = corrections.extra | lexicon(code).singulars.keys()
    moves = (word for word in words if len(word) > 2)
    assert not [word for word in moves if look_up(words_of(code), word) is not Verdict.WORD]
    assert words.isdisjoint(lexicon(code).chain)
