import pickle
from itertools import islice

import pytest

from lazytree import Outcome, census, computer, match, predict, random_player, retrograde
from lazytree.games import Nim, Othello
from lazytree.solving.analysis import Analysis
from tests.lazytree.solving.games import MarginWeb, ThreeMarks, Web, by_iteration
from tests.support import Bare, Countdown, late_position, plain_ending, plain_value, played, sign
from tictactoe import Board

RESULTS = {1: "win", 0: "draw", -1: "loss"}
WEBS = [Web(seed, finals) for seed in range(15) for finals in [(-1, 0, 1), (-7, 2, -1, 9)]]


def test_it_agrees_with_deepening_until_nothing_changes():
    for start in WEBS:
        values, plies = by_iteration(start)
        assert retrograde(start) == {
            each: Outcome(RESULTS[each.player * sign(value)], plies.get(each))
            for each, value in values.items()
        }


def test_a_game_for_a_margin_gives_margins():
    for seed in range(10):
        values, _ = by_iteration(start := MarginWeb(seed, (-7, 2, -1, 9)))
        margins = {each: outcome.margin for each, outcome in retrograde(start).items()}
        assert margins == {each: each.player * value for each, value in values.items()}
    for each, outcome in retrograde(late_position(Othello(4), 1, 6)).items():
        assert outcome.margin == each.player * plain_value(each)


def test_it_solves_games_that_end_too():
    outcomes = retrograde(played(Board(), 0, 1))
    for board, outcome in outcomes.items():
        winner, plies = plain_ending(board)
        assert outcome == Outcome(RESULTS[board.player * winner], plies if winner else None)
    assert str(outcomes[played(Board(), 0, 1, 3, 4, 6)]) == "has lost"
    assert repr(outcomes).endswith("positions; at the start: wins in 3>")
    assert Board() not in outcomes
    assert pickle.loads(pickle.dumps(outcomes)) == outcomes


def test_each_move_is_played_once():
    start = Bare(Nim([3, 4]))
    assert sum(len(each.moves()) for each in retrograde(start)) == len(start.plays)


def test_its_limit():
    assert len(retrograde(Nim([1, 2]), max_positions=8)) == 8
    with pytest.raises(ValueError, match=r"more than 7 positions\. Raise max_positions"):
        retrograde(Nim([1, 2]), max_positions=7)
    with pytest.raises(TypeError, match="hashable"):
        retrograde(Countdown(3, [1]))


def test_predict_census_and_analysis_cope_with_repetition():
    for start in WEBS:
        (values, plies), me = by_iteration(start), start.player
        expected = {
            move: Outcome(RESULTS[me * sign(values[after])], plies[after] + 1)
            if values[after := start.play(move)]
            else Outcome("draw")
            for move in start.moves()
        }
        analysis = Analysis(start, 10_000)
        assert analysis.solution().value == values[start]
        assert played(start, *analysis.best_line()).score() == values[start]
        assert predict(start) == predict(start, max_nodes=10_000) == expected
        assert analysis.predictions() == expected
        winners, table = list(map(sign, values.values())), census(start)
        totals = [sum(column) for column in zip(*table, strict=True)][2:]
        assert totals == [*map(winners.count, (1, -1, 0)), 0]


@pytest.mark.parametrize("game", [Web, MarginWeb])
def test_the_computer_finishes_what_it_can_win(game):
    for start in (game(*web) for web in WEBS):
        value = by_iteration(start)[0][start]
        *_, end = islice(match(computer(1), computer(2), start), 30)
        assert end.score() == value


def test_a_repeating_game_too_large_for_the_budget_still_gets_answers():
    start = played(ThreeMarks(), 0, 3, 1, 4)
    assert computer(max_nodes=2000)(start) == 2
    assert computer(max_nodes=2000)(ThreeMarks()) in range(9)
    assert predict(start, max_nodes=1000)[2] == Outcome("win", 1)
    assert Analysis(start, 5000).predictions()[2] == Outcome("win", 1)
    assert census(ThreeMarks(), depth=2, max_nodes=2000)[0].unknown == 1


@pytest.mark.slow
def test_three_newest_marks():
    outcomes = retrograde(ThreeMarks())
    assert (len(outcomes), outcomes[ThreeMarks()]) == (128_170, Outcome("win", 13))
    wins = [move for move, outcome in predict(ThreeMarks()).items() if outcome.result == "win"]
    assert wins == [1, 3, 5, 7]
    best = computer()
    assert len(list(match(best, best, ThreeMarks()))) == 14
    for seed in range(5):
        assert list(match(best, random_player(seed), ThreeMarks()))[-1].score() == 1
