"""A group talks while it plays, and only its moves count."""

import pytest

from tests.games.guesses import rows, wrong_words
from wordlists.talk import is_talk, undecorated
from wordlists.words import words_of


@pytest.fixture
async def game(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle tries=30")
    await telegram.wait(15)
    return ann, bob


def guessed(player):
    return [guess.text for guess in player.state.guesses]


async def test_a_remark_is_a_move_only_when_its_writer_insists(game):
    ann, bob = game
    for remark in ("hello", "Sorry", "hahah", "yesss", "great!"):
        assert await bob.says(remark) is None
    board = await ann.says(wrong_words(ann, 1)[0])

    await bob.says("great")
    await ann.says("sorry", reply_to=board)
    await bob.says("/g hello")
    assert guessed(ann)[1:] == ["great", "sorry", "hello"]


async def sign_for(player, text):
    sent = player.types(text)
    await player.stage.deliver()
    await player.stage.wait(15)
    return player.chat.reactions.get(sent.id)


@pytest.mark.parametrize("text", ["great", "which", "gonna", "try about", "Magic!", "blorp"])
async def test_a_doubtful_word_gets_a_sign_and_spends_no_try(game, text):
    _, bob = game
    said = len(bob.chat.bot_log)
    assert await sign_for(bob, text) == "🤔"
    assert (guessed(bob), len(bob.chat.bot_log)) == ([], said)


@pytest.mark.parametrize("text", ["sorry", "Great!", "haha", "nice", "oh right", "great job all"])
async def test_plain_talk_gets_no_sign(game, text):
    _, bob = game
    assert not await sign_for(bob, text)
    assert guessed(bob) == []


async def test_a_doubtful_word_counts_when_its_own_writer_sends_it_again(telegram, game):
    ann, bob = game
    await bob.says("which")
    await telegram.restart()
    assert "which" not in repr(telegram.app.db.all("SELECT * FROM games"))
    await bob.says("um, Which")
    assert guessed(ann) == ["which"]
    await bob.says("about")
    await telegram.wait(60)
    assert await ann.says("about") is None


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", ["um {}", "try {}", "Ummm... {}?", "how about {}", "{}, I guess", "lol {} :D"]),
        ("ru", ["ну {}", "{} же", "может, {}?", "г. {}", "г.{}", "ну тогда {} наверное))"]),
        ("de", ["die {}", "ähm {}", "wie wär's mit {}?", "{} vielleicht"]),
        ("fr", ["l'{}", "c'est l’{} ?", "d'{}", "euh {}", "{} peut-être"]),
        ("nl", ["de {}", "eh {}", "doe maar {}", "{} denk ik"]),
        ("hu", ["hát {}", "a {}", "legyen {}", "{} talán"]),
    ],
)
@pytest.mark.parametrize("where", ["group", "private"])
async def test_a_word_with_nothing_but_filler_around_it_is_a_move(telegram, code, forms, where):
    ann, _ = telegram.group("Ann", "Bob", language=code)
    ann = ann.privately if where == "private" else ann
    await ann.says("/wordle tries=30")
    words = wrong_words(ann, len(forms))
    for form, word in zip(forms, words, strict=True):
        await ann.says(form.format(word))
    assert guessed(ann) == list(words)


async def test_a_sign_waits_its_turn_in_a_lively_group(telegram, game):
    ann, bob = game
    for word in wrong_words(ann, 4):
        ann.types(word)
        await telegram.wait(0.5)
    assert await sign_for(bob, "which") == "🤔"


async def test_a_commenter_who_has_not_joined_keeps_their_game(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    post = ann.person.relay(
        ann.person.say("Hi", telegram.server.channel("News", ann.person)), ann.chat
    )
    reader = telegram.private_chat("Rita").at(ann.chat)
    await reader.says("/wordle", reply_to=post)
    assert "Only the player" in (await bob.says("/stop", reply_to=post)).text


async def test_the_same_remark_much_later_is_still_talk(telegram, game):
    ann, bob = game
    await bob.says("sorry")
    await telegram.wait(120)
    assert await bob.says("sorry") is None
    assert await ann.says("hello") is None


async def test_hello_straight_after_ones_own_wordle_is_a_move(game):
    ann, _ = game
    assert " HELLO " in rows(await ann.says("hello"))[0]


async def test_remarks_in_reply_to_the_bot_are_not_scolded(game):
    ann, bob = game
    board = ann.last
    for remark in ("this one is hard", "😂😂", "hahah", "thanks", "???", ":D", "xD", "ha-ha"):
        assert await bob.says(remark, reply_to=board) is None
    assert "I need 5" in (await bob.says("cranes", reply_to=board)).text

    result = await ann.says("/stop")
    assert await bob.says("good game all", reply_to=result) is None
    assert "No game" in (await bob.says("crane", reply_to=result)).text


async def test_a_laugh_is_no_move_even_twice_or_in_reply(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    board = await ann.says("/chain")
    assert words_of("en").accepts("haha")
    for how in ({}, {}, {"reply_to": board}):
        assert await bob.says("haha", **how) is None


async def test_a_city_that_only_looks_like_talk_is_a_move(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain cities de")
    assert is_talk("de", "Uppsala")
    await bob.says("Uppsala")
    assert ann.state.words[0] == "uppsala"


async def test_a_move_counts_with_what_people_type_around_it(game):
    ann, _ = game
    forms = ["{})", "{} 😂", "“{}”", "«{}»", "{}…", "{}...", "{}?", "🤔 {} :D", "*{}"]
    words = wrong_words(ann, len(forms))
    for form, word in zip(forms, words, strict=True):
        await ann.says(form.format(word))
    assert guessed(ann) == list(words)


@pytest.mark.parametrize("text", ["🔴🟠🟡🟢", "⚫⚪", "@crane", "#crane", "x-ray", "1 1 2 2"])
def test_codes_mentions_and_hyphens_are_no_decoration(text):
    assert undecorated(text) == text


async def test_short_words_of_talk_never_reach_the_inbox(telegram, game):
    ann, _ = game
    [before] = telegram.app.db.all("SELECT count(*) FROM seen_updates")
    await ann.says("ok see you all")
    await ann.says("New York")
    await ann.says("um maybe we should go home")
    assert telegram.app.db.all("SELECT count(*) FROM seen_updates") == [before]


async def test_a_large_group_shows_whose_words_count_and_remembers_its_players(telegram):
    ann, bob, eve = telegram.group("Ann", "Bob", "Eve")
    ann.chat.lurkers = 300
    await ann.says("/settings")
    assert "those who have played here" in (await ann.presses("Group rules")).text
    settings = await ann.presses("Whose words")
    await ann.says("/wordle")
    await bob.says(f"/g {wrong_words(ann, 1)[0]}")
    await ann.says("/stop")

    await ann.says("/wordle")
    one, other = wrong_words(ann, 2)
    assert (await eve.says(one), len(rows(await bob.says(one)))) == (None, 1)
    await ann.presses("Everyone", settings)
    assert len(rows(await eve.says(other))) == 2


async def test_a_game_stays_among_the_comments_of_its_post(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    channel = telegram.server.channel("News", ann.person)
    post, other = (
        ann.person.relay(ann.person.say(text, channel), ann.chat) for text in ("a, b, c", "More")
    )
    await ann.says("/wordle", reply_to=post)
    words = wrong_words(ann.at(ann.chat, -post.id), 3)
    await bob.says(words[0], reply_to=post)
    await telegram.restart()
    board = await ann.says(words[1], reply_to=ann.last)

    assert len(rows(board)) == 2
    assert {message.reply_to.id for message in ann.chat.bot_log} == {post.id}
    assert await bob.says(words[2]) is None
    assert await bob.says(words[2], reply_to=other) is None
    assert "Snake" in (await bob.says("/snake", reply_to=other)).text


async def test_an_owners_bare_ban_in_the_comments_does_not_ban_the_channel(telegram):
    owner = telegram.private_chat("Olga", user_id=42)
    group = telegram.server.group("Comments", owner.person)
    post = owner.person.relay(
        owner.person.say("News", telegram.server.channel("News", owner.person)), group
    )
    assert "Reply to someone" in (await owner.at(group).says("/ban", reply_to=post)).text
