"""Makes each kind of request that a game makes, once and with no fallback, for the doctor."""

import io
from collections.abc import AsyncIterator
from typing import Any, Literal, NamedTuple

from telegram import InputFile
from telegram.error import InvalidToken, TelegramError
from tenacity import retry, retry_if_exception, stop_after_attempt

from bot.telegram.api import Api
from bot.telegram.failures import Failure, classify, flood_wait, pause_after

LONGEST_WAIT = 60
_BOARD = "🩺 <b>Wordnight test</b>\n\n🟨⬛🟩⬛⬛ TRIAL"
_EDITED = f"{_BOARD}\n🟩🟩🟩🟩🟩 WORKS"
_KEYBOARD = {"inline_keyboard": [[{"text": "Test", "callback_data": "trial"}]]}

Act = Literal["board", "picture", "edit", "reaction", "delete"]


class Step(NamedTuple):
    act: Act
    failure: Failure | None = None
    answer: str = ""
    """Telegram's own words for the failure."""


class Trial:
    def __init__(self, api: Api, chat: int | str) -> None:
        self._api = api
        self._chat = chat
        self._sent: list[int] = []

    async def run(self) -> AsyncIterator[Step]:
        """Ends early if no board can be sent, since the other steps need one."""
        board = {"parse_mode": "HTML", "reply_markup": _KEYBOARD}
        yield await self._try("board", "sendMessage", text=_BOARD, **board)
        if not self._sent:
            return
        first = self._sent[0]
        yield await self._try("picture", "sendPhoto", photo=InputFile(_picture(), "test.png"))
        yield await self._try("edit", "editMessageText", message_id=first, text=_EDITED, **board)
        reaction = [{"type": "emoji", "emoji": "👍"}]
        yield await self._try("reaction", "setMessageReaction", message_id=first, reaction=reaction)
        yield await self._try("delete", "deleteMessages", message_ids=self._sent)

    async def _try(self, act: Act, method: str, **parameters: object) -> Step:
        try:
            result = await self._call(method, parameters)
        except InvalidToken:  # Its message may quote the token.
            return Step(act, Failure.TOKEN, "Unauthorized")
        except TelegramError as error:
            return Step(act, classify(error), error.message)
        if method.startswith("send"):
            self._sent.append(result["message_id"])
        return Step(act)

    @retry(
        retry=retry_if_exception(lambda error: 0 < flood_wait(error) <= LONGEST_WAIT),
        wait=pause_after,
        stop=stop_after_attempt(2),
        reraise=True,
    )
    async def _call(self, method: str, parameters: dict[str, object]) -> Any:
        return await self._api.call(method, chat_id=self._chat, **parameters)


def _picture() -> bytes:
    """A row of five green tiles."""
    from PIL import Image, ImageDraw

    image, file = Image.new("RGB", (620, 140), "white"), io.BytesIO()
    for left in range(20, 600, 120):
        ImageDraw.Draw(image).rounded_rectangle((left, 20, left + 100, 120), 12, "#5aa564")
    image.save(file, "PNG")
    return file.getvalue()
