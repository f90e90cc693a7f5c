from bot.chat.routes import INSTALLED
from bot.events import NoteType, Place
from bot.store.chats import Question, save_question
from bot.store.database import Write


async def test_a_question_lapses_after_ten_minutes(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for player in (ann, bob):
        await player.says("/challenge")
    await telegram.wait(590)
    assert "is ready" in (await ann.says("“crane”")).text
    await telegram.wait(20)
    assert "is ready" not in (await bob.says("crane")).text


async def test_any_command_or_button_ends_a_question_even_a_refused_one(telegram):
    ann = telegram.private_chat("Ann")
    menu = await ann.says("/start")
    for leave in (ann.says("/stats"), ann.says("/nonsense"), ann.presses("More", menu)):
        await ann.says("/challenge")
        await leave
        assert "is ready" not in (await ann.says("crane")).text


async def test_stop_withdraws_the_question_and_spares_the_game(telegram):
    ann = telegram.private_chat("Ann")
    for text in ("/wordle", "/challenge", "zzzzz", "/stop"):
        await ann.says(text)
    assert "1/6" in (await ann.says("xylem")).text


async def test_whoever_asked_is_told_when_another_chat_cannot_save_it(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    change = NoteType("change", dict)

    @INSTALLED.command("change")
    async def ask(scene, _text):
        scene.tell(Place(bob.id), change)

    @INSTALLED.note(change)
    async def save_question(scene, _note):
        scene.write(Write("INSERT INTO chats (id) VALUES (1)"))

    assert "didn’t count" in (await ann.says("/change")).text
    assert not bob.chat.bot_log
    telegram.errors.clear()


async def test_a_question_that_only_an_earlier_release_asked_is_dropped(telegram):
    ann = telegram.private_chat("Ann")
    question = Question("withdrawn", "", telegram.clock.now())
    await telegram.app.db.commit([save_question(ann.chat.id, question)])
    assert "No game is going on" in (await ann.says("apple")).text
