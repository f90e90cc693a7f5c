"""What travels between the bot and the server: a request's parameters, and Telegram's refusals."""

import json
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

Json = dict[str, Any]


def given(**fields: object) -> Json:
    """Telegram leaves out a field that is empty or false."""
    return {name: value for name, value in fields.items() if value}


class Refusal(Exception):
    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def wire(self) -> Json:
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | given(parameters=self.parameters)


@dataclass(frozen=True)
class Refused:
    """The record of a request that was turned down."""

    method: str
    status: int
    description: str
    params: Json
    time: float


def bad_request(reason: str, **parameters: int) -> Refusal:
    return Refusal(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> Refusal:
    return Refusal(403, f"Forbidden: {reason}")


def conflict(reason: str) -> Refusal:
    return Refusal(409, f"Conflict: {reason}")


def too_many_requests(seconds: int) -> Refusal:
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Params:
    """A form holds only strings, so each reader takes a value both encoded and not."""

    values: Json

    def text(self, name: str) -> str | None:
        value = self.values.get(name)
        return None if value is None else str(value)

    def integer(self, name: str, default: int = 0) -> int:
        try:
            return int(self.values.get(name) or default)
        except (TypeError, ValueError):
            raise bad_request(f'field "{name}" must be a valid Number') from None

    def flag(self, name: str) -> bool:
        return str(self.values.get(name)).lower() in ("true", "yes", "1")

    def json(self, name: str) -> Any:
        value = self.values.get(name)
        try:
            return json.loads(value or "null") if isinstance(value, str) else value
        except ValueError:
            raise bad_request(f"can't parse {name} JSON object") from None

    def nested(self, name: str) -> "Params":
        value = self.json(name) or {}
        if not isinstance(value, dict):
            raise bad_request(f'field "{name}" must be an Object')
        return Params(value)


async def read_params(request: web.BaseRequest) -> Params:
    values: Json = dict(request.query)
    try:
        if request.content_type == "application/json":
            values |= json.loads(await request.read() or b"{}")
        else:
            values |= {name: _part(part) for name, part in (await request.post()).items()}
    except (TypeError, ValueError):
        raise bad_request("can't parse the request's body") from None
    return Params(values)


def _part(part: str | bytes | bytearray | web.FileField) -> str | Upload:
    if isinstance(part, web.FileField):
        with part.file:
            return Upload(part.filename, part.file.read())
    return part if isinstance(part, str) else part.decode()
