"""The bot's messages as lines for a terminal."""

import re
import tempfile
from pathlib import Path
from typing import Any

import click

from bot.playground.api.keyboard import Button
from bot.playground.api.markup import Formatted
from bot.playground.api.model import File, Message
from bot.playground.api.people import deep_link
from bot.playground.api.refusal import Json
from bot.playground.view import tree

_STYLES = {
    "bold": {"bold": True},
    "italic": {"italic": True},
    "underline": {"underline": True},
    "strikethrough": {"strikethrough": True},
    "spoiler": {"dim": True},
}
_COLOURS = {None: None, "primary": "blue", "success": "green", "danger": "red"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def aside(text: str) -> str:
    """The terminal chat's own words, set apart from the bot's."""
    return click.style(printable(text), dim=True)


def printable(text: str) -> str:
    return _CONTROLS.sub("�", text)


class Printer:
    """Numbers the buttons that it shows, and saves the files."""

    def __init__(self) -> None:
        self.choices: list[tuple[Message, Button]] = []
        self._renumber = False
        self._shown: dict[tuple[int, int], Message] = {}
        self._folder: Path | None = None

    def start_turn(self) -> None:
        """The next buttons are numbered from one again. Until they come, the old ones stand."""
        self._renumber = True

    def lines(self, message: Message) -> list[str]:
        """What is new in this message: of an edit, only the parts that changed."""
        before = self._shown.get((message.chat.id, message.id))
        self._shown[message.chat.id, message.id] = message
        lines = []
        if message.file and not (before and before.file == message.file):
            kind = "Picture" if message.photo else "File"
            lines.append(aside(f"{kind}: {self._save(message.file)}"))
        if message.text and not (before and before.body == message.body):
            lines.append(_styled(message.body))
        rows = [*_links_to_bot(message.body), *message.keyboard]
        if rows and self._renumber:
            self.choices, self._renumber = [], False
        for row in rows:
            lines.append("  ".join(self._choice(message, button) for button in row))
        return lines

    def _choice(self, message: Message, button: Button) -> str:
        self.choices.append((message, button))
        number = click.style(f"[#{len(self.choices)}]", fg="cyan")
        return f"{number} {click.style(printable(button.text), fg=_COLOURS[button.style])}"

    def _save(self, file: File) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="wordnight-"))
        path = self._folder / f"{file.id[:6]}-{Path(file.name).name}"
        path.write_bytes(file.content)
        return path


def _links_to_bot(body: Formatted) -> list[tuple[Button, ...]]:
    """A terminal can follow a link in the text only as a button."""
    return [
        (Button(body.text[entity.start : entity.end], url=entity.url),)
        for entity in body.entities
        if entity.url and deep_link(entity.url)
    ]


def _styled(body: Formatted) -> str:
    return "".join(_node(node, {}) for node in tree(body))


def _node(node: str | Json, style: dict[str, Any]) -> str:
    if isinstance(node, str):
        return click.style(printable(node), **style) if style else printable(node)
    inner = style | _STYLES.get(node["kind"], {})
    text = "".join(_node(child, inner) for child in node["children"])
    url = node["url"] or ""
    return f"{text} {aside(f'<{url}>')}" if url.startswith("http") else text
