"""`wordnight languages`: an operator's own languages, which are kept beside the database."""

import re
import tempfile
import time
from pathlib import Path

import babel
import click

from bot.cli.files import with_database
from bot.errors import UsageError
from bot.locales.speaker import CATALOGUE
from bot.pictures.canvas import undrawable
from bot.settings import load_settings
from bot.store import upkeep
from bot.store.files import hand_over, languages_of
from wordlists import from_list
from wordlists.language import Language
from wordlists.languages import DATA, LANGUAGES, find_language
from wordlists.lexicon import ANSWER_LENGTHS, Lexicon
from wordlists.reader.text import decode
from wordlists.wordfile import read_bytes

_OPTIONAL = {
    CATALOGUE: "a catalogue (the bot talks in English)",
    "answers.txt": "chosen secrets (any word may be one)",
    "blocked.txt": "a block list",
    "meanings.*": "meanings",
    "themes.txt": "themes",
    "cities.marisa": "cities",
}


@click.group("languages")
def command() -> None:
    """Add, list or remove languages of your own."""


@command.command("add")
@click.argument("code")
@click.argument("words")
@click.option("--name", required=True, help="What its speakers call it, such as Svenska.")
@click.option("--answers", help="The secrets.  [default: all of the words]")
@click.option("--alphabet", help="Its letters.  [default: those that the words have]")
def add(code: str, words: str, name: str, answers: str | None, alphabet: str) -> None:
    """Make a language from WORDS, a list with one word a line."""
    code, name = code.lower(), " ".join(name.split())
    if not re.fullmatch("[a-z]{2,3}", code):
        raise UsageError(f"{code} is no language code. Give two or three letters, such as sv.")
    if not 0 < len(name) <= 30:
        raise UsageError("Give --name a name of 1 to 30 characters.")
    database = load_settings().require_database(create=True)
    if known := find_language(code) or find_language(name):
        raise UsageError(
            f"There is a language {known.code} ({known.name}). Choose another code and name."
        )
    folder = languages_of(database)
    try:
        listed, secrets = _read(words), _read(answers) if answers else []
        letters = from_list.alphabet_of([alphabet] if alphabet else listed)
        keys: dict[str, str | bool] = {
            "name": name,
            "english_name": babel.Locale("en").languages.get(code, name),
            "alphabet": letters,
            "drawable": not undrawable(letters.upper()),
        }
        folder.mkdir(exist_ok=True)
        # It is made out of sight, so that a running bot never finds half of a language.
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            _, skipped = from_list.make(Path(draft, code), keys, listed, secrets)
            Path(draft, code).rename(folder / code)
        for path in (folder, *folder.rglob("*")):
            hand_over(path, database)
    except OSError as error:
        raise UsageError(f"Cannot write {folder / code} ({error.strerror}).") from None
    LANGUAGES.look(folder)
    click.echo(f"Added {_summary(LANGUAGES[code])}\nIts letters: {letters}")
    if skipped:
        click.echo(f"Left out, for other letters or signs: {skipped:,}")
    click.echo(f"It lacks {', '.join(_lacks(LANGUAGES[code]))}.")
    click.echo(f"It is kept in {folder / code}. Try it: /wordle {code}")


@command.command("list")
def list_languages() -> None:
    """Show every language, and what your own ones lack."""
    for language in LANGUAGES.values():
        is_own = language.folder.parent != DATA
        lacks = f"; it lacks {', '.join(_lacks(language)) or 'nothing'}" if is_own else ""
        click.echo(f"{_summary(language)}{' (added)' * is_own}{lacks}")


@command.command("remove")
@click.argument("code")
@click.option("--force", is_flag=True, help="Even if it is in use. What uses it waits for it.")
def remove(code: str, force: bool) -> None:
    """Take away a language that you added. Its folder is kept, under "removed"."""
    settings, language = load_settings(), find_language(code)
    if not language or language.folder.parent == DATA:
        raise UsageError(
            f"{code} is not a language that you added. See `wordnight languages list`."
        )
    if language.code == settings.language:
        raise UsageError(f"WORDNIGHT_LANGUAGE is {language.code}. Change that first.")
    uses = with_database(lambda db: upkeep.uses_of(db, language.code), create=True)
    in_use = ", ".join(f"{what}: {count}" for what, count in uses.items() if count)
    if in_use and not force:
        raise UsageError(
            f"{language.name} is in use ({in_use}). With --force it goes all the same, and those "
            "are kept until you add it again."
        )
    kept = language.folder.parent / "removed" / f"{language.code}-{time.time_ns()}"
    kept.parent.mkdir(exist_ok=True)
    language.folder.rename(kept)
    click.echo(f"Removed {language.name}. Its folder is now {kept}.")
    if in_use:
        click.echo(f"These wait for it ({in_use}).")
    click.echo("Restart the bot before you add another language with this code.")


def _read(file: str) -> list[str]:
    if not (words := from_list.words_in(decode(read_bytes(file, file), file))):
        raise UsageError(f"{file} has no words. Write one word a line.")
    return words


def _summary(language: Language) -> str:
    lists = Lexicon(language)
    secrets = sum(len(lists.answers(length)) for length in ANSWER_LENGTHS)
    return f"{language.code} {language.name}: {len(lists.accepted):,} words, {secrets:,} secrets"


def _lacks(language: Language) -> list[str]:
    missing = [what for name, what in _OPTIONAL.items() if not any(language.folder.glob(name))]
    return missing + ["a font for its letters (no pictures, so no snake)"] * (not language.drawable)
