from itertools import islice
from random import Random

import pytest

from lazytree import chance, from_nested, game_tree, random_positions
from lazytree.games import Nim, Pig
from lazytree.random_play import random_move, random_moves
from tictactoe import Board, ConnectFour


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("start", [Board(), ConnectFour(), Nim([1, 16]), Pig(10)], ids=repr)
def test_a_random_game_draws_what_the_plain_loop_draws_and_no_more(start, weighted):
    for seed in range(10):
        ours, plain, position = Random(seed), Random(seed), start
        for move, after in islice(random_moves(start, ours, weighted=weighted), 3 * seed):
            moves = list(position.moves())
            drawn = random_move(position, moves, plain) if weighted else plain.choice(moves)
            position = position.play(drawn)
            assert (move, after) == (drawn, position)
        assert ours.getstate() == plain.getstate()


def test_a_random_game_stops_at_the_end():
    *_, (_, end) = random_moves(Board(), Random(0))
    assert not end.moves()
    assert list(random_moves(end, Random(0))) == []


@pytest.mark.parametrize("plies", [0, 3, 8])
def test_random_positions_are_unfinished_and_as_deep_as_asked(plies):
    first, again, other = (
        list(islice(random_positions(Board(), plies, seed=seed), 50)) for seed in (1, 1, 2)
    )
    assert {(each.cells.count("."), bool(each.moves())) for each in first} == {(9 - plies, True)}
    assert first == again
    assert (first == other) == (plies == 0)


def test_random_positions_roll_the_dice_by_their_probabilities():
    start = from_nested(chance({"rare": [1], "usual": [2]}, [0, 1])).label
    assert set(islice(random_positions(start, 1), 30)) == {start.play("usual")}


@pytest.mark.parametrize(
    ("start", "plies", "words"),
    [
        (Board(), 9, "over within 9 moves"),
        (Board(), -1, "plies"),
        (Board.parse("XXXOO...."), 0, "already over"),
        (game_tree(Board()), 1, "tree.label"),
    ],
)
def test_positions_that_cannot_be_had_are_an_error(start, plies, words):
    with pytest.raises((TypeError, ValueError), match=words):
        next(random_positions(start, plies))
