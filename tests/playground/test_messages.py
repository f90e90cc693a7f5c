"""Sending, editing and deleting: what is taken, and the words in which the rest is refused."""

import io

import pytest
import telegram
from PIL import Image

from bot.playground.api.model import BOT


def png(side=8):
    file = io.BytesIO()
    Image.new("RGB", (side, side)).save(file, "PNG")
    return file.getvalue()


def keyboard(*rows):
    return {"inline_keyboard": [list(row) for row in rows]}


KEY = {"text": "a", "callback_data": "a"}


@pytest.fixture
def group(server, ann):
    return server.group("Friends", ann)


@pytest.fixture
async def ptb(server):
    urls = {"base_url": f"{server.url}/bot", "base_file_url": f"{server.url}/file/bot"}
    async with telegram.Bot(server.token, **urls) as bot:
        yield bot


async def test_python_telegram_bot_reads_all_that_the_server_says(server, ptb, ann):
    forum = server.group("Forum", ann, forum=True)
    topic = server.admin(forum).open_topic("Games")
    ann.say("words", forum, topic=topic, document=("words.txt", b"cat"))
    server.admin(forum).mute_bot()
    server.admin(forum).promote_bot()
    _, upload, muted, promoted = await ptb.get_updates()
    assert upload.message.reply_to_message.forum_topic_created.name == "Games"
    assert await (await upload.message.document.get_file()).download_as_bytearray() == b"cat"
    assert not muted.my_chat_member.new_chat_member.can_send_messages
    assert promoted.my_chat_member.new_chat_member.can_delete_messages
    assert (await ptb.get_chat(forum.id)).is_forum
    assert [a.user.id for a in await ptb.get_chat_administrators(forum.id)] == [ann.id, BOT.id]

    html = "🟩 a+b%20 <b>x &amp; y</b>"
    sent = await ptb.send_message(forum.id, html, "HTML", message_thread_id=topic)
    assert (sent.text_html, sent.is_topic_message) == (html, True)
    assert (forum.bot_log[-1].bold, forum.bot_log[-1].topic) == (["x & y"], topic)

    photo = await ptb.send_photo(forum.id, png(8))
    await photo.edit_media(telegram.InputMediaPhoto(png(9), caption="new"))
    await ptb.send_photo(forum.id, photo.photo[-1].file_id)
    await ptb.send_document(forum.id, b"%PDF", filename="snake.pdf")
    *_, edited, reused, document = forum.bot_log
    assert (edited.photo, edited.text, reused.photo) == (png(9), "new", png(8))
    assert (document.document, document.file.name) == (b"%PDF", "snake.pdf")
    assert server.refused == []


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": "🟩" * 2048 + "a"}, "message is too long"),
        ({"text": "<b> </b>"}, "message text is empty"),
        ({"text": "<b>a</b>" * 101}, "ENTITIES_TOO_LONG"),
        ({"reply_markup": keyboard([KEY | {"callback_data": "я" * 33}])}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard([KEY] * 9)}, "reply markup is too long"),
        ({"reply_markup": keyboard(*[[KEY]] * 101)}, "reply markup is too long"),
        (
            {"reply_markup": keyboard([{"text": "a", "copy_text": {"text": "🟩" * 129}}])},
            "BUTTON_COPY_TEXT_INVALID",
        ),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"message_thread_id": 1}, "message thread not found"),
        ({"chat_id": 12}, "chat not found"),
    ],
)
async def test_a_bad_message_is_refused_and_recorded(server, call, group, params, reason):
    message = {"chat_id": group.id, "text": "a", "parse_mode": "HTML"} | params
    assert await call("sendMessage", **message) == f"Bad Request: {reason}"
    assert [(r.method, r.status) for r in server.refused] == [("sendMessage", 400)]
    assert group.bot_log == []


async def test_a_message_at_every_limit_is_taken(call, group):
    key = KEY | {"callback_data": "я" * 32}
    await call(
        "sendMessage",
        chat_id=group.id,
        text="<b>🟩</b>" * 100 + "🟩" * 1948,
        parse_mode="HTML",
        reply_markup=keyboard(*[[key] * 8] * 12, [key] * 4),
        reply_parameters={"message_id": 99, "allow_sending_without_reply": True},
    )
    assert len(group.bot_log[0].buttons) == 100


@pytest.mark.parametrize(
    ("deed", "description"),
    [
        ("kick_bot", "Forbidden: bot was kicked from the group chat"),
        ("remove_bot", "Forbidden: bot is not a member of the group chat"),
        ("delete_chat", "Forbidden: the group chat was deleted"),
        ("mute_bot", "Bad Request: not enough rights to send text messages to the chat"),
        ("migrate", "Bad Request: group chat was upgraded to a supergroup chat"),
    ],
)
async def test_a_group_that_shuts_the_bot_out(server, call, ann, deed, description):
    group = server.group("Friends", ann, kind="group")
    getattr(server.admin(group), deed)()
    assert await call("sendMessage", chat_id=group.id, text="a") == description


async def test_a_migration_names_the_new_chat(server, ptb, ann):
    old = server.group("Friends", ann, kind="group")
    new = server.admin(old).migrate(notices=["new", "old"])
    first, second = [update.message for update in await ptb.get_updates()]
    assert (first.migrate_from_chat_id, second.migrate_to_chat_id) == (old.id, new.id)
    with pytest.raises(telegram.error.ChatMigrated) as error:
        await ptb.send_message(old.id, "a")
    assert error.value.new_chat_id == new.id


async def test_a_person_who_cannot_be_reached(call, ann):
    async def send():
        return await call("sendMessage", chat_id=ann.id, text="a")

    assert await send() == "Forbidden: bot can't initiate conversation with a user"
    ann.say("/start")
    ann.block()
    assert await send() == "Forbidden: bot was blocked by the user"
    ann.unblock()
    assert (await send())["text"] == "a"
    ann.delete_account()
    assert await send() == "Forbidden: user is deactivated"


async def test_topics_that_are_closed_or_gone(server, call, ann):
    forum = server.group("Forum", ann, forum=True)
    topic = server.admin(forum).open_topic("Games")
    message = {"chat_id": forum.id, "text": "a", "message_thread_id": topic}
    server.admin(forum).close_topic(topic)
    assert await call("sendMessage", **message) == "Bad Request: TOPIC_CLOSED"
    server.admin(forum).delete_topic(topic)
    assert await call("sendMessage", **message) == "Bad Request: message thread not found"


async def test_a_channel_needs_the_right_to_post_and_to_delete(server, call, ann):
    channel = server.channel("News", ann, "news")
    post = ann.say("/subscribe", channel)
    assert (await call("sendMessage", chat_id="@News", text="a"))["chat"]["id"] == channel.id
    server.admin(channel).promote_bot(without=["can_post_messages", "can_delete_messages"])
    assert "need administrator rights" in await call("sendMessage", chat_id=channel.id, text="a")
    assert "can't be deleted" in await call("deleteMessage", chat_id=channel.id, message_id=post.id)


async def test_an_edit_makes_a_new_version(server, call, group):
    await call("sendMessage", chat_id=group.id, text="a", reply_markup=keyboard([KEY]))
    first = group.bot_log[0]
    target = {"chat_id": group.id, "message_id": first.id}
    await call("editMessageText", **target, text="b")
    assert (first.text, first.current.text, first.current.buttons) == ("a", "b", [])
    assert "message is not modified" in await call("editMessageText", **target, text="b")
    assert "no caption" in await call("editMessageCaption", **target, caption="b")
    assert await call("deleteMessage", **target) is True
    assert "message to edit not found" in await call("editMessageText", **target, text="c")
    assert "message to delete not found" in await call("deleteMessage", **target)
    assert "message to react not found" in await call("setMessageReaction", **target)


async def test_a_press_is_answered_once_and_in_time(server, call, ann, group):
    await call("sendMessage", chat_id=group.id, text="a", reply_markup=keyboard([KEY]))
    press = ann.press(group.bot_log[0], "a")
    ann.press(group.bot_log[0], "a")
    first, late = [
        {"callback_query_id": u["callback_query"]["id"]} for u in await call("getUpdates")
    ]
    assert "TOO_LONG" in await call("answerCallbackQuery", **first, text="a" * 201)
    await call("answerCallbackQuery", **first, text="Done", show_alert=True)
    assert (press.toast, press.alert) == ("Done", True)
    assert "query is too old" in await call("answerCallbackQuery", **first)
    server.world.clock.move_to(server.world.clock.now() + 16)
    assert "query is too old" in await call("answerCallbackQuery", **late)


async def test_a_person_sees_the_menu_of_their_chat_and_language(server, call, ann, group):
    def menu(name):
        return [{"command": name, "description": "a"}]

    await call("setMyCommands", commands=menu("any"))
    await call("setMyCommands", commands=menu("de"), language_code="de")
    await call("setMyCommands", commands=menu("group"), scope={"type": "all_group_chats"})
    uwe = server.person("Uwe", "de-AT")
    assert server.world.menu(ann.chat, ann.user) == await call("getMyCommands") == menu("any")
    assert server.world.menu(uwe.chat, uwe.user) == menu("de")
    assert server.world.menu(group, uwe.user) == menu("group")
    assert "BOT_COMMAND_INVALID" in await call("setMyCommands", commands=menu("Bad-name"))


async def test_a_wrong_token_or_method(server, call, http):
    assert await call("sendPigeon") == "Not Found: method not found"
    async with http.get(f"{server.url}/bot1:wrong/getMe") as response:
        assert (response.status, (await response.json())["description"]) == (401, "Unauthorized")


async def test_a_channel_and_its_discussion_group_name_each_other(server, call, ann, group):
    channel = server.channel("News", ann)
    assert "linked_chat_id" not in await call("getChat", chat_id=channel.id)
    server.admin(channel).link(group)
    assert (await call("getChat", chat_id=channel.id))["linked_chat_id"] == group.id
    assert (await call("getChat", chat_id=group.id))["linked_chat_id"] == channel.id


async def test_an_anonymous_admin_is_hidden_from_a_bot_that_is_no_admin(server, call, ann):
    bob = server.person("Bob")
    group = server.group("Friends", ann)
    server.admin(group).promote(bob, anonymous=True)
    assert bob.say("/settings", group).sender_chat is group
    for status, admins in ("left", 1), ("administrator", 3):
        assert (await call("getChatMember", chat_id=group.id, user_id=bob.id))["status"] == status
        assert len(await call("getChatAdministrators", chat_id=group.id)) == admins
        server.admin(group).promote_bot()


async def test_a_commenter_need_not_be_a_member(server, call, ann):
    bob, group = server.person("Bob"), server.group("Comments", ann)
    comment = bob.say("First", reply_to=ann.relay(ann.say("News", server.channel("N", ann)), group))
    bob.say("Second", reply_to=comment)
    assert (await call("getChatMember", chat_id=group.id, user_id=bob.id))["status"] == "left"
