"""What features register: commands, buttons, deep links, notes, settings, help and scoring."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from markupsafe import Markup

from bot.chat.buttons import ButtonData, ChangeSetting, CommandButton
from bot.chat.game import AnyGame, AnyListedGame, ListedGame
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Ending
from bot.events import ChatKind, NoteType
from bot.locales.speaker import bold, paragraphs
from bot.messages import Keyboard
from bot.store.results import Scoring

_T = TypeVar("_T")
_Data = TypeVar("_Data", bound=ButtonData)
HandlerOf = Callable[[Scene, _T], Awaitable[None]]
Handler = HandlerOf[str]
"""Gets what follows the command's name, or the link's `prefix_`."""
Show = Callable[[Scene], None]
Answer = Callable[[Scene, str, str], Awaitable[None]]
"""Gets what the question was about, and the typed answer."""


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


@dataclass(frozen=True)
class Command:
    handler: Handler
    kinds: Sequence[ChatKind] = ("private", "group")
    owners_only: bool = False

    def is_for(self, scene: Scene) -> bool:
        return scene.chat.kind in self.kinds and (scene.is_owner or not self.owners_only)


class Routes:
    """Each feature fills one of these, and `bot.features` joins them."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.commands: dict[str, Command] = {}
        self.buttons: dict[str, Handler] = {}
        self.links: dict[str, Handler] = {}
        self.answers: dict[str, Answer] = {}
        self.notes: list[tuple[NoteType[..., Any], HandlerOf[Any]]] = []
        self.fallbacks: list[tuple[NoteType[..., Any], HandlerOf[Any]]] = []
        self.endings: dict[str, Ending] = {}
        self.scorings: dict[str, Scoring] = {}
        self.games: dict[str, AnyGame] = {}
        self.settings: dict[str, Setting] = {}
        self.help_pages: list[tuple[tuple[str, Sequence[str]], Show]] = []
        self.files: list[Handler] = []

    def command(
        self, name: str, *, button: type[CommandButton] | None = None, **details: Any
    ) -> Callable[[Handler], Handler]:
        """`details` are the fields of `Command`. A `button` of this type runs it too."""

        def register(handler: Handler) -> Handler:
            _add(self.commands, {name: Command(handler, **details)})
            if button:
                _add(self.buttons, {button.prefix: handler})
            return handler

        return register

    def button(self, kind: type[_Data]) -> Callable[[HandlerOf[_Data]], HandlerOf[_Data]]:
        def register(handler: HandlerOf[_Data]) -> HandlerOf[_Data]:
            async def read_and_handle(scene: Scene, text: str) -> None:
                if (data := kind.read(text)) is None:
                    raise Refusal(scene._("That button is out of date."))
                await handler(scene, data)

            _registrar(self.buttons, kind.prefix)(read_and_handle)
            return handler

        return register

    def link(self, prefix: str) -> Callable[[Handler], Handler]:
        return _registrar(self.links, prefix)

    def answer(self, name: str) -> Callable[[Answer], Answer]:
        """Gets what is typed after `questions.ask` with this name."""
        return _registrar(self.answers, name)

    def file(self, handler: Handler) -> Handler:
        """Gets the caption of a file sent in private without a command. The file is `quoted`."""
        self.files.append(handler)
        return handler

    def note(self, kind: NoteType[..., _T]) -> Callable[[HandlerOf[_T]], HandlerOf[_T]]:
        """Several handlers may listen for one note."""
        return _listener(self.notes, kind)

    def fallback(self, kind: NoteType[..., _T]) -> Callable[[HandlerOf[_T]], HandlerOf[_T]]:
        """Gets a note whose handler has failed or refused, since nobody would send it again."""
        return _listener(self.fallbacks, kind)

    def ending(self, origin: str) -> Callable[[Ending], Ending]:
        """Hears of each game of this origin as it finishes, in the same transaction."""
        return _registrar(self.endings, origin)

    def scoring(self, origin: str, scoring: Scoring) -> None:
        """Without this, the games of an origin count in their own chat only."""
        _add(self.scorings, {origin: scoring})

    def setting(self, setting: Setting) -> None:
        _add(self.settings, {setting.name: setting})

    def help_page(self, label: str, *topics: str) -> Callable[[Show], Show]:
        """A page of /help. Its button, if it has a label, carries the first of the `topics`."""
        return _listener(self.help_pages, (label, topics))

    def include(self, other: "Routes") -> None:
        for name, theirs in vars(other).items():
            if isinstance(theirs, list):
                getattr(self, name).extend(theirs)
            else:
                _add(getattr(self, name), theirs)

    @property
    def listed_games(self) -> dict[str, AnyListedGame]:
        return {name: game for name, game in self.games.items() if isinstance(game, ListedGame)}


INSTALLED = Routes()
"""The routes of every feature together, once `bot.features.install` has run."""


def _registrar(table: dict[str, _T], key: str) -> Callable[[_T], _T]:
    def register(handler: _T) -> _T:
        _add(table, {key: handler})
        return handler

    return register


def _listener(listeners: list[tuple[Any, _T]], subject: object) -> Callable[[_T], _T]:
    def register(handler: _T) -> _T:
        listeners.append((subject, handler))
        return handler

    return register


def _add(table: dict[str, _T], entries: dict[str, _T]) -> None:
    if taken := table.keys() & entries.keys():
        raise ValueError(f"Routed twice: {sorted(taken)}")
    table.update(entries)
