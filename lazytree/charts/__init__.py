"""Charts of a table from `compare` or `compare_many`, with its standard errors as bars.

Each is a matplotlib figure. Where matplotlib is not installed, as in a browser, it is a `Picture`
of the same chart. Either has `save(path)`.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from itertools import pairwise, zip_longest
from math import prod
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, cast

from more_itertools import map_reduce

from lazytree.charts.as_svg import as_picture
from lazytree.charts.chart import Chart, Point, Series
from lazytree.drawing.text import one_line
from lazytree.measure.comparison import Comparison
from lazytree.measure.uncertainty import mean_and_error

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["growth_chart", "levels_chart"]

_NO_COUNT = "none of these searches has a count of nodes"


def growth_chart(
    comparison: Comparison,
    measure: Literal["nodes", "time", "both"] = "nodes",
    *,
    ax: "Axes | None" = None,
) -> "Figure":
    """Plot nodes, time or both against depth on a log scale, for a table with `depths=`.

    The dashed line is Knuth and Moore's best case for a tree that branches as the largest search
    found it to. For time, it assumes that search's cost for a node.
    """
    if measure not in ("nodes", "time", "both"):
        raise ValueError(f"measure must be 'nodes', 'time' or 'both', not {measure!r}")
    if measure == "both" and ax is not None:
        raise ValueError("one ax holds one chart: draw 'nodes' on one, and 'time' on another")
    if any(row.depth is None for row in _require_table(comparison)):
        raise ValueError("growth needs several depths: use compare(tree, depths=range(1, 6))")
    measures = ("nodes", "time") if measure == "both" else (measure,)
    charts = [chart for each in measures if (chart := _growth(comparison, each)).series]
    if not charts:
        raise ValueError(f"{_NO_COUNT}: draw growth_chart(table, 'time')")
    return _drawn(charts, ax)


def _growth(table: Comparison, measure: str) -> Chart:
    title, unit = ("Nodes", "nodes") if measure == "nodes" else ("Time", "seconds")
    point = attrgetter("depth", unit, f"{unit}_error")
    series, best = [], []
    for look, (name, rows) in enumerate(map_reduce(table, attrgetter("name")).items()):
        if points := sorted(Point(*point(row)) for row in rows if getattr(row, unit)):
            series.append(Series(name, points, look))
    for rows in map_reduce((row for row in table if row.by_depth), attrgetter("depth")).values():
        most = max(rows, key=attrgetter("nodes"))
        depth, value, _ = point(most)
        best.append(Point(depth, value * best_case(most.by_depth) / sum(most.by_depth)))
    if best:
        series.append(Series("best case (Knuth and Moore)", sorted(best)))
    return _chart(f"{title} against depth", "search depth (plies)", unit, series, table)


def levels_chart(comparison: Comparison, *, ax: "Axes | None" = None) -> "Figure":
    """Plot each search's nodes at each depth of the tree. Of a sweep, it takes the last."""
    table, series = _require_table(comparison), list[Series]()
    for row, *own_rows in zip(table, *table.by_tree, strict=True):
        if row.depth == table[-1].depth and row.by_depth:
            levels = zip_longest(*(own.by_depth for own in own_rows or [row]), fillvalue=0)
            points = [Point(depth, *mean_and_error(level)) for depth, level in enumerate(levels)]
            series.append(Series(row.name, points, len(series)))
    if not series:
        raise ValueError(f"{_NO_COUNT} by depth")
    chart = _chart("Nodes at each depth", "depth (plies from the root)", "nodes", series, table)
    return _drawn([chart], ax)


def best_case(by_depth: Sequence[float]) -> float:
    """The nodes that perfectly ordered alpha-beta visits, in a tree with these level sizes.

    One side needs all its moves tried and the other only one, or the other way round; the two
    proofs share one line. With b moves everywhere, that is b^⌈d/2⌉ + b^⌊d/2⌋ - 1 at depth d.

    >>> best_case([1, 3, 9, 27])
    20.0
    """
    moves = [max(1, below / above) for above, below in pairwise(by_depth)]
    return sum(prod(moves[0:d:2]) + prod(moves[1:d:2]) - 1 for d in range(len(by_depth)))


def _require_table(table: object) -> Comparison:
    if not isinstance(table, Comparison):
        kind = type(table).__name__
        raise TypeError(f"a chart needs the table from compare or compare_many, not a {kind}")
    return table


def _chart(title: str, x_label: str, unit: str, series: list[Series], table: Comparison) -> Chart:
    has_bars = any(point.error is not None for each in series for point in each.points)
    note = table.caption.replace("±", "An error bar") if has_bars else ""
    # matplotlib would copy a control character into its SVG, which no reader would then open.
    series = [each._replace(name=one_line(str(each.name))) for each in series]
    return Chart(title, x_label, f"{unit} (log scale)", series, note)


def _drawn(charts: Sequence[Chart], ax: "Axes | None") -> "Figure":
    if not find_spec("matplotlib"):
        return cast("Figure", as_picture(charts))
    from lazytree.charts.as_figure import as_figure

    return as_figure(charts, ax)
