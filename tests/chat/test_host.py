"""Who counts as playing, and what the host does about repeated presses and slow work."""

import asyncio

from benchmarks.process import until
from bot.chat.routes import INSTALLED
from bot.chat.scene import step_aside
from bot.messages import Attachment, Button
from bot.store import chats
from tests.games.chain_play import answer, on_turn
from tests.promises.staging import command, hold_up


async def test_a_phrase_counts_behind_a_first_move_but_not_from_the_barred(telegram):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    channel = telegram.server.channel("News", ann.person)
    post = ann.person.relay(ann.person.say("News", channel), ann.chat)

    @command(telegram, "strict")
    async def strict(scene, _text):
        scene.change_preferences(plain_from="players", barred=(cy.id,))

    await ann.says("/strict")
    await ann.says("/chain team cities", reply_to=post)
    release = await hold_up(ann)
    bob.types("/g Berlin", reply_to=post)
    cy.types("New Orleans", reply_to=post)
    ann.types("/g Nijmegen", reply_to=post)
    bob.types("New Delhi", reply_to=post)
    bob.types("what a fine city", reply_to=post)
    await until(lambda: not telegram.server.updates.pending)
    release.set()
    await telegram.deliver()

    moves = ann.at(ann.chat, -post.id).state.moves
    assert [move.word for move in moves] == ["berlin", "nijmegen", "newdelhi"]


async def test_a_barred_player_gets_no_seat_in_a_nights_later_rounds(telegram):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    await ann.says("/night wordle chain")
    await bob.says("/join")
    joining = cy.types("/join")
    await ann.says("/go")
    await ann.says("/bar", reply_to=joining)
    await ann.says("/night skip")
    await telegram.wait(25)
    assert set(ann.state.circle.seats) == {ann.id, bob.id}


async def test_a_latecomer_who_outlasts_a_chain_without_a_word_earns_nothing(telegram):
    ann, bob, cy = group = telegram.group("Ann", "Bob", "Cy")
    for player, text in ((ann, "/night chain"), (bob, "/join"), (ann, "/go")):
        await player.says(text)
    first = on_turn(group)
    await first.says(f"/g {answer(first)}")
    await cy.says("/join")
    await telegram.wait(300)
    assert ("Game night" in ann.last.text, "Cy" in ann.last.text) == (True, False)


async def test_a_new_picture_under_the_same_caption_is_no_repeat(telegram):
    ann, titles = telegram.private_chat("Ann"), iter("AB")
    steps = [{"place": 1, "names": ["Ann"], "points": 1}]

    async def draw(scene, _text):
        scene.say("Here", attachment=Attachment("podium", {"title": next(titles), "steps": steps}))

    @command(telegram, "offer")
    async def offer(scene, _text):
        scene.say("Offer", [[Button("Draw", "draw:")]])

    INSTALLED.buttons["draw"] = draw
    menu = await ann.says("/offer")
    assert all([await ann.presses("Draw", menu) for _ in range(2)])


async def test_slow_work_in_a_new_chat_keeps_the_language_chosen_meanwhile(telegram):
    ann, release = telegram.private_chat("Ann"), asyncio.Event()

    @command(telegram, "slow")
    async def slow(scene, _text):
        step_aside(scene)
        await release.wait()
        scene.say("Done")

    ann.types("/slow")
    await until(lambda: telegram.app.db.all("SELECT 1 FROM inbox WHERE id = 2"))
    ann.types("/language ru")
    await until(lambda: ann.chat.bot_log)
    release.set()
    await telegram.deliver()
    assert chats.find(telegram.app.db, ann.id).language == "ru"
