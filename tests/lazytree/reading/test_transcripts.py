from functools import partial

import pytest

from lazytree import ParseError
from lazytree.games import PASS, Nim, Othello
from tests.support import played
from tictactoe import MNK, Board, ConnectFour, Qubic

FIVE = partial(MNK.parse, rows=5, columns=5, k=4)
START = "(;GM[Othello]PB[ann]PW[bo]RE[+2.0]TY[8]BO[8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *]"
WITH_A_PASS = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8"


@pytest.mark.parametrize(
    "text",
    [
        "519",
        "5-1-9",
        "5 → 1 → 9",
        "1. 5 1 2. 9",
        "1) 5\n2) 1\n3) 9",
        "X5 O1 X9",
        "X: 5, O: 1, X: 9",
        "X plays 5\nO plays 1\nX plays 9",
        "Move 1: 5\nMove 2: 1\nMove 3: 9",
        "b2 a1 c3",
        [(1, 1), (0, 0), (2, 2)],
        "moves = [(2, 2), (1, 1), (3, 3)]",
        "Game 7\nMoves: 5, 1, 9.\nO to move",
        "Here is my game\n> `5 1 9`",
    ],
)
def test_ways_to_write_moves(text):
    assert Board.parse(text) == played(Board(), 4, 0, 8)


@pytest.mark.parametrize(
    "text",
    [
        "F5d6C5f4",
        "Black: f5\nWhite: d6\nBlack: c5\nWhite: f4",
        ["f5", "d6", "c5", "f4"],
        START + "B[f5//0.01]W[D6/-1.5/2]\nB[C5]W[F4];)",
    ],
)
def test_ways_to_write_othello(text):
    assert Othello.parse(text) == played(Othello(), 37, 43, 34, 29)


def test_a_pass_may_be_left_out():
    before = Othello.parse(WITH_A_PASS.rpartition(" ")[0])
    must_pass = before if before.moves() == (PASS,) else Othello.parse(WITH_A_PASS)
    assert must_pass.moves() == (PASS,)
    games = [f"{WITH_A_PASS}{word} b4" for word in ("", " pass", " PA", "--")]
    assert {Othello.parse(game) for game in games} == {must_pass.play(PASS).play(25)}
    assert Othello.parse(WITH_A_PASS, player=-must_pass.player) == must_pass.play(PASS)


def test_the_side_that_started_follows_from_what_is_said():
    assert Board.parse("O5 X1") == Board.parse("51", "O") == played(Board(-1), 4, 0)
    for text in "O: 5\nX: 1", "5 1\nO's go":
        assert Board.parse(text) == played(Board(-1), 4, 0)
    assert Nim.parse("3 4 5\nO's go") == Nim([3, 4, 5], player=-1)
    assert Nim.parse(repr(Nim([]))) == Nim([])
    assert ConnectFour.parse("445", player=1) == played(ConnectFour(player=-1), 3, 3, 4)


def test_each_games_own_names():
    assert Qubic.parse("0 21 42") == Qubic.parse([0, 21, 42]) == played(Qubic(), 0, 21, 42)
    assert MNK.parse("o15b1", 15, 15, 5) == played(MNK(15, 15, 5), 224, 1)
    assert ConnectFour.parse("1. 10 2", 12, 4) == played(ConnectFour(12, 4), 9, 1)
    assert ConnectFour.parse("4453 -1") == ConnectFour.parse("4453 18") == ConnectFour.parse("4453")
    assert Nim.parse("3 4 5: b2 a1 c5") == Nim([2, 2, 0], player=-1)


@pytest.mark.parametrize(
    "source",
    [
        (3, 4, 5),
        "heaps = [3, 4, 5]",
        "> 3 4 5",
        "A: 3  B: 4  C: 5",
        "Heap 1: 3, Heap 2: 4, Heap 3: 5",
        "{'a': 3, 'b': 4, 'c': 5}",
        "[3, 4,\n 5]",
        "Heap 1: 3\nHeap 2: 4\nHeap 3: 5",
        "My heaps\n|||\n| | | |\n*****",
        str(Nim([3, 4, 5])),
        repr(Nim([3, 4, 5])),
    ],
)
def test_ways_to_write_heaps(source):
    assert Nim.parse(source) == Nim([3, 4, 5])


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (Board.parse, "5 1 5", "move 3 cannot be 5: it is already taken"),
        (Board.parse, "4 0 8", "move 2 cannot be 0: the moves run from 1 to 9"),
        (Board.parse, "1 4 2 5 3 6", "move 6 cannot be 6: the game is already over"),
        (Board.parse, "X5 X1", "move 2 cannot be 1: it is O's turn"),
        (Board.parse, "1. 5 1 4. 9", "not numbered 1, 2, 3"),
        (Board.parse, "1 2 3\n4   6\n7 8 9", "several games"),
        (Board.parse, "(1,1) (2,2)", "from 0 or from 1"),
        (Board.parse, "[[0,3]]", "off the board"),
        (Board.parse, "[[0,0],[0,0]]", "already taken"),
        (Board.parse, "Waiting for O\n5 1", "cannot tell the turn"),
        (Nim.parse, "Waiting for O\n3 4 5", "cannot tell the turn"),
        (ConnectFour.parse, [3, 3, 4], "counted from 0.* or from 1"),
        (Qubic.parse, "0 64", "move 2 cannot be 64: the moves run from 0 to 63"),
        (Qubic.parse, "0 213", None),
        (Qubic.parse, "(0, 1, 2)", None),
        (FIVE, "c3 f1", "move 2 cannot be f1: the moves run from a1 to e5"),
        (FIVE, "c3 b2 ? d3", r"'\? d3' is not a move"),
        (Othello.parse, "f5d6a1", "move 3 cannot be a1: it would turn no disc over"),
        (Othello.parse, "f5 f5", "move 2 cannot be f5: it is already taken"),
        (Othello.parse, "f5 pass", "move 2 cannot be pass: a disc can be placed"),
        (Othello.parse, "f5\nBlack to move", "it is O's turn"),
        (Othello.parse, START + "B[F5]B[D6];)", "move 2 cannot be d6: it is O's turn"),
        (Othello.parse, START + "B[F5]W[D6;)", "damaged"),
        (Nim.parse, "3 4: a1 b5", "move 2 cannot be b5"),
        (Nim.parse, "1 2 3\n| || |||", "several positions"),
        (Nim.parse, "a1 b2", "no heaps were given"),
        (Nim.parse, "Nim([3, 4], max_take=0)", "max_take"),
    ],
)
def test_a_fault_is_named(read, text, words):
    with pytest.raises(ParseError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (ConnectFour.parse, "4453\n4454\n"),
        (Board.parse, "1 5 9\n2 4 6"),
        (Nim.parse, "3 4 5\n1 2 3"),
        (Nim.parse, "[3, 4, 5]\n[1, 2, 3]"),
    ],
)
def test_two_games_are_not_joined_into_one(read, text):
    with pytest.raises(ParseError, match="several"):
        read(text)


@pytest.mark.parametrize(("text", "cells"), [("    1", "X........"), ("    1\n    2", "XO.......")])
def test_an_indent_does_not_make_moves_a_board_of_numbers(text, cells):
    assert Board.parse(text).cells == cells
