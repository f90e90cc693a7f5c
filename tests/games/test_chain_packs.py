"""Word chain with cities, countries and a chat's own pack."""

from random import Random

import pytest

from bot.store import packs, words
from engines.chain.opponents import Opponent, Position, reply
from engines.chain.rules import TWISTS, Mode, Rules, index_of
from tests.games.chain_play import answer, results
from wordlists.languages import LANGUAGES
from wordlists.words import Pack, words_of

KITCHEN = Pack(
    "kitchen",
    (
        ("fork", "has <four> prongs"),
        ("kettle", "boils water"),
        ("egg cup", "holds breakfast"),
        ("pan", "for frying"),
        ("napkin", "for fingers"),
        ("nutcracker", "for shells"),
    ),
)


async def give(player, pack):
    save = packs.save(player.chat.id, pack, language="en", maker=player.id, token=pack.name)
    await player.stage.app.db.commit(save)


async def test_a_game_of_cities(telegram):
    vera = telegram.private_chat("Vera", "ru")
    assert "Назови любой город" in (await vera.says("/города")).text
    reply = await vera.says("ростов на дону")
    place = vera.state.source.place(vera.state.last_word)
    assert "✅ РОСТОВ-НА-ДОНУ" in reply.text
    assert reply.bold[0].startswith("У")
    assert f"{place.flag} население " in reply.text
    assert "·" in (await vera.says("/hint")).text


async def test_in_a_group_only_a_city_on_the_right_letter_is_heard(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain cities team")
    await ann.says("Bombay")
    assert "played already, as BOMBAY" in (await bob.says("/g Mumbai")).text
    for talk in ("you are right", "New York", "yellow"):
        assert await bob.says(talk) is None
    await bob.says("Yerevan")
    await ann.says("new york")
    assert "BOMBAY → YEREVAN → NEW YORK" in (await ann.says("/board")).text


async def test_an_unknown_city_is_learned_apart_and_never_shared(telegram):
    for name in ("Cy", "Bob", "Ann"):
        ann = telegram.private_chat(name)
        await ann.says("/chain cities")
        assert "not on my map" in (await ann.says("table")).text
        assert "learned NORTH SNORTINGHAM" in (await ann.says("North Snortingham")).text
        await ann.says("/stop")
    db = telegram.app.db
    assert not words.is_learned(db, ann.id, "en", "northsnortingham")
    assert db.all("SELECT * FROM acceptances") == []
    assert "SNORTINGHAM" not in (await ann.says("/learned")).text
    assert "NORTH SNORTINGHAM — Ann" in (await ann.presses("Cities")).text
    await ann.says("/chain cities")
    assert "NORTH SNORTINGHAM · Ann taught me that" in (await ann.says("London")).text
    assert "forgotten" in (await ann.says("/forget north snortingham")).text


async def test_a_chats_own_pack_is_played_to_its_end(telegram):
    ann = telegram.private_chat("Ann")
    await give(ann, Pack("tiny", KITCHEN.entries[:3]))
    assert "it has 3 words, and I need 6" in (await ann.says("/chain pack=tiny")).text
    await give(ann, KITCHEN)
    await ann.says("/chain pack=kitchen")
    await give(ann, Pack("kitchen", (("spoon", ""),)))
    assert "not in this pack" in (await ann.says("spoon")).text
    assert "KETTLE\n📖 boils water" in (await ann.says("fork")).text
    assert "EGG C··? That costs 3 points.\n📖 holds breakfast" in (await ann.says("/hint")).text
    assert (await ann.says("eggcup")).bold == ["PAN"]
    assert "every word" in (await ann.says(answer(ann))).text
    assert results(telegram)[ann.id][::2] == (True, 0)


async def test_countries_against_the_master_with_a_clock_and_a_twist(telegram):
    ann = telegram.private_chat("Ann", "de")
    await ann.says("/chain länder master classic required")
    assert (await ann.says(answer(ann))).bold
    assert ann.state.last_word in ann.state.source.chain


def play_out(code, pack, rules, turns, opponent=Opponent.NORMAL):
    """The chain after a random player has had so many turns, or the bot is stuck."""
    index, random, chain = index_of(words_of(code, pack)), Random(code), []
    for _ in range(turns):
        answers = list(rules.demands(index, chain, random).answers(index, chain))
        chain += random.sample(answers, min(len(answers), 1))
        demands = rules.demands(index, chain, random)
        seen = Position(code, rules, demands, chain, recent=chain[1::2], pack=pack)
        if not (word := reply(opponent, seen, random)):
            break
        chain.append(word)
    return chain


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_letter_ends_a_game_of_countries(code):
    countries = words_of(code, Pack("countries"))
    chain = play_out(code, countries.pack, Rules(spares_letters=True), turns=200)
    assert sorted(chain) == sorted(countries.chain)


@pytest.mark.parametrize("twist", TWISTS)
@pytest.mark.parametrize("opponent", [Opponent.NORMAL, Opponent.MASTER])
def test_the_smallest_pack_bears_every_twist(twist, opponent):
    index = index_of(words_of("en", KITCHEN))
    rules = Rules.drawn(Mode.HARD, [twist], index, Random(0))
    assert sorted(play_out("en", KITCHEN, rules, 4, opponent)) == sorted(index.words)
