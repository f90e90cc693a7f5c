"""The check of `wordnight doctor --chat`: what works in one real chat."""

from collections.abc import AsyncIterator

from bot.operating.doctor.finding import Finding
from bot.telegram.api import Api
from bot.telegram.failures import Failure
from bot.telegram.trial import Act, Trial

_DONE: dict[Act, str] = {
    "board": "Sent a board with a button.",
    "picture": "Sent a picture.",
    "edit": "Edited the board.",
    "reaction": "Reacted to the board.",
    "delete": "Deleted what was sent.",
}
_HARMLESS: dict[Act, str] = {
    "reaction": "Games work without reactions, and send more messages instead.",
    "delete": "Old boards will stay in this chat. Delete the test's messages yourself.",
}
_CURES = {
    Failure.GONE: "Check the id, and add the bot to that chat. A person must press Start first.",
    Failure.MUTED: "Give the bot the right to send messages there.",
    Failure.NO_MEDIA: "Give the bot the right to send photos there.",
    Failure.TOPIC_CLOSED: "The test uses the General topic. Open it for a moment.",
    Failure.PASSING: "Check the id and the network, and try again.",
}


async def check_chat(api: Api, chat: int | str) -> AsyncIterator[Finding]:
    async for act, failure, answer in Trial(api, chat).run():
        if not failure:
            yield Finding("ok", act, _DONE[act])
        elif act in _HARMLESS:
            yield Finding("warn", act, f"Telegram says: {answer}. {_HARMLESS[act]}")
        else:
            cure = _CURES.get(failure, "Games in this chat will meet the same refusal.")
            yield Finding("FAIL", act, f"Telegram says: {answer}. {cure}")
        if failure and act == "board":
            yield Finding("skip", "chat", "The picture, edit, reaction and deletion need a board.")
