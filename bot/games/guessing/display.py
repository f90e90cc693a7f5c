"""What a guessing game tells its boards and its ending about how it looks."""

from abc import ABC, abstractmethod

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.games.guessing.round import Round, Rules
from bot.games.guessing.secret_kind import SecretKind
from bot.messages import Keyboard


class Display(ABC):
    @abstractmethod
    def kind(self, rules: Rules) -> SecretKind: ...

    @abstractmethod
    def tiles(self, scene: Scene, secret: str, guess: str) -> str:
        """The feedback alone, which spoils nothing."""

    @abstractmethod
    def row(self, scene: Scene, state: Round, guess: str) -> str: ...

    @abstractmethod
    def opening(self, scene: Scene, rules: Rules) -> Markup: ...

    @abstractmethod
    def clues(self, scene: Scene, state: Round) -> Markup:
        """What the guesses so far add up to."""

    def is_ranked(self, rules: Rules) -> bool:
        """Whether a game by these rules may earn global points."""
        return not (rules.tries or rules.pack)

    def keys(self, table: Table, state: Round) -> Keyboard:
        return []
