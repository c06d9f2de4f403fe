import pickle
from pathlib import Path

from lazytree import from_nested
from lazytree.games import Nim, Othello
from tictactoe import MNK, Board, ConnectFour, Qubic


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
