"""The podium at the end of a game night."""

from typing import Any

from PIL import Image

from bot.pictures import canvas

_WIDTH, _HEIGHT, _FLOOR = 1080, 840, 790
_STEP_WIDTH, _GAP, _NAME_HEIGHT = 316, 16, 56
_NAMES_SHOWN = 3
# By place: the step's column from the middle, its height and its colour.
_STEPS = {1: (0, 380, canvas.MOON), 2: (-1, 290, "#c9d0ee"), 3: (1, 220, "#e0a070")}


def draw(description: dict[str, Any]) -> bytes:
    """The keys are `title` and `steps`, each with its `place`, `points` and `names`."""
    image = canvas.night_sky(_WIDTH, _HEIGHT)
    title = description["title"]
    canvas.fitted_text(image, (60, 100), title, 76, canvas.STARLIGHT, width=800, bold=True)
    canvas.crescent(image, (_WIDTH - 184, 42), 124)
    for place in _STEPS:  # A tie, or a night of two, leaves a step empty.
        canvas.tile(image, _box(place), canvas.TILE, radius=24)
    for step in description["steps"]:
        _step(image, step["place"], step["points"], step["names"])
    canvas.tile(image, (30, _FLOOR - 14, _WIDTH - 30, _FLOOR + 14), canvas.TILE, radius=14)
    return canvas.png(image)


def _box(place: int) -> canvas.Box:
    column, height, _colour = _STEPS[place]
    middle = _WIDTH / 2 + column * (_STEP_WIDTH + _GAP)
    return (middle - _STEP_WIDTH / 2, _FLOOR - height, middle + _STEP_WIDTH / 2, _FLOOR + 10)


def _step(image: Image.Image, place: int, points: int, names: list[str]) -> None:
    left, top, right, _bottom = box = _box(place)
    middle = (left + right) / 2
    canvas.tile(image, box, _STEPS[place][2], radius=24)
    canvas.centred_text(image, (middle, top + 76), str(place), 110, canvas.NIGHT)
    canvas.centred_text(image, (middle, top + 160), f"★ {points}", 44, canvas.DUSK)
    shown = [name if set(name) - canvas.undrawable(name) - {" "} else "★" for name in names]
    if len(shown) > _NAMES_SHOWN:
        shown[_NAMES_SHOWN - 1 :] = [f"+{len(shown) - _NAMES_SHOWN + 1}"]
    for row, name in enumerate(reversed(shown)):
        at = (middle, top - 42 - row * _NAME_HEIGHT)
        canvas.fitted_text(
            image, at, name, 50, canvas.STARLIGHT, width=_STEP_WIDTH - 8, bold=True, anchor="mm"
        )
