"""Inline keyboards, and the limits that Telegram puts on them."""

from dataclasses import dataclass
from typing import Any

from bot.playground.api.markup import utf16_length
from bot.playground.api.refusal import Json, bad_request, given

MAX_BUTTONS = 100
MAX_ROW = 8
MAX_DATA_BYTES = 64
MAX_COPY_TEXT = 256


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    copy_text: str | None = None
    style: str | None = None
    web_app: str | None = None

    def wire(self) -> Json:
        action = given(
            callback_data=self.data,
            url=self.url,
            copy_text=self.copy_text and {"text": self.copy_text},
            web_app=self.web_app and {"url": self.web_app},
        )
        return action | given(text=self.text, style=self.style)


Keyboard = tuple[tuple[Button, ...], ...]


def read_keyboard(markup: Any, *, private: bool) -> Keyboard:
    """Check a `reply_markup`. Kinds other than an inline keyboard put no buttons on a message."""
    if markup is None:
        return ()
    if not isinstance(markup, dict):
        raise bad_request("object expected as reply markup")
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    # Telegram cuts a long row short in silence; a refusal lets a test see the loss.
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_ROW for row in rows):
        raise bad_request("reply markup is too long")
    keyboard = tuple(tuple(map(_read_button, row)) for row in rows if row)
    if not private and any(button.web_app for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
    return keyboard


def app_address(url: str) -> str:
    """Plain HTTP passes on loopback, as it does anywhere in Telegram's test environment."""
    if not url.startswith(("https://", "http://127.0.0.1", "http://localhost")):
        raise bad_request(f"Web App URL '{url}' is invalid: Only HTTPS links are allowed")
    return url


def _read_button(fields: Any) -> Button:
    match fields:
        case {"text": str(text)} if text.strip():
            style = fields.get("style")
        case _:
            raise bad_request("can't parse inline keyboard button: Can't find field \"text\"")
    if style not in (None, "danger", "success", "primary"):
        raise bad_request("can't parse inline keyboard button: invalid button style specified")
    match fields:
        case {"url": str(url)}:
            if not url.startswith(("https://", "http://", "tg://")):
                raise bad_request(f"inline keyboard button URL '{url}' is invalid")
            return Button(text, url=url, style=style)
        case {"web_app": {"url": str(url)}}:
            return Button(text, web_app=app_address(url), style=style)
        case {"callback_data": str(data)}:
            if not 1 <= len(data.encode(errors="replace")) <= MAX_DATA_BYTES:
                raise bad_request("BUTTON_DATA_INVALID")
            return Button(text, data=data, style=style)
        case {"copy_text": {"text": str(copied)}}:
            if not 1 <= utf16_length(copied) <= MAX_COPY_TEXT:
                raise bad_request("BUTTON_COPY_TEXT_INVALID")
            return Button(text, copy_text=copied, style=style)
    raise bad_request("text buttons are unallowed in the inline keyboard")
