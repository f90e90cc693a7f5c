"""What holds for the lists that ship."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from tests.engines import reference
from wordlists.build.lists import Corrections
from wordlists.build.packages import BUILD
from wordlists.languages import DATA, LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS, lexicon

every_language = pytest.mark.parametrize("code", LANGUAGES)


def answers(code):
    return {word for length in ANSWER_LENGTHS for word in lexicon(code).answers(length)}


def missing(words, source):
    return [word for word in words if word not in source]


@every_language
def test_accepted_words_are_sorted_and_normalised(code):
    words = list(lexicon(code).accepted)
    assert not "".join(words).strip(LANGUAGES[code].alphabet)
    assert all(len(a) < len(b) or (len(a) == len(b) and a < b) for a, b in pairwise(words))
    assert len(lexicon(code).accepted) == len(words) > 50_000
    assert not missing(words[::500], lexicon(code).accepted)


@every_language
def test_there_are_enough_answers(code):
    for length, least in {4: 300, 5: 850, 6: 850, 7: 850}.items():
        words = lexicon(code).answers(length)
        assert len(words) >= least
        assert list(words) == sorted(set(words))
    assert len(answers(code)) == len((DATA / code / "answers.txt").read_text("utf-8").split())


@every_language
def test_the_lists_agree(code):
    words = lexicon(code)
    assert len(set(words.chain)) == len(words.chain) > 20_000
    assert answers(code) <= set(words.chain)
    assert not missing(words.chain, words.accepted)
    assert words.blocked.isdisjoint(words.chain)
    assert all(map(words.language.spells, words.blocked))


@every_language
def test_the_lists_follow_their_corrections(code):
    """Fails when a correction is misspelt, or the lists were not rebuilt after it."""
    words, corrections = lexicon(code), Corrections.read(LANGUAGES[code], BUILD / code)
    assert corrections.block <= words.blocked
    assert words.blocked.isdisjoint(corrections.allow)
    assert corrections.avoid.isdisjoint(answers(code).union(words.chain[:20_000]))
    assert not missing(corrections.answer, answers(code))
    assert not missing(corrections.add, set(words.chain))
    assert not missing(corrections.accept, words.accepted)
    assert corrections.accept.isdisjoint(words.chain)
    assert not [word for word in corrections.drop if word in words.accepted]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "gypsy bitch whore slave lynch while under about harry peter women going cats"),
        ("ru", "цыган еврей аборт шлюха генри книги мамы полчаса"),
        ("de", "neger hure nazi daher aber unter jetzt peter berlin häuser guter"),
        ("nl", "neger hoer vanaf eerste zijn wouter boeken kanker hondje"),
        ("hu", "cigány néger kurva többi nincs alatt attila házak minden"),
    ],
)
def test_poor_secrets_are_no_answers(code, words):
    assert answers(code).isdisjoint(words.split())


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "ox go of cafe colour color crane cranes running app"),
        ("ru", "яд еж книгу идти апельсины мамы красивый елка крокодилами"),
        ("de", "ei öl schule frage spiel wasser pyjama skonto größe häusern trumpf cafe"),
        ("nl", "ei ui zeeen ijsje maart kerst huizen gelopen"),
        ("hu", "ló kő asztalokon kutyáknak házamban könny kulcs olvastam"),
    ],
)
def test_everyday_words_are_accepted(code, words):
    assert not missing(words.split(), lexicon(code).accepted)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "london fbi qi zz corp doesnt"),
        ("ru", "москва ссср кг"),
        ("de", "berlin donau bzw km klaus siemens"),
        ("nl", "amsterdam hbo cm"),
        ("hu", "budapest stb kg"),
    ],
)
def test_names_and_abbreviations_are_not_accepted(code, words):
    assert missing(words.split(), lexicon(code).accepted) == words.split()


def test_every_answer_of_the_original_wordle_is_accepted():
    original = reference.path("wordle_answers_2315.txt").read_text().split()
    assert len(original) == 2315
    assert not missing(original, lexicon("en").accepted)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "wifi sudoku admin donut doughnut intro yoghurt keychain futsal"),
        ("de", "spülmaschine azubi saugroboter kürbissuppe profilbild perso"),
        ("nl", "smoothie robotstofzuiger groepschat schermtijd webinar"),
    ],
)
def test_newer_words_and_compounds_are_accepted(code, words):
    assert not missing(words.split(), lexicon(code).accepted)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "monday mondays july hungarian americans dane england mexico morocco"),
        ("de", "montag april englisch deutschland österreich europa"),
        ("nl", "maandag maart duits duitser europese engelse oostenrijk"),
    ],
)
def test_days_months_peoples_and_countries_are_for_players_only(code, words):
    assert not missing(words.split(), lexicon(code).accepted)
    assert answers(code).union(lexicon(code).chain).isdisjoint(words.split())


@pytest.mark.parametrize(
    ("code", "words"),
    [("en", "x-ray t-shirt"), ("de", "e-mail t-shirt"), ("nl", "auto-ongeluk t-shirt")],
)
def test_hyphenated_words_are_found_by_their_letters(code, words):
    found = dict(lexicon(code).hyphenated.items())
    assert [found.get(word.replace("-", "")) for word in words.split()] == words.split()
    parts = {part for word in found.values() for part in re.split("[-']", word)}
    assert all(map(LANGUAGES[code].spells, parts))
    assert lexicon(code).blocked.isdisjoint(parts.union(found))


@pytest.mark.parametrize(
    ("code", "blocked", "everyday"),
    [
        ("en", "cumshot libtard shemale gangrape", "twattle cockpit cumin"),
        ("de", "tittenfick judenschwein kinderficker", "studioalbums broschüre sparschäler"),
        ("nl", "pijpslet amateurhoer creampie", "schoenen negeren"),
    ],
)
def test_obscenities_among_the_newer_words_are_blocked(code, blocked, everyday):
    assert not [word for word in blocked.split() if word not in lexicon(code).blocked]
    assert lexicon(code).blocked.isdisjoint(everyday.split())


def test_the_russian_chain_list_is_nouns_in_their_dictionary_form():
    chain = set(lexicon("ru").chain)
    assert not missing(["книга", "апельсин", "деньги", "люди", "дети", "часы", "яд"], chain)
    assert chain.isdisjoint(["книгу", "идти", "апельсины", "мамы", "красивый", "нет", "он"])


@pytest.mark.parametrize(
    ("code", "common", "unwanted"),
    [
        ("en", "time water house ox", "the not while john was cats"),
        ("ru", "время вода дом яд", "весь москва"),
        ("de", "zeit wasser haus ei", "ich ist für aber deutschland"),
        ("nl", "tijd water huis ei", "een aan was niet"),
        ("hu", "idő víz ház ló", "nem van minden volt"),
    ],
)
def test_the_chain_list_opens_with_common_content_words(code, common, unwanted):
    *frequent, two_letters = common.split()
    chain = lexicon(code).chain
    assert not missing(frequent, chain[:300])
    assert two_letters in chain
    assert set(unwanted.split()).isdisjoint(chain[:4000])


@every_language
def test_the_commonest_chain_words_begin_with_most_letters(code):
    language = LANGUAGES[code]
    firsts = Counter(language.link_letters(word)[0] for word in lexicon(code).chain[:4000])
    assert sum(count >= 20 for count in firsts.values()) >= 19


@pytest.mark.parametrize(
    ("code", "blocked", "everyday"),
    [
        ("en", "fuck fucking bitches whores gypsy", "spices assess cocktail escort niggle"),
        ("ru", "хуй пиздец бляди шлюхами жиды", "гол хрен сук хлеб рубля мебель"),
        ("de", "fotze huren scheiße neger arschlöcher", "nackt barsch marsch schiessen"),
        ("nl", "hoeren kutwijf neuken neger", "nicht asbak negeren pikken paal"),
        ("hu", "kurva faszom picsába geci", "marha pofa gubbaszt faszén basszus kúra"),
    ],
)
def test_blocked_words_are_offensive_ones(code, blocked, everyday):
    assert not missing(blocked.split(), lexicon(code).blocked)
    assert lexicon(code).blocked.isdisjoint(everyday.split())


@every_language
def test_each_language_credits_its_sources(code):
    notice = " ".join((DATA / code / "NOTICE").read_text("utf-8").split())
    assert "Robyn Speer" in notice
    assert "SUBTLEX" in notice
    assert (DATA / code / "COPYING").exists() == ("the file COPYING" in notice)


@every_language
def test_the_chain_list_is_filed_by_the_languages_present_letters(code):
    language, chain = LANGUAGES[code], lexicon(code).chain
    by_link = chain.by_link()
    assert sum(map(len, by_link.values())) == len(chain)
    for link, words in by_link.items():
        assert {language.link_letters(word)[0] for word in words[::7]} == {link}
