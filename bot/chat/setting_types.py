"""The kinds of setting that a feature can add to /settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.buttons import ChangeSetting
from bot.chat.scene import Scene
from bot.messages import Keyboard


@dataclass(frozen=True)
class Setting(ABC):
    name: str
    """Its field in `Preferences`. Posted buttons carry the name, so it never changes."""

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
    """One row of buttons, with a tick on the chosen one."""

    labels: Callable[[Scene], Mapping[str, str]]
    """The values that this chat may choose, each with its untranslated label."""
    chosen: Callable[[Scene], str]
    sentence: Callable[[Scene], Markup]

    def describe(self, scene: Scene) -> Markup:
        return self.sentence(scene)

    def buttons(self, scene: Scene) -> Keyboard:
        return [
            [
                ChangeSetting(self.name, value).button(
                    ticked(scene._.plain(label), value == self.chosen(scene))
                )
                for value, label in self.labels(scene).items()
            ]
        ]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        return {self.name: value} if value in self.labels(scene) else {}


@dataclass(frozen=True)
class Switch(Setting):
    label: str
    groups_only: bool = False

    def buttons(self, scene: Scene) -> Keyboard:
        if self.groups_only and scene.private:
            return []
        on = getattr(scene.chat.preferences, self.name)
        change = ChangeSetting(self.name, "off" if on else "on")
        return [[change.button(f"{'✅' if on else '⬜'} {scene._.plain(self.label)}")]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        usable = value in ("on", "off") and not (self.groups_only and scene.private)
        return {self.name: value == "on"} if usable else {}


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
