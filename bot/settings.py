"""The operator's settings, from the environment and `.env`."""

import hmac
import io
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import PrivateAttr, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from bot.errors import UsageError
from wordlists.languages import LANGUAGES, find_language

LogFormat = Literal["plain", "json"]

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

    @property
    def from_here(self) -> "Address":
        """Where this machine reaches whatever listens here."""
        return self._replace(host={"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    token: SecretStr = SecretStr("")
    database: Path = Path("wordnight.db")
    backups: str = ""
    api_url: str = TELEGRAM_API
    owners: Annotated[frozenset[int], NoDecode] = frozenset()
    access: Literal["open", "invited"] = "open"
    language: str = "en"
    webhook_url: str = ""
    webhook_secret: SecretStr = SecretStr("")
    listen: str = ""
    app_url: str = ""
    app_listen: str = f"{LOOPBACK}:8081"
    log_format: LogFormat = "plain"
    proxy: SecretStr = SecretStr("")
    _file: dict[str, str] = PrivateAttr(default_factory=dict)
    """All that `.env` sets, by names in lower case."""

    @property
    def proxies_in_file(self) -> dict[str, str]:
        """HTTPS_PROXY and its kin, where `.env` has them, by their first word."""
        kinds = ("https", "http", "all", "no")
        return {kind: value for kind in kinds if (value := self._file.get(f"{kind}_proxy"))}

    @property
    def backup_folder(self) -> Path | None:
        """Where the daily backups go, or None if they are turned off."""
        if self.backups.lower() in ("off", "no", "none", "false", "0"):
            return None
        return Path(self.backups).expanduser() if self.backups else self.database.parent / "backups"

    @property
    def address(self) -> Address | None:
        """Where to listen. A webhook needs a port, so it has a default."""
        if self.listen:
            return _address(self.listen)
        return Address(LOOPBACK, WEBHOOK_PORT) if self.webhook_url else None

    @property
    def app_address(self) -> Address:
        return _address(self.app_listen)

    def secret_for_webhook(self) -> str:
        """Without a chosen one, it is derived from the token, so that a restart keeps it."""
        chosen = self.webhook_secret.get_secret_value()
        return chosen or hmac.digest(self.require_token().encode(), b"webhook", "sha256").hex()

    def require_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise UsageError(
                f"{PREFIX}TOKEN is not set. Get a token from @BotFather in Telegram, then run "
                f"`wordnight setup` or put it in .env as {PREFIX}TOKEN=... To try the games "
                "without one: wordnight play"
            )
        if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
            raise UsageError(
                f"{PREFIX}TOKEN is not a bot token. Copy all of it from @BotFather: "
                "digits, a colon, then letters."
            )
        return token

    def require_database(self, *, create: bool = False) -> Path:
        """The database's path. One may be created only where the settings say that it belongs."""
        if self.database.exists():
            return self.database
        # Another program's `.env` does not make this the bot's folder.
        is_foreign = self._file and not any(name.upper() in NAMES for name in self._file)
        if (is_foreign or not ENV_FILE.is_file()) and "database" not in self.model_fields_set:
            raise UsageError(
                f"There is no database in {Path.cwd()}, and no .env of the bot. Run this in the "
                f"bot's folder, set {PREFIX}DATABASE, or begin with `wordnight setup`."
            )
        if not create:
            raise UsageError(
                f"There is no database at {self.database.absolute()}. Start the bot once, or set "
                f"{PREFIX}DATABASE to its file."
            )
        return self.database

    @field_validator("database")
    @classmethod
    def _check_database(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):  # What "C:\new" becomes in double quotes.
            raise ValueError("has a control character. Write the path without double quotes")
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeError:
            raise ValueError("has a letter that this locale lacks. Set PYTHONUTF8=1") from None
        except RuntimeError:
            raise ValueError("names a home folder that is unknown. Write the full path") from None

    @field_validator("backups")
    @classmethod
    def _check_backups(cls, folder: str) -> str:
        cls._check_database(Path(folder))
        return folder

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
    def _check_language(cls, name: str, others: ValidationInfo) -> str:
        added = Path(f"{Path(others.data.get('database', '')).resolve()}.languages", name.lower())
        if name.isalpha() and added.is_dir():
            return added.name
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

    @field_validator("app_url")
    @classmethod
    def _check_app_url(cls, url: str) -> str:
        return url and checked_app_url(url)

    @field_validator("listen", "app_listen")
    @classmethod
    def _check_listen(cls, listen: str) -> str:
        return listen and str(_address(listen))

    @field_validator("access", "log_format", mode="before")
    @classmethod
    def _check_choice(cls, name: str, info: ValidationInfo) -> str:
        choices = get_args(cls.model_fields[str(info.field_name)].annotation)
        if name.lower() not in choices:
            raise ValueError(f"must be {' or '.join(choices)}")
        return name.lower()

    # Last, because of the validators that come before a field's own, the last runs first.
    @field_validator("*", mode="before")
    @classmethod
    def _unwrap(cls, value: object, info: ValidationInfo) -> object:
        if isinstance(value, str) and not (value := value.strip(_WRAPPING)):
            return cls.model_fields[str(info.field_name)].default
        return value


NAMES = tuple(f"{PREFIX}{field.upper()}" for field in Settings.model_fields)


def load_settings(path: Path = ENV_FILE) -> Settings:
    written = _values_in(path)
    ours = {name[len(PREFIX) :]: value for name, value in written.items() if name.upper() in NAMES}
    values: dict[str, Any] = ours | EnvSettingsSource(Settings)()
    try:
        settings = Settings(**values)
    except ValidationError as error:
        # Only the name and the rule: the value may be a secret.
        first = error.errors()[0]
        names = "".join(f"{PREFIX}{str(name).upper()} " for name in first["loc"][:1])
        raise UsageError(f"{names}{first['msg'].removeprefix('Value error, ')}.") from None
    settings._file = written
    return settings


def _values_in(path: Path) -> dict[str, str]:
    text = read_env_file(path)
    for entry in parse_stream(io.StringIO(text, newline=None)):
        source, number = entry.original
        # The library would skip such a line, and a private bot might then serve everyone.
        is_lost = entry.value is None or len(source.strip().splitlines()) > 1
        if is_lost and PREFIX in re.sub("#.*", "", source.upper()):
            number += source.removesuffix(source.lstrip()).count("\n")
            raise UsageError(
                f"Line {number} of {path} cannot be read. Write it as NAME=value, and close any "
                "quotation mark."
            )
    values = dotenv_values(stream=io.StringIO(text))
    return {name.lower(): value for name, value in values.items() if value}


def read_env_file(path: Path) -> str:
    """Its text, which is empty if there is no such file."""
    try:
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check its owner.") from None
    encoding = None
    if not content.isascii():
        import chardet  # It would add a fifth of a second to every command.

        encoding = chardet.detect(content)["encoding"]
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := content.decode(encoding or "utf-8")):
            return text
    raise UsageError(f"{path} is not plain text. Save it as UTF-8.")


def unknown_names(path: Path = ENV_FILE) -> dict[str, list[str]]:
    """Those that look meant for the bot, and that it ignores, each with any that it is close to."""
    exported = [name for name in os.environ if name.upper().startswith(PREFIX)]
    unknown = {name.upper() for name in (*_values_in(path), *exported)} - {*NAMES}
    return {name: get_close_matches(name, NAMES, 1, 0.8) for name in sorted(unknown)}


def checked_app_url(url: str) -> str:
    """It ends with a slash, since the page names its files relative to it."""
    form = r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(/[\w.~-]+)*/?"
    if not (re.fullmatch(form, url, re.ASCII) and _is_web_address(url)):
        raise ValueError("must be an address such as https://play.example.org")
    if url.startswith("http:") and urlsplit(url).hostname not in (LOOPBACK, "localhost", "::1"):
        raise ValueError("must begin with https://, since Telegram opens no other address")
    return url.removesuffix("/") + "/"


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
