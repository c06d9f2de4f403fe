"""Draw a chart with matplotlib."""

import re
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lazytree.charts.chart import Chart, Series
from lazytree.drawing.picture import image_html

_MARKERS, _HATCHES = "os^Dv", ("", "//", "..", "xx", "--")
_UNNAMED = re.compile(r"_(child|container)\d+")  # matplotlib's label for what has none


class _ShownOnce(Figure):
    """A figure that pyplot does not track, and so shows itself once, with alt text."""

    alt = ""

    def _repr_html_(self) -> str:
        image = BytesIO()
        self.savefig(image, format="png", dpi=90, facecolor="white", metadata={"Software": None})
        return image_html(image.getvalue(), "image/png", self.alt)


def as_figure(chart: Chart, ax: Axes | None) -> Figure:
    ax = ax or _ShownOnce(figsize=(7, 4), layout="constrained").add_subplot()
    for series in chart.series:
        _plot(series, ax)
    ax.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label, yscale="log")
    ax.yaxis.set_major_formatter("{x:,.10g}")
    ax.set_xticks(chart.ticks)
    ax.grid(axis="y", alpha=0.3)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    _add_legend(ax)
    figure: Any = ax.figure
    if isinstance(figure, _ShownOnce):
        figure.alt = chart.alt
    whole: Figure = figure.figure
    return whole


def _plot(series: Series, ax: Axes) -> None:
    name, xs, ys, kind, look, bar_width = series
    if kind == "bars":
        ax.bar(xs, ys, bar_width, color=series.colour, hatch=_HATCHES[look], ec="w", label=name)
    elif kind == "line":
        ax.plot(xs, ys, color=series.colour, marker=_MARKERS[look], label=name)
    else:
        ax.plot(xs, ys, "--", color=series.colour, label=name)


def _add_legend(ax: Axes) -> None:
    # Names are passed outright and left unparsed, or "_mine" would vanish and "$" start a formula.
    drawn: list[Any] = [*ax.lines, *ax.containers]
    handles = [each for each in drawn if not _UNNAMED.fullmatch(str(each.get_label()))]
    texts = ax.legend(handles, [" "] * len(handles)).get_texts()
    for text, handle in zip(texts, handles, strict=True):
        text.set(text=str(handle.get_label()), parse_math=False)
