from collections import Counter
from random import Random

import pytest

from benchmarks.chain import (
    agrees_with_brute_force,
    chain_index,
    common_words,
    duel,
    gibberish,
    tactician,
)
from engines.chain.graph import Plan, plan
from engines.chain.judge import Verdict, judge, likely_meant
from engines.chain.opponents import (
    STOCK,
    Opponent,
    Position,
    hint,
    reply,
    stock_of,
    words_left,
)
from engines.chain.rules import Mode, Rules
from wordlists.decency import is_upsetting
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.words import words_of


def after(*chain, code="en", mode=Mode.DUEL, **learned):
    rules = Rules(mode)
    demands = rules.demands(chain_index(code), chain, Random(0))
    return Position(code, rules, demands, chain, **learned)


def test_the_solver_agrees_with_brute_force():
    assert [seed for seed in range(3000) if not agrees_with_brute_force(Random(seed))] == []


def test_the_solver_claims_nothing_beyond_its_budget():
    ring = Counter([("a", "b"), ("b", "c"), ("c", "a")] * 3)
    assert plan(ring, "a", budget=0) == Plan("b", wins=None)
    assert plan(ring, "a") == Plan("b", wins=True)


def test_the_master_hands_over_a_letter_that_has_run_dry():
    chain = (*chain_index("en").beginning_with("y"), "cat")
    assert reply(Opponent.MASTER, after(*chain), Random(0)).endswith("y")


def test_the_master_plays_long_words_in_elimination():
    assert len(reply(Opponent.MASTER, after("cat", mode=Mode.ELIMINATION), Random(0))) >= 15


@pytest.mark.parametrize("code", LANGUAGES)
def test_normal_is_stocked_for_every_link_letter(code):
    index = chain_index(code)
    supply = Counter(map(index.initial, common_words(code)))
    assert min(supply[letter] for letter in index.links) >= STOCK
    assert 3000 < supply.total() < 5000


@pytest.mark.parametrize("code", LANGUAGES)
def test_normal_is_beaten_by_effort_but_not_quickly(code):
    # Italian's weak spot is I. People reach it with plurals, which this player does not know.
    recalled = 2000 if code == "it" else 12
    player = tactician(frozenset(chain_index(code).words[:12_000]), recalled)
    winner, turns = duel(code, player, lambda *a: reply(Opponent.NORMAL, *a), Random(0), 80)
    assert (winner, turns >= 10) == ("player", True)


def test_normal_counts_down_to_its_last_word():
    stock = chain_index("en").beginning_with("y")[:STOCK]
    assert words_left(after(*stock[2:], "happy", taught=["yeet"])) == 3
    assert reply(Opponent.NORMAL, after(*stock, "happy"), Random(0)) is None


@pytest.mark.parametrize("opponent", [Opponent.APPRENTICE, Opponent.NORMAL])
def test_taught_words_come_first_and_only_once(opponent):
    assert reply(opponent, after("car", taught=["cat", "rizzler"]), Random(0)) == "rizzler"
    assert reply(opponent, after("rizzler", taught=["rizzler"]), Random(0)) != "rizzler"


def test_an_older_taught_word_waits_its_turn_and_a_new_one_does_not():
    lately = {"taught": ["rizzler"], "recent": ["snorfle", "apple"]}
    assert reply(Opponent.NORMAL, after("car", **lately), Random(0)) != "rizzler"
    assert reply(Opponent.NORMAL, after("car", fresh=["rizzler"], **lately), Random(0)) == "rizzler"


@pytest.mark.parametrize("code", LANGUAGES)
def test_normal_claims_no_common_word_and_varies_its_links(code):
    words, index, random = words_of(code), chain_index(code), Random(0)
    heard, said = random.sample(index.words[:8000], 100), []
    for word in heard:
        said.append(reply(Opponent.NORMAL, after(word, code=code, recent=said), random))
    assert sum(Opponent.NORMAL.would_learn(words, word) for word in heard) < 5
    # Nearly every Italian word ends in one of four vowels, and most Portuguese ones do.
    assert max(Counter(map(index.link, said)).values()) <= {"it": 40, "pt": 20}.get(code, 15)
    assert len(set(said).intersection(words.homely)) > 70


def test_no_opponent_and_no_hint_brings_up_an_upsetting_word():
    index = chain_index("en")
    on_m = index.beginning_with("m")
    harmless = [word for word in on_m if not is_upsetting("en", word)]
    assert len(harmless) < len(on_m)
    only_upsetting_left = after(*harmless, "gym")
    assert {reply(one, only_upsetting_left, Random(0)) for one in Opponent} == {None}
    assert (
        hint(words_of(index.language.code), only_upsetting_left.demands, set(harmless), Random(0))
        is None
    )


def test_the_apprentice_has_no_shared_words():
    assert reply(Opponent.NORMAL, after("kiwi", shared=["ick"]), Random(0)) == "ick"
    assert reply(Opponent.APPRENTICE, after("kiwi", shared=["ick"]), Random(0)) is None


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_apprentice_starts_with_ten_words_on_ten_letters(code):
    assert len(set(map(chain_index(code).initial, stock_of(words_of(code)).first_words))) == 10


@pytest.mark.parametrize(
    ("code", "word", "verdict"),
    [
        ("en", "apples", Verdict.WORD),
        ("en", "snorfle", Verdict.UNKNOWN),
        ("en", "rizzler", Verdict.UNKNOWN),
        ("en", "asdfgh", Verdict.GIBBERISH),
        ("en", "qwerty" * 2, Verdict.GIBBERISH),
        ("en", "hahahaha", Verdict.GIBBERISH),
        ("en", "a", Verdict.TOO_SHORT),
        ("en", "nation" * 7, Verdict.TOO_LONG),
        ("en", "кот", Verdict.NOT_LETTERS),
        ("en", "", Verdict.NOT_LETTERS),
        ("ru", "книга", Verdict.WORD),
        ("ru", "книгу", Verdict.NOT_A_NOUN),
        ("ru", "идти", Verdict.NOT_A_NOUN),
        ("ru", "апельсины", Verdict.NOT_A_NOUN),
        ("ru", "фывапр", Verdict.GIBBERISH),
    ],
)
def test_verdicts(code, word, verdict):
    assert judge(words_of(code), word) is verdict


@pytest.mark.parametrize("code", LANGUAGES)
def test_blocked_words_are_refused_and_in_no_vocabulary(code):
    words = lexicon(code)
    spelt = filter(words.language.spells, words.blocked)
    assert {judge(words_of(code), word) for word in spelt} == {Verdict.BLOCKED}
    assert words.blocked.isdisjoint(words.chain)


def test_real_words_pass_and_mashing_fails_in_every_language():
    assert [line for line, met in gibberish(0) if not met] == []


@pytest.mark.parametrize("typo", ["elephnat", "elephan", "elephannt", "elefhant"])
def test_a_slip_of_each_kind_is_recognised(typo):
    assert likely_meant(words_of("en"), typo) == ["elephant"]


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("becuase", "because"), ("definately", "definitely"), ("thier", "their")],
)
def test_a_slip_is_recognised_in_a_word_that_the_bot_never_plays(typo, meant):
    assert likely_meant(words_of("en"), typo)[0] == meant


def test_a_word_spelt_by_ear_or_without_its_accents_is_recognised():
    spelt = {
        "en": "elefant:elephant tommorow:tomorrow",
        "ru": "малако:молоко виласипед:велосипед",
        "de": "kaese:käse tuer:tür fuss:fuß",
        "hu": "tukor:tükör gyumolcs:gyümölcs",
    }
    for code, pairs in spelt.items():
        for typed, meant in (pair.split(":") for pair in pairs.split()):
            assert likely_meant(words_of(code), typed)[:1] == [meant]


@pytest.mark.parametrize("code", LANGUAGES)
def test_normal_is_not_short_of_a_letter_that_many_words_end_in(code):
    stock = stock_of(words_of(code))
    handed = Counter(map(stock.index.link, stock.index.words[:1000]))
    for letter, count in handed.items():
        if count > 120:
            assert len(stock.by_letter[letter]) >= count / 4, letter
