"""A row of labelled bars, the tallest picked out."""

from collections.abc import Sequence

from PIL import Image

from bot.pictures import canvas

_GAP, _STUB, _COUNT_ROOM = 14, 8, 40
_BAR = "#6570b8"


def bars(
    image: Image.Image, box: canvas.Box, counts: Sequence[tuple[str, int]], accent: str, size: int
) -> None:
    """`box` holds the bars and their counts. The labels, of `size` pixels, go below it."""
    start, ceiling, end, floor = box
    most = max(count for _, count in counts)
    step, room = (end - start + _GAP) / len(counts), floor - ceiling - _COUNT_ROOM - _STUB
    for place, (label, count) in enumerate(counts):
        left, right = start + place * step, start + (place + 1) * step - _GAP
        middle, top = (left + right) / 2, floor - _STUB - room * count / most
        colour = accent if count == most else _BAR if count else canvas.DUSK
        canvas.tile(image, (left, top, right, floor), colour, radius=min(10, (floor - top) / 2))
        if count:
            canvas.centred_text(
                image, (middle, top - size * 0.75), str(count), size, canvas.STARLIGHT
            )
        canvas.centred_text(
            image, (middle, floor + size * 1.1), label, size, canvas.MIST, bold=False
        )
