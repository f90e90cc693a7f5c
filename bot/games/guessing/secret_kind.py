"""What differs between a secret word and a secret code."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.games.guessing.round import Rules
from bot.locales.speaker import lines
from bot.messages import Button


class SecretKind(ABC):
    @abstractmethod
    def is_shaped(self, rules: Rules, text: str) -> bool:
        """Whether the text looks like a guess, valid or not."""

    @abstractmethod
    def read(self, scene: Scene, rules: Rules, text: str, *, taught_too: bool) -> str:
        """The guess, or a Refusal. With `taught_too`, the chat's learned words count."""

    @abstractmethod
    def draw(self, scene: Scene, rules: Rules) -> str: ...

    @abstractmethod
    def every(self, rules: Rules) -> Sequence[str]:
        """All that may be drawn."""

    @abstractmethod
    def task(self, scene: Scene, rules: Rules) -> Markup:
        """The first board's question."""

    @abstractmethod
    def still_fit(self, scene: Scene, count: int) -> Markup: ...

    @abstractmethod
    def revealed(self, scene: Scene, rules: Rules, secret: str) -> Markup:
        """Names a secret that nobody found, in bold."""

    def shown(self, rules: Rules, secret: str) -> str:
        return secret

    def meaning(self, rules: Rules, secret: str) -> Markup | None:
        return None

    def explained(self, scene: Scene, rules: Rules, secret: str) -> Markup:
        return lines(self.revealed(scene, rules, secret), self.meaning(rules, secret))

    def look_up(self, scene: Scene, rules: Rules, secret: str) -> list[Button]:
        """For a secret that has no `meaning`."""
        return []
