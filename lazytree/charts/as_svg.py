"""Draw a chart as SVG, where there is no matplotlib, as in a browser."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil, floor, log10

from lazytree.charts.chart import Chart, Series
from lazytree.drawing import svg
from lazytree.drawing.picture import image_html

_WIDTH, _HEIGHT = 520, 260  # of the area between the axes
_MARKERS = "●■▲◆▼"
_Point = tuple[float, float]


@dataclass(frozen=True)
class SvgChart:
    """A drawn chart, which shows itself in a notebook."""

    svg: str = field(repr=False)
    alt: str

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "image/svg+xml", self.alt)


def as_svg(chart: Chart) -> SvgChart:
    legend = svg.Figure("", 0, 0)
    for series in chart.series:
        entry = svg.row([_sample(series), svg.lines_of_text([series.name])], 8)
        legend = svg.Figure(
            legend.body + entry.at(0, legend.height),
            max(legend.width, entry.width),
            legend.height + 18,
        )
    title, x_label = svg.lines_of_text([chart.title], 15), svg.lines_of_text([chart.x_label])
    whole = svg.column([title, _plot(chart), x_label, legend], 8)
    return SvgChart(svg.document(whole, chart.alt), chart.alt)


def _plot(chart: Chart) -> svg.Figure:
    """The axes and what lies between them. The y axis runs from one power of ten to another."""
    heights = [log10(y) for series in chart.series for y in series.ys]
    low, high = ceil(min(heights)) - 1, floor(max(heights)) + 1
    left, right = chart.ticks[0] - 0.5, chart.ticks[-1] + 0.5

    def across(x: float) -> float:
        return _WIDTH * (x - left) / (right - left)

    def down(y: float) -> float:
        return _HEIGHT * (high - log10(y)) / (high - low)

    levels = {f"{10.0**power:,.10g}": down(10.0**power) for power in range(low, high + 1)}
    margin = 32 + max(map(svg.text_width, levels))
    parts = [svg.text(str(x), across(x), _HEIGHT + 14) for x in chart.ticks]
    for name, y in levels.items():
        parts += [_line([(0, y), (_WIDTH, y)], stroke=svg.RULE, stroke_width="0.5")]
        parts += [svg.text(name, -8, y, text_anchor="end")]
    for series in chart.series:
        points = [(across(x), down(y)) for x, y in zip(series.xs, series.ys, strict=True)]
        parts += _marks(series, points, across(series.bar_width) - across(0), _HEIGHT)
    parts += [_line([(0, 0), (0, _HEIGHT), (_WIDTH, _HEIGHT)], stroke=svg.INK)]
    parts += [svg.text(chart.y_label, -_HEIGHT / 2, 8 - margin, transform="rotate(-90)")]
    body = svg.Figure("".join(parts), _WIDTH, _HEIGHT).at(margin, 6)
    return svg.Figure(body, margin + _WIDTH, _HEIGHT + 28)


def _sample(series: Series) -> svg.Figure:
    """A short piece of a series, for the legend."""
    points: list[_Point] = [(14, 0)] if series.kind == "bars" else [(0, 7), (28, 7)]
    return svg.Figure("".join(_marks(series, points, 16, 14)), 28, 14)


def _marks(series: Series, points: list[_Point], bar_width: float, ground: float) -> Iterator[str]:
    colour, marker = series.colour, _MARKERS[series.look]
    if series.kind == "bars":
        for x, y in points:
            yield svg.box(x - bar_width / 2, y, bar_width, ground - y, fill=colour, stroke="white")
            yield svg.text(marker, x, y + 6, min(12, bar_width), fill="white")
    elif series.kind == "line":
        yield _line(points, stroke=colour, stroke_width=2)
        yield from (svg.text(marker, x, y - 1, 14, fill=colour) for x, y in points)
    else:
        yield _line(points, stroke=colour, stroke_width=2, stroke_dasharray="6 4")


def _line(points: list[_Point], **attributes: object) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return svg.element("polyline", points=corners, fill="none", **attributes)
