"""A figure as SVG, with the letters that it needs of the bundled font inside."""

import base64
import io

from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import escape

from bot.pictures import canvas
from bot.pictures.snake.shapes import Figure, Label, Line, Point, Polygon, Shape, Tile

_CELL = 48
_WEIGHTS = {False: 400, True: 700}


def svg(figure: Figure) -> bytes:
    left, top = _px(figure.box[0]), _px(figure.box[1])
    size = f'width="{_px(figure.width)}" height="{_px(figure.height)}"'
    labels = [shape for shape in figure.shapes if isinstance(shape, Label)]
    weights = sorted({label.bold for label in labels})
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left} {top} {_px(figure.width)} {_px(figure.height)}" '
        'font-family="Inter, DejaVu Sans, Arial, sans-serif" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<style>{' '.join(_font_face(labels, bold=bold) for bold in weights)}</style>",
        f'<rect x="{left}" y="{top}" {size} fill="white"/>',
        *map(_element, figure.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Tile((left, top, right, bottom), radius, colour):
            return (
                f'<rect x="{_px(left)}" y="{_px(top)}" width="{_px(right - left)}" '
                f'height="{_px(bottom - top)}" rx="{_px(radius)}" fill="{colour}"/>'
            )
        case Polygon(points, colour):
            return f'<polygon points="{_points(points)}" fill="{colour}"/>'
        case Line(points, width, colour):
            return (
                f'<polyline points="{_points(points)}" fill="none" stroke="{colour}" '
                f'stroke-width="{_px(width)}"/>'
            )
        case Label():
            return (
                f'<text x="{_px(shape.at[0])}" y="{_px(shape.baseline)}" fill="{shape.colour}" '
                f'font-size="{_px(shape.size)}" font-weight="{_WEIGHTS[shape.bold]}" '
                f'text-anchor="{shape.anchor}">{escape(shape.text)}</text>'
            )


def _px(cells: float) -> str:
    return f"{round(cells * _CELL, 1):g}"


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_px(x)},{_px(y)}" for x, y in points)


def _font_face(labels: list[Label], *, bold: bool) -> str:
    subsetter = subset.Subsetter(subset.Options(drop_tables=["GSUB", "GPOS", "GDEF", "FFTM"]))
    subsetter.populate(text="".join(label.text for label in labels if label.bold == bold))
    file = io.BytesIO()
    with TTFont(canvas.BOLD if bold else canvas.REGULAR, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f"@font-face {{ font-family: Inter; font-weight: {_WEIGHTS[bold]}; src: {source} }}"
