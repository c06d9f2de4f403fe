import sys
import tracemalloc
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from math import inf, nan
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from more_itertools import take

from lazytree import (
    Evaluation,
    TooDeepError,
    alphabeta,
    best_line,
    chance,
    draw,
    expectiminimax,
    fold,
    from_nested,
    game_tree,
    leaves,
    levels,
    memo_alphabeta,
    minimax,
    mtdf,
    node,
    order,
    prune,
    pvs,
    reference,
    stats,
    steps,
    subtrees,
    unfold,
    walk,
    watch,
)
from lazytree.search.engine import Fold
from lazytree.testing.strategies import game_trees
from tests.support import (
    Bare,
    Countdown,
    all_boards,
    plain_value,
    played,
    sign,
    text_moves,
    text_value,
    tripwire,
)
from tictactoe import Board

SEARCHES = pytest.mark.parametrize("search", [minimax, alphabeta])
WINDOWS = st.lists(
    st.integers(-9, 9) | st.sampled_from([-inf, inf]), min_size=2, max_size=2, unique=True
).map(sorted)


@dataclass(frozen=True)
class Spot:
    player: int = 1
    worth: object = 0

    def score(self):
        return self.worth


def leaf(worth):
    return node(Spot(worth=worth))


@pytest.mark.parametrize(
    ("moves", "search", "best", "by_depth"),
    [
        ((), minimax, 0, (1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872)),
        ((), alphabeta, 0, (1, 9, 30, 132, 454, 1597, 2948, 6172, 5911, 3612)),
        ((0, 1, 3, 5), minimax, 6, (1, 5, 16, 48, 60, 52)),
        ((0, 1, 3, 5), alphabeta, 6, (1, 5, 10, 24, 21, 21)),
    ],
)
def test_known_node_counts(moves, search, best, by_depth):
    result = search(game_tree(played(Board(), *moves)))
    assert (result.label.move, stats(result).by_depth) == (best, by_depth)
    assert stats(result).nodes == sum(by_depth)


def test_scoring_only_the_result():
    assert stats(alphabeta(game_tree(Board()), score=lambda b: b.winner or 0)).nodes == 18_297


def test_the_textbook_tree():
    result = alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    assert (result.label.value, stats(result).leaves, best_line(result)) == (3, 7, (0, 0))
    cut = result.children[1]
    assert (cut.label.lower, cut.label.upper, cut.label.window) == (-inf, 2, (3, inf))
    assert [child.label.pruned for child in cut.children] == [False, True, True]
    assert (cut.children[1].label.value, list(cut.children[1].children)) == (None, [])


def test_three_moves_lose_win_and_lose():
    result = minimax(game_tree(Board.parse(".XX O.O X.O", -1)))
    assert [-sign(child.label.value) for child in result.children] == [-1, 1, -1]


@SEARCHES
@pytest.mark.parametrize(("cells", "move"), [(".....O.XX", 6), (".....XOOX", 2), ("X........", 4)])
def test_faults_common_in_other_solvers(search, cells, move):
    assert search(game_tree(Board.parse(cells))).label.move == move


def test_a_bound_does_not_pass_for_a_tie():
    children = alphabeta(game_tree(Board().play(0))).children
    assert len([child for child in children if child.label.value == 0]) > 1
    assert [child.edge for child in children if child.label.upper == 0] == [4]


@SEARCHES
def test_a_player_may_move_twice(search):
    result = search(node(Spot(1), [node(Spot(1), [leaf(1), leaf(5)])]))
    assert (result.label.value, best_line(result)) == (5, (0, 1))


@pytest.mark.slow
def test_alphabeta_on_every_position():
    assert len(all_boards()) == 5478
    for board in all_boards():
        cells, player, label = board.cells, board.player, alphabeta(game_tree(board)).label
        value, after = text_value(cells, player), text_moves(cells, player)
        best = next((m for m in after if text_value(after[m], -player) == value), None)
        assert (label.value, label.lower, label.upper, label.move) == (value, value, value, best)


@given(game_trees(), st.booleans())
def test_the_searches_agree_under_any_turn_order(tree, cut_on_equal):
    full, pruned = minimax(tree), alphabeta(tree, cut_on_equal=cut_on_equal)
    assert full.label.value == pruned.label.value == plain_value(tree.label)
    assert best_line(full) == best_line(pruned)
    assert played(tree.label, *best_line(pruned)).score() == pruned.label.value


@given(game_trees(st.integers(-4, 4) | st.sampled_from([-inf, inf])), WINDOWS, st.booleans())
def test_every_bound_is_true_and_the_statistics_describe_the_tree(tree, window, cut_on_equal):
    result = alphabeta(tree, window=window, cut_on_equal=cut_on_equal)
    assert all(e.lower <= plain_value(e.position) <= e.upper for e in walk(result))
    searched = [sum(not each.pruned for each in level) for level in levels(result)]
    assert stats(result).by_depth == tuple(filter(None, searched))
    assert stats(result).leaves == sum(not each.pruned for each in leaves(result))


@pytest.mark.parametrize(("b", "d"), [(2, 6), (3, 4), (3, 5), (5, 3), (4, 1)])
def test_knuth_and_moores_best_case(b, d):
    def best_first(depth, total, player):
        if depth == 0:
            return total
        return [best_first(depth - 1, total - player * n * b**depth, -player) for n in range(b)]

    result = alphabeta(from_nested(best_first(d, 0, 1)))
    assert stats(result).leaves == b ** ((d + 1) // 2) + b ** (d // 2) - 1


def test_shallow_and_deep_cutoffs_force_nothing():
    deep = node(Spot(-1), [node(Spot(1), [node(Spot(-1), tripwire(leaf(1)))])])
    result = alphabeta(node(Spot(1), [leaf(5), node(Spot(-1), tripwire(leaf(2))), deep]))
    assert (result.label.value, stats(result).cutoffs, best_line(result)) == (5, 3, (0,))
    assert len(list(result.children)) == 3


@SEARCHES
def test_the_roots_children_and_statistics_need_no_second_search(search):
    position = Bare(played(Board(), 0, 1, 3))
    result = search(game_tree(position))
    assert all(child.label.move is not None and stats(child) for child in result.children)
    assert len(position.plays) == stats(result).nodes - 1


def test_memory_does_not_grow_with_the_nodes():
    def peak(depth):
        tracemalloc.start()
        minimax(prune(depth, game_tree(Board())))
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(5)[0] < 3 * peak(2)[0] < 1_000_000


@SEARCHES
def test_depth_limit(search):
    limit = sys.getrecursionlimit()
    assert len(best_line(search(game_tree(Countdown(250))))) == 250
    for position in (Countdown(5000), Countdown(3, loop=3)):
        with pytest.raises(TooDeepError, match="prune"):
            search(game_tree(position))
    assert search(prune(9, game_tree(Countdown(3, loop=3)))).label.value == 0
    assert sys.getrecursionlimit() == limit


@SEARCHES
def test_a_caller_who_is_deep_in_the_stack_gets_the_same_advice(search):
    def nested(calls):
        return nested(calls - 1) if calls else search(game_tree(Countdown(240)))

    with pytest.raises(TooDeepError, match="prune"):
        nested(sys.getrecursionlimit() - 200)


@SEARCHES
@pytest.mark.parametrize(
    ("tree", "error", "words"),
    [
        (node(Spot(), [leaf(1), leaf(nan)]), ValueError, "NaN"),
        (node(Spot(), [leaf("1")]), TypeError, "must be a number"),
        (leaf(None), TypeError, "must be a number"),
        (node(Spot(0), [leaf(1)]), ValueError, r"player must be \+1"),
        (node(1, [node(2)]), TypeError, "lacks player.*alternating"),
        (node(1), TypeError, r"lacks score\(\)"),
        (Board(), TypeError, "game_tree"),
    ],
)
def test_bad_trees(search, tree, error, words):
    with pytest.raises(error, match=words):
        search(tree)


@pytest.mark.parametrize(
    ("window", "words"), [((1, 1), "empty"), ((2, 1), "empty"), ((nan, 1), "NaN"), (3, "pair")]
)
def test_bad_windows(window, words):
    with pytest.raises((ValueError, TypeError), match=words):
        alphabeta(leaf(1), window=window)


@pytest.mark.parametrize("ask", [stats, best_line])
def test_an_unsearched_tree_is_refused(ask):
    with pytest.raises(TypeError, match="search it first"):
        ask(game_tree(Board()))


@given(game_trees(), st.booleans(), st.booleans(), WINDOWS)
def test_the_steps_are_those_of_the_real_fold(tree, pruning, cut_on_equal, window):
    options = {"cut_on_equal": cut_on_equal, "window": window} if pruning else {}
    result = (alphabeta if pruning else minimax)(tree, **options)
    trace = list(steps(tree, pruning=pruning, **options))
    entered = [step for step in trace if step.kind == "enter"]
    left = {step.path: step for step in trace if step.kind in ("leaf", "return")}
    assert [
        (s.position, (s.alpha, s.beta), end.value, end.lower, end.upper, end.move)
        for s in entered
        for end in [left[s.path]]
    ] == [
        (e.position, e.window, e.value, e.lower, e.upper, e.move)
        for e in walk(result)
        if not e.pruned
    ]
    assert sum(step.kind == "cut" for step in trace) == stats(result).cutoffs


def test_steps_are_lazy():
    trace = steps(node(Spot(), tripwire(leaf(4))))
    assert [next(trace).kind for _ in range(4)] == ["enter", "enter", "leaf", "update"]


def test_the_best_line_survives_a_reordering_of_unnamed_edges():
    result = minimax(node(Spot(), [node(Spot(-1), [leaf(0), leaf(1)]), leaf(5)]))
    assert best_line(order(lambda label: -label.value, result)) == (1,)


def test_the_best_line_of_a_tree_that_a_student_evaluated():
    children = [node(Evaluation(Spot(), value)) for value in (0, 5)]
    children[1] = node(Evaluation(Spot(), 5, move=0), [children[1]])
    assert best_line(node(Evaluation(Spot(), 5, move=1), children)) == (1, 0)


@pytest.mark.parametrize("depth", range(6))
@pytest.mark.parametrize(
    ("player", "words"), [(0, "expectiminimax"), (2, "not 2"), ("X", "not 'X'"), (None, "not None")]
)
@pytest.mark.parametrize(
    "search",
    [minimax, alphabeta, pvs, mtdf, reference.minimax, lambda tree: list(steps(tree))],
)
def test_a_bad_player_is_refused_at_any_depth(search, player, words, depth):
    tree = node(Spot(player), [leaf(1), leaf(2)])
    for _ in range(depth):
        tree = node(Spot(), [tree])
    with pytest.raises(ValueError, match=words):
        search(tree)


@pytest.mark.parametrize("search", [minimax, alphabeta, expectiminimax])
@pytest.mark.parametrize(
    "worth", [10**400, Fraction(10**400, 3), np.int8(100), np.float32(2.5), np.float64(inf)]
)
def test_any_real_number_is_a_score(search, worth):
    result = search(node(Spot(), [leaf(0.5), node(Spot(-1), [leaf(worth)])]))
    assert (result.label.value, result.label.move) == (worth, 1)
    assert not isinstance(result.label.value, np.generic)
    assert "= " in draw(result).text


@given(game_trees(), st.none() | st.integers(0, 4), st.booleans(), st.integers(1, 4))
def test_the_engine_forces_and_counts_what_fold_would(tree, depth, reordered, width):
    tree = order(repr, tree) if reordered else tree
    tree = tree if depth is None else prune(depth, tree)

    def greatest(position, children, value_of, alpha, beta):
        values = [value_of(child, alpha, beta) for child in islice(children, width)]
        return max(values, default=None)

    def combine(position, values):
        return max(take(width, values)) if values else position.score()

    result, seen = Fold(greatest, tree, None).evaluated(None), watch(partial(fold, combine), tree)
    assert result.label.value == seen.result
    assert stats(result).by_depth == seen.by_depth
    assert stats(result).leaves == len(list(leaves(seen.forced)))


def after_each_move(position):
    return [position.play(move) for move in position.moves()]


EVERY_SEARCH = pytest.mark.parametrize(
    "search",
    [
        *(minimax, alphabeta, expectiminimax, memo_alphabeta, pvs, mtdf),
        *(reference.minimax, reference.alphabeta, reference.expectiminimax),
    ],
)


@EVERY_SEARCH
@pytest.mark.parametrize(
    "without_edges",
    [
        lambda board: fold(node, game_tree(board)),
        lambda board: unfold(after_each_move, board),
        lambda board: prune(5, order(lambda b: b.cells, unfold(after_each_move, board))),
    ],
)
def test_a_tree_of_positions_with_no_edges_gives_real_moves(search, without_edges):
    board = Board.parse("XO./X.O/...")
    result = search(without_edges(board))
    assert (result.label.move, best_line(result)) == (6, (6,))
    for parent in walk(subtrees(result)):
        for child in parent.children:
            assert parent.label.position.play(child.edge) == child.label.position


def test_the_steps_give_real_moves_too():
    trace = list(steps(unfold(after_each_move, Board.parse("XO./X.O/..."))))
    assert (trace[1].sentence[:10], trace[-1].move) == ("Try move 3", 6)


@EVERY_SEARCH
def test_a_child_that_no_move_gives_has_no_move(search):
    result = search(node(Board(), [node(Board.parse("XXX OO. ..."))]))
    assert (result.label.value, result.label.move) == (5, None)


@EVERY_SEARCH
def test_equal_children_get_different_moves(search):
    result = search(fold(node, from_nested({"a": 1, "b": 1})))
    assert [child.edge for child in result.children] == ["a", "b"]


@pytest.mark.parametrize("player", [1, -1])
def test_mtdf_is_not_quadratic_when_each_score_is_a_little_better(player):
    result = mtdf(from_nested([player * n for n in range(1000)], player=player))
    assert (result.label.lower, result.label.upper) == (player * 999, player * 999)
    assert result.label.move == 999
    assert stats(result).nodes < 1500


@pytest.mark.parametrize("worth", [1e308, -1e308, 10**400, inf])
def test_a_mean_of_huge_scores_does_not_overflow(worth):
    assert expectiminimax(from_nested(chance([worth, worth]))).label.value == worth


@pytest.mark.parametrize("search", [memo_alphabeta, mtdf])
def test_a_table_keeps_equal_positions_of_two_classes_apart(search):
    class Low(NamedTuple):
        left: int
        player = 1

        def moves(self):
            return [Low, High] * bool(self.left)

        def play(self, kind):
            return kind(self.left - 1)

        def score(self):
            return 0

    class High(Low):
        def score(self):
            return 1

    assert search(game_tree(Low(3))).label.value == 1
