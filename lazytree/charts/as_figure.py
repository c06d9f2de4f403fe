"""Draw a chart with matplotlib."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from math import ceil, floor, log10
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib import get_backend
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lazytree.charts.as_svg import as_picture
from lazytree.charts.chart import Chart, in_full
from lazytree.drawing.picture import image_html

_MARKERS = "os^Dv"


class _ShownOnce(Figure):
    """A figure that pyplot does not track, and so shows itself once, with alt text."""

    charts: Sequence[Chart] = ()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart in the form that the file's suffix names, as `Picture.save` does."""
        if Path(path).suffix.lower() in (".svg", ".png", ".pdf"):
            self.savefig(path, dpi=192)
        else:
            as_picture(self.charts).save(path)

    def _repr_html_(self) -> str:
        image, alt = BytesIO(), " ".join(chart.alt for chart in self.charts)
        self.savefig(image, format="png", dpi=90, facecolor="white", metadata={"Software": None})
        return image_html(image.getvalue(), "image/png", alt, shrink=len(self.charts) > 1)


def as_figure(charts: Sequence[Chart], ax: Axes | None) -> Figure:
    """The charts side by side in a new figure, or one chart on the caller's `ax`."""
    if ax is not None:
        _fill(ax, *charts)
        _close_when_shown(whole := ax.figure.figure)
        return whole
    figure = _ShownOnce(figsize=(3 + 4 * len(charts), 4), layout="constrained")
    figure.charts = charts
    for place, chart in enumerate(charts, 1):
        _fill(figure.add_subplot(1, len(charts), place), chart)
    return figure


def _close_when_shown(figure: Any) -> None:
    """After a cell, a notebook shows pyplot's open figures, so this one would be shown twice."""
    if figure.canvas.manager and "inline" in get_backend():
        from matplotlib.pyplot import close

        figure._repr_html_ = partial(close, figure)


def _fill(ax: Axes, chart: Chart) -> None:
    handles, _ = ax.get_legend_handles_labels()
    for series in chart.series:
        xs, ys, errors = zip(*series.points, strict=True)
        style = "--" if series.look is None else "-" + _MARKERS[series.look % len(_MARKERS)]
        handles += ax.plot(xs, ys, style, color=series.colour, markersize=4, label=series.name)
        if None not in errors:
            ax.errorbar(xs, ys, errors, fmt="none", ecolor=series.colour, capsize=4, lw=1)
    # The names are put in afterwards, or "_mine" would vanish and "$" start a formula.
    for text, handle in zip(ax.legend(handles, [" "] * len(handles)).texts, handles, strict=True):
        text.set(text=handle.get_label(), parse_math=False)
    x_label = f"{chart.x_label}\n{chart.note}".rstrip()
    ax.set(title=chart.title, xlabel=x_label, ylabel=chart.y_label, yscale="log")
    low, high = map(log10, ax.get_ybound())
    ax.set_ybound(10.0 ** floor(low), 10.0 ** ceil(high))  # So that at least two marks have labels.
    ax.yaxis.set(major_formatter=in_full, minor_formatter="")
    ax.set_xticks(chart.depths)
    ax.grid(axis="y", alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)
