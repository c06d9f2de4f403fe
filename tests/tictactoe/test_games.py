import pickle
from collections import Counter
from copy import deepcopy

import pytest

import tictactoe
from lazytree import Position, alphabeta_player, game_tree, leaves, predict, solve
from lazytree.games import Nim, Othello
from tests.support import (
    all_boards,
    can_force,
    late_position,
    played,
    random_position,
    reachable,
    sign,
)
from tictactoe import MNK, Board, ConnectFour, Qubic, forced_win

STARTS = [
    Board(),
    Board("O"),
    MNK(4, 6, 3),
    Qubic(),
    ConnectFour(),
    ConnectFour(11, 3, -1),
    Othello(4),
    Othello(),
    Nim([3, 9], 2, True),
]


@pytest.mark.parametrize("start", STARTS, ids=repr)
@pytest.mark.parametrize("plies", [0, 1, 6, 200])
def test_positions_are_values(start, plies):
    position = random_position(start, 1, plies)
    names = {name: getattr(tictactoe, name) for name in tictactoe.__all__}
    names |= {"Othello": Othello, "Nim": Nim}
    for copy in (
        eval(repr(position), names),
        pickle.loads(pickle.dumps(position)),
        deepcopy(position),
    ):
        assert (copy, hash(copy), copy.score()) == (position, hash(position), position.score())
        assert copy.moves() == position.moves()
    assert isinstance(position, Position)
    for name in ("player", "anything"):
        with pytest.raises(AttributeError):
            setattr(position, name, 1)


def test_different_games_are_unequal():
    assert len({Board(), Board(-1), MNK(3, 3, 3), MNK(3, 3, 2), MNK(6, 7, 4), ConnectFour()}) == 6


def test_a_boards_lines():
    board = Board.parse("XO. .XO O.X", -1)
    assert (board.rows, board.columns) == (("XO.", ".XO", "O.X"), ("X.O", "OX.", ".OX"))
    assert (board.diagonals, board.winner, board.winning_cells) == (("XXX", ".XO"), 1, (0, 4, 8))


@pytest.mark.parametrize(
    ("cells", "player"), [("X........", -1), ("O........", 1), ("XO.......", 1), ("XXXOO.O..", -1)]
)
def test_whose_turn_it_is(cells, player):
    assert Board.parse(cells).player == player


def test_the_fast_board_is_the_plain_one():
    def facts(p):
        return (
            p.cells,
            p.player,
            p.moves(),
            p.score(),
            p.winner,
            p.bounds(),
            p.candidates(),
            p.key(),
        )

    assert sorted(map(facts, all_boards()), key=str) == sorted(
        map(facts, reachable(MNK(3, 3, 3))), key=str
    )


def test_published_game_counts():
    assert Counter(board.winner for board in leaves(game_tree(Board()))) == {
        1: 131_184,
        -1: 77_904,
        None: 46_080,
    }


def test_the_uci_final_boards(data):
    rows = [line.rsplit(",", 1) for line in (data / "uci-tic-tac-toe.csv").read_text().split()]
    x_won = {Board.parse(cells): label == "positive" for cells, label in rows}
    assert x_won == {board: board.winner == 1 for board in all_boards() if not board.moves()}


@pytest.mark.parametrize(
    ("start", "lines", "symmetries"),
    [(Qubic(), 76, 192), (Board(), 8, 8), (MNK(3, 4, 3), 14, 4), (ConnectFour(), 69, 2)],
)
def test_symmetries_keep_the_lines(start, lines, symmetries):
    masks, ways = set(start._lines.masks), set(map(tuple, start._lines.rearrangements()))
    assert (len(masks), len(ways)) == (lines, symmetries)
    for way in ways:
        assert {
            sum(1 << to for at, to in enumerate(way) if mask >> at & 1) for mask in masks
        } == masks


def test_qubics_estimate():
    three = played(Qubic(), 0, 1, 21, 4, 42)
    assert alphabeta_player(2)(three) == solve(three, max_nodes=100).move == 63
    assert 0 < Qubic().play(1).score() < Qubic().play(0).score() < 0.9
    assert 0.95 < three.play(5).score() < 1
    assert 0.95 < played(Qubic(), 1, 63, 2, 46, 4, 27, 8, 39, 0).score() < 1
    assert three.score() < 0.9


def test_qubics_optional_members_change_no_answer():
    for seed in range(20):
        position = late_position(Qubic(), seed, 3)
        expected = {
            m: can_force(position.play(m), -position.player, 1, 1) for m in position.moves()
        }
        outcomes = predict(position, depth=2)
        assert {move: outcomes[move].result == "loss" for move in outcomes} == expected


def test_connect_four_wins_at_once():
    position = played(ConnectFour(), 3, 2, 3, 2, 3, 2)
    assert (solve(position).move, solve(position).value, position.play(3).winner) == (3, 36, 1)
    assert position == ConnectFour.parse("434343") == ConnectFour.parse("4, 3, 4, 3, 4, 3")


@pytest.mark.parametrize("name", ["end", "middle", "begin"])
def test_connect_four_sets(name, lines_of):
    for line in lines_of(f"connect4-{name}-easy.txt", 10):
        columns, score = line.split()
        position = ConnectFour.parse(columns)
        value = position.player * solve(position).value
        assert sign(value) * ((abs(value) + 1) // 2) == int(score), line


def assert_forcing(position, line):
    attacker = position.player
    for move in line:
        if position.player != attacker:
            assert not can_force(position, -attacker, 1, 1)
            assert all(
                can_force(position.play(m), attacker, 1, 1) for m in position.moves() if m != move
            )
        position = position.play(move)
    assert position.winner == attacker


def test_qubic_forcing_lines(lines_of):
    for row in lines_of("qubic-forcing.txt", 7):
        cells, threats = row.split()
        line = forced_win(position := Qubic.parse(cells, 1))
        assert (line and len(line)) == (None if threats == "none" else 2 * int(threats) + 1)
        if line:
            assert_forcing(position, line)


@pytest.mark.parametrize("start", [MNK(5, 5, 4), MNK(4, 4, 3), ConnectFour()], ids=repr)
def test_forcing_lines_on_other_boards(start):
    found = [
        (p, forced_win(p)) for seed in range(40) for p in [random_position(start, seed, seed % 16)]
    ]
    for position, line in found:
        if line:
            assert_forcing(position, line)
    assert any(line and len(line) > 3 for _, line in found)


def test_skipping_and_erasing():
    assert Board().skip() == Board(-1)
    assert Board.parse("XO.......").erase(1) == Board.parse("X........")
    assert Board.parse("XXXOO....").erase(0) == Board.parse(".XXOO....", 1)
    assert Board.parse("XXXOO....").erase(3).winner == 1
    assert Board.parse("XXXOOX...", -1).erase(5).moves() == ()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: played(Board(), 4, 4), "already taken by X"),
        (lambda: played(Qubic(), 4, 4), "already taken by X"),
        (lambda: Board().play(9), "out of range"),
        (lambda: Qubic().play(-1), "out of range"),
        (lambda: Board().play("4"), "cell number"),
        (lambda: Board().play(True), "cell number"),
        (lambda: Board.parse("XXXOO....").play(8), "game is over: X has won"),
        (lambda: Board().erase(0), "nothing to erase"),
        (lambda: Board(0), "player must be"),
        (lambda: MNK(20, 3, 3), "from 1 to 19"),
        (lambda: MNK(10**9, 10**9, 5), "from 1 to 19"),
        (lambda: MNK(3, 3, 4), "no line that long"),
        (lambda: MNK(3, 3, 0), "at least 1"),
        (lambda: ConnectFour(3, 3), "no line of four"),
        (lambda: ConnectFour().play(7), "out of range"),
        (lambda: played(ConnectFour(), *[0] * 7), "column 0 is full"),
        (lambda: ConnectFour.parse("1111111"), "move 7 .* full"),
        (lambda: ConnectFour.parse("40"), "from 1 to 7"),
        (lambda: ConnectFour.parse("4x"), "'x' is not a move"),
        (lambda: ConnectFour.parse("43434341"), "already over"),
        (lambda: ConnectFour.parse("4453 11"), "a score"),
        (lambda: ConnectFour.parse("X... ....", 4, 2), "floating"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()
