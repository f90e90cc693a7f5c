"""A message's formatted text and inline keyboard, read within Telegram's limits."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.playground.api.wire import Json, Refusal, bad_request, given

MAX_ENTITIES = 100
MAX_TIME_TEXT = 31

MAX_BUTTONS = 100
MAX_ROW = 8
MAX_DATA_BYTES = 64
MAX_COPY_TEXT = 256


_STYLES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("span", "tg-spoiler"), "spoiler"),
    **{tag: tag for tag in ("blockquote", "code", "pre")},
    "a": "text_link",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_START_TAG = re.compile(rf"<([^\s>]*)((?:{_ATTRIBUTE.pattern})*)\s*(?P<end>>)?")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")


@dataclass(frozen=True, slots=True)
class Entity:
    """A styled stretch of text. Its ends count Python characters, not UTF-16 units."""

    kind: str
    start: int
    end: int
    url: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None


@dataclass(frozen=True, slots=True)
class Formatted:
    text: str = ""
    entities: tuple[Entity, ...] = ()

    def texts_of(self, kind: str) -> list[str]:
        return [self.text[e.start : e.end] for e in self.entities if e.kind == kind]

    def wire_entities(self) -> list[Json]:
        return [
            {
                "type": one.kind,
                "offset": utf16_length(self.text[: one.start]),
                "length": utf16_length(self.text[one.start : one.end]),
                **given(
                    url=one.url, unix_time=one.unix_time, date_time_format=one.date_time_format
                ),
            }
            for one in self.entities
        ]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def typed(text: str) -> Formatted:
    """What a person's app makes of their typing: trimmed, with its commands marked."""
    text = text.strip()
    commands = (Entity("bot_command", *found.span()) for found in _COMMAND.finditer(text))
    return Formatted(text, tuple(commands))


def parse(source: str, parse_mode: str | None) -> Formatted:
    """Read a bot's text or caption."""
    if not parse_mode:
        return Formatted(source.strip())
    if parse_mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    formatted = _trimmed(*_read_html(source))
    if len(formatted.entities) > MAX_ENTITIES:
        # Telegram drops the surplus in silence; a refusal lets a test see the loss.
        raise bad_request("ENTITIES_TOO_LONG")
    if any(utf16_length(text) > MAX_TIME_TEXT for text in formatted.texts_of("date_time")):
        raise bad_request("ENTITY_DATE_TOO_LONG")
    return formatted


def _read_html(source: str) -> tuple[str, list[Entity]]:
    text = ""
    entities: list[Entity] = []
    unclosed: list[tuple[str, int]] = []
    position = 0
    while (bracket := source.find("<", position)) >= 0:
        text += _unescape(source[position:bracket])
        if source.startswith("</", bracket):
            position = _read_end_tag(source, bracket, unclosed[-1][0] if unclosed else None)
            _, index = unclosed.pop()
            entities[index] = replace(entities[index], end=len(text))
        else:
            position, name, entity = _read_start_tag(source, bracket, len(text))
            unclosed.append((name, len(entities)))
            entities.append(entity)
    if unclosed:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{unclosed[-1][0]}"')
    return text + _unescape(source[position:]), entities


def _read_start_tag(source: str, bracket: int, start: int) -> tuple[int, str, Entity]:
    tag = _START_TAG.match(source, bracket)
    assert tag, "the pattern matches any opening bracket"
    name = tag[1].lower()
    if name not in _STYLES:
        raise _unparsable(f'Unsupported start tag "{name}" {_at(source, bracket)}')
    if not tag["end"]:
        raise _unparsable(f"Unclosed start tag {_at(source, bracket)}")
    attributes = {key: _unescape("".join(values)) for key, *values in _ATTRIBUTE.findall(tag[2])}
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_at(source, bracket)}')
    kind = _STYLES[name]
    if kind == "blockquote" and "expandable" in attributes:
        kind = "expandable_blockquote"
    if kind == "date_time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not unix.isdecimal() or not re.fullmatch("r|w?[dD]?[tT]?", form):
            raise _unparsable(f"Invalid date or date format {_at(source, bracket)}")
        return tag.end(), name, Entity(kind, start, start, None, int(unix), form)
    return tag.end(), name, Entity(kind, start, start, attributes.get("href"))


def _read_end_tag(source: str, bracket: int, expected: str | None) -> int:
    tag = _END_TAG.match(source, bracket)
    if expected is None:
        raise _unparsable(f"Unexpected end tag {_at(source, bracket)}")
    if tag is None:
        raise _unparsable(f"Unclosed end tag {_at(source, bracket)}")
    if tag[1] and tag[1].lower() != expected:
        names = f'expected "</{expected}>", found "</{tag[1]}>"'
        raise _unparsable(f"Unmatched end tag {_at(source, bracket)}, {names}")
    return tag.end()


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(code) if 0 < code < 0x10FFFF else reference[0]


def _trimmed(text: str, entities: list[Entity]) -> Formatted:
    kept = text.strip()
    if len(kept) < len(text):
        cut = len(text) - len(text.lstrip())
        entities = [
            replace(e, start=max(e.start - cut, 0), end=min(e.end - cut, len(kept)))
            for e in entities
        ]
    return Formatted(kept, tuple(e for e in entities if e.start < e.end))


def _at(source: str, position: int) -> str:
    return f"at byte offset {len(source[:position].encode(errors='replace'))}"


def _unparsable(detail: str) -> Refusal:
    return bad_request(f"can't parse entities: {detail}")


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
