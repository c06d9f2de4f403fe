from functools import reduce
from types import SimpleNamespace

import pytest

from lazytree import chance, from_nested
from lazytree.adapters import from_functions
from lazytree.games import Nim, Pig
from lazytree.testing import check_game, check_rules
from tests.tictactoe.cli.students import RIGHT, WRONG
from tictactoe import MNK, Board, ConnectFour

slow = pytest.mark.slow


def game(change=""):
    exec(RIGHT + change, names := {})
    return from_functions(SimpleNamespace(**names))


def as_pair(cell):
    return divmod(cell, 3)


@slow
def test_two_right_versions_agree_on_every_position():
    report = check_rules(game(), Board(), move=as_pair)
    assert repr(report) == "✓ Passed: the two agree in the whole game, 5,478 positions."


@pytest.mark.parametrize(
    ("mistake", "plies", "words"),
    [
        ("O starts", 0, "the turn is O's, but should be X's"),
        ("rows for columns", 1, "the legal moves lack [(1, 0)], and should not include [(0, 1)]"),
        pytest.param("an empty line wins", 5, "goes on, but should be over: X has won", marks=slow),
        pytest.param("a zero for O", 6, "says that it is a draw, but O has won", marks=slow),
        pytest.param("no draw", 9, "terminal is false, but actions gives no move", marks=slow),
    ],
)
def test_the_first_difference_is_found(mistake, plies, words):
    start = game(WRONG[mistake][0])
    report = check_rules(start, Board(), move=as_pair)
    assert not report
    assert words in report.message
    assert len(report.moves) == plies
    assert reduce(lambda at, move: at.play(move), report.moves, start) == report.counterexample


def test_a_game_that_ends_too_soon_differs():
    assert "is over, but should go on" in repr(check_rules(MNK(3, 3, 2), Board()))


def test_moves_that_are_written_differently_get_a_hint():
    assert "move=" in check_rules(game(), Board()).hint


def test_dice_must_have_the_same_odds():
    fair, loaded = (from_nested(chance([1, 2], odds)).label for odds in (None, [0.25, 0.75]))
    assert "probability of 0 is 0.25, but should be 1/2" in repr(check_rules(loaded, fair))
    assert check_rules(Pig(4), Pig(4))


@slow
def test_a_large_game_is_sampled_to_its_ends():
    assert "a sample of" in repr(check_rules(ConnectFour(), ConnectFour()))
    assert "should" in repr(check_rules(ConnectFour(7, 7), ConnectFour()))
    assert not check_rules(Nim([20, 30, 40], misere=True), Nim([20, 30, 40]))


def test_what_is_no_position_fails_or_is_refused():
    assert "is not a Position" in repr(check_rules([], Board()))
    with pytest.raises(TypeError, match="not a Position"):
        check_rules(Board(), [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (WRONG["a shallow copy"][0], "changed its state at line"),
        ("def result(board, action): pass", "returned None at line"),
        ("def result(board, action): return 1 / 0", "in result"),
        ("actions = lambda board, actions=actions: [*actions(board)] * 2", ") twice"),
    ],
)
def test_copies_hide_no_fault_and_the_line_is_the_students(change, words):
    for report in check_rules(game(change), Board(), move=as_pair), check_game(game(change)):
        assert words in report.message
        assert "_after" not in report.message


def test_a_move_that_is_listed_twice_is_a_difference():
    class Twice(Nim):
        def moves(self):
            return (*super().moves(), *super().moves()[:1])

    assert "include (0, 1) twice" in check_rules(Twice([2]), Nim([2])).message
