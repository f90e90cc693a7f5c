import json
from dataclasses import asdict

import pytest

from bot.games.guessing.round import view
from bot.store import games
from engines.wordle import score
from tests.games.guesses import challenged, playing, rows, wrong_words
from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.meanings import meaning


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_game_is_won_in_each_language(telegram, language):
    ann = telegram.private_chat("Ann", language)
    await ann.says("/wordle")
    secret, [miss] = ann.state.secret, wrong_words(ann, 1)

    await ann.says(f" {capitals(miss)}! ")
    end = await ann.says(f"{secret.title()}.")

    assert [row.split()[1] for row in rows(end)] == [capitals(miss), capitals(secret)]
    assert rows(end)[1].startswith("🟩" * 5)
    linked = any(f"{language}.wiktionary.org" in (button.url or "") for button in end.buttons)
    known = meaning(language, secret)
    assert (f"📖 {known}" in end.text, linked) == (bool(known), not known)


@pytest.mark.parametrize(("options", "tries"), [("", 6), ("hu", 8), ("TRIES=2 7", 2)])
async def test_the_last_miss_gives_the_secret_away(telegram, options, tries):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/wordle {options}")
    secret = ann.state.secret
    for word in wrong_words(ann, tries):
        end = await ann.says(word)

    assert end.bold[-1] == capitals(secret)
    assert "0/" in (await ann.presses("Play again")).text
    assert (ann.state.tries, len(ann.state.secret)) == (tries, len(secret))


async def test_the_board_shows_what_is_ruled_out(telegram):
    ann = await playing(telegram, "crane")
    board = await ann.says("eerie")

    assert rows(board) == ["⬛⬛🟨⬛🟩 EERIE"]
    assert "📍 _ _ _ _ E\n🔀 R\n🚫 I\n❔ A B C D F G H J K L M N O P Q S T U V" in board.text


async def test_free_play_counts_the_answers_that_fit_until_a_setting_turns_that_off(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    secret, [miss] = ann.state.secret, wrong_words(ann, 1)
    left = sum(score(word, miss) == score(secret, miss) for word in lexicon("en").answers(5))
    assert f"🔎 {left} answer" in (await ann.says(miss)).text

    await ann.presses("still fit", await ann.says("/settings"))
    assert "🔎" not in (await ann.says("/board")).text


@pytest.mark.parametrize(("game", "guess"), [("wordle", "fuzzy"), ("mastermind", "6666")])
async def test_no_daily_race_or_challenge_counts_the_answers(telegram, game, guess):
    ann, _ = telegram.group("Ann", "Bob")
    race = (await ann.says(f"/{game} race")).button("Join").url
    challenge = await challenged(telegram, "crane" if game == "wordle" else "1213")
    ann = ann.privately
    for start in (ann.follows(race), ann.follows(challenge), ann.says(f"/daily {game}")):
        await start
        board = await ann.says(guess)
        assert (" · 1/" in board.text, "🔎" in board.text) == (True, False)


@pytest.mark.parametrize("secret", ["crane", "51882"])
async def test_the_view_of_a_round_holds_no_secret(telegram, secret):
    ann = await playing(telegram, secret)
    await ann.says("react" if secret.isalpha() else "12345")
    await ann.says("/hint")
    shown = json.dumps(asdict(view(ann.state, ann.id, counting=True)))
    assert ann.state.guesses[0].text in shown
    assert secret not in shown


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("house", "already on the board"),
        ("zzzzz", "isn’t in my dictionary"),
        ("cat", "has 3 letters, and I need 5"),
        ("книга", "letters of this game’s language"),
        ("<b>hi", "letters of this game’s language"),
        ("whore", "off the board"),
    ],
)
async def test_a_refusal_names_its_reason_and_costs_no_try(telegram, guess, reason):
    ann = await playing(telegram, "crane")
    await ann.says("house")

    assert reason in (await ann.says(guess)).text
    assert len(ann.state.guesses) == 1


async def test_sharp_s_is_one_tile(telegram):
    ann = await playing(telegram, "größe de")
    assert rows(await ann.says("GRÖẞE")) == ["🟩🟩🟩🟩🟩 GRÖẞE"]


async def test_hard_mode_names_the_rule(telegram):
    ann = await playing(telegram, "hard cynic")
    await ann.says("cecum")

    assert "C 2 times" in (await ann.says("candy")).text
    assert "C must stay in place 1" in (await ann.says("sonic")).text
    assert len(rows(await ann.says("comic"))) == 2


async def test_a_hint_shows_a_letter_and_costs_points(telegram):
    ann = await playing(telegram, "crane")
    await ann.says("crate")
    assert "give it all away" in (await ann.says("/hint")).text

    bob = await playing(telegram, "crane", "Bob")
    hint = (await bob.says("/hint")).text.partition("💡 ")[2][:9].split()
    assert sum(shown == letter for shown, letter in zip(hint, "CRANE", strict=True)) == 1
    assert "−3 points\n⭐ +17 points" in (await bob.says("crane")).text


async def test_the_shared_grid_spoils_nothing_and_follows_the_colour_setting(telegram):
    ann = await playing(telegram, "crane")
    await ann.says("/settings")
    await ann.presses("Colour-blind")
    await ann.says("react")
    grid = (await ann.says("crane")).button("Copy result").copy_text

    assert grid.split("\n")[1:] == ["🟦🟦🟧🟦⬛", "🟧🟧🟧🟧🟧"]
    assert "2/6" in grid
    assert "CRANE" not in grid.upper()


async def test_a_chat_has_every_answer_before_any_comes_again(telegram):
    ann = telegram.private_chat("Ann")
    *had, last = lexicon("en").answers(4)
    await telegram.app.db.commit(games.use_answers(ann.id, "en4", had, afresh=False))

    await ann.says("/wordle 4")
    assert (await ann.says("/stop")).bold[-1] == last.upper()
    await ann.says("/wordle 4")
    assert games.used_answers(telegram.app.db, ann.id, "en4") == {ann.state.secret}


async def test_helping_pays_more_than_sniping(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.follows((await challenged(telegram, "crane")).replace("start=", "startgroup="))
    await ann.says("crate")
    end = await bob.says("crane")

    assert rows(end) == ["🟩🟩🟩⬛🟩 CRATE · Ann +8", "🟩🟩🟩🟩🟩 CRANE · Bob +5"]


async def test_nobody_guesses_three_times_running_while_others_play(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    words = wrong_words(ann, 7)
    for player, word in zip([ann, ann, ann, bob, ann, ann], words, strict=False):
        await player.says(word)

    assert "three in a row" in (await ann.says(words[6])).text
    await telegram.wait(120)
    assert len(rows(await ann.says(words[6]))) == 7


async def test_a_group_is_offered_six_more_tries_unranked(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    secret = ann.state.secret
    for word in wrong_words(ann, 12):
        offer = await ann.says(word)
    assert secret.upper() not in offer.text

    assert "12/18" in (await ann.presses("Six more")).text
    assert rows(await ann.says(secret))[-1] == f"🟩🟩🟩🟩🟩 {secret.upper()} · Ann"


async def test_only_players_and_admins_give_up(telegram):
    _, bob, eve = telegram.group("Ann", "Bob", "Eve")
    await bob.says("/wordle")
    secret = bob.state.secret
    for word in wrong_words(bob, 12):
        await bob.says(word)

    assert await eve.presses("Reveal") is None
    assert (await bob.presses("Reveal")).bold[-1] == secret.upper()


async def test_in_a_group_only_a_player_takes_a_hint_and_the_board_says_who_pays(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.follows((await challenged(telegram, "crane")).replace("start=", "startgroup="))
    assert "Make a move first" in (await bob.says("/hint")).text

    await bob.says("crumb")
    assert (await bob.says("/hint")).text.endswith("Bob −3")
    assert "Bob +1" in (await ann.says("crane")).text.partition("⭐")[2]
