"""Write SVG elements.

Nothing here uses an id, a class or a style sheet: pictures share a page with other pictures, and
have to look the same in every notebook theme and slide program.
"""

from html import escape
from typing import NamedTuple

from lazytree.drawing.text import columns, printable

# Blue and orange can be told apart with each common kind of colour blindness.
INK, MUTED, RULE, PAPER = "#1f2937", "#5f6875", "#b6bdc8", "#ffffff"
BLUE, ORANGE, GREEN, RED, GOLD = "#1d5fbf", "#c2570c", "#0b7a53", "#c0262d", "#fde68a"
SIDE_COLOUR = {1: BLUE, -1: ORANGE, 0: MUTED}
_FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


class Figure(NamedTuple):
    """Some elements, and the size of the box at the origin that holds them."""

    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return element("g", self.body, transform=f"translate({x:.1f} {y:.1f})") if self.body else ""


def element(tag: str, body: str = "", /, **attributes: object) -> str:
    """An element. `body` is markup; attribute values are escaped."""

    def written(value: object) -> str:
        return f"{round(value, 1):g}" if isinstance(value, float) else escape(printable(str(value)))

    pairs = "".join(f' {k.replace("_", "-")}="{written(v)}"' for k, v in attributes.items())
    return f"<{tag}{pairs}>{body}</{tag}>" if body else f"<{tag}{pairs}/>"


def text(words: str, x: float, y: float, size: float = 12, **attributes: object) -> str:
    """Words centred on a point. Whatever they hold, they stay words."""
    style = {"fill": INK, "text_anchor": "middle", **attributes}
    if "  " in f" {words}":
        style["xml:space"] = "preserve"
    body = escape(printable(words))
    return element("text", body, x=x, y=y + 0.35 * size, font_size=size, **style)


def text_width(words: str, size: float = 12) -> float:
    """The font is monospaced, so that a layout can be exact without measuring any glyphs."""
    return 0.61 * size * columns(printable(words))


def box(x: float, y: float, width: float, height: float, **attributes: object) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def lines_of_text(lines: list[str], size: float = 12, **attributes: object) -> Figure:
    """A block of left-aligned lines."""
    step = 1.3 * size
    body = "".join(
        text(words, 0, (row + 0.5) * step, size, text_anchor="start", **attributes)
        for row, words in enumerate(lines)
    )
    width = max((text_width(words, size) for words in lines), default=0)
    return Figure(body, width, step * len(lines))


def column(figures: list[Figure], gap: float) -> Figure:
    """Figures one above another, centred."""
    figures = [figure for figure in figures if figure.height]
    width, body, y = max((figure.width for figure in figures), default=0), "", 0.0
    for figure in figures:
        body += figure.at((width - figure.width) / 2, y)
        y += figure.height + gap
    return Figure(body, width, max(0, y - gap))


def row(figures: list[Figure], gap: float, *, top: bool = False) -> Figure:
    """Figures side by side, centred or else level at the `top`."""
    figures = [figure for figure in figures if figure.width]
    height, body, x = max((figure.height for figure in figures), default=0), "", 0.0
    for figure in figures:
        body += figure.at(x, 0 if top else (height - figure.height) / 2)
        x += figure.width + gap
    return Figure(body, max(0, x - gap), height)


def document(figure: Figure, title: str, margin: int = 10) -> str:
    """A whole SVG file. Its background is opaque, so that it can be read on a dark page."""
    width, height = round(figure.width) + 2 * margin, round(figure.height) + 2 * margin
    paper = box(0, 0, width, height, rx=6, fill=PAPER)
    return element(
        "svg",
        element("title", escape(printable(title))) + paper + figure.at(margin, margin),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=_FONT,
    )
