"""What features register: commands, buttons, deep links, notes, settings, help and scoring."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.chat.buttons import ButtonData, CommandButton
from bot.chat.game import AnyGame, AnyListedGame, ListedGame
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Setting
from bot.chat.table import Ending
from bot.events import ChatKind, NoteType
from bot.store.results import Scoring

_T = TypeVar("_T")
_Data = TypeVar("_Data", bound=ButtonData)
HandlerOf = Callable[[Scene, _T], Awaitable[None]]
Handler = HandlerOf[str]
"""Gets what follows the command's name, or the link's `prefix_`."""
Answer = Callable[[Scene, str, str], Awaitable[None]]
"""Gets what the question was about, and the typed answer."""


@dataclass(frozen=True)
class Command:
    name: str
    handler: Handler
    kinds: Sequence[ChatKind] = ("private", "group")
    owners_only: bool = False

    def is_for(self, scene: Scene) -> bool:
        return scene.chat.kind in self.kinds and (scene.is_owner or not self.owners_only)


@dataclass(frozen=True)
class HelpPage:
    topics: Sequence[str]
    """The words after /help that open it. Its button carries the first."""
    label: str
    show: Callable[[Scene], None]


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
        self.help_pages: list[HelpPage] = []
        self.files: list[Handler] = []

    def command(
        self, name: str, *, button: type[CommandButton] | None = None, **details: Any
    ) -> Callable[[Handler], Handler]:
        """`details` are the fields of `Command`. A `button` of this type runs it too."""

        def register(handler: Handler) -> Handler:
            _add(self.commands, {name: Command(name, handler, **details)})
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

        def register(handler: HandlerOf[_T]) -> HandlerOf[_T]:
            self.notes.append((kind, handler))
            return handler

        return register

    def fallback(self, kind: NoteType[..., _T]) -> Callable[[HandlerOf[_T]], HandlerOf[_T]]:
        """Gets a note whose handler has failed or refused, since nobody would send it again."""

        def register(handler: HandlerOf[_T]) -> HandlerOf[_T]:
            self.fallbacks.append((kind, handler))
            return handler

        return register

    def ending(self, origin: str) -> Callable[[Ending], Ending]:
        """Hears of each game of this origin as it finishes, in the same transaction."""
        return _registrar(self.endings, origin)

    def scoring(self, origin: str, scoring: Scoring) -> None:
        """Without this, the games of an origin count in their own chat only."""
        _add(self.scorings, {origin: scoring})

    def setting(self, setting: Setting) -> None:
        _add(self.settings, {setting.name: setting})

    def help_page(
        self, label: str, *topics: str
    ) -> Callable[[Callable[[Scene], None]], Callable[[Scene], None]]:
        """A page of /help. One with a label has a button on the front page."""

        def register(show: Callable[[Scene], None]) -> Callable[[Scene], None]:
            self.help_pages.append(HelpPage(topics, label, show))
            return show

        return register

    def include(self, other: "Routes") -> None:
        _add(self.commands, other.commands)
        _add(self.buttons, other.buttons)
        _add(self.links, other.links)
        _add(self.answers, other.answers)
        _add(self.endings, other.endings)
        _add(self.scorings, other.scorings)
        _add(self.games, other.games)
        _add(self.settings, other.settings)
        self.files += other.files
        self.notes += other.notes
        self.fallbacks += other.fallbacks
        self.help_pages += other.help_pages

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


def _add(table: dict[str, _T], entries: dict[str, _T]) -> None:
    if taken := table.keys() & entries.keys():
        raise ValueError(f"Routed twice: {sorted(taken)}")
    table.update(entries)
