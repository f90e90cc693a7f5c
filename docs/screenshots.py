"""Takes the manual's screenshots by playing in the playground: python docs/screenshots.py

Needs Chromium on PATH and a colour emoji font. Name scenes, such as `night`, to take only those.
"""

import asyncio
import io
import os
import re
import shutil
import sys
import tempfile
from html import escape
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any, Literal

from PIL import Image
from playwright.async_api import Browser, Page, ViewportSize, async_playwright

from bot import pictures
from bot.chat.game_steps import state_of
from bot.events import Place
from bot.playground.api.model import Chat, Message
from bot.playground.browser import serve_page
from bot.playground.local_bot import LocalBot, local_bot
from bot.store import games
from engines.wordle import score
from wordlists.lexicon import lexicon

Theme = Literal["light", "dark"]
IMAGES = Path(__file__).with_name("images")
PHONE: ViewportSize = {"width": 380, "height": 740}
DESKTOP: ViewportSize = {"width": 1040, "height": 700}
CITIES = (
    *("Amsterdam", "Athens", "Budapest", "Cape Town", "Dublin", "Edinburgh", "Florence", "Geneva"),
    *("Helsinki", "Istanbul", "Jakarta", "Kyoto", "Lima", "Madrid", "New York", "Nairobi", "Oslo"),
    *("Prague", "Quito", "Rio de Janeiro", "San Francisco", "Tokyo", "Utrecht", "Vienna"),
    *("Warsaw", "Xiamen", "Yokohama", "Zagreb"),
)


class Studio:
    def __init__(self, bot: LocalBot, browser: Browser, url: str) -> None:
        self.bot = bot
        self._browser = browser
        self._url = url

    async def say(self, name: str, text: str, chat: Chat) -> Message:
        self.bot.player(name).say(text, chat)
        await self.bot.settle()
        return chat.bot_log[-1]

    async def wait(self, seconds: float) -> None:
        """Lets the bot clear its old boards away, as it does while people think."""
        self.bot.clock.move_to(self.bot.clock.now() + seconds)
        await self.bot.settle()

    def state(self, chat: Chat) -> Any:
        app: Any = self.bot.app
        return state_of(games.live(app.db, Place(chat.id))[0])

    async def shoot(self, name: str, chat: Chat, theme: Theme, size: ViewportSize = PHONE) -> None:
        tab = await self._open(chat, theme, size)
        await tab.locator("#text").blur()
        await tab.wait_for_function("() => [...document.images].every((image) => image.complete)")
        await _save(name, tab)

    async def shoot_app(self, name: str, theme: Theme, keys: str = "") -> None:
        """The owner's running game, or without one the first screen."""
        chat = self.bot.owner.chat
        tab = await self._open(chat, theme, PHONE)
        is_playing = games.live(self.bot.app.db, Place(chat.id))
        opener = tab.get_by_text("Play in the app") if is_playing else tab.locator("#open-app")
        await opener.last.click()
        await tab.frame_locator("iframe").locator("h1").first.click()
        await tab.keyboard.type(keys)
        await _save(f"app-{name}", tab)

    async def _open(self, chat: Chat, theme: Theme, size: ViewportSize) -> Page:
        tab = await self._browser.new_page(
            viewport=size,
            color_scheme=theme,
            device_scale_factor=2 if size is PHONE else 1.5,
            reduced_motion="reduce",
        )
        await tab.goto(self._url)
        title = "Wordnight" if chat.kind == "private" else chat.title
        await tab.locator("#chats b", has_text=title).dispatch_event("click")
        return tab


async def _save(name: str, tab: Page) -> None:
    with Image.open(io.BytesIO(await tab.screenshot())) as image:
        _with_a_palette(image).save(IMAGES / f"{name}.png", optimize=True)
    await tab.close()


def _with_a_palette(image: Image.Image) -> Image.Image:
    """A third of the size. This method keeps the rare colours, which are the emoji's."""
    return image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)


async def wordle(studio: Studio) -> None:
    group = studio.bot.group
    await studio.say("Ann", "/wordle", group)
    secret = studio.state(group).secret
    guess, left = "crane", [word for word in lexicon("en").answers(5) if word != secret]
    for name in ("Bob", "Ann", "Cleo"):
        await studio.say(name, guess, group)
        left = [word for word in left if score(word, guess) == score(secret, guess)] or left
        guess = next((word for word in left if word != guess), secret)
        await studio.wait(20)
    await studio.shoot("wordle", group, "light")
    await studio.say("Dan", secret, group)


async def chain(studio: Studio) -> None:
    chat = studio.bot.owner.chat
    await studio.say("Ann", "/chain", chat)
    reply = await studio.say("Ann", "doomscrolly", chat)
    for _ in range(2):
        letter = reply.bold[0][-1].lower()
        word = next(word for word in lexicon("en").answers(7) if re.match(f"{letter}[l-r]", word))
        reply = await studio.say("Ann", word, chat)
    await studio.shoot("chain", chat, "dark")


async def cities(studio: Studio) -> None:
    chat = studio.bot.owner.chat
    await studio.say("Ann", "/chain cities", chat)
    await studio.say("Ann", "Lisbon", chat)
    for _ in range(2):
        played = [word.lower() for word in studio.state(chat).moves.words]
        city = next(c for c in CITIES if c[0].lower() == played[-1][-1] and c.lower() not in played)
        await studio.say("Ann", city, chat)
    await studio.shoot("cities", chat, "light")


async def night(studio: Studio) -> None:
    bot, group = studio.bot, studio.bot.group
    await studio.say("Ann", "/night wordle snake wordle", group)
    for name in ("Bob", "Cleo", "Dan"):
        await studio.say(name, "/join", group)
    for names in (("Dan", "Ann", "Bob", "Cleo"), ("Ann", "Cleo", "Bob"), ("Bob", "Dan", "Ann")):
        await bot.skip("turn", group)
        state = studio.state(group)
        if hasattr(state, "hunt"):
            moves = list(state.hunt.missing)
        else:
            moves = [*("crane", "moist", "plumb")[: len(names) - 1], state.secret]
        for name, move in zip(cycle(names), moves):
            await studio.wait(12)
            await studio.say(name, move.lower(), group)
    await studio.wait(20)
    await studio.shoot("night", group, "dark")


async def snake(studio: Studio) -> None:
    group = studio.bot.group
    await studio.say("Cleo", "/snake easy", group)
    words = studio.state(group).hunt.missing
    for name, word in zip(("Bob", "Cleo", "Ann"), words, strict=False):
        await studio.say(name, word.lower(), group)
        await studio.wait(20)
    await studio.shoot("snake", group, "light")


async def daily(studio: Studio) -> None:
    bot, channel = studio.bot, studio.bot.channel
    await studio.say("Cleo", "/mastermind", bot.group)
    await studio.say("Ann", "/start", bot.owner.chat)
    bot.owner.say("/subscribe wordle 00:00 UTC", channel)
    await bot.settle()
    await studio.wait(60)
    urls = (entity.url or "" for entity in channel.bot_log[0].body.entities)
    link = next(url for url in urls if "?start=" in url)
    for number, tries in enumerate((4, 3, 4, 5, 2, 4, 3, 6, 4, 5, 3, 4)):
        reader = bot.player(f"Reader {number}")
        reader.follow(link)
        await bot.settle()
        secret = studio.state(reader.chat).secret
        misses = [word for word in lexicon("en").answers(5) if word != secret]
        for word in (*misses[: tries - 1], secret):
            await studio.say(reader.name, word, reader.chat)
    await bot.skip("daily", channel)
    await studio.shoot("daily", channel, "dark")
    await studio.shoot("playground", channel, "light", DESKTOP)


async def app(studio: Studio) -> None:
    chat = studio.bot.owner.chat

    async def play(*lines: str) -> None:
        for line in lines:
            await studio.say("Ann", line, chat)

    await studio.shoot_app("home", "light")
    await play("/wordle", "crane", "moist", "plumb")
    await studio.shoot_app("wordle", "dark", studio.state(chat).secret[:3])
    await play("/stop", "/letters")
    await play(*studio.state(chat).deal.goals[1::3])
    await studio.shoot_app("letters", "light")
    await play("/stop", "/snake easy")
    await play(*studio.state(chat).hunt.missing[:3])
    await studio.shoot_app("snake", "dark")
    await play("/stop", "/mastermind", "1122", "3344", "5163")
    await studio.shoot_app("mastermind", "light", "26")


SCENES = {scene.__name__: scene for scene in (wordle, chain, cities, snake, night, daily, app)}


def _with_inter(folder: Path) -> dict[str, Any]:
    """An environment in which Chromium finds the bot's copy of Inter, which the page prefers."""
    fonts = escape(str(Path(pictures.__file__).with_name("fonts")))
    system = '<include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
    (folder / "fonts.conf").write_text(f"<fontconfig>{system}<dir>{fonts}</dir></fontconfig>")
    return {**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")}


async def main(names: list[str]) -> None:
    if unknown := set(names) - set(SCENES):
        sys.exit(f"There is no scene {min(unknown)}. Choose from {', '.join(SCENES)}.")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("Chromium is not on PATH. Install it, for example with: apt install chromium")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with tempfile.TemporaryDirectory() as folder:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=chromium,
                chromium_sandbox=not as_root,
                env=_with_inter(Path(folder)),
            )
            for name in names or SCENES:
                async with (
                    local_bot(Path(folder, f"{name}.db"), "en", Random(8), with_app=True) as bot,
                    serve_page(bot, 0) as url,
                ):
                    await SCENES[name](Studio(bot, browser, url))


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    asyncio.run(main(sys.argv[1:]))
