"""The charts without matplotlib."""

import pickle
import re
import sys
from xml.etree import ElementTree

import pytest

from lazytree import Picture, alphabeta, compare, compare_many, from_nested, game_tree, minimax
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


@pytest.mark.parametrize(
    ("chart", "values"),
    [(growth_chart, [8, 57, 400]), (growth_chart, [8, 21, 76]), (levels_chart, [1, 7, 49, 343])],
)
def test_the_lines_can_be_read_off_the_axis(chart, values):
    drawn = chart(TABLE)
    paths = [path.get("d") for path in elements(drawn, "path") if path.get("fill") == "none"]
    read = [list(map(reader(drawn), re.findall(r"[ML] \S+ (\S+)", path))) for path in paths]
    assert pytest.approx(values, rel=0.01) in read


@pytest.mark.parametrize("chart", [levels_chart, growth_chart, lambda t: growth_chart(t, "time")])
def test_names_stay_text(chart):
    assert set(SEARCHES) <= {text.text for text in elements(chart(TABLE), "text")}
    assert "for &lt;a&gt; &amp; $x$, b" in chart(TABLE)._repr_html_()


def test_a_single_point_can_be_drawn():
    table = compare(from_nested(7), depths=[0], repeats=1)
    for chart in growth_chart(table), levels_chart(table):
        assert {"0", "1", "10"} <= {text.text for text in elements(chart, "text")}


@pytest.mark.parametrize("chart", [growth_chart, levels_chart])
def test_error_bars_can_be_read_off_the_axis(chart):
    trees = from_nested([0] * 40), from_nested([0] * 80)
    drawn = chart(compare_many(trees, depths=[1], only=minimax))
    paths = " ".join(path.get("d") for path in elements(drawn, "path"))
    ends = re.findall(r"(\S+) h 8 h -4 V (\S+)", paths)[-1]
    root = chart is growth_chart
    assert list(map(reader(drawn), ends)) == pytest.approx([40 + root, 80 + root], rel=0.01)
    assert f"{60 + root} ± 20" in drawn.text
    assert "Means over 2 positions" in drawn.alt


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "tex", "dot", "txt"])
def test_a_chart_is_a_picture_that_can_be_saved(suffix, tmp_path):
    if suffix in ("png", "pdf"):
        pytest.importorskip("typst")
    for chart in growth_chart(TABLE, "both"), levels_chart(TABLE):
        assert isinstance(chart, Picture)
        chart.save(path := tmp_path / f"chart.{suffix}")
        start = {"svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF", "tex": b"%", "dot": b"digraph"}
        assert path.read_bytes().startswith(start.get(suffix, b"Nodes"))


def test_a_chart_that_a_release_pickled_opens():
    stored = b"clazytree.charts.as_svg\nSvgChart\n)\x81(Vsvg\nV<svg/>\nValt\nVNodes\ndb."
    assert 'alt="Nodes"' in pickle.loads(stored)._repr_html_()
