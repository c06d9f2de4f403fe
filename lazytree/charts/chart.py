"""What a chart shows, as plain data. `as_figure.py` and `as_svg.py` both draw from it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lazytree.drawing import svg

_COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, "#7c3aad", svg.RED)
LOOKS = len(_COLOURS)


class Series(NamedTuple):
    """Points to join with a solid or dashed line, or to show as bars.

    Each `look` has a colour, and a marker or hatching for readers who cannot see the colour.
    """

    name: str
    xs: Sequence[float]
    ys: Sequence[float]
    kind: Literal["line", "dashed", "bars"]
    look: int = 0
    bar_width: float = 0

    @property
    def colour(self) -> str:
        return svg.MUTED if self.kind == "dashed" else _COLOURS[self.look]


class Chart(NamedTuple):
    """Some series against a whole-number x axis and a logarithmic y axis."""

    title: str
    x_label: str
    y_label: str
    ticks: Sequence[int]
    series: Sequence[Series]

    @property
    def alt(self) -> str:
        return f"{self.title}, on a log scale, for {', '.join(each.name for each in self.series)}."
