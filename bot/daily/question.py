"""Waits, in private, for a typed answer: a time, a zone, or the owner's own line."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.game import Game
from bot.chat.game_steps import open_game
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.events import Said
from bot.locales.speaker import N_
from bot.store import games

routes = Routes()

Listener = Callable[[Scene, str, str], Awaitable[None]]
"""Gets what the question was about, and the answer."""
listeners: dict[str, Listener] = {}

PATIENCE = 900
"""Seconds after which text is a move again, where a game waits behind the question."""


@dataclass(frozen=True)
class Asking:
    listener: str
    about: str


class Question(Game[Asking]):
    name, emoji, title = "subscribe-question", "🔔", N_("Daily puzzle")
    state_type = Asking
    transient = True

    def fits(self, table: Table, state: Asking, text: str) -> bool:
        return False

    async def move(self, table: Table, state: Asking, text: str) -> Asking:
        """Text that is no answer goes to any game that the question interrupted."""
        event = table.event
        table.close()
        interrupted = len(games.live(table.db, table.place)) > 1
        is_late = table.now - table.record.moved_at > PATIENCE
        try:
            if not (interrupted and is_late):
                # As typed, since a move loses its quotes and emoji.
                typed = event.text if isinstance(event, Said) else text
                await listeners[state.listener](table, state.about, typed)
                return state
        except Refusal:
            if not interrupted or not text.isalnum():
                raise
        table.effects.events.append(event)
        return state

    def show(self, table: Table, state: Asking) -> None:
        table.say(table._("I’m waiting for your answer to my question above. /stop cancels."))

    async def stop(self, table: Table, state: Asking) -> Asking:
        table.close()
        table.say(table._("All right, everything stays."))
        return state


routes.games[Question.name] = _question = Question()


async def listen(scene: Scene, listener: str, about: str) -> None:
    """A group's place has room for one game only, so there the buttons must do."""

    async def start(_table: Table) -> Asking:
        return Asking(listener, about)

    if scene.private:
        await open_game(scene, _question, start, language=scene.chat.language, origin="question")


def drop(scene: Scene) -> None:
    for record in games.live(scene.db, scene.place):
        if record.game == Question.name:
            record.live = False
            scene.write(games.update(record))
