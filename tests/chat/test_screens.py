"""Walks through every screen that buttons lead to from the menus, as a curious person would."""

import re

import pytest

from bot.core.pacing import UNPACED
from bot.playground.api.markup import Button
from tests.stage import OWNER_ID
from wordlists.languages import LANGUAGES

MOST_BUTTONS = 10
ROW_WIDTH = 38
"""A screen of 360 px shows about this many characters across a row, shared by its buttons."""
CHOICES = re.compile(r"(language|set:language|set:hours)")
"""What leads to a list to choose from, which may be longer."""
NO_MENU = re.compile(r"(new|g|hint|board|swap|card):|language:.|set:language:")
"""Buttons that play, or that would change the language of the walk."""
VALUES = re.compile(
    rf"[0-9a-f]{{16}}|\d+|[A-Z][\w/ ]*|\b({'|'.join(LANGUAGES)}|mastermind|snake)\b"
)
"""Buttons that differ only in these lead to the same screen."""
LAST_SCREENS = ("go:", "help:", "erase:yes")


def leads_back(button):
    """It goes up a level, or withdraws a question."""
    return button.text.startswith(("«", "✖️", "🗓")) or button.data == "erase:no"


async def screens(player):
    """Each screen once, with the data of the button that led to it."""
    waiting, seen = ["go:", "help:"], set()
    message = await player.says("/start")
    while waiting:
        data = waiting.pop()
        before = len(player.chat.bot_log)
        player.person.press(message, Button("", data))
        await player.stage.deliver()
        for screen in player.chat.bot_log[before:]:
            yield data, screen, screen.id == message.id
            for button in screen.buttons:
                kind = VALUES.sub("", button.data or "")
                if kind and kind not in seen and not NO_MENU.match(button.data):
                    seen.add(kind)
                    waiting.append(button.data)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("where", ["private", "group"])
async def test_every_screen_is_small_and_has_a_way_back(telegram, language, where):
    telegram.pacing, telegram.server.flood.per_chat = UNPACED, False
    await telegram.restart()
    ann = telegram.private_chat("Ann", language, user_id=OWNER_ID)
    player = ann if where == "private" else ann.at(telegram.server.group("Club", ann.person))
    faults = []
    async for data, screen, is_inner in screens(player):
        labels = [button.text for button in screen.buttons]
        if len(labels) > MOST_BUTTONS and not CHOICES.match(data):
            faults.append((data, "too many buttons", labels))
        if is_inner and data not in LAST_SCREENS and not any(map(leads_back, screen.buttons)):
            faults.append((data, "no way back", labels))
        if re.search(r"\d{4}-\d\d-\d\d", screen.text):
            faults.append((data, "a machine's date", screen.text))
        for row in screen.keyboard:
            if max(len(button.text) for button in row) > ROW_WIDTH // len(row):
                faults.append((data, "too wide", [button.text for button in row]))
    assert not faults, "\n".join(map(str, faults))
