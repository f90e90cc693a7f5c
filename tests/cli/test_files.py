"""No command's output replaces anything precious, and none makes a database in the wrong folder."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli.files import write_output
from bot.cli.main import main
from bot.errors import UsageError

OUTPUTS = [
    "words export",
    "packs export kitchen",
    *(f"snake words.txt --{kind}" for kind in ("json", "png", "svg", "pdf", "html")),
]


@pytest.fixture
def wordnight(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("spoon\nkettle\nzorblat\n")

    def run(line):
        monkeypatch.setattr("sys.argv", ["wordnight", *line.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, capsys.readouterr().err

    return run


@pytest.fixture
def installed(wordnight):
    """The names are unusual, so that it takes more than a name to know the files."""
    Path(".env").write_text("WORDNIGHT_DATABASE=live\n")
    assert wordnight("packs add kitchen words.txt -l en")[0] == 0
    assert wordnight("backup monday")[0] == 0


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("command", [*OUTPUTS, "play --database"])
def test_every_command_spares_the_database_a_backup_and_the_settings(wordnight, installed, command):
    before = contents()
    for target in ("live", "monday", ".env", "live-wal"):
        status, error = wordnight(f"{command} {target}")
        assert (status, len(error.splitlines())) == (2, 1), target
    assert contents() == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("name", ["live", "live-wal", "live-shm", "monday", ".env"])
def test_a_link_is_no_way_round(installed, link, name):
    with closing(sqlite3.connect("live")) as connection:
        connection.execute("SELECT * FROM chats")
        link(name, "innocent.txt")
        before = contents()
        with pytest.raises(UsageError, match="nothing was written"):
            write_output(Path("innocent.txt"), b"text")
        assert contents() == before


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("live", b"a damaged database"),
        ("old.db", b"a damaged backup"),
        ("settings.txt", b"# Another bot\nWORDNIGHT_TOKEN=1:a\n"),
        ("log", b"\x37\x7f\x06\x82"),
    ],
)
def test_damaged_files_and_another_installations_are_spared_too(installed, name, content):
    Path(name).write_bytes(content)
    with pytest.raises(UsageError):
        write_output(Path(name), b"text")
    assert Path(name).read_bytes() == content


def test_an_export_replaces_an_older_one_and_is_private(wordnight, installed):
    assert wordnight("words import words.txt -l en")[0] == 0
    Path("older.txt").write_text("x" * 100)
    Path("older.txt").chmod(0o644)
    for file in map(Path, ("older.txt", "new.txt")):
        assert wordnight(f"words export {file}")[0] == 0
        assert (file.read_text(), file.stat().st_mode & 0o777) == (
            "kettle\nspoon\nzorblat\n",
            0o600,
        )


@pytest.mark.parametrize("env_file", [None, "DJANGO_DEBUG=1\n"])
@pytest.mark.parametrize(
    "command",
    [
        "packs add kitchen words.txt",
        "packs list",
        "words import words.txt -l en",
        "words export",
        "daily add -1001234567890 wordle 09:00 UTC",
        "daily list",
        "backup nightly.db",
        "restore words.txt",
    ],
)
def test_the_wrong_folder_is_refused(wordnight, command, env_file):
    if env_file:
        Path(".env").write_text(env_file)
    before = contents()
    status, error = wordnight(command)
    assert (status, contents()) == (2, before)
    assert "bot's folder" in error


def test_the_setting_alone_says_where_the_database_belongs(wordnight, monkeypatch):
    monkeypatch.setenv("WORDNIGHT_DATABASE", "wordnight.db")
    assert wordnight("packs add kitchen words.txt -l en")[0] == 0
    assert Path("wordnight.db").exists()
