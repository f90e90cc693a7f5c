import pytest

from bot.store import personal, shared_words, words
from bot.store.database import open_database
from bot.store.shared_words import Acceptance
from bot.store.words import Lesson, Search


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "words.db") as db:
        yield db


async def accept(db, *chats_and_users, in_dictionary=False, voted=()):
    for chat, user in chats_and_users:
        acceptance = Acceptance("en", "yeet", chat, user, chat in voted)
        await db.commit(shared_words.accept(acceptance, in_dictionary))
    return shared_words.is_shared(db, "en", "yeet")


@pytest.mark.parametrize(
    ("pairs", "shared"),
    [
        ([(1, 7), (2, 8), (3, 9)], True),
        ([(1, 7), (2, 7), (3, 7)], False),
        ([(1, 7), (1, 8), (2, 9)], False),
        ([(1, 7), (1, 8), (1, 9), (2, 7), (3, 7)], False),
        ([(1, 7), (2, 7), (3, 9), (1, 8)], True),
    ],
)
async def test_sharing_takes_three_people_each_in_a_chat_of_their_own(db, pairs, shared):
    assert await accept(db, *pairs, in_dictionary=True) is shared


async def test_a_new_word_also_needs_votes_in_two_chats(db):
    assert not await accept(db, (1, 7), (1, 6), (2, 8), (3, 9), voted={1})
    assert await shared_words.awaiting_approval(db, "en", 10) == ["yeet"]
    assert await accept(db, (2, 8), voted={2})
    assert await shared_words.awaiting_approval(db, "en", 10) == []
    assert words.is_learned(db, 99, "en", "yeet")
    assert not words.is_learned(db, 99, "de", "yeet")


async def test_approval_stands_in_for_the_votes_but_not_for_the_people(db):
    await db.commit(shared_words.approve("en", "yeet"))
    assert not await accept(db, (1, 7), (2, 8))
    assert await accept(db, (3, 9))


async def test_a_vetoed_word_does_not_come_back(db):
    three = (1, 7), (2, 8), (3, 9)
    assert await accept(db, *three, in_dictionary=True)
    await db.commit(shared_words.veto("en", "yeet") + shared_words.forget("en", "yeet"))
    assert not await accept(db, *three, in_dictionary=True)
    assert await shared_words.import_words(db, "en", ["yeet"], print) == 0


async def test_an_erased_teacher_leaves_the_word(db):
    await db.commit([words.learn(1, "en", Lesson("yeet", 7, "Ann", "trust"), 0)])
    await db.commit(personal.erase(db, 7))
    assert words.find(db, 1, "en", "yeet") == Lesson("yeet", 0, "", "trust")
    assert await words.top_teachers(db, 1, "en", 3) == []


async def test_answers_are_found_on_both_sides_of_the_pivot(db):
    await shared_words.import_words(db, "de", ["aa", "aal", "ast", "axt", "ähre", "bar"], print)
    search = Search("de", ["a", "ä"], min_length=3, used=["axt"], pivot="m")
    assert sorted(words.shared_answers(db, search)) == ["aal", "ast", "ähre"]


async def test_an_interrupted_import_adds_nothing_and_is_cleared_by_the_next(db, monkeypatch):
    def interrupt(done):
        raise InterruptedError

    monkeypatch.setattr(shared_words, "CHUNK", 2)
    with pytest.raises(InterruptedError):
        await shared_words.import_words(db, "en", ["aa", "bb", "cc"], interrupt)
    assert await shared_words.known(db, "en") == []

    monkeypatch.setattr(shared_words, "ABANDONED_SECONDS", 0)
    assert await shared_words.import_words(db, "en", ["bb", "dd", "ee"], print) == 3
    assert db.all("SELECT word FROM shared_rows") == [("bb",), ("dd",), ("ee",)]


async def test_importing_a_word_that_players_have_shared_approves_it(db):
    await accept(db, (1, 7), (2, 8), (3, 9), voted={1, 2})
    assert await shared_words.unapproved(db, "en") == ["yeet"]
    await shared_words.import_words(db, "en", ["yeet"], print)
    assert await shared_words.unapproved(db, "en") == []
    assert await shared_words.import_words(db, "en", ["yeet"], print) == 0
