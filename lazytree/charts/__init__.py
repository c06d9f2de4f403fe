"""Charts of a table from `compare` or `compare_many`, with its standard errors as bars.

Each is a matplotlib figure. Where matplotlib is not installed, as in a browser, it is a `Picture`
of the same chart. Either has `save(path)`.
"""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from itertools import pairwise, zip_longest
from math import prod
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, cast

from more_itertools import map_reduce

from lazytree.charts.as_svg import as_picture
from lazytree.charts.chart import Chart, Series
from lazytree.drawing.text import one_line
from lazytree.measure.comparison import Comparison, ComparisonRow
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
    y, error = attrgetter(unit), attrgetter(f"{unit}_error")
    depths = sorted({row.depth or 0 for row in table})
    series, best = [], {}
    for look, rows in enumerate(map_reduce(table, lambda row: row.name).values()):
        if known := {row.depth or 0: row for row in rows if y(row) is not None}:
            xs, points = sorted(known), [known[depth] for depth in sorted(known)]
            errors = _known(map(error, points))
            series.append(Series(_name(rows[0]), xs, [*map(y, points)], "line", look, errors))
    for depth in depths:
        if counted := [row for row in table if row.depth == depth and row.by_depth]:
            most = max(counted, key=lambda row: sum(row.by_depth))
            best[depth] = best_case(most.by_depth) * y(most) / most.nodes
    if best:
        series.append(Series("best case (Knuth and Moore)", [*best], [*best.values()], "dashed"))
    labels = f"{title} against depth", "search depth (plies)", f"{unit} (log scale)"
    return Chart(*labels, depths, series, _note(table, series))


def levels_chart(comparison: Comparison, *, ax: "Axes | None" = None) -> "Figure":
    """Plot each search's nodes at each depth, side by side. Of a sweep, it takes the last."""
    table = _require_table(comparison)
    counted = [
        (row, each)
        for row, *each in zip(table, *table.by_tree, strict=True)
        if row.depth == table[-1].depth and row.by_depth
    ]
    if not counted:
        raise ValueError(f"{_NO_COUNT} by depth")

    def bars(look: int, row: ComparisonRow, each: list[ComparisonRow]) -> Series:
        width, levels = 0.8 / len(counted), zip_longest(*(it.by_depth for it in each), fillvalue=0)
        errors = _known(mean_and_error(level)[1] for level in levels)
        xs = [level - 0.4 + (look + 0.5) * width for level in range(len(row.by_depth))]
        return Series(_name(row), xs, row.by_depth, "bars", look, errors, width)

    series = [bars(look, *rows) for look, rows in enumerate(counted)]
    labels = "Nodes at each depth", "depth (plies from the root)", "nodes (log scale)"
    levels = range(max(len(each.xs) for each in series))
    return _drawn([Chart(*labels, levels, series, _note(table, series))], ax)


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


def _name(row: ComparisonRow) -> str:
    """matplotlib would copy a control character into its SVG, which no reader would then open."""
    return one_line(str(row.name))


def _known(errors: Iterable[float | None]) -> list[float]:
    return [error for error in errors if error is not None]


def _note(table: Comparison, series: Sequence[Series]) -> str:
    has_bars = any(each.errors for each in series)
    return table.caption.replace("±", "An error bar") if has_bars else ""


def _drawn(charts: Sequence[Chart], ax: "Axes | None") -> "Figure":
    if not find_spec("matplotlib"):
        return cast("Figure", as_picture(charts))
    from lazytree.charts.as_figure import as_figure

    return as_figure(charts, ax)
