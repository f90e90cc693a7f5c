"""Logs that hold neither the token nor anything that a player wrote."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from bot.settings import LogFormat

_TOKEN = re.compile(r"(?<=/bot)[0-9]+(:|%3A)[\w-]+|[0-9]+(:|%3A)[\w-]{20,}")
_FRAME = re.compile(r'^  File ".*", line [0-9]+, in \S+$', re.MULTILINE)


def start_logging(form: LogFormat = "plain", level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(form))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(level)


def without_token(text: str) -> str:
    return _TOKEN.sub("<token>", text)


class Formatter(logging.Formatter):
    def __init__(self, form: LogFormat) -> None:
        super().__init__()
        self._form = form

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = without_token(_message(record))
        trace = _trace(record.exc_info[1]) if record.exc_info else []
        if self._form == "plain":
            return "\n".join([f"{time} {record.levelname} {message}", *trace])
        entry = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
        return json.dumps({**entry, "exception": "\n".join(trace)} if trace else entry)


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "bot":
        return record.getMessage()
    # A library may quote a request or an answer, so only its opening words are kept.
    opening = re.split(r"""[\n%(<{"']""", str(record.msg))[0]
    return f"{record.name}: {opening.rstrip(': ')}"


def _trace(error: BaseException | None) -> list[str]:
    """Types and frames, with causes first. An exception's own message may quote a player."""
    lines: list[str] = []
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        lines[:0] = [*_frames(error), type(error).__qualname__]
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return lines


def _frames(error: BaseException) -> list[str]:
    if not error.__traceback__:  # pebble brings a worker's traceback as the text of such a cause.
        return _FRAME.findall(getattr(error, "traceback", ""))
    return [
        f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
