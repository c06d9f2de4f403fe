"""Charts of a `compare` table.

Each is a matplotlib figure. Where matplotlib is not installed, as in a browser, it is an SVG
picture of the same chart.
"""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from itertools import pairwise
from math import prod
from typing import TYPE_CHECKING, Any, Literal, cast

from more_itertools import map_reduce

from lazytree.charts.as_svg import as_svg
from lazytree.charts.chart import LOOKS, Chart, Series
from lazytree.measure.comparison import Comparison, Measurement

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["growth_chart", "levels_chart"]


def growth_chart(
    comparison: Comparison,
    measure: Literal["nodes", "time"] = "nodes",
    *,
    ax: "Axes | None" = None,
) -> "Figure":
    """Plot nodes or time against depth on a log scale, for a `compare(..., depths=...)` table.

    The dashed line is Knuth and Moore's best case for a tree that branches as the largest search
    found it to. For time, it assumes that search's cost for a node.
    """
    if measure not in ("nodes", "time"):
        raise ValueError(f"measure must be 'nodes' or 'time', not {measure!r}")
    if any(row.depth is None for row in _require_comparison(comparison)):
        raise ValueError("growth needs several depths: use compare(tree, depths=range(1, 6))")

    def height(row: Measurement) -> float:
        return row.nodes if measure == "nodes" else row.seconds

    rows = sorted(comparison, key=lambda row: row.depth or 0)
    lines = [
        Series(name, _depths(own), list(map(height, own)), "line", place % LOOKS)
        for place, (name, own) in enumerate(map_reduce(rows, lambda row: row.name).items())
    ]
    by_depth = map_reduce((row for row in rows if row.by_depth), lambda row: row.depth).values()
    fullest = [max(same_depth, key=lambda row: row.nodes) for same_depth in by_depth]
    best = [best_case(row.by_depth) * (height(row) / row.nodes) for row in fullest]
    lines.append(Series("best case (Knuth and Moore)", _depths(fullest), best, "dashed"))
    title, unit = ("Nodes", "nodes") if measure == "nodes" else ("Time", "seconds")
    labels = f"{title} against depth", "search depth (plies)", f"{unit} (log scale)"
    return _drawn(Chart(*labels, sorted(set(_depths(rows))), lines), ax)


def levels_chart(comparison: Comparison, *, ax: "Axes | None" = None) -> "Figure":
    """Plot each search's nodes at each depth, side by side. Of a sweep, it takes the last."""
    last = _require_comparison(comparison)[-1].depth
    rows = [row for row in comparison if row.depth == last and row.by_depth]
    if not rows:
        raise ValueError("none of these searches has a count of nodes by depth")

    def bars(place: int, row: Measurement) -> Series:
        width = 0.8 / len(rows)
        xs = [level - 0.4 + (place + 0.5) * width for level in range(len(row.by_depth))]
        return Series(row.name, xs, row.by_depth, "bars", place % LOOKS, width)

    labels = "Nodes at each depth", "depth (plies from the root)", "nodes (log scale)"
    levels = range(max(len(row.by_depth) for row in rows))
    return _drawn(Chart(*labels, levels, [bars(*each) for each in enumerate(rows)]), ax)


def best_case(by_depth: Sequence[int]) -> float:
    """The nodes that perfectly ordered alpha-beta visits, in a tree with these level sizes.

    One side needs all its moves tried and the other only one, or the other way round; the two
    proofs share one line. With b moves everywhere, that is b^⌈d/2⌉ + b^⌊d/2⌋ - 1 at depth d.

    >>> best_case([1, 3, 9, 27])
    20.0
    """
    moves = [max(1, below / above) for above, below in pairwise(by_depth)]
    return sum(prod(moves[0:d:2]) + prod(moves[1:d:2]) - 1 for d in range(len(by_depth)))


def _require_comparison(comparison: Any) -> Comparison:
    if not isinstance(comparison, Comparison):
        raise TypeError(f"a chart needs the table from compare, not a {type(comparison).__name__}")
    return comparison


def _depths(rows: Iterable[Measurement]) -> list[int]:
    return [row.depth or 0 for row in rows]


def _drawn(chart: Chart, ax: "Axes | None") -> "Figure":
    if not find_spec("matplotlib"):
        return cast("Figure", as_svg(chart))
    from lazytree.charts.as_figure import as_figure

    return as_figure(chart, ax)
