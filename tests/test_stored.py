import lzma
import pickle
from pathlib import Path

import pytest

from lazytree import from_nested, game_tree, same_tree
from lazytree.games import Nim, Othello
from tests.stored import everything, seen_in
from tictactoe import MNK, Board, ConnectFour, Qubic

RELEASED = {
    f"{name}, from {path.name}": stored
    for path in sorted(Path(__file__).parent.glob("results-v*.pickle.xz"))
    for name, stored in pickle.loads(lzma.decompress(path.read_bytes())).items()
}


def test_positions_that_release_0_1_pickled_still_open():
    stored = pickle.loads(Path(__file__).with_name("positions-v1.pickle").read_bytes())
    assert stored == [
        Board(),
        Board(-1).play(4),
        Board.parse("XXXOO...."),
        MNK(2, 4, 3).play(5),
        MNK(1, 3, 1),
        Qubic().play(21).play(0),
        ConnectFour(),
        ConnectFour.parse("4453"),
        ConnectFour(4, 5, -1).play(0),
        Othello(),
        Othello(4).play(1),
        Othello(6, -1),
        Nim([3, 0, 5], 2, True, -1),
        Nim([]),
        from_nested([[3, 12], 7]).label,
    ]


@pytest.mark.parametrize("name", RELEASED)
def test_trees_and_results_that_a_release_pickled_still_open(name):
    stored, seen = RELEASED[name]
    opened = pickle.loads(stored)
    assert_holds(seen_in(opened), seen)
    assert seen_in(pickle.loads(pickle.dumps(opened))) == seen_in(opened)


def assert_holds(now, before):
    """All that was seen before is still there. A result may have gained fields."""
    if isinstance(before, dict):
        is_a_row = {"branching", "speedup"} & before.keys()  # Its tuple has changed since.
        for name in before.keys() - {"items"} if is_a_row else before:
            assert_holds(now[name], before[name])
    elif isinstance(before, list | tuple):
        for pair in zip(now, before, strict=True):
            assert_holds(*pair)
    else:
        assert now == before


def test_a_game_tree_that_the_first_release_pickled_still_opens():
    stored = pickle.loads(Path(__file__).with_name("game-tree-v0.pickle").read_bytes())
    assert same_tree(stored, game_tree(Board.parse("XO. X.O ...")))


def test_what_a_release_could_pickle_still_pickles():
    for name, value in everything().items():
        assert seen_in(pickle.loads(pickle.dumps(value))) == seen_in(value), name
