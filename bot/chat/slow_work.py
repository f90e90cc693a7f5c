"""Keeps slow work, such as a review or a PDF, from holding up the moves of its chat."""

from bot.chat.scene import Scene


class SteppedAside(Exception):
    """Undoes the handler, and stores its event again for the chat's second queue."""


def step_aside(scene: Scene) -> None:
    """Call before slow work that touches no game. The handler then runs again from its start."""
    if not scene.event.aside:
        raise SteppedAside
