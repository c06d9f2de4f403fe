"""A program that keeps its board in its own way can play: as_lists, move_to and pairs."""

import numpy as np
import pytest

from lazytree import IllegalMoveError, computer, match, random_player, tournament
from lazytree.games import Nim, Othello
from lazytree.players.choices import legal_move
from lazytree.players.turns import History
from lazytree.testing import check_player
from tests.support import all_boards, played
from tictactoe import MNK, Board, ConnectFour

STARTS = [Board(), Board("O"), MNK(2, 4, 3), MNK(4, 1, 3), MNK(1, 4, 3), ConnectFour()]


@pytest.mark.parametrize("start", STARTS, ids=repr)
def test_move_to_finds_the_move_in_each_form_of_board(start):
    for position in match(random_player(1), random_player(2), start):
        for move in position.moves():
            rows = position.play(move).as_lists(x="x", o="o", empty=" ")
            cells = position.play(move).as_lists(x="x", o="o", empty=" ", flat=True)
            forms = [rows, cells, np.array(rows), dict(enumerate(cells, 1)), "".join(cells)]
            assert [position.move_to(form, empty=" ") for form in forms] == [move] * len(forms)


def test_mine_is_the_mark_of_the_player_to_move():
    marks = {"mine": 1, "theirs": 2, "empty": 0}
    assert Board.parse("XO./.../...").as_lists(**marks)[0] == [1, 2, 0]
    assert Board.parse("XOX/.../...").as_lists(**marks)[0] == [2, 1, 2]


@pytest.mark.parametrize("marks", [{}, {"x": 1}, {"x": 1, "theirs": 2}, {"X": 1, "O": 2}])
def test_as_lists_needs_one_pair_of_marks(marks):
    with pytest.raises(TypeError, match="x= and o=, or as mine= and theirs="):
        Board().as_lists(empty=0, **marks)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("X........", "was '.', but none was filled"),
        ("XOO......", "was '.', but 2 were filled"),
        (".O.......", "removes no mark"),
        ("XO", "has 2 cells, but needs 9"),
    ],
)
def test_move_to_refuses_what_is_not_one_move(board, words):
    with pytest.raises(ValueError, match=words):
        Board().play(0).move_to(board, empty=".")


@pytest.mark.parametrize("pair", [(1, 2), [1, 2], np.array([1, 2]), (np.int64(1), np.int64(2))])
def test_a_pair_is_a_row_and_a_column(pair):
    assert legal_move(Board(), pair) == 5
    assert History((Board(),), frozenset()).chosen_by("it", pair).moves == (5,)


@pytest.mark.parametrize(
    ("position", "choice"),
    [
        *[(Board().play(0), pair) for pair in [(0, 0), (0, 3), (-1, 2), (1, 1, 1), (1.5, 1), None]],
        (ConnectFour(), (0, 3)),
        (Othello(), (0, 0)),
        (Nim([2]), (0, 0)),
    ],
)
def test_a_pair_that_is_no_move_is_refused(position, choice):
    with pytest.raises(IllegalMoveError, match="but the moves are"):
        legal_move(position, choice)


def test_a_pair_counts_wherever_a_player_is_asked():
    def first_free(board):
        return divmod(board.moves()[0], 3)

    assert list(match(first_free, first_free, Board()))[-1].cells == "XOXOXOX.."
    assert not tournament(Board(), {"a": first_free, "b": first_free}).forfeits
    assert check_player(lambda board: divmod(computer()(board), 3), Board.parse("XO./.X./..O"))


def test_as_moves_leads_to_the_position():
    assert all(played(Board(), *board.as_moves()) == board for board in all_boards()[::7])
    assert Board.parse("O........").as_moves() == [0]
    with pytest.raises(ValueError, match="take turns"):
        Board.parse("XX.......", "O").as_moves()
