"""Mastermind's two kinds of secret: codes of colours or digits, and words."""

import itertools
from abc import abstractmethod
from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.games.guessing.round import Round, Rules
from bot.games.guessing.secret_kind import SecretKind
from bot.games.guessing.words import SecretWords
from bot.games.mastermind import codes, keypad
from bot.locales.speaker import bold, joined
from bot.messages import Keyboard
from engines import mastermind
from engines.mastermind import Pegs, Row
from wordlists.language import capitals

USUAL_TRIES = 10
LARGE_BOARD, LARGE_BOARD_TRIES = 10_000, 12
WORD_TRIES = 15


class PeggedKind(SecretKind):
    """What Mastermind needs of a secret, beyond what every guessing game does."""

    @abstractmethod
    def usual_tries(self, rules: Rules) -> int: ...

    @abstractmethod
    def left(self, state: Round, rows: Sequence[Row]) -> int:
        """How many secrets would have given these pegs."""

    @abstractmethod
    def row(self, rules: Rules, guess: str, pegs: Pegs) -> str: ...

    @abstractmethod
    def legend(self, scene: Scene, rules: Rules) -> Markup: ...

    def in_colours(self, rules: Rules, text: str) -> str:
        return ""

    def keys(self, table: Table, rules: Rules) -> Keyboard:
        return []


class Codes(PeggedKind):
    def is_shaped(self, rules: Rules, text: str) -> bool:
        code = codes.digits_of(text)
        fits = len(code) == rules.length and set(code) <= set(rules.symbols)
        return fits and codes.is_typed_as_code(text)

    def read(self, scene: Scene, rules: Rules, text: str, *, taught_too: bool) -> str:
        return codes.read_code(scene, rules, text)

    def draw(self, scene: Scene, rules: Rules) -> str:
        return codes.board_of(rules).draw(scene.random)

    def every(self, rules: Rules) -> Sequence[str]:
        return ["".join(code) for code in itertools.product(rules.symbols, repeat=rules.length)]

    def task(self, scene: Scene, rules: Rules) -> Markup:
        return scene._.plural(
            "I’ve hidden a code of {n} place. Tap or type your first guess.",
            "I’ve hidden a code of {n} places. Tap or type your first guess.",
            rules.length,
        )

    def still_fit(self, scene: Scene, count: int) -> Markup:
        return codes.still_fit(scene, count)

    def revealed(self, scene: Scene, rules: Rules, secret: str) -> Markup:
        shown = joined(" ", [bold(secret), self.in_colours(rules, secret)])
        return scene._("The code was {secret}", secret=shown)

    def usual_tries(self, rules: Rules) -> int:
        return LARGE_BOARD_TRIES if codes.board_of(rules).size > LARGE_BOARD else USUAL_TRIES

    def left(self, state: Round, rows: Sequence[Row]) -> int:
        return mastermind.left(codes.board_of(state.rules), rows)

    def row(self, rules: Rules, guess: str, pegs: Pegs) -> str:
        return codes.row_text(rules, guess, pegs)

    def legend(self, scene: Scene, rules: Rules) -> Markup:
        return codes.legend(scene, rules)

    def in_colours(self, rules: Rules, text: str) -> str:
        return codes.in_colours(rules, text)

    def keys(self, table: Table, rules: Rules) -> Keyboard:
        return keypad.keys(table, rules)


class PeggedWords(SecretWords, PeggedKind):
    def usual_tries(self, rules: Rules) -> int:
        return WORD_TRIES

    def left(self, state: Round, rows: Sequence[Row]) -> int:
        answers = self.every(state.rules)
        return mastermind.words_left(answers, rows) + (state.secret not in answers)

    def row(self, rules: Rules, guess: str, pegs: Pegs) -> str:
        return f"{capitals(guess)} → {codes.pegs_text(pegs)}"

    def legend(self, scene: Scene, rules: Rules) -> Markup:
        return codes.peg_legend(scene)


def kind_of(rules: Rules) -> PeggedKind:
    return Codes() if rules.symbols else PeggedWords()
