"""What a chart shows, as plain data. `as_figure.py` and `as_svg.py` both draw from it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, TypeVar

from lazytree.drawing import svg

A = TypeVar("A")

_COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, "#7c3aad", svg.RED, "#0e7490", svg.INK)


class Series(NamedTuple):
    """Points to join with a solid or dashed line, or to show as bars.

    Each `look` has a colour, and a marker or hatching for readers who cannot see the colour. If
    there are `errors`, a bar reaches that far above and below each point.
    """

    name: str
    xs: Sequence[float]
    ys: Sequence[float]
    kind: Literal["line", "dashed", "bars"]
    look: int = 0
    errors: Sequence[float] = ()
    bar_width: float = 0

    @property
    def colour(self) -> str:
        return svg.MUTED if self.kind == "dashed" else self.pick(_COLOURS)

    @property
    def error_colour(self) -> str:
        return svg.INK if self.kind == "bars" else self.colour

    def pick(self, choices: Sequence[A]) -> A:
        """This series' own among some colours, markers or hatchings."""
        return choices[self.look % len(choices)]


class Chart(NamedTuple):
    """Some series against a whole-number x axis and a logarithmic y axis."""

    title: str
    x_label: str
    y_label: str
    ticks: Sequence[int]
    series: Sequence[Series]
    note: str = ""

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
