import pytest

from bot.playground.api.model import BOT
from tests.games.guesses import wrong_words
from tests.stage import OWNER_ID


@pytest.fixture
def owner(telegram):
    return telegram.private_chat("Olga", user_id=OWNER_ID)


async def test_status_gives_the_figures(telegram, owner):
    await telegram.private_chat("Ann").says("/wordle")
    await telegram.wait(3 * 3600 + 5 * 60)
    lines = (await owner.says("/status")).text.splitlines()
    assert {
        "🟢 All is well.",
        "Running for 0 d 3 h 5 min",
        "Updates received: 2",
        "Messages sent: 1",
        "Games in progress: 1",
        "Chats: 1",
    } <= set(lines)


@pytest.mark.parametrize("command", ["/status", "/ban 7", "/unban 7"])
async def test_to_others_the_commands_do_not_exist(telegram, command):
    ann = telegram.private_chat("Ann")
    assert (await ann.says(command)).text == (await ann.says("/nonsense")).text
    assert await telegram.group("Admin")[0].says(command) is None


async def test_until_there_is_an_owner_the_log_gives_the_askers_id(telegram, caplog):
    caplog.set_level("INFO", "bot")
    ann = telegram.private_chat("Ann")
    await ann.says("/status")
    assert "WORDNIGHT_OWNERS" not in caplog.text
    await telegram.stop()
    await telegram.start(owners=[])
    await ann.says("/status")
    assert f"User {ann.id} sent /status" in caplog.text


async def test_a_banned_person_is_ignored_everywhere_until_unbanned(telegram, owner):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    first, second = wrong_words(ann, 2)
    settings = await bob.privately.says("/settings")
    assert f"ignore {bob.id}" in (await owner.says(f"/ban {bob.id}")).text
    await telegram.restart()

    assert await bob.says(f"/g {first}") is None
    assert await bob.privately.says("/help") is None
    assert await bob.privately.presses(settings.buttons[0].text, settings) is None
    assert await ann.says(f"/g {second}")
    assert str(bob.id) in (await owner.says("/unban")).text

    await owner.says(f"/unban {bob.id}")
    await bob.says(f"/g {first}")
    assert [guess.text for guess in ann.state.guesses] == [second, first]
    assert "Nobody is banned" in (await owner.says("/unban")).text


async def test_a_reply_names_whom_to_ban(telegram, owner):
    (bob,) = telegram.group("Bob")
    owner.person.join(bob.chat)
    spam = bob.types("buy my wonderful things today")
    await owner.at(bob.chat).says("/ban", reply_to=spam)
    assert await bob.says("/help") is None
    await owner.at(bob.chat).says("/unban", reply_to=spam)
    assert await bob.says("/help")


async def test_a_group_stays_banned_as_a_supergroup_and_its_people_are_not(telegram, owner):
    (ann,) = telegram.group("Ann", kind="group")
    await ann.says("/help")
    await owner.says(f"/ban {ann.chat.id}")
    assert await ann.says("/help") is None
    assert await ann.at(telegram.server.admin(ann.chat).migrate()).says("/help") is None
    assert await ann.privately.says("/help")


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("/ban", "numeric id"),
        ("/ban @bob", "numeric id"),
        ("/ban " + "9" * 30, "numeric id"),
        (f"/ban {OWNER_ID}", "can’t ban"),
        (f"/ban {BOT.id}", "can’t ban"),
        ("/unban 7", "isn’t banned"),
    ],
)
async def test_a_mistake_is_explained_and_bans_nobody(owner, command, answer):
    assert answer in (await owner.says(command)).text
    assert "Nobody is banned" in (await owner.says("/unban")).text
