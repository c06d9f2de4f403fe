"""`compare_many`, the tables' records and files."""

import csv
import pickle
from fractions import Fraction
from statistics import mean, stdev
from xml.etree import ElementTree

import pandas as pd
import pytest
from more_itertools import take

from lazytree import (
    alphabeta,
    census,
    compare,
    compare_many,
    from_nested,
    game_tree,
    memo_alphabeta,
    minimax,
    mtdf,
    order,
    prune,
    random_player,
    random_positions,
    solve,
    stats,
    tournament,
)
from lazytree.charts import growth_chart, levels_chart
from lazytree.games import Nim
from lazytree.measure.comparison import Comparison, ComparisonRow
from lazytree.measure.uncertainty import students_t
from tictactoe import Board, ConnectFour

TREES = [game_tree(position) for position in take(6, random_positions(Board(), 4))]
MANY = compare_many(iter(TREES), depths=iter([2, 4]))
ONE = compare(TREES[0], repeats=1)


def saved(table, tmp_path):
    table.to_csv(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_means_and_errors_are_those_of_each_trees_own_rows():
    assert [row[:2] for row in MANY] == [(n, d) for d in (2, 4) for n in ("minimax", "alpha-beta")]
    work = [stats(alphabeta(prune(4, tree))) for tree in TREES]
    nodes, seconds = [each.nodes for each in work], [own[3].seconds for own in MANY.by_tree]
    row = MANY[3]
    assert [own[3].nodes for own in MANY.by_tree] == nodes
    assert (row.nodes, row.nodes_error) == pytest.approx((mean(nodes), stdev(nodes) / 6**0.5))
    assert (row.seconds, row.seconds_error) == pytest.approx(
        (mean(seconds), stdev(seconds) / 6**0.5)
    )
    assert row.leaves == pytest.approx(mean(each.leaves for each in work))
    assert (row.speedup, MANY[2].speedup) == (MANY[2].seconds / row.seconds, 1)
    assert row.seconds_per_node == row.seconds / row.nodes
    assert MANY.agree
    assert pickle.loads(pickle.dumps(MANY)).by_tree[0].records() == MANY.by_tree[0].records()


def test_what_is_not_known_is_none():
    [row] = table = compare_many(TREES[:1], solver=lambda tree: solve(tree.label))
    assert (row.nodes_error, row.seconds_error, row.leaves) == (None, None, None)
    assert "Means over 1 position." in str(table)


def test_a_disagreement_on_one_tree_is_not_lost_in_the_means():
    trees = [from_nested([n, 0]) for n in (1, 2, 3)]
    table = compare_many(trees, right=minimax, wrong=lambda tree: 1)
    assert not table.agree
    assert "DISAGREE on 2 positions, first on by_tree[1]: right says 2," in str(table)


@pytest.mark.parametrize(
    ("trees", "words"),
    [
        (list, "no trees"),
        (lambda: TREES[0], "list of trees"),
        (lambda: take(3, random_positions(Board(), 1)), "game_tree"),
        (lambda: map(game_tree, random_positions(Board(), 1)), "islice"),
    ],
)
def test_bad_trees(trees, words):
    with pytest.raises((TypeError, ValueError), match=words):
        compare_many(trees())


def test_both_kinds_of_table_have_the_same_named_tuples():
    for table in ONE, MANY:
        assert (type(table), type(table[0])) == (Comparison, ComparisonRow)
        assert list(pd.DataFrame(table)) == list(table.records()[0]) == list(ComparisonRow._fields)
    assert ONE[1].leaves == stats(alphabeta(TREES[0])).leaves


def test_the_depths_have_a_column_of_their_own():
    table = compare(TREES[0], depths=[9, 10], repeats=1)
    assert [line[:14] for line in str(table).split("\n")[2:6:2]] == [
        "    9  minimax",
        "   10  minimax",
    ]
    assert '>9</th><th style="text-align:left">minimax<' in table._repr_html_()


def test_a_csv_has_a_byte_order_mark_only_if_it_needs_one(tmp_path):
    for name, start in ("Zoë", b"\xef\xbb\xbfname,"), ("Zoe", b"name,"):
        compare(TREES[0], {name: minimax}, repeats=1).to_csv(tmp_path / "a.csv")
        assert (tmp_path / "a.csv").read_bytes().startswith(start)
    assert len([*tmp_path.iterdir()]) == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: ONE,
        lambda: MANY,
        lambda: census(Nim([2, 1])),
        lambda: tournament(Nim([3]), {"a": random_player(), "b": random_player(1)}, openings=1),
    ],
)
def test_every_table_saves_its_records(make, tmp_path):
    table = make()
    records, lines = table.records(), saved(table, tmp_path)
    assert len(records) == len(lines) == len(table)
    for row, record, line in zip(table, records, lines, strict=True):
        assert set(row._fields) <= set(record)
        assert list(line) == list(record)
        for column, value in record.items():
            assert value == getattr(row, column)
            written = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            assert line[column] == ("" if value is None else written)


def test_names_stay_text_and_values_stay_numbers(tmp_path):
    names = ["=1+1", "+a", "-b", "@c", " =d", "\t=e", 'α, "β"\nγ']
    table = compare(from_nested([Fraction(-7, 2)]), dict.fromkeys(names, minimax), repeats=1)
    lines = saved(table, tmp_path)
    guarded = ["'=1+1", "'+a", "'-b", "'@c", "' =d", r"'\t=e", names[-1]]
    assert [line["name"] for line in lines] == guarded
    assert {line["value"] for line in lines} == {"-3.5"}
    assert [record["name"] for record in table.records()] == names


def test_a_figure_has_the_tables_error_bars():
    for ax, unit in zip(growth_chart(MANY, "both").axes, ["nodes", "seconds"], strict=True):
        value, error = getattr(MANY[3], unit), getattr(MANY[3], f"{unit}_error")
        [bars] = ax.containers[1].lines[2]
        assert list(bars.get_segments()[1][:, 1]) == pytest.approx([value - error, value + error])
        assert len(ax.get_legend().get_texts()) == 3
    [ax] = levels_chart(MANY).axes
    assert sum(ax.lines[0].get_ydata()) == pytest.approx(MANY[2].nodes)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["minimax", "alpha-beta"]


@pytest.mark.parametrize("chart", [growth_chart, levels_chart])
@pytest.mark.parametrize("has_matplotlib", [True, False])
def test_any_name_gives_a_well_formed_svg(chart, has_matplotlib, monkeypatch, tmp_path):
    monkeypatch.setattr("lazytree.charts.find_spec", lambda _: has_matplotlib)
    names = ["a\x00\x1b\x0b", "b\ud800\uffff", "c --> -- <!--\n]]>", "d---"]
    table = compare(TREES[0], dict.fromkeys(names, minimax), depths=[1, 2], repeats=1)
    chart(table).save(tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert r"a\x00\x1b\x0b" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_an_axis_has_no_exponents():
    label = growth_chart(MANY, "time").axes[0].yaxis.get_major_formatter()
    assert [label(10.0**power) for power in (-5, -4, 0, 3)] == ["0.00001", "0.0001", "1", "1,000"]


def test_a_figure_is_saved_as_a_picture_is(tmp_path):
    figure = growth_chart(MANY)
    for name, start in {"a.PNG": b"\x89PNG", "a.svg": b"<?xml", "a.tex": b"%"}.items():
        figure.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ValueError, match="must end in"):
        figure.save(tmp_path / "chart")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_given_the_same_table_mtdf_reads_fewer_leaves_but_by_less_than_a_fifth(seed):
    """Plaat, Schaeffer, Pijls and de Bruin, "A New Paradigm for Minimax Search" (1995)."""
    positions = take(20, random_positions(ConnectFour(), 8, seed=seed))
    trees = [order(lambda it: it.player * it.score(), game_tree(each)) for each in positions]
    table = compare_many(trees, depths=[5], plain=alphabeta, memo=memo_alphabeta, mtdf=mtdf)
    fewer = [memo.leaves - tests.leaves for _, memo, tests in table.by_tree]
    assert students_t(19) * stdev(fewer) / 20**0.5 < mean(fewer) < 0.2 * table[1].leaves
    assert table[1].leaves < table[0].leaves
    assert table.agree
