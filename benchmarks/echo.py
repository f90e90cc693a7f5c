"""The baseline: a bare python-telegram-bot echo bot, on Wordnight's aiohttp transport."""

import asyncio
import os

from telegram import Bot

from bot.telegram.transport import AiohttpRequest


async def echo() -> None:
    url = os.environ["WORDNIGHT_API_URL"]
    bot = Bot(
        os.environ["WORDNIGHT_TOKEN"],
        f"{url}/bot",
        request=AiohttpRequest(url),
        get_updates_request=AiohttpRequest(url),
    )
    sending: set[asyncio.Task[object]] = set()
    offset = None
    async with bot:
        while True:
            for update in await bot.get_updates(offset, timeout=10):
                offset = update.update_id + 1
                if (message := update.message) and message.text:
                    task = asyncio.create_task(bot.send_message(message.chat_id, message.text))
                    sending.add(task)
                    task.add_done_callback(sending.discard)


if __name__ == "__main__":
    asyncio.run(echo())
