"""Draw a chart as a `Picture`, where there is no matplotlib, as in a browser."""

from collections.abc import Sequence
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


def as_picture(charts: Sequence[Chart]) -> Picture:
    """The charts, one above another. As text or for Graphviz, they are tables of their numbers."""
    alt, text = " ".join(chart.alt for chart in charts), "\n\n".join(map(_numbers, charts))
    figure = svg.column([*map(_figure, charts)], 24)
    return Picture(svg.document(figure, alt), alt, text, dot(Sketch(Card(text=text))))


def _numbers(chart: Chart) -> str:
    def short(value: float) -> str:
        return f"{value:,.0f}" if value >= 100 else in_full(float(f"{value:.3g}"))

    def cells(series: Series) -> list[str]:
        at = {x: short(y) + (f" ± {short(off)}" if off else "") for x, y, off in series.points}
        return [series.name, *(at.get(depth, "-") for depth in chart.depths)]

    headers = [chart.title, *map(str, chart.depths)]
    return Sheet(headers, [*map(cells, chart.series)], [chart.note]).text().rstrip()


def _figure(chart: Chart) -> svg.Figure:
    names = svg.lines_of_text([series.name for series in chart.series])
    heights = ((row + 0.5) * names.height / len(chart.series) for row in range(len(chart.series)))
    samples = (_marks(it, [(0, y), (28, y)]) for it, y in zip(chart.series, heights, strict=True))
    legend = svg.row([svg.Figure("".join(samples), 28, names.height), names], 10)
    title, x_label = svg.lines_of_text([chart.title], 15), svg.lines_of_text([chart.x_label])
    note = svg.lines_of_text(chart.note.splitlines(), fill=svg.MUTED)
    return svg.column([title, _plot(chart), x_label, legend, note], 8)


def _plot(chart: Chart) -> svg.Figure:
    """The axes and what lies between them. The y axis runs from one power of ten to another."""
    points = [point for series in chart.series for point in series.points]
    ends = [y + side * (error or 0) for _, y, error in points for side in (-1, 1)]
    powers = [log10(y) for y in ends if y > 1e-12]
    low, high = ceil(min(powers)) - 1, floor(max(powers)) + 1
    left, right = chart.depths[0] - 0.5, chart.depths[-1] + 0.5

    def across(x: float) -> float:
        return _WIDTH * (x - left) / (right - left)

    def down(y: float) -> float:
        return _HEIGHT * (high - log10(max(y, 10.0**low))) / (high - low)

    levels = {in_full(10.0**power): down(10.0**power) for power in range(low, high + 1)}
    margin = 8 + max(map(svg.text_width, levels))
    parts = [svg.text(str(x), across(x), _HEIGHT + 14) for x in chart.depths]
    for name, y in levels.items():
        parts += [_line([(0, y), (_WIDTH, y)], stroke=svg.RULE, stroke_width="0.5")]
        parts += [svg.text(name, -8 - svg.text_width(name) / 2, y)]
    for series in chart.series:
        parts += [_marks(series, [(across(x), down(y)) for x, y, _ in series.points])]
        for x, y, error in series.points:
            if error:
                foot = f"M {across(x) - 4:.1f} {down(y - error):.1f} h 8 h -4"
                bar = f"{foot} V {down(y + error):.1f} h -4 h 8"
                parts += [svg.element("path", d=bar, fill="none", stroke=series.colour)]
    parts += [_line([(0, 0), (0, _HEIGHT), (_WIDTH, _HEIGHT)], stroke=svg.INK)]
    parts += [svg.text(chart.y_label, -margin, -20, text_anchor="start")]
    body = svg.Figure("".join(parts), _WIDTH, _HEIGHT).at(margin, 28)
    return svg.Figure(body, margin + _WIDTH, _HEIGHT + 50)


def _marks(series: Series, places: list[tuple[float, float]]) -> str:
    """A line through the places, in the series' own look."""
    if series.look is None:
        return _line(places, stroke=series.colour, stroke_width=2, stroke_dasharray="6 4")
    marker = _MARKERS[series.look % len(_MARKERS)]
    markers = " ".join(f"M {x:.1f} {y:.1f} {marker}" for x, y in places)
    line = _line(places, stroke=series.colour, stroke_width=2)
    return line + svg.element("path", d=markers, fill=series.colour)


def _line(places: list[tuple[float, float]], **attributes: object) -> str:
    corners = " L ".join(f"{x:.1f} {y:.1f}" for x, y in places)
    return svg.element("path", d=f"M {corners}", fill="none", **attributes)
