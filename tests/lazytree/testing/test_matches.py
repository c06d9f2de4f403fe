import pytest

from lazytree import alphabeta_player, random_player, tournament
from lazytree.games import Pig
from lazytree.measure import referee
from lazytree.testing.matches import check_entry, check_in_use
from lazytree.testing.report import Report
from lazytree.tracing import OutOfTime
from tictactoe import Board


def marks(board):
    return 9 - board.cells.count(".")


@pytest.mark.parametrize("start", [Board(), Pig(20)])
def test_an_entry_that_only_loses_passes(start):
    assert check_entry(random_player(3), start, seconds=600)


@pytest.mark.parametrize("at", [3, 4])
def test_a_fault_in_the_middle_of_a_game_is_found_on_either_side(at):
    def choose(board):
        return 1 // 0 if marks(board) == at else board.moves()[0]

    report = check_entry(choose, Board(), seconds=600)
    assert (marks(report.counterexample), len(report.moves)) == (at, at)
    assert "choose crashed: ZeroDivisionError" in report.message


def test_an_endless_entry_is_stopped():
    def choose(board):
        while True:
            pass

    assert "overran the time limit of 0.01 s" in check_entry(choose, Board(), seconds=0.01).message


@pytest.mark.parametrize(("times_late", "passed"), [(2, True), (3, False)])
def test_a_late_move_is_asked_for_again(times_late, passed, monkeypatch):
    late = [OutOfTime()] * times_late

    def within(seconds, work):
        if late:
            raise late.pop()
        return work()

    monkeypatch.setattr(referee, "within", within)
    assert check_entry(random_player(), Board()).passed == passed


def test_a_blank_is_not_solved_yet():
    def blank(board):
        raise NotImplementedError

    assert check_entry(blank, Board(), seconds=600).unsolved
    assert check_in_use(blank, in_a_tournament).unsolved


def in_a_tournament(estimate):
    players = {"mine": alphabeta_player(1, estimate=estimate), "random": random_player()}
    return Report(not tournament(Board(), players).forfeits, "it played.")


def test_an_estimate_that_loops_in_the_middle_of_a_game_is_stopped_once():
    stuck = []

    def estimate(board):
        if marks(board) == 4:
            stuck.append(board)
            while True:
                pass
        return 0

    report = check_in_use(estimate, in_a_tournament)
    assert list(report.counterexample) == stuck
    assert report.message.startswith(f"estimate({stuck[0]!r}) was stopped after")


def test_a_function_that_ends_gets_the_report_of_its_use():
    assert check_in_use(lambda board: 0, in_a_tournament).message == "it played."
