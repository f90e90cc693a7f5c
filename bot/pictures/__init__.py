"""Pictures and files. Each painter module has `draw(description) -> bytes`, run in the worker."""

from importlib import import_module
from typing import Any


def paint(painter: str, description: dict[str, Any]) -> bytes:
    """Runs the `draw` of the module that an `Attachment` names."""
    drawn: bytes = import_module(f"{__name__}.{painter}").draw(description)
    return drawn
