import re
from pathlib import Path

import pytest

from bot.errors import UsageError
from bot.settings import NAMES, PREFIX, Settings, load_settings, unknown_names

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / ".env.example").read_text("utf-8")
USUAL = "# Wörter\nWORDNIGHT_TOKEN=12:abc\nWORDNIGHT_OWNERS=1,2\nWORDNIGHT_LANGUAGE=de\n"


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(tmp_path / ".env")

    return load


def test_the_manual_and_the_example_name_every_setting_once():
    manual = (ROOT / "docs/host.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(WORDNIGHT_\w+)` \| (.*?) \|", manual, re.MULTILINE))
    assert tuple(rows) == NAMES
    assert sorted(re.findall(r"^#?(WORDNIGHT_\w+)=", EXAMPLE, re.MULTILINE)) == sorted(NAMES)
    assert set(re.findall(r"WORDNIGHT_[A-Z_]+", manual)) == set(NAMES)
    for name, default in rows.items():
        value = getattr(Settings(), name.removeprefix(PREFIX).lower())
        assert default == (f"`{value}`" if value else "none")


def test_the_example_is_valid_as_it_is_and_with_every_line_switched_on(load):
    assert load(EXAMPLE) == Settings()
    assert load(EXAMPLE.replace("#WORDNIGHT", "WORDNIGHT")).address == ("127.0.0.1", 8080)


@pytest.mark.parametrize(
    "content",
    [
        *(USUAL.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        USUAL.replace("\n", "\r\n"),
        USUAL.replace("\n", "  # note\n"),
        USUAL.replace("WORD", "export WORD"),
        USUAL.replace("=", " = ").lower(),
        USUAL.replace("12:abc", "“12:abc”\u200b"),
        USUAL.replace("1,2", "1; 2,").replace("=de", "=Deutsch"),
        USUAL + "another program's line\n",
    ],
)
def test_a_file_is_read_however_it_was_saved(load, content):
    settings = load(content)
    assert (settings.require_token(), settings.owners) == ("12:abc", {1, 2})
    assert settings.language == "de"


@pytest.mark.parametrize("name", NAMES)
def test_empty_quotes_as_docker_passes_them_mean_the_default(load, monkeypatch, name):
    defaults = Settings()
    monkeypatch.setenv(name, '""')
    assert load("") == defaults


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("WORDNIGHT_LANGUAGE", "nl")
    assert load(USUAL).language == "nl"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("A=1\n\n\nWORDNIGHT_TOKEN: 12:hush", "Line 4 .* NAME=value"),
        ("WORDNIGHT_TOKEN:12:hush", "Line 1"),
        ("set WORDNIGHT_TOKEN=12:hush", "Line 1"),
        ('WORDNIGHT_TOKEN="12:hush\n', "Line 1"),
        ('A=1\nB="open\nWORDNIGHT_ACCESS=invited\nC=hush"\n', "Line 2"),
        ("WORDNIGHT_TOKEN=hush", "not a bot token"),
        ("12:hush", "as WORDNIGHT_TOKEN="),
        (USUAL.encode("utf-16")[:-1], "Save it as UTF-8"),
        (r'WORDNIGHT_DATABASE="C:\new\bot.db"', "DATABASE .* without double quotes"),
        ("WORDNIGHT_DATABASE=~no-such-user/bot.db", "DATABASE .* full path"),
        ("WORDNIGHT_OWNERS=@ann", "OWNERS must be numeric"),
        ("WORDNIGHT_LANGUAGE=xx", "LANGUAGE must be one of en"),
        ("WORDNIGHT_WEBHOOK_URL=bot.example.org", "WEBHOOK_URL must be an address"),
        ("WORDNIGHT_WEBHOOK_SECRET=hush hush!", "WEBHOOK_SECRET must be"),
        ("WORDNIGHT_LISTEN=localhost:99999", "LISTEN must be host:port"),
        ("WORDNIGHT_LOG_FORMAT=xml", "LOG_FORMAT must be plain or json"),
    ],
)
def test_a_mistake_is_named_and_its_value_is_not_shown(load, content, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        load(content).require_token()
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("listen", "address"),
    [("9000", "127.0.0.1:9000"), (":9000", "0.0.0.0:9000"), ("[::1]:80", "[::1]:80")],
)
def test_short_forms_of_the_address(listen, address):
    assert str(Settings(listen=listen).address) == address


def test_only_a_webhook_opens_a_port_unasked():
    assert Settings().address is None
    assert str(Settings(webhook_url="https://bot.example.org").address) == "127.0.0.1:8080"


def test_misspelt_names_are_found(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(USUAL + "BOT_TOKEN=1\n#OLD=2\n", "utf-8")
    monkeypatch.setenv("WORDNIGHT_OWNER", "1")
    assert list(unknown_names(tmp_path / ".env")) == ["BOT_TOKEN", "WORDNIGHT_OWNER"]
