"""The Bot API's methods about the bot itself, chats, files and button presses."""

import re
from typing import Any

from bot.playground.api.keyboard import app_address
from bot.playground.api.markup import utf16_length
from bot.playground.api.model import BOT, Chat, Member
from bot.playground.api.params import Params
from bot.playground.api.refusal import Json, bad_request, given
from bot.playground.api.world import World

MAX_TOAST = 200
MAX_COMMANDS = 100
MAX_DOWNLOAD_BYTES = 20 * 2**20
ANSWERABLE_FOR = 15
"""Seconds. Telegram does not publish its own deadline."""

_GIFT_TYPES = (
    *("unlimited_gifts", "limited_gifts", "unique_gifts"),
    *("premium_subscription", "gifts_from_channels"),
)
_CHAT_DETAILS = {
    "accent_color_id": 0,
    "max_reaction_count": 11,
    "accepted_gift_types": dict.fromkeys(_GIFT_TYPES, False),
}
_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"([a-z]{2})?")


class Queries:
    def __init__(self, world: World) -> None:
        self._world = world

    def get_me(self, params: Params) -> Json:
        return BOT.wire() | {
            "active_usernames": self._world.usernames,
            "can_join_groups": self._world.joins_groups,
            "can_read_all_group_messages": not self._world.privacy_mode,
            "supports_inline_queries": False,
            "has_topics_enabled": self._world.threaded_mode,
            "has_main_web_app": bool(self._world.main_app),
        }

    def set_chat_menu_button(self, params: Params) -> bool:
        """Only the button of all private chats."""
        button = params.json("menu_button") or {"type": "default"}
        if button["type"] == "web_app":
            app_address(button["web_app"]["url"])
        self._world.menu_button = button
        return True

    def set_my_settings(self, params: Params) -> bool:
        """Changes only the fields given. Groups keep the privacy mode that the bot joined with."""
        if "can_read_all_group_messages" in params.values:
            self._world.privacy_mode = not params.flag("can_read_all_group_messages")
        if "can_join_groups" in params.values:
            self._world.joins_groups = params.flag("can_join_groups")
        if "has_topics_enabled" in params.values:
            self._world.threaded_mode = params.flag("has_topics_enabled")
        return True

    def leave_chat(self, params: Params) -> bool:
        chat = self._world.visible_chat(params.text("chat_id"))
        if chat.kind == "private":
            raise bad_request("chat member status can't be changed in private chats")
        self._world.change_bot(chat, BOT, Member(BOT, "left"))
        return True

    def answer_callback_query(self, params: Params) -> bool:
        press_id = params.text("callback_query_id") or ""
        press = self._world.presses.get(press_id)
        if press is None or self._world.clock.now() - press.time > ANSWERABLE_FOR:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        toast = params.text("text")
        if toast and utf16_length(toast) > MAX_TOAST:
            raise bad_request("MESSAGE_TOO_LONG")
        del self._world.presses[press_id]
        press.toast, press.alert, press.url = toast, params.flag("show_alert"), params.text("url")
        press.answered.set()
        return True

    def set_my_commands(self, params: Params) -> bool:
        commands = params.json("commands") or []
        if not isinstance(commands, list) or len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        self._world.menus[_menu_key(params)] = [_command(command) for command in commands]
        return True

    def get_my_commands(self, params: Params) -> list[Json]:
        return self._world.menus.get(_menu_key(params), [])

    def set_my_description(self, params: Params) -> bool:
        return self._describe(params, "description", 512)

    def set_my_short_description(self, params: Params) -> bool:
        return self._describe(params, "short_description", 120)

    def get_my_description(self, params: Params) -> Json:
        return self._description(params, "description")

    def get_my_short_description(self, params: Params) -> Json:
        return self._description(params, "short_description")

    def get_chat(self, params: Params) -> Json:
        chat = self._world.visible_chat(params.text("chat_id"))
        return chat.wire() | given(linked_chat_id=chat.linked and chat.linked.id) | _CHAT_DETAILS

    def get_chat_member(self, params: Params) -> Json:
        chat = self._chat_with_members(params)
        user_id = params.integer("user_id")
        if user_id == BOT.id:
            return chat.member(BOT).wire(chat)
        private = self._world.chats.get(user_id)
        if private is None or private.kind != "private":
            raise bad_request("member not found")
        return _as_seen(chat.member(private.members[user_id].user), chat).wire(chat)

    def get_chat_administrators(self, params: Params) -> list[Json]:
        chat = self._chat_with_members(params)
        if chat.kind == "private":
            raise bad_request("there are no administrators in the private chat")
        members = (_as_seen(member, chat) for member in chat.members.values())
        return [member.wire(chat) for member in members if member.is_admin]

    def get_chat_member_count(self, params: Params) -> int:
        return self._world.visible_chat(params.text("chat_id")).member_count

    def get_file(self, params: Params) -> Json:
        file = self._world.files.get(params.text("file_id") or "")
        if file is None:
            raise bad_request("invalid file_id")
        if len(file.content) > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        return file.wire() | {"file_path": f"documents/{file.id}"}

    def _chat_with_members(self, params: Params) -> Chat:
        chat = self._world.visible_chat(params.text("chat_id"))
        if chat.kind == "channel" and not chat.member(BOT).is_admin:
            raise bad_request("member list is inaccessible")
        return chat

    def _description(self, params: Params, field: str) -> Json:
        return {field: self._world.descriptions.get((field, _language(params)), "")}

    def _describe(self, params: Params, field: str, longest: int) -> bool:
        text = params.text(field) or ""
        if utf16_length(text) > longest:
            raise bad_request(f"{field} is too long")
        self._world.descriptions[field, _language(params)] = text
        return True


def _as_seen(member: Member, chat: Chat) -> Member:
    is_hidden = member.is_anonymous and not chat.member(BOT).is_admin
    return Member(member.user, "left") if is_hidden else member


def _command(fields: Any) -> Json:
    match fields:
        case {"command": str(name), "description": str(text)} if _COMMAND.fullmatch(name):
            if not 1 <= utf16_length(text) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
            return {"command": name, "description": text}
    raise bad_request("BOT_COMMAND_INVALID")


def _menu_key(params: Params) -> tuple[str, str]:
    scope = params.nested("scope")
    parts = (scope.text("type") or "default", scope.text("chat_id"), scope.text("user_id"))
    return " ".join(filter(None, parts)), _language(params)


def _language(params: Params) -> str:
    language = params.text("language_code") or ""
    if not _LANGUAGE.fullmatch(language):
        raise bad_request("invalid language code specified")
    return language
