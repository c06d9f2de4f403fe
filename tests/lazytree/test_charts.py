"""The charts without matplotlib."""

import sys
from xml.etree import ElementTree

import pytest

from lazytree import alphabeta, compare, from_nested, game_tree, minimax
from lazytree.charts import growth_chart, levels_chart
from tictactoe import ConnectFour

SEARCHES = {"<a> & $x$": minimax, "b": alphabeta}
TABLE = compare(game_tree(ConnectFour()), SEARCHES, depths=[1, 2, 3], repeats=1)


@pytest.fixture(autouse=True)
def without_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)


def elements(chart, tag):
    return ElementTree.fromstring(chart.svg).findall(f".//{{*}}{tag}")


def reader(chart):
    """A function that reads a height off the chart, going by the numbers on its y axis."""
    at = {text.text: float(text.get("y")) - 0.35 * 12 for text in elements(chart, "text")}
    return lambda y: 10 ** (1 + (at["10"] - float(y)) / (at["10"] - at["100"]))


def test_the_lines_can_be_read_off_the_axis():
    chart = growth_chart(TABLE)
    lines = [line.get("points").split() for line in elements(chart, "polyline")]
    read = [[reader(chart)(point.split(",")[1]) for point in line] for line in lines]
    assert pytest.approx([8, 57, 400], rel=0.01) in read
    assert pytest.approx([8, 21, 76], rel=0.01) in read


def test_the_bars_can_be_read_off_the_axis():
    chart = levels_chart(TABLE)
    tops = [reader(chart)(bar.get("y")) for bar in elements(chart, "rect")[1:5]]
    assert tops == pytest.approx([1, 7, 49, 343], rel=0.01)


@pytest.mark.parametrize("chart", [levels_chart, growth_chart, lambda t: growth_chart(t, "time")])
def test_names_stay_text(chart):
    assert set(SEARCHES) <= {text.text for text in elements(chart(TABLE), "text")}
    assert "for &lt;a&gt; &amp; $x$, b" in chart(TABLE)._repr_html_()


def test_a_single_point_can_be_drawn():
    table = compare(from_nested(7), depths=[0], repeats=1)
    for chart in growth_chart(table), levels_chart(table):
        assert {"0", "1", "10"} <= {text.text for text in elements(chart, "text")}
