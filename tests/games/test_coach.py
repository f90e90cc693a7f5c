import io
import re

import pytest
from PIL import Image

from bot.pictures import canvas, results
from engines import solver, wordle
from wordlists.lexicon import lexicon

FIGURES = re.compile(r"(\d+) → (\d+) · 🧠 (\d+) · 🍀 (\d+) · 🤖 (\S+)")


def misses(player, count):
    state = player.state
    answers = lexicon(state.rules.language).answers(state.rules.length)
    return [word for word in answers if word != state.secret][:count]


def last_two(player):
    return player.chat.bot_log[-2:]


def colours(png):
    counted = Image.open(io.BytesIO(png)).getcolors(1 << 20)
    return {"#{:02x}{:02x}{:02x}".format(*colour) for count, colour in counted if count > 500}


async def test_wordle_is_analysed_as_text_and_as_a_picture(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    secret, (miss,) = ann.state.secret, misses(ann, 1)
    board = await ann.says(miss)
    await ann.says(secret)
    await ann.presses("🔬 Analyse")
    report, picture = last_two(ann)
    first, second = FIGURES.findall(report.text)
    assert int(first[0]) == len(lexicon("en").answers(5))
    assert first[1] == second[0] == re.search(r"🔎 (\d+)", board.text)[1]
    assert first[4].lower() in lexicon("en").accepted
    assert f"🟩🟩🟩🟩🟩 {secret.upper()}" in report.text
    assert canvas.GREEN in colours(picture.photo)

    await ann.says("/wordle")
    await ann.says("/analyze")
    assert last_two(ann)[0].text == report.text


async def test_a_million_codes_are_analysed_from_a_sample_and_it_says_so(telegram):
    ann = telegram.private_chat("Ann")
    for line in ("/mastermind 6 10", "/hint", "112233", "/stop"):
        await ann.says(line)
    report = await ann.says("/analyse")
    assert FIGURES.search(report.text)[1] == "1000000"
    assert all(note in report.text for note in ("a sample", "narrowed", "hints"))
    assert report.photo is None


async def test_thirty_guesses_fit_in_one_message(telegram):
    ann = telegram.private_chat("Ann", "ru")
    await ann.says("/wordle 7 tries=30")
    for word in misses(ann, 30):
        await ann.says(word)
    await ann.says("/analyse")
    report, picture = last_two(ann)
    assert len(FIGURES.findall(report.text)) == 30
    assert "…" not in report.text
    assert picture.photo


async def test_only_a_finished_game_with_guesses_is_analysed(telegram):
    ann = telegram.private_chat("Ann")
    for line in ("/wordle", "/stop", "/wordle"):
        await ann.says(line)
    await ann.says(*misses(ann, 1))
    assert "Finish a game" in (await ann.says("/analyse")).text
    assert "out of date" in (await ann.says(f"/start a_{ann.record.id}")).text


async def test_a_racer_waits_for_the_end_of_the_race(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    join = (await ann.says("/mastermind 3 3 race")).buttons[0].url
    secret = ann.state.secret
    ann, bob = ann.privately, bob.privately
    for racer in (ann, bob):
        await racer.follows(join)
    await ann.says("111" if secret != "111" else "222")
    game = ann.record.id
    await ann.says("/stop")
    for request in ("/analyse", f"/start a_{game}"):
        assert "when the race is over" in (await ann.says(request)).text
    await bob.says(secret)
    assert FIGURES.search((await ann.says("/analyse")).text)[1] == "27"


async def test_a_groups_challenge_is_analysed_in_private_with_those_who_played(telegram):
    ann, bob, eve = telegram.group("Ann", "Bob", "Eve")
    offer = await ann.privately.says("/challenge 1234")
    await bob.follows(offer.button("👥 Play in a group").url)
    await bob.says("/g 1234")
    reply = await bob.presses("🔬 Analyse")
    assert "in private" in reply.text
    link = reply.buttons[0].url
    assert "only with those who played" in (await eve.privately.follows(link)).text
    assert FIGURES.search((await bob.privately.follows(link)).text)[1] == "1296"


@pytest.mark.parametrize("pegs", [True, False])
def test_a_secret_and_a_guess_may_be_outside_the_word_lists(pegs):
    taught, win = solver.review_words("zzyß", ["xqxß", "zzyß"], 6, "de", pegs, hard=False)
    assert taught.before == len(lexicon("de").answers(4)) + 1
    assert taught.best in lexicon("de").accepted
    assert win.after == 1


def test_the_coach_never_recommends_a_blocked_word(monkeypatch):
    def choice():
        return solver.review_words("lamp", ["fuzz"], 6, "en", pegs=False, hard=False)[0].best

    favourite, words = choice(), lexicon("en")
    others = tuple(word for word in words.answers(4) if word != favourite)
    monkeypatch.setattr(words, "answers", lambda length: others)
    monkeypatch.setattr(words, "blocked", words.blocked | {favourite})
    assert choice() != favourite


def test_the_picture_has_colour_blind_tiles():
    row = {"guess": "CRANE", "tiles": wordle.score("cynic", "crane"), "left": "9 → 1", "advice": ""}
    labels = dict.fromkeys(["title", "subtitle", "skill_label", "luck_label"], "Text")
    scores = {"skill": 0, "luck": 99}
    seen = colours(
        results.analysis(labels | scores | {"colour_blind": True, "rows": [row | scores]})
    )
    assert {canvas.ORANGE, canvas.BLUE} <= seen
    assert not {canvas.GREEN, canvas.YELLOW} & seen


async def test_another_chats_game_is_not_analysed_by_a_made_up_button_or_link(telegram):
    ann, eve = telegram.group("Ann", "Eve")
    await ann.privately.says("/mastermind 3 3")
    game = ann.privately.record.id
    end = await ann.privately.says(ann.privately.state.secret)

    await eve.presses(end.button("Analyse"), await eve.says("/help"))
    assert "out of date" in eve.toast
    assert "only with those" in (await ann.says(f"/start a_{game}")).text
