"""Tells a list of words from options after /snake, and from talk that it replies to."""

import re

from bot.chat.options import BUILT_IN, PACK_MARK, SHORT
from bot.locales.option_words import option_name
from engines.snake.levels import LEVELS
from wordlists.languages import find_language

SHEET_OPTIONS = ("pdf", "clues", "straight")
_WITH_A_LIST = (*LEVELS, *SHEET_OPTIONS)
_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_ENTRIES = re.compile(r"[\n,;\t]")
_BEFORE_NOTE = re.compile(r"(?<=\w)(?: +[-–—=(]|:) ?\w.*")
_FIRST_WORD = re.compile(r"\s*([^\s,;:]+)(?::\s*|\s+|$)")
# Model-labelled: words that short remarks are full of, and that lists seldom hold.
_TALK = {
    "en": "i you we he she it they me us my your our this that the a is are am was be do did "
    "does don can could shall will would let lets have not no yes ok okay please pls more again "
    "another next anyone everyone all guys who what when how why so too and but or to for of "
    "with now here thanks thank hi hello hey sure good great nice well done go lol haha",
    "ru": "я ты вы мы он она они мне нам меня нас все всем это эту был была было не нет да ну "
    "ок давай давайте пожалуйста еще ещё снова опять кто что как когда где и а но в на с у же бы "
    "тоже уже очень сейчас теперь тут спасибо привет хочу можно надо го отлично круто хорошо",
    "de": "ich du wir ihr er sie es mir mich uns das die der ein eine ist sind war bin hab habe "
    "lass lasst kann nicht nein ja ok bitte noch mal nochmal wieder wer was wie wann so auch und "
    "aber zu mit für jetzt hier danke hallo alle gut gute gutes guten super los",
    "nl": "ik je jij we wij jullie hij ze het me ons dit dat de een is zijn was ben heb laten "
    "kan zullen niet nee ja oké alsjeblieft graag nog weer wie wat hoe zo ook en maar te met "
    "voor nu hier dank bedankt hoi hallo iedereen allemaal goed leuk",
    "hu": "én te mi ti ő nekem ez ezt az a egy van volt lesz legyen nem igen oké kérem kérlek "
    "légyszi még megint újra ki mit hogy mikor is és de már most itt köszi köszönöm szia "
    "sziasztok mindenki jó nagyon na gyerünk játsszunk",
}


def asks_for_sheet(options: str) -> bool:
    return any(_is_one_of(word, SHEET_OPTIONS) for word in _option_words(options))


def names_a_pack(options: str) -> bool:
    """A plain "easy" is the level, though a theme has that name too."""
    words = _tokens(options)
    themes = tuple(name for name in BUILT_IN if name not in LEVELS)
    return words != _option_words(options) or any(_is_one_of(word, themes) for word in words)


def options_and_list(text: str) -> tuple[str, str]:
    """What follows the command, parted. One or two stray words are mistaken options, no list."""
    known = (*_WITH_A_LIST, *BUILT_IN)
    strangers = [w for w in _option_words(text) if not _is_one_of(w, known) and not _is_language(w)]
    if len(strangers) < (2 if _BETWEEN_ENTRIES.search(text) else 3):
        return text, ""
    if "pack" in map(option_name, re.findall(r"(\w+)=", text)):
        return text, ""
    first_line, _newline, below = text.partition("\n")
    if below and all(map(_goes_with_a_list, _tokens(first_line))):
        return first_line, below
    at = 0
    while (word := _FIRST_WORD.match(first_line, at)) and _goes_with_a_list(word[1]):
        at = word.end()
    return text[:at], text[at:]


def is_list(text: str, language: str) -> bool:
    """For a message that /snake replies to. People also reply to talk when they want to play."""
    talk = {*_TALK["en"].split(), *_TALK.get(language, "").split()}
    parts = _BETWEEN_ENTRIES.split(_without_notes(text))
    entries = [part.strip() for part in parts if _WORD.search(part)]
    if len(entries) < 2:
        words = _WORD.findall(text.lower())
        spaced = len(words) > 2 and not re.search(r"[.!?…)]\s*$", text)
        return spaced and 6 * sum(word in talk for word in words) < len(words)

    def is_remark(entry: str) -> bool:
        words = _WORD.findall(entry.lower())
        # A long list of single words may well be one of "the", "and" and "you".
        chatty = not talk.isdisjoint(words) and (len(words) > 1 or len(entries) < 4)
        return len(words) > 4 or entry[-1] in ".!?…" or chatty

    return 2 * sum(map(is_remark, entries)) < len(entries)


def _without_notes(text: str) -> str:
    lines = text.strip().splitlines()
    if len(lines) < 2:
        return text
    return "\n".join(re.split(r"[;\t]", _BEFORE_NOTE.sub("", line))[0] for line in lines)


def _tokens(text: str) -> list[str]:
    return [option_name(word) for word in re.findall(r"[^\s,;=:]+", text.rstrip(".!"))]


def _option_words(text: str) -> list[str]:
    """Without a pack and its name."""
    words = _tokens(text)
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if "pack" not in (before, word) and not word.startswith(PACK_MARK)
    ]


def _goes_with_a_list(word: str) -> bool:
    name = option_name(word).removeprefix("--")
    return name in _WITH_A_LIST or _is_language(name)


def _is_language(word: str) -> bool:
    return find_language(word) is not None


def _is_one_of(word: str, names: tuple[str, ...]) -> bool:
    word = word.removeprefix("--")
    return word in names or (len(word) >= SHORT and any(name.startswith(word) for name in names))
