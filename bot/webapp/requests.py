"""Checks the page's requests and carries them out. A change goes through its chat's queue."""

import asyncio
import hmac
import json
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Literal
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

from bot.chat import in_app
from bot.chat.buttons import AppMove, Start, whole_number
from bot.chat.game_steps import is_installed
from bot.chat.host import Host
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered, World
from bot.core.journal import Effects, Journal
from bot.core.pacing import Buckets, Rate
from bot.events import Place, Pressed, User, from_app
from bot.locales.speaker import N_
from bot.messages import Message, Rank
from bot.operating.gate import PRIVATE_BOT, Gate
from bot.store import access, chats, games, inbox
from bot.store.games import Record
from bot.telegram.updates import read_person

LAUNCH_LIFETIME = 86_400
"""Seconds. Telegram signs afresh each time the app is opened."""
MEMBERSHIP = Rate(1, 60)
"""How often Telegram is asked whether a player still belongs to a group."""
_DEAD_LINK = N_("That link doesn’t lead anywhere.")


class NotFromTelegram(Exception):
    """The launch data is forged, too old, or names nobody."""


def signer(launch: str, token: str, now: float) -> User:
    """Checks the launch data of a Mini App, by the method that Telegram publishes."""
    user, signed_at = _verified(launch, token)
    if abs(now - signed_at) > LAUNCH_LIFETIME:
        raise NotFromTelegram
    return user


@lru_cache(maxsize=2048)
def _verified(launch: str, token: str) -> tuple[User, int]:
    fields = dict(parse_qsl(launch, keep_blank_values=True))
    claimed = fields.pop("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected = hmac.digest(secret, signed.encode(), "sha256").hex()
    if not hmac.compare_digest(expected.encode(), claimed.encode()) or "user" not in fields:
        raise NotFromTelegram
    return read_person(json.loads(fields["user"])), int(fields["auth_date"])


class Request(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=64)]
    launch: str
    do: Literal["home", "open", "link", "move", "press"]
    game: Annotated[int, Field(ge=0, lt=2**53)] = 0
    text: Annotated[str, Field(max_length=512)] = ""


@dataclass(frozen=True)
class Answer:
    game: int
    """The game to show now, or 0 for the home screen."""
    refused: bool = False
    toast: str = ""
    said: list[Message] = field(default_factory=list)


class ShutOut(Refusal):
    """The bot does not serve this person, who may not even see the home screen."""


class Desk:
    def __init__(self, world: World, journal: Journal, host: Host, gate: Gate) -> None:
        self.world = world
        self._journal = journal
        self._host = host
        self._gate = gate
        self._members = Buckets(MEMBERSHIP)
        self._in_hand: dict[str, asyncio.Future[Effects]] = {}

    async def answer(self, user: User, request: Request) -> Answer:
        """Raises Refusal where the person may not see what they asked for."""
        game_id, data = 0 if request.do in ("home", "link") else request.game, ""
        if request.do == "move":
            data = str(AppMove(game_id, request.text))
        elif request.do == "press":
            data = request.text
        elif request.do == "link":
            prefix, _, rest = request.text.partition("_")
            if prefix == in_app.GAME_LINK:
                game_id = whole_number(rest) or -1
            else:
                data = str(Start(request.text))
        scene, _record = await self.admit(user, game_id, data)
        if not data:
            return Answer(game_id)
        if not in_app.may_press(data):
            raise Refusal(scene._(_DEAD_LINK))
        effects = await self._carry_out(user, scene.place, data, request.id)
        refused = effects.alert or (request.do == "move" and not effects.game)
        said = news(effects, scene.place, effects.for_app)
        return Answer(effects.game or game_id, refused, effects.toast, said)

    async def admit(self, user: User, game_id: int, data: str = "") -> tuple[Scene, Record | None]:
        """The game and a scene in its place, or without a game one in the private chat.

        Anyone can count ids, so a game that is not theirs to see is like one that does not exist.
        """
        record = games.find(self.world.db, game_id) if game_id else None
        if record and is_installed(record) and await self._may_see(user, record.place.chat):
            place = record.place
        else:
            record, place = None, Place(user.id)
        event = _press(user, place, data)
        scene = self._host.scene(event)
        if access.is_banned(scene.db, user.id, place.chat) and not scene.is_owner:
            raise ShutOut("")
        if not await self._gate.serves(event):
            raise ShutOut(scene._(PRIVATE_BOT))
        if game_id and not record:
            raise Refusal(scene._(_DEAD_LINK))
        return scene, record

    async def _may_see(self, user: User, chat: int) -> bool:
        if chat > 0:
            return chat == user.id
        db, key, now = self.world.db, (chat, user.id), self.world.clock.monotonic()
        if self._members.wait(key, now):
            return True
        has_played = chats.player_name(db, chat, user.id) is not None
        try:
            member = await self.world.telegram.member(chat, user.id)
        except Unanswered:
            belongs = has_played
        else:
            is_inside = member["status"] != "left" and member.get("is_member", True)
            may_write = member["status"] != "kicked" and member.get("can_send_messages", True)
            # People comment under a channel's posts without joining its group.
            belongs = may_write and (is_inside or (has_played and chats.has_comments(db, chat)))
        if belongs:
            self._members.take(key, now)
        return bool(belongs)

    async def _carry_out(self, user: User, place: Place, data: str, request_id: str) -> Effects:
        """Once for each id, however often it is sent and even after a restart."""
        db = self.world.db
        mark = hmac.digest(db.secret(), f"{user.id}/{request_id}".encode(), "sha256")[:12].hex()
        if not (outcome := self._in_hand.get(mark)):
            game_id = inbox.game_of_request(db, mark)
            if game_id is not None and not inbox.holds_request(db, mark):
                return Effects(game=game_id)
            outcome = self._in_hand[mark] = asyncio.Future()
            if game_id is None:
                stored = [inbox.mark_request(mark, self.world.clock.now())]
                await self._journal.commit(Effects(stored, [_press(user, place, data, mark)]))
        return await asyncio.shield(outcome)

    def committed(self, effects: Effects) -> None:
        """A press that was put aside, or that leads to another, is answered after that one."""
        mark = from_app(effects.cause)
        if mark in self._in_hand and not any(map(from_app, effects.events)):
            self._in_hand.pop(mark).set_result(effects)


def _press(user: User, place: Place, data: str, mark: str = "") -> Pressed:
    """It has no message, so it gets a number that no message has, and that tells it from others."""
    return Pressed(
        place=place,
        user=user,
        chat_kind="private" if place.private else "group",
        query_id="",
        message_id=-zlib.crc32(mark.encode()),
        data=data,
        request=mark,
    )


def news(effects: Effects, place: Place, own: list[Message]) -> list[Message]:
    """What was said beside the board, and each board's news. `own` was kept from the chat."""
    # In a group, a message with buttons is a question for the one who wrote.
    shared = [each for each in effects.messages if place.private or not each.buttons or each.recap]
    return [
        replace(each, html=each.recap, buttons=()) if each.recap else each
        for each in (*own, *shared)
        if each.place == place and (each.recap or (not each.slot and each.rank <= Rank.REPLY))
    ]
