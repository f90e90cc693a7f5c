"""A request's parameters, whether they came as a form, as JSON or as multipart."""

import json
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from bot.playground.api.refusal import Json, bad_request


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
