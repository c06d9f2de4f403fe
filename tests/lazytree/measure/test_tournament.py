import _thread
import pickle
import signal
import sys
import threading
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import pytest

from lazytree import alphabeta_player, computer, monte_carlo_player, random_player, tournament
from lazytree.games import Nim, Pig
from lazytree.kit.parallel import spread
from lazytree.position import sign
from tests.support import Countdown
from tictactoe import Board


def first(position):
    return position.moves()[0]


def divide(position):
    return 1 // 0


def spin(position):
    while True:
        pass


def spin_and_ignore_errors(position):
    while True:
        try:
            spin(position)
        except Exception:
            continue


def spin_and_ignore_everything(position):
    while True:
        with suppress(BaseException):
            spin(position)


def results(table):
    return {row.name: row[1:4] for row in table}


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (divide, "by zero (in divide, test_tourn"),
        (lambda position: sys.exit(), "crashed: SystemExit"),
        (lambda position: (x for x in ()).throw(GeneratorExit), "crashed: GeneratorExit"),
        (computer, "make the player first"),
        (lambda position: None, "illegal move None"),
        (lambda position: 9, "illegal move 9"),
        (lambda position: "4" * 10_000, "illegal move '4444"),
    ],
)
def test_a_fault_forfeits_that_game_and_the_rest_go_on(player, words):
    table = tournament(Board(), {"bad": player, "a": first, "b": random_player()}, openings=2)
    assert results(table)["bad"] == (0, 0, 8)
    assert {sum(row[1:4]) for row in table} == {8}
    assert [forfeit.name for forfeit in table.forfeits] == ["bad"] * 8
    assert {forfeit.opponent for forfeit in table.forfeits} == {"a", "b"}
    assert all(words in each.reason and len(each.reason) < 200 for each in table.forfeits)
    assert "bad forfeited 8 games" in str(table)


def test_a_forfeit_keeps_the_position_and_the_players_own_lines():
    forfeit = tournament(Board(), {"bad": divide, "a": first}, openings=1).forfeits[0]
    assert forfeit.position == Board()
    assert "return 1 // 0" in forfeit.traceback
    assert "referee" not in forfeit.traceback


def test_a_move_is_checked_even_if_the_game_would_accept_it():
    table = tournament(Countdown(5), {"greedy": lambda at: at.left, "a": first}, openings=1)
    assert "illegal move" in table.forfeits[0].reason


def test_a_list_will_do_for_a_tuple():
    players = {"list": lambda nim: list(first(nim)), "a": first}
    assert tournament(Nim([2, 2]), players).forfeits == ()


def test_a_signal_that_arrives_during_a_move_is_no_forfeit():
    class Terminated(BaseException): ...

    def terminated(position):
        raise Terminated

    with pytest.raises(Terminated):
        tournament(Board(), {"a": first, "b": terminated})


def test_ctrl_c_and_a_fault_in_the_rules_are_not_forfeits():
    def interrupted(position):
        raise KeyboardInterrupt

    class Broken(Countdown):
        def play(self, move):
            raise IndexError("in the rules")

    with pytest.raises(KeyboardInterrupt):
        tournament(Board(), {"a": first, "b": interrupted})
    with pytest.raises(IndexError, match="in the rules"):
        tournament(Broken(3), {"a": first, "b": first}, openings=1)


@pytest.mark.parametrize("player", [spin, spin_and_ignore_errors, spin_and_ignore_everything])
@pytest.mark.parametrize("threads", [False, True])
def test_a_player_that_never_returns_forfeits(player, threads):
    with ThreadPoolExecutor(2) as pool:
        options = {"openings": 1, "seconds": 0.02, "executor": pool if threads else None}
        table = tournament(Board(), {"a": player, "b": player}, **options)
    assert results(table) == {"a": (1, 0, 1), "b": (1, 0, 1)}
    assert {forfeit.reason for forfeit in table.forfeits} == {"overran the time limit of 0.02 s"}


def test_ctrl_c_ends_the_wait_for_a_worker_on_windows(monkeypatch):
    class Endless:
        map = map

        def submit(self, function, item):
            threading.Timer(0.2, _thread.interrupt_main).start()
            return future

    future, before = Future(), signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(KeyboardInterrupt):
        list(spread(Endless(), abs, [1]))
    signal.signal(signal.SIGINT, before)


def test_an_endless_game_is_a_draw():
    table = tournament(Countdown(2, loop=2), {"a": first, "b": alphabeta_player(3)}, openings=2)
    assert (results(table), table.unfinished) == ({"a": (0, 4, 0), "b": (0, 4, 0)}, 4)
    assert "limit on plies: 4 games" in str(table)


@pytest.mark.parametrize(("max_plies", "unfinished"), [(4, 2), (5, 0), (None, 0)])
def test_a_game_may_end_on_the_last_ply(max_plies, unfinished):
    table = tournament(Countdown(5), {"a": first, "b": first}, openings=1, max_plies=max_plies)
    assert table.unfinished == unfinished


def test_both_sides_of_an_opening_get_the_same_dice():
    table = tournament(Pig(20), {"a": first, "b": first}, openings=30)
    assert results(table) == {"a": (30, 0, 30), "b": (30, 0, 30)}


def test_the_seed_rolls_the_dice():
    def seen(seed):
        positions = []
        players = dict.fromkeys("ab", lambda pig: positions.append(pig) or "roll")
        tournament(Pig(30), players, openings=1, seed=seed)
        return positions

    assert seen(1) == seen(1) != seen(2)


@pytest.mark.parametrize("start", [Board(), Pig(15)])
def test_every_game_can_be_played_again(start):
    table = tournament(start, {"a": first, "b": random_player()}, openings=3)
    assert len(table.games) == 6
    for game in table.games:
        first_position, *_, end = game.positions()
        assert (first_position, list(end.moves())) == (start, [])
        assert game.winner == {1: game.x, 0: None, -1: game.o}[sign(end.score())]
    for row in table:
        lengths = [len(game.moves) for game in table.lost_by(row.name)]
        assert (len(lengths), lengths) == (row.losses, sorted(lengths))
    assert pickle.loads(pickle.dumps(table)) == table
    with pytest.raises(ValueError, match="no player 'c'"):
        table.lost_by("c")


def test_a_forfeited_game_ends_at_the_fault():
    table = tournament(Board(), {"a": first, "bad": lambda board: 0}, openings=1)
    game = table.lost_by("bad")[0]
    assert game.positions()[-1] == game.forfeit.position == Board().play(0)
    assert repr(game) == (
        "a (X) against bad (O): a won, as bad chose the illegal move 0\n"
        f"Moves: {Board().move_name(0)}\n{Board().play(0)}"
    )


def test_progress_counts_games():
    calls = []
    tournament(Board(), {"a": first, "b": first}, openings=2, progress=lambda *c: calls.append(c))
    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"openings": 10**12}, "from 1 to 10000"),
        ({"seconds": 0}, "more than 0"),
        ({"seconds": float("nan")}, "more than 0"),
        ({"seconds": "1"}, "must be a number"),
        ({"max_plies": 0}, "max_plies"),
        ({"progress": True}, "progress must be a function"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        tournament(Board(), {"a": first, "b": first}, **options)


def assert_same_with(executor):
    def played(**options):
        players = {"mc": monte_carlo_player(10), "random": random_player(), "bad": divide}
        table = tournament(Pig(15), players, openings=3, seconds=600, **options)
        return [row._replace(seconds=0) for row in table], table.forfeits

    assert played(executor=executor) == played()
    stuck = tournament(Board(), {"a": spin, "b": spin}, openings=1, seconds=0.05, executor=executor)
    assert len(stuck.forfeits) == 2


@pytest.mark.slow
def test_a_process_pool_changes_nothing():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert_same_with(pool)


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing():
    distributed = pytest.importorskip("distributed")
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(**local, dashboard_address=None) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert_same_with(client)
        assert_same_with(client.get_executor())
