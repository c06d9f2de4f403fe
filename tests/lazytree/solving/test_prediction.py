from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from lazytree import Outcome, predict
from lazytree.games import Nim, Othello
from lazytree.solving.analysis import Analysis
from tests.support import (
    Bare,
    Countdown,
    Maze,
    all_boards,
    can_force,
    late_position,
    plain_ending,
    plain_value,
    played,
    random_position,
    sign,
)
from tictactoe import MNK, Board, ConnectFour, Qubic

RESULTS = {1: "win", 0: "draw", -1: "loss"}


def expected(position, move, depth=None):
    after, me = position.play(move), position.player
    winner, plies = plain_ending(after)
    if depth is not None:
        is_known = (
            plies < depth
            if winner
            else all(can_force(after, side, 0, depth - 1) for side in (1, -1))
        )
        if not (depth and is_known):
            return Outcome("unknown")
    return Outcome(RESULTS[me * winner], plies + 1 if winner else None)


def assert_predicted(position, depth=None):
    assert predict(position, depth=depth) == {
        m: expected(position, m, depth) for m in position.moves()
    }


def test_every_3x3_position():
    for board in all_boards():
        assert_predicted(board)


@pytest.mark.parametrize("depth", range(11))
def test_3x3_at_each_depth(depth):
    for board in all_boards()[depth::97]:
        assert_predicted(board, depth)


@pytest.mark.parametrize("depth", [None, 1, 3, 6, 50])
def test_games_whose_scores_do_not_count_plies(depth):
    mazes = [Maze(seed, finals) for seed in range(25) for finals in [(-1, 0, 1), (-7, -1, 2, 9)]]
    for position in [*mazes, Nim([1, 3, 4]), Nim([2, 3, 3], 2, True), Bare(Board().play(1))]:
        assert_predicted(position, depth)


@pytest.mark.parametrize("depth", [None, 4])
@pytest.mark.parametrize("seed", range(8))
def test_larger_boards_and_uneven_ones(seed, depth):
    assert_predicted(random_position(ConnectFour(4, 4), seed, 7), depth)
    uneven = random_position(random_position(MNK(3, 4, 3), seed, 3).skip(), seed, 1)
    assert_predicted(uneven, depth)


def test_the_worked_example():
    draw_, loss, win = Outcome("draw"), Outcome("loss", 6), Outcome("win", 5)
    assert predict(Board().play(3)) == {
        m: draw_ if m in (0, 4, 5, 6) else loss for m in (0, 1, 2, 4, 5, 6, 7, 8)
    }
    assert predict(played(Board(), 3, 1)) == {
        0: win,
        4: win,
        2: draw_,
        7: draw_,
        8: draw_,
        5: loss,
        6: loss,
    }


def test_a_long_game():
    assert predict(Countdown(10_001, (1, 2)))[2] == Outcome("win", 6667)


@pytest.mark.parametrize("seed", range(10))
def test_othello_gives_margins(seed):
    position = late_position(Othello(6), seed, 6)
    margins = {m: position.player * plain_value(position.play(m)) for m in position.moves()}
    exact = {m: Outcome(RESULTS[sign(margin)], None, margin) for m, margin in margins.items()}
    assert predict(position) == predict(position, depth=30) == exact
    for move, outcome in predict(position, depth=5).items():
        assert outcome in (exact[move], Outcome(exact[move].result), Outcome("unknown"))


def test_a_budget_still_finds_quick_results():
    outcomes = predict(played(Qubic(), 0, 1, 21, 4, 42), max_nodes=200)
    assert outcomes[63] == Outcome("unknown")
    assert {outcomes[move] for move in outcomes if move != 63} == {Outcome("loss", 2)}


@pytest.mark.slow
def test_executors_change_nothing():
    cases = [
        (Board().play(3), None),
        (Nim([2, 3]), None),
        (Othello(4), 300),
        (ConnectFour(4, 4), 500),
    ]
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for position, budget in cases:
            alone, *spread = (
                predict(position, max_nodes=budget, executor=e) for e in (None, threads, pool)
            )
            assert spread == [alone, alone]


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing():
    cluster = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": None}
    with pytest.importorskip("distributed").Client(**cluster) as client:
        for executor in client, client.get_executor():
            for position in Board().play(3), Othello(4), Countdown(5, (1, 2), loop=4), Nim([0]):
                assert predict(position, executor=executor) == predict(position)
                assert Analysis(position, 100_000).predictions(executor) == predict(position)


@pytest.mark.parametrize("budget", [0, 1, 30, 300, 3000])
def test_a_budget_gives_a_whole_outcome_or_none(budget):
    exact = predict(position := Nim([3, 4, 5]))
    for move, outcome in predict(position, max_nodes=budget).items():
        assert outcome in (exact[move], Outcome("unknown"))
