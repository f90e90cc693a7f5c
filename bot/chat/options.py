"""A command's options: words in any order and any letter case."""

import re

from markupsafe import Markup

from bot.chat.button_data import whole_number
from bot.chat.scene import Refusal, Scene
from bot.locales.speaker import joined, lines
from wordlists.languages import LANGUAGES, find_language

SHORT = 4
"""An option may be cut to this many letters, which is how a button fits them in 64 bytes."""


class Options:
    """Ask for each option in turn, then `finish`, which refuses the rest and lists the valid."""

    def __init__(self, scene: Scene, text: str) -> None:
        self._scene = scene
        self._words = re.findall(r"[^\s,=:]+", text.lower().rstrip(".!"))
        self._valid: list[str] = []
        self._taken: list[str] = []
        self._unfilled: dict[str, range] = {}
        """What a plain number could still have meant."""
        self.chosen_language = scene.chat.language

    def __str__(self) -> str:
        """What was understood, in short."""
        return " ".join(self._taken)

    def flag(self, name: str) -> bool:
        return self.choice(name) is not None

    def choice(self, *names: str) -> str | None:
        self._valid.append("|".join(names))
        found = [name for name in names if any(_means(word, name) for word in self._words)]
        if len(found) > 1:
            _ = self._scene._
            raise Refusal(_("Choose either “{one}” or “{other}”.", one=found[0], other=found[1]))
        for name in found:
            self._words = [word for word in self._words if not _means(word, name)]
            self._taken.append(name[:SHORT])
        return found[0] if found else None

    def numbers(self, *, bare: int = 1, **allowed: range) -> list[int | None]:
        """Each as `name=5` or `name 5`. The first `bare` of them may be plain numbers too."""
        values = {name: self._named_number(name, span) for name, span in allowed.items()}
        for name in list(allowed)[:bare]:
            if values[name] is None:
                values[name] = self._bare_number(allowed[name])
            if values[name] is None:
                self._unfilled[name] = allowed[name]
        for at, (name, value) in enumerate(values.items()):
            self._valid.append(f"{name}={allowed[name][0]}-{allowed[name][-1]}")
            if value is not None:
                plain = bare and not at
                self._taken.append(str(value) if plain else f"{name[:SHORT]}={value}")
        return list(values.values())

    def language(self) -> str:
        """The language named, or else the chat's."""
        return self.named_language() or self.chosen_language

    def named_language(self) -> str | None:
        self._valid.append("|".join(LANGUAGES))
        for word in self._words:
            if language := find_language(word):
                self._words.remove(word)
                self._taken.append(language.code)
                self.chosen_language = language.code
                return language.code
        return None

    def finish(self) -> None:
        if not self._words:
            return
        _, word = self._scene._, self._words[0]
        if self._unfilled and whole_number(word) is not None:
            reason = lines(*(self._limits(name, span) for name, span in self._unfilled.items()))
        else:
            reason = _("I don’t know the option “{option}” here.", option=word[:30])
        valid = joined(" · ", self._valid)
        raise Refusal(lines(reason, _("You can use: {options}", options=valid)))

    def _limits(self, name: str, allowed: range) -> Markup:
        return self._scene._(
            "“{option}” takes a number from {low} to {high}.",
            option=name,
            low=allowed[0],
            high=allowed[-1],
        )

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


def _means(word: str, name: str) -> bool:
    word = word.removeprefix("--").replace("color", "colour")
    return word == name or (len(word) >= SHORT and name.startswith(word))
