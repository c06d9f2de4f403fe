import os
import subprocess
import sys
from itertools import islice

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
)
from tictactoe import Board, ConnectFour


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
