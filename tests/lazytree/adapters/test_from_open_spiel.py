import pickle

import pytest

from lazytree import (
    CHANCE,
    IllegalMoveError,
    alphabeta,
    draw,
    expectiminimax,
    game_tree,
    match,
    monte_carlo_player,
    prune,
    random_player,
    solve,
)
from lazytree.adapters import from_open_spiel
from tests.support import random_position

pyspiel = pytest.importorskip("pyspiel")
theirs = pytest.importorskip("open_spiel.python.algorithms.minimax")


def start(name):
    return from_open_spiel(pyspiel.load_game(name).new_initial_state())


@pytest.mark.parametrize(
    ("name", "plies"),
    [
        ("tic_tac_toe", 3),
        ("connect_four(rows=4,columns=4)", 8),
        ("nim(pile_sizes=1;2;4)", 1),
        ("dots_and_boxes", 6),
    ],
)
def test_values_equal_its_alpha_beta(name, plies):
    for seed in range(5):
        position = random_position(start(name), seed, plies)
        state = position.state
        value, _ = theirs.alpha_beta_search(state.get_game(), state, maximizing_player_id=0)
        assert alphabeta(game_tree(position)).label.value == solve(position).value == value


@pytest.mark.parametrize(
    "name", ["pig(winscore=4,horizon=4)", "pig(winscore=7,horizon=5,diceoutcomes=3)"]
)
def test_values_equal_its_expectiminimax(name):
    position = start(name)
    value, _ = theirs.expectiminimax(position.state, 100, None, 0)
    assert 0 < value < 1
    assert expectiminimax(game_tree(position)).label.value == pytest.approx(value)


def test_dice_that_are_not_uniform():
    def estimate(state):
        return sum(state.history()) % 7

    position = start("banqi").play(0)
    assert position.player == CHANCE
    assert len({position.probability(move) for move in position.moves()}) > 1
    ours = expectiminimax(prune(2, game_tree(position)), score=lambda at: estimate(at.state))
    value, _ = theirs.expectiminimax(position.state, 1, estimate, 0)
    assert ours.label.value == pytest.approx(value)


def test_whoever_moves_first_is_plus_one():
    position = start("chess")  # Here OpenSpiel's player 1 moves first.
    assert position.player == 1
    for name in "f3", "e5", "g4", "Qh4#":
        position = position.play({position.move_name(m): m for m in position.moves()}[name])
    assert position.score() == -1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kuhn_poker", "hidden information"),
        ("oshi_zumo", "simultaneous moves"),
        ("pig(players=3)", "more than two players"),
        ("tiny_hanabi", "one side's gain"),
    ],
)
def test_what_it_refuses(name, words):
    with pytest.raises(ValueError, match=words):
        start(name)


def test_it_is_a_value_and_leaves_the_state_alone():
    state = pyspiel.load_game("tic_tac_toe").new_initial_state()
    position = from_open_spiel(state)
    list(match(random_player(), monte_carlo_player(5), position))
    assert state.history() == []
    state.apply_action(4)
    position.state.apply_action(0)
    assert position == start("tic_tac_toe") != start("connect_four")
    assert {position.play(4)} == {pickle.loads(pickle.dumps(from_open_spiel(state)))}
    assert "x(1,1)" in draw(game_tree(position), depth=1).text
    with pytest.raises(IllegalMoveError):
        position.play(4).play(4)
