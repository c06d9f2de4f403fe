"""The solver's hints keep their promises in every position, judged by plain minimax."""

import pytest

from lazytree import solve
from lazytree.games import Othello
from tests.support import late_position, plain_value, played, random_position, reachable
from tictactoe import MNK, Board, ConnectFour


def assert_hints_hold_from(start):
    for position in reachable(start):
        value, (lower, upper) = plain_value(position), position.bounds()
        assert lower <= value <= upper, position
        values = [plain_value(position.play(move)) for move in position.candidates()]
        assert value in values if position.moves() else not values, position


@pytest.mark.parametrize(
    "start",
    [
        Board().play(1),
        MNK(2, 3, 2),
        MNK(1, 7, 3),
        random_position(ConnectFour(4, 4), 1, 7),
        late_position(Othello(6), 2, 7),
    ],
    ids=repr,
)
def test_small_games(start):
    assert_hints_hold_from(start)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "marks"),
    [(MNK(3, 4, 3), 3), (MNK(4, 4, 4), 7), (MNK(2, 7, 4), 5), (ConnectFour(5, 4), 9)],
    ids=repr,
)
def test_larger_games(game, marks):
    for seed in range(4):
        assert_hints_hold_from(random_position(game, seed, marks))


def test_a_fork_is_seen_without_searching():
    assert played(Board(), 0, 1, 4, 8).bounds() == (3, 3)
    assert ConnectFour.parse("4455").bounds() == (36, 36)
    assert solve(MNK(6, 5, 4)).nodes < 5000
