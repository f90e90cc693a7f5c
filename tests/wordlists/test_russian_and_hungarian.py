"""Each kind of word that the Russian and Hungarian recipes let in, and what they keep out."""

import pytest

from engines.chain.judge import Verdict, look_up
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.words import words_of

RUSSIAN_NOUNS = {
    "modern": "шаурма нейросеть вайфай блокчейн копирайтер настолка",
    "indeclinable": "суши тофу васаби судоку",
    "plural only": "качели щипцы мемуары",
    "adjective used as a noun": "дежурный знакомый налоговая отбивная снотворное",
    "variant": "тапок ущелье счастье бобр",
    "filed as an organisation": "автосервис спорткомплекс стоматология",
    "calendar and places": "понедельник январь россия германия английский",
}
HUNGARIAN_WORDS = {
    "compound": "fülhallgató szobatárs vágódeszka parkolóhely túrógombóc",
    "derived": "előfizetés kijelentkezik feliratkozó",
    "slang and loanwords": "teló youtuber smoothie latte",
    "calendar and places": "hétfő január magyarország európa német",
}


def without(verdict, code, words):
    return [word for word in words.split() if look_up(words_of(code), word) is not verdict]


@pytest.mark.parametrize("kind", RUSSIAN_NOUNS)
def test_russian_nouns_may_be_chained(kind):
    assert not without(Verdict.WORD, "ru", RUSSIAN_NOUNS[kind])


@pytest.mark.parametrize("kind", HUNGARIAN_WORDS)
def test_hungarian_words_may_be_chained(kind):
    assert not without(Verdict.WORD, "hu", HUNGARIAN_WORDS[kind])


def test_other_russian_forms_are_no_nouns():
    words = "столы стола книги красивый красивая этот шаурмой нейросетями гуглить"
    assert not without(Verdict.NOT_A_NOUN, "ru", words)


def test_everyday_plurals_lead_to_their_singular():
    singulars = lexicon("ru").singulars
    pairs = {"носки": "носок", "пельмени": "пельмень", "перчатки": "перчатка", "сапоги": "сапог"}
    assert pairs.items() <= singulars.items()
    assert singulars.keys().isdisjoint(["столы", "книги", "мамы", "апельсины", "слова"])


def test_a_paired_plural_is_no_second_chain_word():
    words = lexicon("ru")
    assert {one for many, one in words.singulars.items() if one != many} <= set(words.chain)
    assert words.singulars.keys().isdisjoint([*words.chain, *words.blocked])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("ru", "николай ксения манчестер гоголь фейсбук англ агенство"),
        ("hu", "tisztan szinház zsuzsi devon missing the"),
    ],
)
def test_names_and_slips_in_the_sources_stay_out(code, words):
    assert not [word for word in words.split() if word in lexicon(code).accepted]


@pytest.mark.parametrize(
    ("code", "words"), [("ru", "хуесос долбоеб жополиз китаеза"), ("hu", "kurvára faszfej")]
)
def test_obscenities_in_the_sources_are_blocked(code, words):
    assert not without(Verdict.BLOCKED, code, words)


@pytest.mark.parametrize(
    ("code", "words"), [("ru", "россия китай английский суши"), ("hu", "európa anglia")]
)
def test_countries_and_homographs_are_no_answers_and_no_everyday_moves(code, words):
    lists = lexicon(code)
    answers = [word for length in ANSWER_LENGTHS for word in lists.answers(length)]
    assert set(words.split()).isdisjoint([*answers, *lists.chain[:20_000]])


@pytest.mark.parametrize(
    ("code", "real", "unwanted"),
    [
        ("ru", "кресло-качалка плащ-палатка", "санкт-петербург кто-то по-русски"),
        ("hu", "e-mail ide-oda", "coca-cola"),
    ],
)
def test_hyphenated_words_are_real_ones(code, real, unwanted):
    words = lexicon(code)
    listed = set(dict(words.hyphenated.items()).values())
    assert set(real.split()) <= listed
    assert listed.isdisjoint(unwanted.split())
    parts = {part for word in listed for part in word.split("-")}
    assert all(map(words.language.spells, parts))
    assert parts.isdisjoint(words.blocked)
