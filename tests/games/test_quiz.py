import json

import pytest

from bot.games.quiz.game import STEP_SECONDS
from bot.playground.api.markup import Button
from bot.store import packs, results
from engines.quiz import Course, Question, Verdict, askable, deal
from tests.daily.almanac import channel_owner, link, posts, skip_to
from wordlists.words import Pack, words_of

NOUNS = {
    "Gabel": ("die", "fork"),
    "Löffel": ("der", "spoon"),
    "Messer": ("das", "knife <sharp>"),
    "Teller": ("der", "plate"),
    "Kühlschrank": ("der", "fridge"),
    "Tasse": ("die", "cup"),
    "Ei": ("das", "egg"),
    "Herd": ("der", "stove"),
    "Pfanne": ("die", "pan"),
    "Topf": ("der", "pot"),
    "Schüssel": ("die", "bowl"),
    "Glas": ("das", "tumbler"),
}
KITCHEN = Pack(
    "kitchen",
    tuple((noun, f"{article} {noun}: {note}") for noun, (article, note) in NOUNS.items()),
    tuple((noun, article) for noun, (article, _note) in NOUNS.items()),
)


async def give(player, pack=KITCHEN, language="de"):
    saving = packs.save(player.chat.id, pack, language=language, maker=player.id, token=pack.name)
    await player.stage.app.db.commit(saving)
    return player


async def asked(player, *entries, language="en"):
    """The first board of a quiz on just these words and notes."""
    await give(player, Pack("mine", entries), language)
    return await player.says("/quiz pack=mine")


def word(player):
    return player.state.course.question.word


async def test_alone_there_are_hints_near_misses_and_passes_but_no_clock(telegram):
    ann = telegram.private_chat("Ann")
    board = await asked(ann, ("ice cream", "cold and sweet"))
    assert "cold and sweet\nI _ _   _ _ _ _ _ · 8 letters" in board.text.replace("\xa0", " ")
    await telegram.wait(3600)
    assert ann.last is board
    assert "another word" in (await ann.says("sorbet")).text
    assert "Very close" in (await ann.says("ice craem")).text
    assert "I\xa0C\xa0_" in (await ann.presses("Hint")).text
    end = await ann.says("Ice-cream!")
    assert "✅ ICE CREAM +6" in end.text
    assert "🟨 ICE CREAM — cold and sweet" in end.text

    await ann.presses("Play again")
    for _hint in range(6):
        await ann.says("/hint")
    assert "give it all away" in (await ann.says("/hint")).text
    end = await ann.says("skip")
    assert ("✅" in end.text, end.bold[-1]) == (False, "ICE CREAM")
    tally = results.tallies(telegram.app.db, ann.id)["quiz"]
    assert (tally.played, tally.won, tally.points) == (2, 1, 6)


async def test_a_group_talks_on_while_letters_come_up_and_the_first_answer_scores(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await asked(ann, ("crane", "a tall bird"), ("heron", "a grey bird"))
    first = word(ann)
    for talk in ("hmm no idea", "stork", f"{first[0]}zzzz", first[:-1], "/g stork", "lol"):
        assert await bob.says(talk) is None
    assert "by themselves" in (await bob.says("/hint")).text
    await telegram.wait(STEP_SECONDS)
    assert "\xa0".join(first[:2].upper() + "___") in ann.last.text
    bob.types(f"maybe {first}?")
    assert f"✅ {first.upper()} · Bob +3" in (await ann.says(first)).text
    second = word(ann)
    await telegram.wait(3 * STEP_SECONDS + 5)
    assert ("Bob wins" in ann.last.text, ann.last.bold[-1]) == (True, second.upper())


async def test_a_group_that_has_lost_interest_is_not_asked_on_and_on(telegram):
    (ann,) = telegram.group("Ann")
    await (await give(ann)).says("/quiz pack=kitchen")
    await telegram.wait(3600)
    assert ann.last.text.count("⬛") == 3


@pytest.mark.parametrize("private", [True, False])
async def test_an_article_is_shown_may_be_typed_and_is_corrected(telegram, private):
    ann = telegram.private_chat("Ann") if private else telegram.group("Ann")[0]
    await give(ann, Pack("one", KITCHEN.entries[1:2], KITCHEN.articles))
    for typed in ("Löffel", "der Löffel", "ein Loeffel", "Das Löffel"):
        board = await ann.says("/quiz pack=one")
        assert "📖 spoon\n" in board.text
        end = await ann.says(typed)
        assert "✅ der LÖFFEL" in end.text
        assert ("is “der”, not “das”" in end.text) == typed.startswith("Das")


async def test_missed_words_come_back_and_the_record_is_the_learners_own(telegram):
    ann = await give(telegram.private_chat("Ann"))
    await ann.says("/quiz pack=kitchen 4")
    missed = word(ann)
    await ann.presses("Skip")
    for _question in range(3):
        end = await ann.says(word(ann))
    assert "You know 3 of 12" in end.text

    await ann.presses("Play again")
    assert missed in [question.word for question in ann.state.course.questions]
    for _question in range(4):
        end = await ann.says(word(ann))
    assert "You know 7 of 12" in end.text

    data = json.loads((await ann.says("/mydata")).document)
    assert missed in [row["word"] for row in data["learner_words"]]
    await ann.says("/deleteme")
    await ann.presses("Yes")
    assert not results.words_known(telegram.app.db, ann.id, "de")


async def test_a_word_that_was_known_and_is_now_passed_counts_as_unknown(telegram):
    ann = telegram.private_chat("Ann")
    await asked(ann, ("crane", "a tall bird"))
    assert "You know 1 of 1" in (await ann.says("crane")).text
    await ann.presses("Play again")
    assert "You know 0 of 1" in (await ann.presses("Skip")).text


async def test_a_channels_daily_is_five_words_and_its_report_names_the_most_missed(telegram):
    olga = await give(await channel_owner(telegram))
    await olga.says("/subscribe quiz 09:00 UTC de pack=kitchen")
    await telegram.wait(1)
    await telegram.deliver()
    seen = []
    for name, passes in (("Ann", 1), ("Bob", 2)):
        reader = telegram.private_chat(name)
        await reader.follows(link(posts(olga.chat)[-1]))
        seen.append([question.shown for question in reader.state.course.questions])
        for number in range(5):
            end = await reader.says("skip" if number < passes else word(reader))
    assert (seen[0], len(seen[0])) == (seen[1], 5)
    assert "⬛⬛🟩🟩🟩" in end.button("Copy result").copy_text

    async def report():
        [(token,)] = telegram.app.db.all("SELECT token FROM subscriptions")
        me = olga.privately
        me.person.press(me.last, Button("", f"dreport:{token}:"))
        await telegram.deliver()
        return me.last.text

    assert "Players a day" in (early := await report())
    assert seen[0][0] not in early
    await skip_to(telegram, "01-16 09:00")
    assert (await report()).endswith(f"Missed most:\n{seen[0][0]} ×2\n{seen[0][1]} ×1")
    await reader.follows(link(posts(olga.chat)[-1]))
    assert not {question.shown for question in reader.state.course.questions} & set(seen[0])


async def test_a_language_without_meanings_says_so_and_still_quizzes_packs(telegram, monkeypatch):
    monkeypatch.setattr("engines.quiz.clues", lambda code, theme="": {})
    askable.cache_clear()
    ann = telegram.private_chat("Ann")
    assert "I can quiz a pack with notes" in (await ann.says("/quiz nl")).text
    for command in ("/daily quiz nl", "/subscribe quiz nl 09:00 UTC"):
        assert "I have no “Quiz” in" in (await ann.says(command)).text
    assert "📖 bicycle" in (await asked(ann, ("fiets", "bicycle"), language="nl")).text
    askable.cache_clear()


@pytest.mark.parametrize(
    ("entry", "note", "clue"),
    [
        ("Gabel", "die Gabel, -n: fork", "fork"),
        ("Gabel", "Zwei Gabeln: two forks", "Zwei …: two forks"),
        ("Ei", "Ein Ei am Tag", "Ein … am Tag"),
        ("Quaxel", "der Quaxel, -n", None),
        ("Quaxel", "quaxel", None),
        ("Quaxel", "", None),
    ],
)
def test_a_note_never_gives_its_word_away(entry, note, clue):
    found = askable(words_of("de", Pack("one", ((entry, note),))))
    assert [one.text for one in found.values()] == [clue] * bool(clue)


def test_an_elided_article_is_read_too():
    course = Course((Question("eau", "EAU", "water", "l'"),))
    assert course.judge(words_of("en"), "l’eau") == (Verdict.RIGHT, "")


def test_a_pack_in_order_is_asked_in_order():
    course = deal(words_of("de", KITCHEN), 2, None, had={"gabel"})
    assert [question.word for question in course.questions] == ["löffel", "messer"]


async def test_an_answer_may_end_a_short_question_but_a_list_of_guesses_is_talk(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await asked(ann, ("robin", "a bird"))
    assert await bob.says("robin raven rook") is None
    assert "✅ ROBIN · Bob" in (await bob.says("is it a robin?")).text


async def test_a_pack_with_notes_offers_its_quiz(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/pack birds\nrobin; has a red breast\nraven; big and black")
    assert "1/2" in (await ann.presses("Quiz")).text


@pytest.mark.parametrize("typed", ["l’eau", "l'eau"])
async def test_an_elided_article_touches_its_noun_and_takes_either_apostrophe(telegram, typed):
    ann = telegram.private_chat("Ann")
    await give(ann, Pack("mine", (("eau", "water"),), (("eau", "l’"),)), "en")
    await ann.says("/quiz pack=mine")
    assert "🟩 l’EAU" in (await ann.says(typed)).text


def test_a_ligature_has_two_blanks():
    assert Question("coeur", "CŒUR", "organe").blanks(2) == "CO___"


async def test_in_the_daily_more_words_beat_an_early_stop(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for player, found, seconds in ((ann, 5, 300), (bob, 3, 0)):
        await player.says("/daily quiz")
        await telegram.wait(seconds)
        for _question in range(found):
            await player.says(word(player))
    assert "Place 2 of 2" in (await bob.says("/stop")).text
    assert "⬛2" in (await bob.says("/daily quiz")).text


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "pass"), ("en", "I don’t know!"), ("ru", "не знаю"), ("de", "Keine Ahnung")],
)
async def test_a_question_is_passed_as_people_say_it(telegram, language, text):
    ann = telegram.private_chat("Ann", language)
    await asked(ann, ("crane", "a tall bird"))
    assert (await ann.says(text)).bold[-1] == "CRANE"


async def test_a_guess_that_fits_the_blanks_passes_no_question(telegram):
    ann = telegram.private_chat("Ann")
    await asked(ann, ("soap", "it makes bubbles"))
    assert "another word" in (await ann.says("skip")).text


@pytest.mark.parametrize("text", ["хурма, я знаю", "хурма или нет", "хурма я думаю"])
async def test_a_russian_answer_counts_with_a_few_words_after_it(telegram, text):
    ann, bob = telegram.group("Аня", "Боря", language="ru")
    await asked(ann, ("хурма", "оранжевый плод"), language="ru")
    assert "✅ ХУРМА" in (await bob.says(text)).text
