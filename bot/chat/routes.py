"""Which handler takes a command, a button, a deep link or a note."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from bot.chat.game import AnyGame, AnyListedGame, ListedGame
from bot.chat.scene import Scene
from bot.events import ChatKind

if TYPE_CHECKING:
    from bot.chat.table import Ending

Handler = Callable[[Scene, str], Awaitable[None]]
"""Gets what follows the command's name, the button's `prefix:` or the link's `prefix_`."""
NoteHandler = Callable[[Scene, dict[str, Any]], Awaitable[None]]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    """For the menu and /help. A command without one is another's alias."""
    handler: Handler
    kinds: Sequence[ChatKind] = ("private", "group")
    owners_only: bool = False
    in_menu: bool = True


class Routes:
    """Each feature fills one of these, and `bot.features` joins them."""

    def __init__(self) -> None:
        self.commands: dict[str, Command] = {}
        self.buttons: dict[str, Handler] = {}
        self.links: dict[str, Handler] = {}
        self.notes: list[tuple[str, NoteHandler]] = []
        self.endings: dict[str, Ending] = {}
        self.games: dict[str, AnyGame] = {}

    def command(self, name: str, summary: str = "", **details: Any) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            _add(self.commands, {name: Command(name, summary, handler, **details)})
            return handler

        return register

    def button(self, prefix: str) -> Callable[[Handler], Handler]:
        return _registrar(self.buttons, prefix)

    def link(self, prefix: str) -> Callable[[Handler], Handler]:
        return _registrar(self.links, prefix)

    def ending(self, origin: str) -> Callable[[Ending], Ending]:
        """Hears of each game of this origin as it finishes, in the same transaction."""
        return _registrar(self.endings, origin)

    def note(self, name: str) -> Callable[[NoteHandler], NoteHandler]:
        """Several handlers may listen for one note."""

        def register(handler: NoteHandler) -> NoteHandler:
            self.notes.append((name, handler))
            return handler

        return register

    def include(self, other: Routes) -> None:
        _add(self.commands, other.commands)
        _add(self.buttons, other.buttons)
        _add(self.links, other.links)
        _add(self.endings, other.endings)
        _add(self.games, other.games)
        self.notes += other.notes

    @property
    def listed_games(self) -> dict[str, AnyListedGame]:
        return {name: game for name, game in self.games.items() if isinstance(game, ListedGame)}

    def menu(self, kind: str) -> list[Command]:
        return [
            command
            for command in self.commands.values()
            if command.summary and command.in_menu and kind in command.kinds
            if not command.owners_only
        ]


def _registrar(table: dict[str, _T], key: str) -> Callable[[_T], _T]:
    def register(handler: _T) -> _T:
        _add(table, {key: handler})
        return handler

    return register


def _add(table: dict[str, _T], entries: dict[str, _T]) -> None:
    if taken := table.keys() & entries.keys():
        raise ValueError(f"Routed twice: {sorted(taken)}")
    table.update(entries)
