from hypothesis import given

from lazytree import levels
from lazytree.testing.strategies import game_trees, positions
from tests.support import all_boards
from tictactoe import Board


@given(game_trees(alternating=True), positions(Board(), min_moves=2))
def test_strategies(tree, board):
    assert all(
        {p.player for p in level} == {(-1) ** depth} for depth, level in enumerate(levels(tree))
    )
    assert board in all_boards()
    assert board.cells.count(".") <= 7
