import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from math import ceil, floor
from operator import neg
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from more_itertools import ilen

import lazytree
from lazytree import (
    alphabeta,
    alternating,
    curried,
    expectiminimax,
    fold,
    from_nested,
    game_tree,
    leaves,
    map_tree,
    memo_fold,
    minimax,
    narrow,
    node,
    order,
    prune,
    random_game,
    reference,
    remember,
    same_tree,
    solved_tree,
    stats,
    unfold,
    walk,
    watch,
)
from lazytree.games import Nim, Pig
from lazytree.testing import check_game
from lazytree.testing.strategies import trees
from tests.support import shape, tripwire
from tictactoe import Board

LATE = game_tree(Board.parse("XO. X.O ..."))


def games(_, below):
    return sum(below) or 1


def test_hughess_pipeline_gives_the_direct_answer():
    c = curried
    numbers = c.pipe(Board(), c.game_tree, c.prune(4), c.map_tree(Board.score), c.alternating)
    ordered = c.pipe(numbers, c.order(lambda turn: turn.player * turn.score()), c.alphabeta)
    direct = alphabeta(prune(4, game_tree(Board())))
    assert (ordered.label.value, ordered.label.move) == (direct.label.value, 4)
    assert stats(ordered).nodes < stats(direct).nodes


def test_either_side_may_start_a_tree_of_numbers():
    tree = node(0, [node(0, [node(1), node(5)]), node(3)])
    assert [minimax(alternating(tree, side)).label.value for side in (1, -1)] == [3, 3]
    assert [minimax(alternating(tree.children[0], side)).label.value for side in (1, -1)] == [5, 1]


def test_the_curried_module_has_every_name_and_takes_options():
    assert all(hasattr(curried, name) for name in lazytree.__all__)
    assert curried.draw(depth=1)(LATE) == lazytree.draw(LATE, depth=1)
    assert curried.compare(repeats=1)(LATE).agree
    assert curried.minimax(score=lambda _: 7)(LATE).label.value == 7
    assert (
        curried.fold(games)(LATE) == curried.memo_fold(games, key=repr)(LATE) == ilen(leaves(LATE))
    )


TYPED = """
from lazytree import Stats
from lazytree.curried import alphabeta, game_tree, order, pipe, prune, stats
from tictactoe import Board

result = pipe(Board(), game_tree, prune(4), order(Board.score), alphabeta(cut_on_equal=False))
gain: float = result.label.value + 1
work: Stats = pipe(Board(), game_tree, alphabeta, stats)
cells: str = pipe(Board(), game_tree, prune(4), alphabeta).label.position.cells
pipe(Board(), prune(4))
"""


@pytest.mark.slow
def test_a_pipeline_is_typed():
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        "--strict",
        "--follow-imports=silent",
    ]
    root = Path(lazytree.__file__).parent.parent
    found = subprocess.run([*command, "-c", TYPED], capture_output=True, text=True, cwd=root).stdout
    assert [line.split(":")[1] for line in found.splitlines() if ": error" in line] == ["10"]


@given(trees(st.integers(0, 1), max_leaves=3), trees(st.integers(0, 1), max_leaves=3))
def test_same_tree_is_equality_of_shape(a, b):
    assert same_tree(a, b) == (shape(a) == shape(b))
    assert same_tree(a, map_tree(int, a))


def test_same_tree_sees_edges_and_stops_at_a_difference():
    assert not same_tree(node(1, [node(2, edge="a")]), node(1, [node(2)]))
    assert not same_tree(node(1, tripwire(node(2))), node(1, tripwire(node(3))))
    assert not same_tree(unfold(lambda n: (n, 2 * n), 1), unfold(lambda n: (n, 3 * n), 1))
    assert not same_tree(unfold(count, 0), prune(2, unfold(count, 0)))


def test_memo_fold_counts_every_game_from_each_position_once():
    seen = []

    def noted(board, below):
        seen.append(board)
        return games(board, below)

    assert (memo_fold(noted, game_tree(Board())), len(seen)) == (255_168, 5478)
    seen.clear()
    assert (memo_fold(noted, game_tree(Board()), key=Board.key), len(seen)) == (255_168, 765)


@pytest.mark.parametrize("depth", range(5))
def test_memo_fold_allows_for_a_label_met_at_two_depths_of_a_pruned_tree(depth):
    tree = prune(depth, game_tree(Nim([7])))
    assert memo_fold(games, tree) == fold(games, tree)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: memo_fold(games, node([1])), "key="),
        (lambda: memo_fold(lambda _, below: below, LATE), "plain value"),
        (lambda: memo_fold(lambda _, below: lambda: sum(below), LATE), "plain value"),
        (lambda: same_tree(LATE, [1]), "from_nested"),
        (lambda: alternating(LATE), "must be a number"),
        (lambda: alternating(node(1), 0), r"\+1 or -1"),
        (lambda: random_game(0, depth=2, width=0), "width"),
        (lambda: random_game(0, depth=2, width=2, order="good"), '"best"'),
        (lambda: pickle.dumps(node(0, map(node, count()))), "unfold"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_functools_cache_works_on_a_remembered_tree():
    size = cache(lambda tree: 1 + sum(map(size, tree.children)))
    tree = remember(LATE)
    assert size(tree) == 182
    assert (sum(map(size, tree.children)), size.cache_info().misses) == (181, 182)


@pytest.mark.parametrize("keep", [remember, lambda tree: fold(node, tree)])
def test_threads_can_share_a_tree_that_keeps_its_nodes(keep):
    tree, interval = keep(game_tree(Board.parse("X.. .O. ..."))), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(ilen, [walk(tree) for _ in range(4)])) == {7332}
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "make",
    [
        lambda: node(1, [node(2, edge="a")]),
        lambda: node(1, (node(n) for n in range(3))),
        lambda: order(neg, unfold(range, 4)),
        lambda: remember(narrow(2, prune(2, LATE))),
        lambda: alphabeta(alternating(map_tree(neg, unfold(range, 5)))),
        lambda: minimax(LATE, score=Board.score),
        lambda: alphabeta(LATE, window=(0, 3), cut_on_equal=False).children[1],
        lambda: expectiminimax(prune(4, game_tree(Pig(5)))),
        lambda: reference.alphabeta(LATE),
        lambda: solved_tree(LATE.label),
        lambda: watch(alphabeta, LATE).forced,
        lambda: from_nested({"a": [1, 2], "b": lazytree.chance([1, 2], [0.5, 0.5])}),
        lambda: random_game(1, depth=2, width=2),
    ],
)
def test_trees_pickle(make):
    tree = make()
    assert shape(pickle.loads(pickle.dumps(tree))) == shape(tree)


def test_an_infinite_tree_pickles_unread():
    copy = pickle.loads(pickle.dumps(remember(unfold(count, 0))))
    assert copy.children[7].children[1].label == 8


@pytest.mark.parametrize("seed", [-1, 0, 1])
@pytest.mark.parametrize(("b", "d"), [(1, 3), (2, 0), (2, 7), (3, 4), (5, 3)])
def test_a_random_game_meets_knuth_and_moores_counts(seed, b, d):
    ordered = [
        random_game(seed, depth=d, width=b, order=order) for order in ("best", "random", "worst")
    ]
    least, some, most = (stats(alphabeta(tree)).leaves for tree in ordered)
    assert b ** ceil(d / 2) + b ** floor(d / 2) - 1 == least <= some <= most == b**d
    assert len({alphabeta(tree).label.value for tree in ordered}) == 1
    scores = [{leaf.path: leaf.score() for leaf in leaves(tree)} for tree in ordered]
    assert scores[0] == scores[1] == scores[2]


def test_a_random_game_is_lazy_and_follows_its_seed():
    assert next(leaves(random_game(0, depth=200, width=50))).path == (0,) * 200
    a, b = ([p.score() for p in leaves(random_game(seed, depth=3, width=2))] for seed in (0, 1))
    assert a != b
    assert check_game(random_game(0, depth=3, width=3).label)
