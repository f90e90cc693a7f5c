"""The kinds of setting that a feature can add to /settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from bot.chat.buttons import ChangeSetting
from bot.chat.scene import Scene
from bot.locales.speaker import bold, paragraphs
from bot.messages import Keyboard


@dataclass(frozen=True)
class Setting(ABC):
    name: str
    """Its field in `Preferences`. Posted buttons carry the name, so it never changes."""
    groups_only: bool = field(default=False, kw_only=True)
    """Such a setting stands on the page of the group's rules."""

    def describe(self, scene: Scene) -> Markup | None:
        """A line above the buttons."""
        return None

    @abstractmethod
    def buttons(self, scene: Scene) -> Keyboard: ...

    @abstractmethod
    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        """The preferences that a button's value sets. A value that was made up sets none."""

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard] | None:
        """For a setting that needs a screen of its own: the one that this button leads to."""
        return None


@dataclass(frozen=True)
class Choice(Setting):
    """A button that leads to a page with one button for each value."""

    labels: Callable[[Scene], Mapping[str, str]]
    """The values that this chat may choose, each with its untranslated label."""
    chosen: Callable[[Scene], str]
    sentence: Callable[[Scene], Markup]
    title: str

    def describe(self, scene: Scene) -> Markup:
        return self.sentence(scene)

    def buttons(self, scene: Scene) -> Keyboard:
        return [[ChangeSetting(self.name).button(f"{scene._.plain(self.title)} ›")]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        return {self.name: value} if value in self.labels(scene) else {}

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard]:
        _, chosen = scene._, self.chosen(scene)
        return paragraphs(bold(_(self.title)), self.sentence(scene)), [
            [ChangeSetting(self.name, each).button(ticked(_.plain(label), each == chosen))]
            for each, label in self.labels(scene).items()
        ]


@dataclass(frozen=True)
class Switch(Setting):
    label: str

    def buttons(self, scene: Scene) -> Keyboard:
        on = getattr(scene.chat.preferences, self.name)
        change = ChangeSetting(self.name, "off" if on else "on")
        return [[change.button(f"{'✅' if on else '⬜'} {scene._.plain(self.label)}")]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        return {self.name: value == "on"} if value in ("on", "off") else {}


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
