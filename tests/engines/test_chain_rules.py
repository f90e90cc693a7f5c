from itertools import combinations
from random import Random

import pytest

from benchmarks.chain import chain_index
from engines.chain.rules import (
    ENOUGH,
    START_TWISTS,
    TWISTS,
    Breach,
    ChainIndex,
    Circle,
    Demands,
    Mode,
    Rules,
    Twist,
)
from wordlists.languages import LANGUAGES

EN = LANGUAGES["en"]
CLASSIC, ELIMINATION = Rules(Mode.CLASSIC), Rules(Mode.ELIMINATION)


def demands_after(*chain, code="en", mode=Mode.DUEL, twists=(), seed=0):
    return Rules(mode, twists).demands(chain_index(code), chain, Random(seed))


@pytest.mark.parametrize(
    ("code", "word", "link", "answer"),
    [
        ("en", "apple", "e", "egg"),
        ("en", "box", "o", "orange"),
        ("en", "box", "o", "xylophone"),
        ("ru", "конь", "н", "нос"),
        ("ru", "часы", "с", "сон"),
        ("ru", "чай", "и", "игра"),
        ("ru", "такси", "и", "йод"),
        ("uk", "знання", "н", "нора"),
        ("uk", "знання", "н", "яблуко"),
        ("de", "fuß", "s", "sonne"),
        ("de", "menü", "u", "uhr"),
        ("de", "oma", "a", "ärger"),
        ("nl", "boek", "k", "kaas"),
        ("hu", "könny", "ny", "nyár"),
        ("hu", "kulcs", "cs", "csillag"),
        ("hu", "ló", "o", "orvos"),
        ("hu", "alma", "a", "ág"),
    ],
)
def test_link_letters(code, word, link, answer):
    demands = demands_after(word, code=code)
    assert demands.start == (link,) == (chain_index(code).link(word),)
    assert demands.breach(LANGUAGES[code], answer) is None


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_graph_and_the_rules_agree_on_every_link(code):
    index = chain_index(code)
    for word in index.words[::150]:
        assert "".join(demands_after(word, code=code).start) == index.link(word)


def test_a_digraph_is_not_its_first_letter():
    assert demands_after("piros", code="hu").breach(LANGUAGES["hu"], "szép") is Breach.WRONG_START


def test_a_letter_links_from_exactly_twenty_words():
    words = [f"a{c}" for c in EN.alphabet[:ENOUGH]] + [f"b{c}" for c in EN.alphabet[: ENOUGH - 1]]
    assert ChainIndex(EN, words).link("cab") == "a"
    assert ChainIndex(EN, [*words, "bz"]).link("cab") == "b"


def test_a_word_with_no_usable_letter_frees_the_next():
    assert demands_after("xx") == Demands()


@pytest.mark.parametrize(
    ("word", "breach"),
    [
        ("orange", Breach.WRONG_START),
        ("ant", Breach.TOO_SHORT),
        ("artist", Breach.BANNED_LETTER),
        ("apple", Breach.MISSING_LETTER),
        ("actor", None),
    ],
)
def test_a_breach_names_its_rule(word, breach):
    assert Demands((("a",),), 4, ("s",), "t").breach(EN, word) is breach


def test_classic_tightens_every_five_words():
    levels = [(CLASSIC.seconds(n), CLASSIC.min_length(n)) for n in (0, 4, 5, 19, 20, 35, 500)]
    assert levels == [(40, 3), (40, 3), (35, 4), (25, 6), (20, 7), (20, 10), (20, 10)]
    assert (Rules(Mode.HARD).seconds(0), Rules(Mode.HARD).min_length(0)) == (20, 10)


def test_points():
    words = ("cat", "horse", "a" * 25)
    assert [ELIMINATION.points(word) for word in words] == [3, 5, 20]
    assert [CLASSIC.points(word) for word in words] == [1, 2, 5]


def test_twists_change_the_start():
    assert demands_after("circle", twists=(Twist("two"),)).start == ("l", "e")
    assert demands_after("конь", code="ru", twists=(Twist("two"),)).starts[0] == ("о", "н")
    assert demands_after("king", twists=(Twist("two"),)).start == ("g",)
    assert demands_after("circle", twists=(Twist("fixed", "s"),)).starts == (("s",),)
    drawn = {demands_after("circle", twists=(Twist("random"),), seed=n).start for n in range(40)}
    assert drawn == {(letter,) for letter in "circle"}
    assert demands_after("circle", twists=(Twist("banned", letters=("m", "w")),)).banned == (
        "m",
        "w",
    )


def test_demands_are_eased_no_further_than_needed():
    assert demands_after("dress", mode=Mode.HARD).min_length == 10
    eased = demands_after("happy", mode=Mode.HARD)
    stricter = Demands(eased.starts, eased.min_length + 1)
    assert eased.start == ("y",)
    assert len(list(stricter.answers(chain_index("en")))) < ENOUGH


def test_a_letter_runs_dry_only_in_a_plain_game():
    chain = (*chain_index("en").beginning_with("y"), "happy")
    assert demands_after(*chain).start == ("y",)
    assert demands_after(*chain, mode=Mode.CLASSIC).start == ("p",)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_turn_of_every_pair_of_twists_has_twenty_answers(code):
    index, random = chain_index(code), Random(code)
    for names in combinations(TWISTS, 2):
        if set(names) <= set(START_TWISTS):
            continue
        rules, chain = Rules.drawn(random.choice(list(Mode)), names, index, random), []
        for _ in range(3):
            demands = rules.demands(index, chain, random)
            answers = list(zip(range(ENOUGH), demands.answers(index, chain), strict=False))
            assert len(answers) == ENOUGH
            chain.append(random.choice(answers)[1])
            assert demands.breach(index.language, chain[-1]) is None


def play_round(circle, scores, rules=ELIMINATION):
    for score in scores:
        circle = circle.after_word(rules, score, Random(0))
    return circle


def test_a_time_out_eliminates_in_classic():
    circle = Circle((1, 2, 3)).after_word(CLASSIC, 5, Random(0)).after_time_out(CLASSIC, Random(0))
    assert (circle.seats, circle.out, circle.over) == ((3, 1), (2,), False)
    assert circle.after_time_out(CLASSIC, Random(0)).seats == (1,)


@pytest.mark.parametrize(
    ("scores", "left"),
    [([5, 3, 9], (1, 3)), ([3, 3, 9], (3,)), ([4, 4, 4], (1, 2, 3)), ([0, 0, 0], ())],
)
def test_each_rounds_lowest_leave(scores, left):
    assert play_round(Circle((1, 2, 3)), scores).seats == left


def test_a_round_ends_when_its_last_player_leaves():
    circle = play_round(Circle((1, 2, 3, 4)), [5, 3, 9]).after_leaving(4, ELIMINATION, Random(0))
    assert (circle.seats, circle.out, circle.round_scores) == ((1, 3), (4, 2), ())


def test_chaos_never_repeats_a_player_and_gives_each_one_turn_a_round():
    rules, random = Rules(Mode.ELIMINATION, (Twist("chaos"),)), Random(1)
    circle, order = Circle((1, 2, 3, 4)), []
    for _ in range(40):
        order.append(circle.up)
        circle = circle.after_word(rules, 5, random)
    rounds = {tuple(order[at : at + 4]) for at in range(0, 40, 4)}
    assert len(rounds) > 3
    assert all(sorted(one) == [1, 2, 3, 4] for one in rounds)
    assert all(order[at] != order[at + 1] for at in range(39))
