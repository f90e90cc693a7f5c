"""Telegram's way of saying no, in its own words."""

from dataclasses import dataclass
from typing import Any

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
