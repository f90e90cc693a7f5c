"""Word chain in a group that talks: moves as people say them, names, taunts and fair points."""

import pytest

from bot.playground.api.markup import Button
from bot.store import access, words
from tests.games.chain_play import answer, begin, on_turn, results
from tests.games.test_chain_learning import has_learned, set_policy
from tests.stage import OWNER_ID
from wordlists.decency import is_insult
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.words import Pack, words_of


async def outcome(player, text):
    """What plain text led to: a move, a message, a reaction, or nothing."""
    await player.stage.wait(10)
    length, reactions = len(player.state.moves), dict(player.chat.reactions)
    reply = await player.says(text)
    if len(player.state.moves) > length:
        return "move"
    new = [emoji for key, emoji in player.chat.reactions.items() if key not in reactions]
    return reply.text if reply else "".join(new)


async def team(telegram, options="", language="en", first=None):
    ann, bob = telegram.group("Ann", "Bob", language=language)
    await ann.says(f"/chain team {options}")
    if first:
        await ann.says(f"/g {first}")
    return ann, bob


@pytest.mark.parametrize(
    ("code", "options", "first", "text"),
    [
        ("en", "", "tea", "um apple"),
        ("ru", "", "дом", "ну молоко"),
        ("de", "", "Tag", "die Gabel"),
        ("es", "", "gato", "¿oliva quizás?"),
        ("ru", "cities", "Анталья", "г. Ярославль"),
        ("ru", "cities", "Минусинск", "Клин"),
        ("ru", "cities", "Энгельс", "СПб"),
        ("en", "countries", "Peru", "The USA"),
        ("en", "countries", "Japan", "The Netherlands"),
        ("en", "cities", "Budapest", "The Hague"),
    ],
)
async def test_a_move_counts_as_people_say_it(telegram, code, options, first, text):
    _, bob = await team(telegram, options, code, first)
    assert await outcome(bob, text) == "move"


@pytest.mark.parametrize(
    ("code", "remarks"),
    [
        ("ru", ["мама", "Рома?", "Даша?", "думай!", "Настя", "Нина", "Анна"]),
        ("en", ["Kate?", "hope", "Mary?", "Sara", "man", "Bob"]),
        ("de", ["Lena?", "Mama", "Anna"]),
        ("nl", ["Tom?", "mama", "Anna"]),
        ("hu", ["Anna?", "mama", "Kata"]),
    ],
)
async def test_in_cities_names_and_everyday_words_are_talk_however_often(telegram, code, remarks):
    _, bob = await team(telegram, "cities", code)
    for remark in remarks:
        assert [await outcome(bob, remark) for _ in range(2)] == ["", ""], remark


async def test_a_town_with_an_everyday_name_counts_when_it_is_typed_again(telegram):
    _, bob = await team(telegram, "cities", "ru")
    assert [await outcome(bob, "Чехов") for _ in range(2)] == ["🤔", "move"]


async def test_what_is_on_no_map_is_doubtful_and_then_gets_a_vote_about_a_city(telegram):
    ann, bob = await team(telegram, "cities", first="Paris")
    assert await outcome(bob, "Snortingham") == "🤔"
    assert "vouch for this city" in await outcome(bob, "Snortingham")
    assert "✅ Bob: SNORTINGHAM" in (await ann.presses("It’s a city")).text


async def test_a_little_known_city_shows_its_country(telegram):
    ann, bob = await team(telegram, "cities", "ru")
    assert "ТОТЬМА +2 · 🇷🇺 Россия" in (await bob.says("Тотьма")).text
    assert await ann.says("Астрахань") is not None
    assert "🇷🇺" not in ann.last.text


@pytest.mark.parametrize(
    ("code", "first", "typo", "meant"),
    [
        ("en", "Paris", "San Fransisco", "SAN FRANCISCO"),
        ("ru", "Лондон", "Нижний Новгарод", "НИЖНИЙ НОВГОРОД"),
    ],
)
async def test_a_typo_in_a_name_of_several_words_gets_help(telegram, code, first, typo, meant):
    _, bob = await team(telegram, "cities", code, first)
    assert meant in await outcome(bob, typo)
    await bob.presses(meant)
    assert bob.state.shown(bob.state.last_word) == meant


async def test_a_name_that_is_a_rare_word_too_is_doubtful(telegram):
    _, bob = await team(telegram, first="cat")
    assert [await outcome(bob, text) for text in ("Tom?", "tomato?")] == ["🤔", "move"]


async def test_a_short_form_of_a_city_has_its_link_named(telegram):
    ann, _ = await team(telegram, "cities")
    assert "begins with C" in (await ann.says("NYC")).text


async def test_another_form_of_the_last_word_is_no_lost_race(telegram):
    ann, bob = await team(telegram, first="cat")
    await bob.says("toast")
    assert "played already, as TOAST" in (await ann.says("toasts")).text


async def test_an_unknown_first_word_is_doubtful(telegram):
    ann, _ = await team(telegram)
    assert await outcome(ann, "rizzler") == "🤔"
    assert "vouch" in await outcome(ann, "rizzler")


@pytest.mark.parametrize("remark", ["тупим", "тормозишь", "Танюша"])
async def test_plain_chatter_draws_no_lesson_in_grammar_and_no_vote(telegram, remark):
    _, bob = await team(telegram, language="ru", first="кот")
    assert await outcome(bob, remark) in ("🤔", "")


@pytest.mark.parametrize(
    ("code", "first", "remark", "move"),
    [
        ("pt", "leite", "empatou", "escolas"),
        ("es", "sal", "lamentables", "líneas"),
        ("de", "Tag", "guckst", "Gärten"),
        ("uk", "молоко", "одруківка", "олень"),
    ],
)
async def test_a_remark_is_doubtful_in_any_form(telegram, code, first, remark, move):
    _, bob = await team(telegram, language=code, first=first)
    assert [await outcome(bob, text) for text in (remark, move)] == ["🤔", "move"]


async def test_a_verb_that_is_talk_counts_when_it_is_sent_again(telegram):
    _, bob = await team(telegram, language="nl", first="web")
    assert [await outcome(bob, "bedankt") for _ in range(2)] == ["", "move"]


async def test_on_ones_own_timed_turn_whatever_could_be_a_move_is_answered(telegram):
    first, _ = await begin(telegram, "classic", "Ann", "Bob")
    await first.says("cat")
    up = on_turn([first, _])
    assert "doesn’t begin with T" in (await up.says("um apple")).text
    assert "doesn’t begin with T" in (await up.says("snorfle")).text
    assert "doesn’t look like a word" in (await up.says("tqzxkvw")).text


INSULTS = {
    "en": "loser noob sucker dweeb muppet crybaby numpty",
    "ru": "лошара нуб днище слабак зануда тупица утырок",
    "de": "lusche vollpfosten dumpfbacke weichei noob trottel",
    "nl": "sukkel kneus prutser lafaard loser flapdrol",
    "hu": "lúzer béna pancser balek tökfej gyáva",
}


@pytest.mark.parametrize("code", INSULTS)
def test_insults_are_labelled_and_everyday_things_are_not(code):
    assert [word for word in INSULTS[code].split() if not is_insult(code, word)] == []
    assert [word for word in words_of(code).homely if is_insult(code, word)] == []


async def test_an_insult_may_count_but_is_never_learned_or_said(telegram):
    ann, bob = await team(telegram, language="ru", first="стол")
    await set_policy(ann, "trust")
    assert [await outcome(bob, "лошара") for _ in range(2)] == ["🤔", "move"]
    await ann.says("/stop")
    assert "🧠" not in (await ann.says("/teach лошара")).text
    assert not words.is_learned(telegram.app.db, ann.chat.id, "ru", "лошара")

    # An earlier release may have learned one.
    lesson = words.Lesson("лошара", bob.id, "Bob", "trust")
    await telegram.app.db.commit([words.learn(ann.chat.id, "ru", lesson, 0)])
    for opponent in ("apprentice", "normal", "master"):
        await ann.says(f"/chain {opponent}")
        assert "ЛОШАРА" not in (await ann.says("стол")).text
        await ann.says("/stop")


@pytest.mark.parametrize(
    ("code", "played", "other"),
    [
        ("en", "toast", "toasts"),
        ("en", "stories", "story"),
        ("en", "mouse", "mice"),
        ("de", "Apfel", "Äpfel"),
        ("nl", "tafel", "tafels"),
        ("hu", "alma", "almát"),
        ("ru", "арка", "арки"),
    ],
)
async def test_another_form_of_a_played_word_is_a_repeat(telegram, code, played, other):
    ann, bob = await team(telegram, code, first=played)
    assert f"played already, as {played.upper()}" in (await bob.says(f"/g {other}")).text
    await ann.says("/undo")
    assert not ann.state.played_as(LANGUAGES[code].normalise(other))


def test_german_takes_the_ordinary_forms_of_its_verbs():
    forms = "pennt mailt zickt pennst gepennt mailte zickten chillst googelt simst"
    assert [form for form in forms.split() if form not in lexicon("de").accepted] == []


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("kind", ["cities", "countries"])
def test_every_alias_names_a_well_known_place(code, kind):
    path, places = LANGUAGES[code].folder / f"{kind}-aliases.tsv", words_of(code, Pack(kind))
    rows = path.read_text("utf-8").splitlines()[1:] if path.exists() else []
    for alias, name in (row.split("\t") for row in rows):
        assert places.usual(places.letters(alias)) == places.usual(places.letters(name)), alias
        assert places.is_entry(places.letters(alias)), alias


async def test_word_and_forget_find_whatever_learned_shows(telegram):
    ann = telegram.private_chat("Ann")
    for text in ("ru кринжатина", "de Mondkuchenform", "cities North Snortingham", "yo-rizzler"):
        assert "🧠" in (await ann.says(f"/teach {text}")).text
    for typed, shown in (
        ("кринжатина", "КРИНЖАТИНА"),
        ("mondkuchenform", "MONDKUCHENFORM"),
        ("north snortingham", "NORTH SNORTINGHAM"),
        ("yorizzler", "YO-RIZZLER"),
    ):
        entry = (await ann.says(f"/word {typed}")).text
        assert (entry.startswith(shown) or f" {shown} " in entry, "Ann taught" in entry) == (1, 1)
        assert f"forgotten {shown}." in (await ann.says(f"/forget {typed}")).text
    assert "Nobody here" in (await ann.says("/learned")).text


async def test_the_screen_of_a_word_teaches_forgets_and_leads_to_the_list(telegram):
    _, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await bob.says("/word marmoset")
    assert "learned MARMOSET" in (await bob.presses("Teach MARMOSET")).text
    screen = await cy.says("/word marmoset")
    assert "Only a word’s teacher" in (await cy.presses("Forget MARMOSET")).text
    assert "MARMOSET — Bob" in (await bob.presses("Words learned", screen)).text
    assert "/word WORD" in (await bob.presses("Back")).text
    await bob.says("/word marmoset")
    assert "forgotten MARMOSET" in (await bob.presses("Forget")).text
    assert not has_learned(bob, "marmoset")


async def test_learn_it_anyway_credits_the_offerer_who_cannot_vouch(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    question = await ann.says("/teach qwrtzp")
    await ann.says("/teach xkcdqq")
    assert "Ann offers QWRTZP" in (await bob.presses("anyway", question)).text
    await ann.presses("👍")
    assert "Another player" in ann.toast
    await bob.presses("👍")
    assert "QWRTZP — Ann" in (await bob.says("/learned")).text


@pytest.mark.parametrize("command", ["/g", "/teach"])
@pytest.mark.parametrize("change", ["strict", "trust", "bar", "ban", "veto"])
async def test_an_open_vote_follows_a_policy_a_bar_and_a_veto(telegram, command, change):
    ann, bob = await team(telegram)
    vote = await bob.says(f"{command} rizzler")
    if change == "bar":
        await ann.says("/bar", reply_to=bob.types("hi there"))
    elif change == "ban":
        await telegram.app.db.commit([access.ban(bob.id, 0)])
    elif change == "veto":
        await telegram.private_chat("Olga", user_id=OWNER_ID).says("/shared veto rizzler")
    else:
        await set_policy(ann, change)
    await (telegram.wait(601) if change == "trust" else ann.presses("👍", vote))
    assert has_learned(ann, "rizzler") is (change == "trust")
    assert ann.state.words == (["rizzler"] if (change, command) == ("trust", "/g") else [])


async def test_only_a_game_that_was_played_pays(telegram):
    first, _ = await begin(telegram, "classic", "Ann", "Bob")
    assert "wins" not in (await first.says("/leave")).text
    assert results(telegram) == {}

    first, second = await begin(telegram, "classic", "Cy", "Di")
    await first.says("cat")
    await second.says("/leave")
    assert results(telegram)[first.id] == (True, 1, 0)

    for length, bonus in ((2, False), (10, True)):
        players = await team(telegram)
        for turn in range(length):
            await players[turn % 2].says(f"/g {answer(players[0])}")
        assert ("record +10" in (await players[0].says("/stop")).text) is bonus


async def test_players_who_go_out_together_with_equal_points_share_a_medal(telegram):
    players = await begin(telegram, "elimination", "Ann", "Bob", "Cy")
    for player, word in zip(players, ("elephant", "tea", "ant"), strict=True):
        end = await player.says(word)
    assert [row[0] for row in end.text.splitlines()[-3:]] == ["🥇", "🥈", "🥈"]


async def test_a_host_who_leaves_hands_over_to_the_next_player(telegram):
    _, bob, cy, di, ed = telegram.group("Ann", "Bob", "Cy", "Di", "Ed")
    await bob.says("/chain classic")
    for player in (cy, di, ed):
        await player.says("/join")
    await bob.says("/leave")
    for outsider in (bob, di):
        assert "or an admin" in (await outsider.says("/go")).text
        await outsider.presses("With the bot", next(m for m in bob.chat.bot_log if m.buttons))
        assert "or an admin" in outsider.toast
    assert "no seat" in (await bob.says("/extend")).text
    await cy.says("/go")
    await cy.says("/leave")
    assert (
        "Game over" in (await (di if di.record.seating.starter == di.id else ed).says("/stop")).text
    )


async def test_buttons_are_for_those_whom_they_concern(telegram):
    _, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await bob.says("/chain team")
    await cy.says("/g freind")
    await bob.presses("Yes")
    assert "question is for Cy" in bob.toast
    await cy.presses("Yes")
    await cy.says("/g I give up")
    await cy.presses("End the game")
    assert ("or an admin" in cy.toast, cy.state.words) == (True, ["friend"])
    for data in ("rule:veto:en:1", "shared:en 1"):
        press = cy.person.press(cy.last, Button("", data=data))
        await telegram.deliver()
        assert "out of date" in press.toast


async def test_once_the_host_has_left_the_chat_a_player_may_start_and_an_onlooker_not(telegram):
    _, bob, cy, di = telegram.group("Ann", "Bob", "Cy", "Di")
    await bob.says("/chain classic")
    await cy.says("/join")
    bob.person.leave(bob.chat)
    assert "or an admin" in (await di.says("/go")).text
    await cy.says("/go")
    assert cy.state.circle


async def test_only_an_admin_answers_a_question_that_was_put_to_the_group(telegram):
    ann, bob = await team(telegram)
    question = await ann.says("/g freind", anonymous=True)
    await bob.presses("Yes", question)
    assert not ann.state.words
    await ann.presses("Yes", question)
    assert ann.state.words == ["friend"]


async def test_nobody_can_insist_for_a_barred_offerer(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await set_policy(ann, "trust")
    question = await bob.says("/teach qwrtzp")
    await ann.says("/bar", reply_to=bob.types("hi there"))
    await ann.presses("anyway", question)
    assert not has_learned(ann, "qwrtzp")


async def test_only_a_seat_can_be_left_and_only_the_player_on_turn_gets_a_hint(telegram):
    first, second = await begin(telegram, "classic", "Ann", "Bob")
    onlooker = telegram.private_chat("Zed").at(first.chat)
    assert "no seat" in (await onlooker.says("/leave")).text
    assert "is next" in (await second.says("/hint")).text


async def test_nobody_calls_off_the_vote_of_another(telegram):
    ann, bob = await team(telegram, first="car")
    await bob.says("rizzler")
    assert "your own word" in (await ann.says("/undo")).text


async def test_the_apprentice_cannot_be_made_to_say_an_insult(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/chain apprentice")
    await ann.says("soup")
    for text in ("plonker", "/teach plonker"):
        assert (await ann.says(text)).text == "Let’s keep that word out of the game."


@pytest.mark.parametrize(
    ("code", "options", "first", "text", "expected"),
    [
        ("en", "", "tea", "easy, apple", "move"),
        ("en", "", "tea", "apple btw", "move"),
        ("ru", "cities", "Омск", "ммм Калуга", "move"),
        ("de", "", "Tag", "oje, Gabel", "move"),
        ("fr", "", "cinéma", "aujourd’hui", "move"),
        ("fr", "", "loup", "presqu'île", "move"),
        ("fr", "", "sac", "c'est", ""),
        ("en", "", "cat", "tired", "🤔"),
        ("en", "", "cat", "what time", ""),
    ],
)
async def test_remarks_and_signs_around_a_word(telegram, code, options, first, text, expected):
    _, bob = await team(telegram, options, code, first)
    assert await outcome(bob, text) == expected
