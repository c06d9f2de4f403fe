from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

from lazytree import (
    alphabeta,
    alphabeta_player,
    census,
    compare,
    computer,
    game_tree,
    minimax,
    minimax_player,
    prune,
    random_player,
    solve,
    stats,
    tournament,
    unfold,
)
from lazytree.charts import best_case, growth_chart, levels_chart
from lazytree.games import Nim
from lazytree.measure.sizes import affordable_depth, tree_size
from tests.support import Countdown, played, reachable
from tictactoe import Board, ConnectFour, Qubic

TREE = game_tree(played(Board(), 0, 1, 3, 5))


def students_minimax(tree):
    values = [students_minimax(child) for child in tree.children]
    return (max if tree.label.player > 0 else min)(values) if values else tree.label.score()


def test_compare_counts_any_search():
    table = compare(TREE, {"mine": students_minimax}, ab=alphabeta, solver=lambda t: solve(t.label))
    assert [(row.name, row.value, row.nodes, row.saved) for row in table[:2]] == [
        ("mine", 5, 182, 0),
        ("ab", 5, 82, 100),
    ]
    assert table[1].by_depth == (1, 5, 10, 24, 21, 21)
    assert table[2].nodes == solve(TREE.label).nodes
    assert table.agree
    assert list(pd.DataFrame(table)["nodes"][:2]) == [182, 82]


def test_compare_says_when_searches_disagree():
    table = compare(TREE, right=minimax, wrong=lambda tree: 1)
    assert not table.agree
    assert "DISAGREE: right says 5, wrong says 1" in str(table)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: compare(TREE, mine=lambda tree: None), "mine returned None"),
        (lambda: compare(TREE, [minimax]), "need names"),
        (lambda: compare(TREE, repeats=0), "repeats"),
        (lambda: compare(TREE, depths=[]), "nothing to compare"),
        (lambda: compare(Board()), "game_tree"),
        (lambda: tournament(Board(), {"a": computer()}), "two players"),
        (lambda: growth_chart(compare(TREE)), "depths="),
    ],
)
def test_bad_input(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_the_3x3_census():
    table = census(Board())
    assert [table[depth][1:5] for depth in (2, 3, 4, 5, 6, 9)] == [
        (72, 48, 0, 24),
        (252, 64, 50, 138),
        (756, 584, 36, 136),
        (1260, 456, 540, 264),
        (1520, 1056, 264, 200),
        (78, 62, 0, 16),
    ]
    assert (table.total, table.complete, census(Board(), symmetry=True).total) == (5478, True, 765)


@pytest.mark.parametrize("depth", [6, pytest.param(8, marks=pytest.mark.exhaustive)])
def test_connect_fours_published_positions(depth):
    table = census(ConnectFour(), depth=depth, max_nodes=0)
    assert [row.positions for row in table] == [1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275][
        : depth + 1
    ]
    assert (table[0].unknown, table.complete) == (1, False)


def test_a_census_stops_at_a_whole_depth_and_counts_a_position_once():
    assert [row.positions for row in census(Qubic(), max_positions=1000, max_nodes=10)] == [1, 64]
    assert census(Nim([3, 2])).total == len(reachable(Nim([3, 2])))


def test_tree_sizes():
    assert (tree_size(Board(), None), tree_size(Qubic(), 3)) == (549_946, 254_081)
    assert tree_size(Qubic(), 9, 1000) is None
    assert [affordable_depth(p, 700_000) for p in (Board(), Qubic(), Countdown(900))] == [
        None,
        3,
        250,
    ]


def test_a_tournament_is_seeded_fair_and_the_same_in_parallel():
    players = {
        "dice": random_player(),
        "mm": minimax_player(2),
        "ab": alphabeta_player(2),
        "best": computer(),
    }
    alone = tournament(Board(), players, openings=4, seed=1)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        spread = tournament(Board(), players, openings=4, seed=1, executor=pool)
    assert [row._replace(seconds=0) for row in alone] == [row._replace(seconds=0) for row in spread]
    rows = {row.name: row for row in alone}
    assert {sum(row[1:4]) for row in alone} == {24}
    assert sum(row.wins for row in alone) == sum(row.losses for row in alone)
    assert (alone[0].name, rows["best"].losses, rows["dice"].nodes, rows["mm"].pruned) == (
        "best",
        0,
        None,
        0,
    )
    assert rows["ab"].nodes + rows["ab"].pruned == pytest.approx(rows["mm"].nodes)


def test_in_qubic_a_deeper_search_wins():
    table = tournament(Qubic(), {str(depth): alphabeta_player(depth) for depth in (1, 2)})
    assert table[0].name == "2"


def test_charts_plot_the_table():
    table = compare(
        game_tree(ConnectFour()), {"_a $x$": minimax, "b": alphabeta}, depths=[1, 2, 3], repeats=1
    )
    figure = growth_chart(table)
    [ax] = figure.axes
    assert [list(line.get_ydata()) for line in ax.lines[::2]] == [[8, 57, 400], [8, 21, 76]]
    assert (ax.get_yscale(), ax.get_legend().get_texts()[0].get_text()) == ("log", "_a $x$")
    assert 'alt="Nodes against depth' in figure._repr_html_()
    other = figure.add_subplot(212)
    assert levels_chart(table, ax=other) is figure
    assert list(other.lines[0].get_ydata()) == [1, 7, 49, 343]
    times = growth_chart(table, "time").axes[0].lines[0].get_ydata()
    assert list(times) == [row.seconds for row in table[::2]]


def test_the_best_case_is_what_a_tree_of_ties_costs():
    ties = prune(5, unfold(lambda p: [Countdown(9, player=-p.player)] * 3, Countdown(9)))
    assert stats(alphabeta(ties)).nodes == best_case(stats(minimax(ties)).by_depth)


def test_a_look_at_whether_there_are_children_adds_no_nodes():
    def looks_first(tree):
        choose = max if tree.label.player > 0 else min
        return choose(map(looks_first, tree.children)) if tree.children else tree.label.score()

    assert compare(TREE, mine=looks_first)[0].nodes == 182


def test_a_chart_leaves_the_callers_unnamed_lines_out_of_its_legend():
    ax = levels_chart(compare(TREE, repeats=1)).add_subplot(212)
    ax.axhline(50)
    levels_chart(compare(TREE, repeats=1), ax=ax)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["minimax", "alpha-beta"]
