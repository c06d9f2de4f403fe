"""What a chart shows, as plain data. `as_figure.py` and `as_svg.py` both draw from it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from lazytree.drawing import svg

_COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, "#7c3aad", svg.RED, "#0e7490", svg.INK)


class Point(NamedTuple):
    """A value at one depth. If it has an `error`, a bar reaches that far above and below it."""

    depth: int
    value: float
    error: float | None = None


class Series(NamedTuple):
    """Points to join with a line.

    Each `look` has a colour, and a marker for readers who cannot see the colour. With no `look`,
    the line is grey and dashed.
    """

    name: str
    points: Sequence[Point]
    look: int | None = None

    @property
    def colour(self) -> str:
        return svg.MUTED if self.look is None else _COLOURS[self.look % len(_COLOURS)]


class Chart(NamedTuple):
    """Some series against depth, on a logarithmic scale."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    note: str

    @property
    def depths(self) -> list[int]:
        return sorted({point.depth for each in self.series for point in each.points})

    @property
    def alt(self) -> str:
        names = ", ".join(each.name for each in self.series)
        return f"{self.title}, on a log scale, for {names}. {self.note}".rstrip()


def in_full(value: float, _place: object = None) -> str:
    """A number for an axis, with no exponent. matplotlib also passes its place on the axis.

    >>> in_full(1e-5), in_full(1), in_full(1e4)
    ('0.00001', '1', '10,000')
    """
    return f"{Decimal(f'{value:.6g}'):,f}"
