"""A timer rings once, at its time and in its place."""

from bot.events import Place
from bot.messages import Deadline, Rank
from bot.store import timers
from tests.promises.staging import (
    RING,
    announce_rings,
    command,
    message,
    queue,
    texts,
)


async def test_a_timer_rings_once_in_the_supergroup_that_its_group_became(telegram):
    announce_rings(telegram)

    @command(telegram, "later")
    async def later(scene, text):
        scene.schedule("later", scene.now + 5, RING)

    [ann] = telegram.group("Ann", kind="group")
    await ann.says("/help")
    await ann.says("/later")
    supergroup = telegram.server.admin(ann.chat).migrate()

    await telegram.wait(6)
    assert texts(ann.at(supergroup)) == ["Ring"]


async def test_a_timer_that_is_set_again_while_it_fires_keeps_its_new_time(telegram):
    db, now = telegram.app.db, telegram.clock.now()
    firing = timers.Timer("turn", now, RING.to(Place(1)))
    await db.commit([timers.put(firing._replace(due=now + 40), "turn", now)])
    await db.commit([timers.remove(firing)])
    assert timers.due_time(db, 1, "turn") == now + 40


def board(player, html, seconds=0):
    note = RING.to(Place(player.chat.id))
    deadline = Deadline("turn", seconds, note) if seconds else None
    return message(player, html, rank=Rank.BOARD, slot="game", deadline=deadline)


async def test_a_board_starts_the_clock_of_the_prompt_that_it_replaces(telegram):
    announce_rings(telegram)
    [ann] = telegram.group("Ann")
    await queue(telegram, board(ann, "Your turn", seconds=10), board(ann, "Still your turn"))
    await telegram.wait(10)
    assert texts(ann) == ["Still your turn", "Ring"]


async def test_a_prompt_is_not_held_back_as_a_busy_board_is(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "One"), message(ann, "Two"))
    await queue(telegram, board(ann, "Bob’s turn", seconds=10), board(ann, "Ann’s turn", 10))
    assert texts(ann) == ["One", "Two", "Ann’s turn"]
