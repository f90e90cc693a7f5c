"""The operator's settings, from the environment and `.env`."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import UsageError
from wordlists.languages import LANGUAGES, find_language

PREFIX = "WORDNIGHT_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    token: SecretStr = SecretStr("")
    database: Path = Path("wordnight.db")
    api_url: str = "https://api.telegram.org"
    owners: Annotated[frozenset[int], NoDecode] = frozenset()
    language: str = "en"
    webhook_url: str = ""
    webhook_secret: SecretStr = SecretStr("")
    listen: str = ""

    def require_token(self) -> str:
        token = self.token.get_secret_value().strip()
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

    @model_validator(mode="after")
    def _check_webhook(self) -> Self:
        if self.webhook_url and not _is_web_address(self.webhook_url):
            raise ValueError(f"{PREFIX}WEBHOOK_URL must be an https:// address")
        return self


def load_settings(env_file: Path = Path(".env")) -> Settings:
    try:
        return Settings(_env_file=env_file, _env_file_encoding=_encoding(env_file))
    except ValidationError as error:
        # Only the name and the rule: the value may be a secret.
        first = error.errors()[0]
        names = "".join(f"{PREFIX}{str(name).upper()} " for name in first["loc"][:1])
        raise UsageError(f"{names}{first['msg'].removeprefix('Value error, ')}.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {env_file}: {error.strerror}. Check its owner.") from None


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


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
