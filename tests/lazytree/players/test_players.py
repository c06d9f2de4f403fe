import os
import subprocess
import sys
from itertools import count, islice

import pytest

from lazytree import (
    IllegalMoveError,
    alphabeta_player,
    computer,
    match,
    minimax_player,
    random_player,
    user_player,
)
from lazytree.games import Nim, Othello
from tests.support import (
    Countdown,
    Maze,
    all_boards,
    plain_ending,
    plain_value,
    played,
    random_position,
)
from tictactoe import MNK, Board, ConnectFour, Qubic, forced_win


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("seed", range(3))
def test_the_computer_never_loses_at_3x3(side, seed):
    def worst(board):
        moves = [computer(seed)(board)] if board.player == side and board.moves() else board.moves()
        return min((worst(board.play(move)) for move in moves), default=side * board.score())

    assert worst(Board()) == 0


def test_the_computer_keeps_the_value_everywhere():
    for board in filter(Board.moves, all_boards()):
        assert plain_value(board.play(computer()(board))) == plain_value(board)


def test_it_opens_where_most_replies_go_wrong_and_varies():
    assert {computer(seed)(Board()) for seed in range(40)} == {0, 2, 6, 8}


@pytest.mark.parametrize("seed", range(10))
def test_when_lost_it_blocks_one_of_two_threats(seed):
    assert computer(seed)(Board.parse("X.X .O. O.X")) in (1, 5)
    assert computer(seed)(played(MNK(9, 9, 4), 31, 0, 32, 8, 33)) in (30, 34)


@pytest.mark.parametrize(
    "position", [Nim([1, 4, 5]), Nim([3, 3, 2], misere=True), *map(Maze, range(20))]
)
def test_it_wins_soonest_and_loses_latest_when_scores_do_not_say(position):
    winner, plies = plain_ending(position)
    after = plain_ending(position.play(computer()(position)))
    assert after == (winner, plies - 1) if winner else after[0] == 0


def test_it_plays_qubics_forcing_win_to_the_end():
    openings = (random_position(Qubic(), seed, 10) for seed in count())
    position, line = next((p, line) for p in openings if len(line := forced_win(p) or ()) > 8)
    game = list(match(computer(max_nodes=20_000), alphabeta_player(2), position))
    assert game[-1].winner == 1
    assert len(game) - 1 <= len(line)


@pytest.mark.parametrize("start", [Qubic(), ConnectFour(), Othello(6), MNK(9, 9, 5)], ids=repr)
def test_on_a_small_budget_it_beats_chance(start):
    *_, end = match(random_player(1), computer(max_nodes=3000), start)
    assert end.score() < 0


def test_the_smallest_budget_still_gives_a_move():
    assert computer(max_nodes=1)(Qubic()) in range(64)


def test_seeds_mean_the_same_in_another_process():
    game = "L.match(L.random_player(5), L.computer(5), T.Board())"
    code = f"import lazytree as L, tictactoe as T; print(*{game})"
    here = " ".join(map(str, match(random_player(5), computer(5), Board())))
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == here + "\n"
    assert len({random_player(seed)(Board()) for seed in range(60)}) == 9


def test_a_match_is_lazy_and_asks_whoever_is_to_move():
    assert (
        len(list(islice(match(random_player(), random_player(), Countdown(2, loop=2)), 50))) == 50
    )
    asked = []

    def player(side):
        return lambda position: asked.append((side, position.player)) or position.moves()[0]

    list(match(player(1), player(-1), Maze(2)))
    assert {side == mover for side, mover in asked} == {True}


def test_the_two_folds_play_alike():
    assert list(match(*[minimax_player(3)] * 2, ConnectFour(5, 4))) == list(
        match(*[alphabeta_player(3)] * 2, ConnectFour(5, 4))
    )


def test_a_user_is_asked_until_the_move_is_legal():
    answers, prompts = iter(["a1", " D3 "]), []
    assert user_player(lambda prompt: prompts.append(prompt) or next(answers))(Othello()) == 19
    assert "not a legal move" in prompts[1]


def test_there_is_no_move_after_the_end():
    with pytest.raises(IllegalMoveError, match="game is over"):
        computer()(Nim([0]))


def test_a_set_of_strings_does_not_upset_a_seed():
    code = """
from typing import NamedTuple
from lazytree import random_player
class Pick(NamedTuple):
    left: frozenset
    player: int = 1
    def moves(self): return list(self.left)
    def play(self, move): return Pick(self.left - {move})
    def score(self): return 0
print([random_player(seed)(Pick(frozenset("abcdefgh"))) for seed in range(9)])
"""
    runs = ({**os.environ, "PYTHONHASHSEED": seed} for seed in "123")
    assert (
        len({subprocess.check_output([sys.executable, "-c", code], env=env) for env in runs}) == 1
    )


def test_a_factory_used_as_a_player_says_so():
    with pytest.raises(TypeError, match="make the player first"):
        list(match(computer, random_player, Board()))
