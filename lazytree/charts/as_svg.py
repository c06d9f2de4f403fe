"""Draw a chart as a `Picture`, where there is no matplotlib, as in a browser."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil, floor, log10

from lazytree.charts.chart import Chart, Series, in_full
from lazytree.drawing import svg
from lazytree.drawing.card import Card
from lazytree.drawing.dot import dot
from lazytree.drawing.picture import Picture
from lazytree.drawing.sketch import Sketch
from lazytree.drawing.table import Sheet

_WIDTH, _HEIGHT = 520, 260  # of the area between the axes
_MARKERS = (  # a disc, a square, a triangle, a diamond and a triangle upside down
    "m -3 0 c 0 -4 6 -4 6 0 c 0 4 -6 4 -6 0 z",
    "m -3 -3 h 6 v 6 h -6 z",
    "m 0 -4 l 4 7 h -8 z",
    "m 0 -4 l 4 4 l -4 4 l -4 -4 z",
    "m 0 4 l 4 -7 h -8 z",
)
_Point = tuple[float, float]


def as_picture(charts: Sequence[Chart]) -> Picture:
    """The charts, one above another. As text or for Graphviz, they are tables of their numbers."""
    alt, text = " ".join(chart.alt for chart in charts), "\n\n".join(map(_numbers, charts))
    figure = svg.column([*map(_figure, charts)], 24)
    return Picture(svg.document(figure, alt), alt, text, dot(Sketch(Card(text=text))))


def _numbers(chart: Chart) -> str:
    def short(value: float) -> str:
        return f"{value:,.0f}" if value >= 100 else in_full(float(f"{value:.3g}"))

    def cells(series: Series) -> list[str]:
        points = zip_longest(series.xs, series.ys, series.errors)
        at = {round(x): short(y) + (f" ± {short(off)}" if off else "") for x, y, off in points}
        return [series.name, *(at.get(x, "-") for x in chart.ticks)]

    headers = [chart.title, *map(str, chart.ticks)]
    return Sheet(headers, [*map(cells, chart.series)], [chart.note]).text().rstrip()


def _figure(chart: Chart) -> svg.Figure:
    legend = svg.Figure("", 0, 0)
    for series in chart.series:
        entry = svg.row([_sample(series), svg.lines_of_text([series.name])], 8)
        legend = svg.Figure(
            legend.body + entry.at(0, legend.height),
            max(legend.width, entry.width),
            legend.height + 18,
        )
    title, x_label = svg.lines_of_text([chart.title], 15), svg.lines_of_text([chart.x_label])
    note = svg.lines_of_text([chart.note] if chart.note else [], fill=svg.MUTED)
    return svg.column([title, _plot(chart), x_label, legend, note], 8)


def _plot(chart: Chart) -> svg.Figure:
    """The axes and what lies between them. The y axis runs from one power of ten to another."""
    ends = [y for series in chart.series for _, *both in _error_bars(series) for y in both]
    heights = [log10(y) for each in chart.series for y in (*each.ys, *ends) if y > 1e-12]
    low, high = ceil(min(heights, default=0)) - 1, floor(max(heights, default=0)) + 1
    left, right = chart.ticks[0] - 0.5, chart.ticks[-1] + 0.5

    def across(x: float) -> float:
        return _WIDTH * (x - left) / (right - left)

    def down(y: float) -> float:
        return _HEIGHT * (high - log10(max(y, 10.0**low))) / (high - low)

    levels = {in_full(10.0**power): down(10.0**power) for power in range(low, high + 1)}
    margin = 8 + max(map(svg.text_width, levels))
    parts = [svg.text(str(x), across(x), _HEIGHT + 14) for x in chart.ticks]
    for name, y in levels.items():
        parts += [_line([(0, y), (_WIDTH, y)], stroke=svg.RULE, stroke_width="0.5")]
        parts += [svg.text(name, -8 - svg.text_width(name) / 2, y)]
    for series in chart.series:
        points = [(across(x), down(y)) for x, y in zip(series.xs, series.ys, strict=True)]
        parts += _marks(series, points, across(series.bar_width) - across(0), _HEIGHT)
        for x, lower, upper in _error_bars(series):
            bar = f"M {across(x) - 4:.1f} {down(lower):.1f} h 8 h -4 V {down(upper):.1f} h -4 h 8"
            parts += [svg.element("path", d=bar, fill="none", stroke=series.error_colour)]
    parts += [_line([(0, 0), (0, _HEIGHT), (_WIDTH, _HEIGHT)], stroke=svg.INK)]
    parts += [svg.text(chart.y_label, -margin, -20, text_anchor="start")]
    body = svg.Figure("".join(parts), _WIDTH, _HEIGHT).at(margin, 28)
    return svg.Figure(body, margin + _WIDTH, _HEIGHT + 50)


def _error_bars(series: Series) -> Iterator[tuple[float, float, float]]:
    for x, y, error in zip(series.xs, series.ys, series.errors, strict=False):
        yield x, y - error, y + error


def _sample(series: Series) -> svg.Figure:
    """A short piece of a series, for the legend."""
    points: list[_Point] = [(14, 0)] if series.kind == "bars" else [(0, 7), (28, 7)]
    return svg.Figure("".join(_marks(series, points, 16, 14)), 28, 14)


def _marks(series: Series, points: list[_Point], bar_width: float, ground: float) -> Iterator[str]:
    def marker(x: float, y: float, colour: str) -> str:
        return svg.element("path", d=f"M {x:.1f} {y:.1f} {series.pick(_MARKERS)}", fill=colour)

    colour = series.colour
    if series.kind == "bars":
        for x, y in points:
            yield svg.box(
                x - bar_width / 2, y, bar_width, ground - y, fill=colour, stroke=svg.PAPER
            )
            yield marker(x, ground - 7, svg.PAPER)
    elif series.kind == "line":
        yield _line(points, stroke=colour, stroke_width=2)
        yield from (marker(x, y, colour) for x, y in points)
    else:
        yield _line(points, stroke=colour, stroke_width=2, stroke_dasharray="6 4")


def _line(points: list[_Point], **attributes: object) -> str:
    corners = " L ".join(f"{x:.1f} {y:.1f}" for x, y in points)
    return svg.element("path", d=f"M {corners}", fill="none", **attributes)
