"""The operator's settings, from the environment and `.env`."""

import codecs
import hmac
import os
import re
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from pydantic import SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import UsageError
from bot.logs import LogFormat
from wordlists.languages import LANGUAGES, find_language

PREFIX = "WORDNIGHT_"
ENV_FILE = Path(".env")
TELEGRAM_API = "https://api.telegram.org"
LOOPBACK = "127.0.0.1"
WEBHOOK_PORT = 8080
_WRAPPING = " \t\r\n\xa0\u200b\u200e\ufeff\"'“”„‘’«»<>"
"""What pasting, word processors and `docker run --env-file` leave around a value."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    token: SecretStr = SecretStr("")
    database: Path = Path("wordnight.db")
    api_url: str = TELEGRAM_API
    owners: Annotated[frozenset[int], NoDecode] = frozenset()
    language: str = "en"
    webhook_url: str = ""
    webhook_secret: SecretStr = SecretStr("")
    listen: str = ""
    log_format: LogFormat = "plain"

    @property
    def address(self) -> Address | None:
        """Where to listen. A webhook needs a port, so it has a default."""
        if self.listen:
            return _address(self.listen)
        return Address(LOOPBACK, WEBHOOK_PORT) if self.webhook_url else None

    def secret_for_webhook(self) -> str:
        """Without a chosen one, it is derived from the token, so that a restart keeps it."""
        chosen = self.webhook_secret.get_secret_value()
        return chosen or hmac.digest(self.require_token().encode(), b"webhook", "sha256").hex()

    def require_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise UsageError(
                f"{PREFIX}TOKEN is not set. Get a token from @BotFather in Telegram and put it in "
                ".env, or try the games without one: wordnight play"
            )
        if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
            raise UsageError(
                f"{PREFIX}TOKEN is not a bot token. Copy all of it from @BotFather: "
                "digits, a colon, then letters."
            )
        return token

    @field_validator("database")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("api_url")
    @classmethod
    def _check_api_url(cls, url: str) -> str:
        if not _is_web_address(url):
            raise ValueError("must be an address such as http://127.0.0.1:8081")
        return url.rstrip("/").removesuffix("/bot")

    @field_validator("owners", mode="before")
    @classmethod
    def _split_owners(cls, owners: object) -> object:
        if not isinstance(owners, str):
            return owners
        ids = re.findall(r"[^,;\s]+", owners)
        if not all(user.isdecimal() for user in ids):
            raise ValueError("must be numeric user ids separated by commas, such as 1234,5678")
        return ids

    @field_validator("language")
    @classmethod
    def _check_language(cls, name: str) -> str:
        if language := find_language(name):
            return language.code
        raise ValueError(f"must be one of {', '.join(LANGUAGES)}")

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str) -> str:
        if url and not _is_web_address(url):
            raise ValueError("must be an address such as https://bot.example.org/telegram")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _check_webhook_secret(cls, secret: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[\w-]{0,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("must be up to 256 of A-Z, a-z, 0-9, _ and -; or leave it unset")
        return secret

    @field_validator("listen")
    @classmethod
    def _check_listen(cls, listen: str) -> str:
        return listen and str(_address(listen))

    @field_validator("log_format", mode="before")
    @classmethod
    def _check_log_format(cls, name: str) -> str:
        if (name := name.lower()) not in ("plain", "json"):
            raise ValueError("must be plain or json")
        return name

    # Last, because of the validators that come before a field's own, the last runs first.
    @field_validator("*", mode="before")
    @classmethod
    def _unwrap(cls, value: object) -> object:
        return value.strip(_WRAPPING) if isinstance(value, str) else value


NAMES = tuple(f"{PREFIX}{field.upper()}" for field in Settings.model_fields)


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    try:
        return Settings(_env_file=env_file, _env_file_encoding=_encoding(env_file))
    except ValidationError as error:
        # Only the name and the rule: the value may be a secret.
        first = error.errors()[0]
        names = "".join(f"{PREFIX}{str(name).upper()} " for name in first["loc"][:1])
        raise UsageError(f"{names}{first['msg'].removeprefix('Value error, ')}.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {env_file}: {error.strerror}. Check its owner.") from None


def unknown_names(env_file: Path = ENV_FILE) -> list[str]:
    """Those that look meant for the bot, and that it ignores."""
    text = env_file.read_text(_encoding(env_file), "replace") if env_file.is_file() else ""
    written = re.findall(r"^\s*(?:export\s+)?(\w+)\s*=", text, re.MULTILINE)
    exported = [name for name in os.environ if name.upper().startswith(PREFIX)]
    return sorted({name.upper() for name in (*written, *exported)}.difference(NAMES))


def _encoding(env_file: Path) -> str:
    """Windows editors save UTF-16, a byte order mark, or comments in a legacy code page."""
    content = env_file.read_bytes() if env_file.is_file() else b""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        content.decode()
    except UnicodeDecodeError:
        return "latin-1"
    return "utf-8-sig"


def _address(listen: str) -> Address:
    """A port alone is on loopback, and `:port` on every interface."""
    form = r"(?:http://)?(?:(\[[0-9a-f:.]+\]|[\w.-]*):)?([0-9]{1,5})/?"
    match = re.fullmatch(form, listen, re.ASCII | re.IGNORECASE)
    if not match or not 0 < int(match[2]) < 2**16:
        raise ValueError("must be host:port, such as 127.0.0.1:8080, with a port from 1 to 65535")
    host = LOOPBACK if match[1] is None else match[1].strip("[]") or "0.0.0.0"
    return Address(host, int(match[2]))


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
