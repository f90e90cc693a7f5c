"""A command's options: words in any order, any letter case and any of the languages."""

import re
from collections.abc import Collection
from typing import Protocol

from markupsafe import Markup

from bot.chat.buttons import whole_number
from bot.chat.scene import Refusal
from bot.events import Place
from bot.locales.speaker import N_, Speaker, joined, lines, option_name, option_word
from bot.store import packs
from bot.store.chats import Chat
from bot.store.database import Database
from wordlists.languages import LANGUAGES, every_languages_words, find_language
from wordlists.lexicon import lexicon
from wordlists.words import Pack

BUILT_IN = {
    "cities": N_("Cities"),
    "countries": N_("Countries"),
    "animals": N_("Animals"),
    "food": N_("Food"),
    "easy": N_("Easy words"),
}
"""No chat's own pack may have one of these names, in any language."""


def packs_of(language: str) -> tuple[str, ...]:
    """The built-in packs for which a language has the words."""
    return (*lexicon(language).themes, *lexicon(language).places)


def pack_title(_: Speaker, name: str) -> str:
    return _.plain(BUILT_IN[name]) if name in BUILT_IN else f"📦 {name}"


_MOST_NAME_WORDS = 6
SHORT = 4
"""An option may be cut to this many letters, which is how a button fits them in 64 bytes."""
PACK_MARK = "#"
"""In a button a pack is this mark and its id, since its name may be long and cannot be cut."""
SEQUENCE_MARK = "+"
"""In a button a sequence is this mark and two letters for each of its words."""


class Asker(Protocol):
    """What options are read for: a `Scene`, or the command line."""

    db: Database
    _: Speaker
    chat: Chat
    place: Place


class Options:
    """Ask for each option in turn, then `finish`, which refuses the rest and lists the valid."""

    def __init__(self, scene: Asker, text: str, *, given_pack: Pack | None = None) -> None:
        """`given_pack` is chosen if the game can use it, and the text names no other."""
        self._scene = scene
        self._given_pack = given_pack
        typed = re.findall(r"[^\s,=:]+", text.lower().rstrip(".!"))
        self._pack_name = _take_pack_name(scene, typed)
        self._takes_packs = False
        self._as_typed = {self._name(word): word for word in typed}
        self._words = [self._name(word) for word in typed]
        self._valid: list[str] = []
        self._taken: list[str] = []
        self._unfilled: dict[str, range] = {}
        """What a plain number could still have meant."""
        self.chosen_language = scene.chat.language
        self.chosen_pack: Pack | None = None

    def __str__(self) -> str:
        """What was understood, in short."""
        return " ".join(self._taken)

    def flag(self, name: str) -> bool:
        return self.choice(name) is not None

    def choice(self, *names: str) -> str | None:
        self._valid.append("|".join(map(self._own, names)))
        found = [name for name in names if any(_means(word, name) for word in self._words)]
        if len(found) > 1:
            raise self._either(self._own(found[0]), self._own(found[1]))
        for name in found:
            self._words = [word for word in self._words if not _means(word, name)]
            self._taken.append(name[:SHORT])
        return found[0] if found else None

    def numbers(self, *, bare: int = 1, **allowed: range) -> list[int | None]:
        """Each as `name=5`, `name 5` or `5 name`. The first `bare` may be plain numbers too."""
        self._put_numbers_after(allowed)
        values = {name: self._named_number(name, span) for name, span in allowed.items()}
        for name in list(allowed)[:bare]:
            if values[name] is None:
                values[name] = self._bare_number(allowed[name])
            if values[name] is None:
                self._unfilled[name] = allowed[name]
        for at, (name, value) in enumerate(values.items()):
            self._valid.append(f"{self._own(name)}={allowed[name][0]}-{allowed[name][-1]}")
            if value is not None:
                plain = bare and not at
                self._taken.append(str(value) if plain else f"{name[:SHORT]}={value}")
        return list(values.values())

    def pack(self, *built_in: str) -> Pack | None:
        """`pack=NAME` or, as a plain word too, one of `built_in`. Ask before the language."""
        names = [name for name in built_in if any(_means(word, name) for word in self._words)]
        self._words = [word for word in self._words if not any(_means(word, n) for n in names)]
        offered = [name for name in built_in if name in packs_of(self.chosen_language)]
        self._valid.append("|".join([*map(self._own, offered), f"{self._own('pack')}=…"]))
        if self._pack_name is not None:
            names.append(self._pack_name)
        if len(names) > 1:
            raise self._either(self._own(names[0]), self._own(names[1][:30]))
        self._pack_name, self._takes_packs = None, True
        given = self._given_pack
        if names:
            self.chosen_pack = self._find_pack(names[0], built_in)
        elif given and (given.entries or given.name in built_in):
            self.chosen_pack = given
        return self.chosen_pack

    def sequence(self, *names: str) -> list[str]:
        """Any of these, in the order typed and as often as typed."""
        self._valid.append("|".join(map(self._own, names)))
        by_letters = {name[:2]: name for name in reversed(names)}
        found, others = [], []
        for word in self._words:
            meant = [name for name in names if _means(word, name)][:1]
            if word.startswith(SEQUENCE_MARK):
                meant = [by_letters[two] for two in re.findall("..", word[1:]) if two in by_letters]
            found += meant
            others += [] if meant else [word]
        self._words = others
        if found:
            self._taken.append(SEQUENCE_MARK + "".join(name[:2] for name in found))
        return found

    def language(self) -> str:
        """The language named, or else that of the chat's own pack, or else the chat's."""
        return self.named_language() or self.chosen_language

    def named_language(self) -> str | None:
        self._valid.append("|".join(LANGUAGES))
        for word in self._words:
            if language := find_language(word):
                self._require_pack_in(language.code)
                self._words.remove(word)
                self._taken.append(language.code)
                self.chosen_language = language.code
                return language.code
        return None

    def unknown(self) -> list[str]:
        """The words that nothing has taken, as they were typed."""
        return [self._as_typed.get(word, word) for word in self._words if not is_filler(word)]

    def finish(self) -> None:
        if (pack := self.chosen_pack) and pack.name in BUILT_IN:
            self._require_built_in(pack.name)
        if self._pack_name is not None:
            self._words.append(self._own("pack"))
        if not (unknown := self.unknown()):
            return
        scene, _, word = self._scene, self._scene._, unknown[0]
        if self._unfilled and whole_number(word) is not None:
            reason = lines(*(self._limits(name, span) for name, span in self._unfilled.items()))
        elif self._takes_packs and word in packs.usable(scene.db, scene.place.chat):
            example = f"{self._own('pack')}={word}"
            reason = _("Write that option like this: {example}", example=example)
        else:
            reason = _("I don’t know the option “{option}” here.", option=word[:30])
        valid = joined(" · ", self._valid)
        raise Refusal(lines(reason, _("You can use: {options}", options=valid)))

    def _name(self, word: str) -> str:
        return option_name(word, self._scene.chat.language)

    def _own(self, name: str) -> str:
        return option_word(self._scene.chat.language, name)

    def _either(self, one: str, other: str) -> Refusal:
        return Refusal(self._scene._("Choose either “{one}” or “{other}”.", one=one, other=other))

    def _find_pack(self, name: str, built_in: Collection[str]) -> Pack:
        scene, _ = self._scene, self._scene._
        marked = name.removeprefix(PACK_MARK) if name.startswith(PACK_MARK) else ""
        usable = packs.usable(scene.db, scene.place.chat)
        # A pack may have been called "animales" before that word named a built-in one.
        for one in () if name in usable else BUILT_IN:
            if one == self._name(name) or one[:SHORT] == marked:
                if one not in built_in:
                    raise Refusal(_("“{name}” doesn’t go with this game.", name=self._own(one)))
                self._taken.append(PACK_MARK + one[:SHORT])
                return Pack(one)
        pack_id = whole_number(marked)
        stored = packs.with_id(scene.db, pack_id) if pack_id else usable.get(name)
        if not stored or stored.chat not in (scene.place.chat, packs.EVERY_CHAT):
            known = [*map(self._own, built_in), *sorted(usable)]
            raise Refusal(
                lines(
                    _("This chat has no such pack. /packs shows how to make one."),
                    _("You can use: {options}", options=" · ".join(known)) if known else None,
                )
            )
        self._taken.append(f"{PACK_MARK}{stored.id}")
        self.chosen_language = stored.language
        return packs.load(scene.db, stored)

    def _require_built_in(self, name: str) -> None:
        if name not in packs_of(self.chosen_language):
            language = LANGUAGES[self.chosen_language].name
            _ = self._scene._
            raise Refusal(
                _("I have no “{name}” in {language}.", name=self._own(name), language=language)
            )

    def _require_pack_in(self, code: str) -> None:
        own = self.chosen_pack and self.chosen_pack.entries and not self._given_pack
        if own and code != self.chosen_language:
            raise Refusal(
                self._scene._(
                    "That pack is in another language ({language}).",
                    language=LANGUAGES[self.chosen_language].name,
                )
            )

    def _limits(self, name: str, allowed: range) -> Markup:
        return self._scene._(
            "“{option}” takes a number from {low} to {high}.",
            option=self._own(name),
            low=allowed[0],
            high=allowed[-1],
        )

    def _put_numbers_after(self, names: Collection[str]) -> None:
        """From the right, since the end tells "4 colours 6" from "4 places 6 colours"."""
        words = self._words
        for at in reversed(range(1, len(words))):
            before, after = words[at - 1], "".join(words[at + 1 : at + 2])
            is_name = any(_means(words[at], name) for name in names)
            if is_name and before.isdigit() and not after.isdigit():
                words[at - 1], words[at] = words[at], before

    def _named_number(self, name: str, allowed: range) -> int | None:
        at = next((at for at, word in enumerate(self._words) if _means(word, name)), None)
        if at is None:
            return None
        value = whole_number("".join(self._words[at + 1 : at + 2]))
        if value is None or value not in allowed:
            raise Refusal(self._limits(name, allowed))
        del self._words[at : at + 2]
        return value

    def _bare_number(self, allowed: range) -> int | None:
        for at, word in enumerate(self._words):
            if (value := whole_number(word)) is not None and value in allowed:
                del self._words[at]
                return value
        return None


def is_filler(word: str) -> bool:
    """Whether people say it around their options, as in "/top this week"."""
    return word in every_languages_words("talk", "around_options")


def as_usual_command(name: str, text: str, language: str) -> tuple[str, str]:
    """Turns /города into /chain cities ru. A language that the text names comes first."""
    tables = (LANGUAGES[code].table("commands") for code in (language, *LANGUAGES))
    usual, *options = next((table[name] for table in tables if name in table), name).split()
    if any(find_language(option_name(word, language)) for word in text.split()):
        options = [option for option in options if option not in LANGUAGES]
    return usual, " ".join([*options, text]).strip(" ")


def _take_pack_name(scene: Asker, words: list[str]) -> str | None:
    """Removes `pack NAME` first, so that a pack may be called "hard" or "de"."""
    for at, word in enumerate(words):
        if word.startswith(PACK_MARK):
            return words.pop(at)
        if option_name(word, scene.chat.language) == "pack":
            name, length = _leading_name(scene, words[at + 1 : at + 1 + _MOST_NAME_WORDS])
            del words[at : at + 1 + length]
            return name
    return None


def _leading_name(scene: Asker, words: list[str]) -> tuple[str, int]:
    """With its number of words: the pack week-3 was made as "Week 3", and is asked for so."""
    known = packs.usable(scene.db, scene.place.chat)
    for length in range(len(words), 0, -1):
        if (name := "-".join(re.findall(r"[\w#]+", " ".join(words[:length])))) in known:
            return name, length
    return "".join(words[:1]).strip("\"'“”«»„"), 1


def _means(word: str, name: str) -> bool:
    word = word.removeprefix("--").replace("color", "colour")
    return word == name or (len(word) >= SHORT and name.startswith(word))
