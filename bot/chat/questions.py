"""Questions that are answered by typing, in private: a time, a line of text, a secret.

A question ends with its answer, with the next command or button, or after ten minutes.
"""

from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal, Scene
from bot.events import Pressed, Said
from bot.store import chats, games
from bot.store.chats import Question

PATIENCE = 600
"""Seconds."""


class NoAnswer(Refusal):
    """Text that has nothing to do with the question. If a game is going on, it is a move."""


def ask(scene: Scene, name: str, about: str = "") -> None:
    """The next text goes to the handler that `Routes.answer` has under this name.

    If the handler refuses it, the question stays open. A group is never asked: its text is talk.
    """
    if scene.private:
        scene.write(chats.save_question(scene.place.chat, Question(name, about, scene.now)))


async def hear(scene: Scene, said: Said) -> bool:
    """Whether this message was an answer, or the /stop that withdraws the question."""
    question = chats.find_question(scene.db, scene.place.chat) if scene.private else None
    if not question or said.command not in ("", "stop"):
        return False
    scene.write(chats.drop_question(scene.place.chat))
    # An earlier release may have asked a question that this one does not.
    if scene.now - question.asked_at > PATIENCE or question.name not in INSTALLED.answers:
        return False
    if said.command:
        scene.say(scene._("All right, everything stays."))
        return True
    try:
        await INSTALLED.answers[question.name](scene, question.about, said.text)
    except NoAnswer:
        if not games.live(scene.db, scene.place):
            raise
        return False
    return True


def end_if_left(scene: Scene) -> None:
    """Called after every handler, since even a refused command ends the question."""
    event = scene.event
    has_left = isinstance(event, Pressed) or (isinstance(event, Said) and event.command)
    if has_left and scene.private and chats.find_question(scene.db, scene.place.chat):
        # First among the writes, so that a new question of this event stands.
        scene.effects.writes.insert(0, chats.drop_question(scene.place.chat))
