"""Charts of a `compare` table. They need matplotlib, from the `notebooks` extra."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import cycle, pairwise
from math import prod
from typing import Any, Literal

from more_itertools import map_reduce

from lazytree.drawing import svg
from lazytree.drawing.picture import image_html
from lazytree.errors import needs_extra
from lazytree.measure.comparison import Comparison, Measurement

with needs_extra("notebooks"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["growth_chart", "levels_chart"]

_COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, "#7c3aad", svg.RED)
_UNNAMED = re.compile(r"_(child|container)\d+")  # matplotlib's label for what has none


class _Chart(Figure):
    """A figure that pyplot does not track, and so shows itself once, with alt text."""

    alt = ""

    def _repr_html_(self) -> str:
        image = BytesIO()
        self.savefig(image, format="png", dpi=90, facecolor="white", metadata={"Software": None})
        return image_html(image.getvalue(), "image/png", self.alt)


def growth_chart(
    comparison: Comparison, measure: Literal["nodes", "time"] = "nodes", *, ax: Axes | None = None
) -> Figure:
    """Plot nodes or time against depth on a log scale, for a `compare(..., depths=...)` table.

    The dashed line is Knuth and Moore's best case for a tree that branches as the largest search
    found it to. For time, it assumes that search's cost for a node.
    """
    if measure not in ("nodes", "time"):
        raise ValueError(f"measure must be 'nodes' or 'time', not {measure!r}")
    if any(row.depth is None for row in _require_comparison(comparison)):
        raise ValueError("growth needs several depths: use compare(tree, depths=range(1, 6))")
    rows = sorted(comparison, key=lambda row: row.depth or 0)
    ax = ax or _new_axes()
    searches = map_reduce(rows, lambda row: row.name)
    for (name, own), colour, marker in zip(searches.items(), cycle(_COLOURS), cycle("os^Dv")):
        heights = [row.nodes if measure == "nodes" else row.seconds for row in own]
        ax.plot(_depths(own), heights, color=colour, marker=marker, label=name)
    by_depth = map_reduce((row for row in rows if row.by_depth), lambda row: row.depth).values()
    fullest = [max(same_depth, key=lambda row: row.nodes) for same_depth in by_depth]
    best = [
        best_case(row.by_depth) * (1 if measure == "nodes" else row.seconds / row.nodes)
        for row in fullest
    ]
    ax.plot(_depths(fullest), best, "--", color=svg.MUTED, label="best case (Knuth and Moore)")
    title, unit = ("Nodes", "nodes") if measure == "nodes" else ("Time", "seconds")
    return _finish(ax, f"{title} against depth", "search depth (plies)", unit, _depths(rows))


def levels_chart(comparison: Comparison, *, ax: Axes | None = None) -> Figure:
    """Plot each search's nodes at each depth, side by side. Of a sweep, it takes the last."""
    last = _require_comparison(comparison)[-1].depth
    rows = [row for row in comparison if row.depth == last and row.by_depth]
    if not rows:
        raise ValueError("none of these searches has a count of nodes by depth")
    ax, width = ax or _new_axes(), 0.8 / len(rows)
    styles = zip(cycle(_COLOURS), cycle(("", "//", "..", "xx", "--")))
    for place, (row, (colour, hatch)) in enumerate(zip(rows, styles, strict=False)):
        xs = [level - 0.4 + (place + 0.5) * width for level in range(len(row.by_depth))]
        ax.bar(xs, row.by_depth, width, color=colour, hatch=hatch, edgecolor="w", label=row.name)
    levels = range(max(len(row.by_depth) for row in rows))
    return _finish(ax, "Nodes at each depth", "depth (plies from the root)", "nodes", levels)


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


def _new_axes() -> Axes:
    return _Chart(figsize=(7, 4), layout="constrained").add_subplot()


def _finish(ax: Axes, title: str, x_label: str, y_label: str, ticks: Iterable[int]) -> Figure:
    ax.set(title=title, xlabel=x_label, ylabel=f"{y_label} (log scale)", yscale="log")
    ax.yaxis.set_major_formatter("{x:,.10g}")
    ax.set_xticks(sorted(set(ticks)))
    ax.grid(axis="y", alpha=0.3)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    # Names are passed outright and left unparsed, or "_mine" would vanish and "$" start a formula.
    drawn: list[Any] = [*ax.lines, *ax.containers]
    handles = [each for each in drawn if not _UNNAMED.fullmatch(str(each.get_label()))]
    names = [str(handle.get_label()) for handle in handles]
    for text, name in zip(ax.legend(handles, [" "] * len(names)).get_texts(), names, strict=True):
        text.set(text=name, parse_math=False)
    figure: Any = ax.figure
    if isinstance(figure, _Chart):
        figure.alt = f"{title}, on a log scale, for {', '.join(names)}."
    whole: Figure = figure.figure
    return whole
