"""The `.env` file as people save it. pydantic-settings reads the values."""

import codecs
import io
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from bot.errors import UsageError


def encoding(path: Path) -> str:
    """Windows editors save UTF-16, a byte order mark, or comments in a legacy code page."""
    content = path.read_bytes() if path.is_file() else b""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    guess = "utf-16" if wide else "utf-8-sig"
    try:
        text = content.decode(guess)
    except UnicodeDecodeError:
        guess = "latin-1"
        text = content.decode(guess)
    if "\0" in text:
        raise UsageError(f"{path} is not plain text. Save it as UTF-8.")
    return guess


def proxies(path: Path) -> dict[str, str]:
    """The usual proxy variables that it sets, by their first word: https, http, all and no."""
    values = dotenv_values(path, encoding=encoding(path)) if path.is_file() else {}
    return {
        name.lower().removesuffix("_proxy"): value
        for name, value in values.items()
        if value and name.lower() in ("https_proxy", "http_proxy", "all_proxy", "no_proxy")
    }


def names(path: Path, prefix: str) -> list[str]:
    """Those that it sets. Refuses a line that is meant for the bot and would be skipped."""
    text = path.read_text(encoding(path)) if path.is_file() else ""
    found = []
    for binding in parse_stream(io.StringIO(text)):
        written = binding.original.string
        if binding.key and binding.value is not None:
            found.append(binding.key)
        elif (binding.error or binding.key) and prefix in written.upper():
            line = binding.original.line + written.removesuffix(written.lstrip()).count("\n")
            # Without the line itself, which may hold the token.
            raise UsageError(
                f"Line {line} of {path} cannot be read. Write it as NAME=value, and close any "
                "quotation mark."
            )
    return found
