import itertools
import random
from types import ModuleType

import pytest

from lazytree import alphabeta_player, calls, computer, predict
from lazytree.games import Nim, Othello
from tests.tictactoe.cli.students import RIGHT, SLOW, WRONG
from tictactoe import Board
from tictactoe.testing import check_program, moves
from tictactoe.testing.cs50 import form_of
from tictactoe.testing.remembering import remembering
from tictactoe.testing.true_outcomes import calls_with_outcomes

slow = pytest.mark.slow
LATE = Board.parse("X../.O./...")


def program(text):
    module = ModuleType("student")
    exec(text, vars(module))
    return module


def test_a_bot_for_one_side_is_told_so():
    def choose(position):
        return computer()(position) if position.player == -1 else position.moves()[0]

    report = check_program({"choose": choose}, start=LATE)
    assert (report.passed, report.counterexample.player) == (False, 1)
    assert "right whenever O is to move" in report.hint
    assert check_program({"choose": choose}, start=LATE, side="O")
    assert not check_program({"choose": choose}, start=LATE, side="X")


def test_a_bot_that_looks_only_so_far_is_told_so():
    def choose(position):
        seen = {move: each for move, each in predict(position).items() if (each.plies or 9) <= 2}
        rank = {move: 1 if each.result == "win" else -1 for move, each in seen.items()}
        return max(position.moves(), key=lambda move: rank.get(move, 0))

    assert "no mistake that 2 plies can see" in check_program({"choose": choose}, start=LATE).hint
    assert check_program({"choose": choose}, start=LATE, depth=2)
    assert not check_program({"choose": choose}, start=LATE, depth=3)


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_a_right_search_is_never_blamed_at_its_own_depth(depth):
    assert check_program({"choose": alphabeta_player(depth)}, start=LATE, depth=depth)


def test_when_time_is_short_the_openings_come_early(monkeypatch):
    asked = []

    def choose(position):
        asked.append(position)
        return 1 if position == Board().play(4) else computer()(position)

    monkeypatch.setattr(moves, "monotonic", lambda: 10**12 * len(asked))
    report = check_program({"choose": choose}, side="O", seconds=10**6)
    assert report.counterexample == Board().play(4)
    assert asked.index(Board().play(4)) < 3


@slow
def test_the_picture_has_the_calls_and_the_true_outcomes():
    same_side = """
def highest(b): return utility(b) if terminal(b) else max(lowest(result(b, a)) for a in actions(b))
def lowest(b): return utility(b) if terminal(b) else min(highest(result(b, a)) for a in actions(b))
def minimax(b):
    pick, worth = (max, highest) if player(b) == X else (min, lowest)
    return pick(sorted(actions(b)), key=lambda a: worth(result(b, a)))
"""
    report = check_program(program(RIGHT + same_side))
    assert len(report.counterexample.moves()) == 3
    assert "highest(" in report.picture.text
    assert "O to move; O wins" in report.picture.text
    assert "<img" in report._repr_html_()


def test_pure_rules_are_remembered_and_then_put_back():
    module = program(RIGHT + SLOW)
    names, before = vars(module), module.result
    with remembering(names, form_of(names))():
        assert module.result is not before
        for _ in range(3):
            after = module.result(module.initial_state(), (0, 0))
            assert after == before(module.initial_state(), action=(0, 0))
            after[1][1] = "O"
    assert module.result is before


@pytest.mark.parametrize(
    "body",
    [
        "seen.append(board); return old(board, action)",
        "return [a if a == b else b for a, b in zip(board, old(board, action))]",
    ],
)
def test_a_rule_with_an_effect_or_a_shared_row_is_not_remembered(body):
    module = program(f"{RIGHT}seen, old = [], result\ndef result(board, action): {body}")
    before = module.result
    with remembering(vars(module), form_of(vars(module)))():
        assert module.result is before


def test_a_programs_text_stays_text():
    report = check_program({"choose": lambda position: "<b>\x1b[2J"}, start=Nim([1]))
    assert "<b>" not in report._repr_html_()
    assert "\x1b" not in str(report)


def test_the_report_is_true_only_if_all_is_well():
    report = check_program(vars(program(RIGHT + WRONG["O starts"][0])))
    assert repr(report).startswith("✗ Failed: player(board) returned 'O'")
    assert repr(check_program({})).startswith("○ No verdict: we cannot tell how to call")


@pytest.mark.parametrize(
    "options",
    [
        {"side": "Z"},
        {"depth": 0},
        {"seconds": 0},
        {"player": "x"},
        {"depth": 2, "start": Othello(4)},
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options)).replace("player", "function")):
        check_program({"choose": computer()}, **options)


GLUE = """
def first(moves): return moves[0]
def main(): pass
def choose(position): return first({})
"""


def test_a_verdict_on_choose_says_what_it_covers():
    glued = program(GLUE.format("position.moves()"))
    assert check_program(glued, start=Nim([1])).hint.endswith("still be in the rest: main.")
    assert "how choose calls the rest" in check_program(glued, start=Nim([2])).hint
    unfinished = check_program(program(GLUE.format("...")), start=Nim([2]))
    assert (unfinished.passed, unfinished.faults) == (False, [])


@pytest.mark.parametrize("use", ["board[4]", "board.index(' ')", "len(board)", "' ' in board"])
def test_a_choose_that_takes_a_board_of_its_own_is_not_blamed(use):
    report = check_program(program(f"def choose(board): return {use}"))
    assert (report.passed, report.faults) == (False, [])
    assert "given a position of ours, choose raised" in report.message
    assert "def choose_move(position):" in report.choose


def test_a_choose_that_takes_a_position_is_blamed_for_its_errors():
    def sometimes(position):
        return position.moves()[0] if len(position.moves()) == 1 else position[4]

    assert "as_lists" in check_program({"choose": sometimes}, start=Nim([2])).faults[0].hint
    assert check_program({"choose": lambda position: position.moves().best}).faults


def test_a_choose_that_never_moves_may_be_for_another_game():
    def top_row(position):
        return position.as_lists(x=1, o=2, empty=0)[5].index(0)

    assert "--game" in check_program({"choose": top_row}).hint
    assert "--game" not in check_program({"choose": lambda board: board.moves()[0]}).hint


WITH_A_TABLE = """
table = {}
def value(position, low, high):
    if (key := KEY) not in table:
        moves = position.moves()
        best = -99 if moves else position.player * position.score()
        for move in moves:
            best = max(best, -value(position.play(move), -high, -max(low, best)))
            if best >= high:
                break
        table[key] = best
    return table[key]
def choose(position):
    return min(position.moves(), key=lambda move: value(position.play(move), -99, 99))
"""


def test_a_table_is_also_filled_from_the_opening(tmp_path):
    start, file = Board.parse("X../.../..O"), tmp_path / "bot.py"
    file.write_text(WITH_A_TABLE.replace("KEY", "(position, low, high)"))
    assert check_program(file, start=start)
    file.write_text(bounds_as_values := WITH_A_TABLE.replace("KEY", "position"))
    assert "keeps something from earlier calls" in check_program(file, start=start).faults[0].hint
    assert "check its file by name" in str(check_program(program(bounds_as_values), start=start))


def test_a_random_opening_is_asked_for_again(monkeypatch):
    monkeypatch.setattr(moves, "monotonic", lambda: 0)
    turns = itertools.count()

    def choose(position):
        random.random()
        return (0, 1) if position == Nim([2]) and next(turns) == 30 else computer()(position)

    assert check_program({"choose": choose}, start=Nim([2])).faults
    assert "numbers that it drew this time" in str(
        check_program({"choose": choose}, start=Nim([2]))
    )


@pytest.mark.parametrize("pause", ["time.sleep(9999)", "sleep(9999)"])
def test_a_pause_to_seem_to_think_is_skipped(tmp_path, pause):
    source = f"import time\nfrom time import sleep\ndef choose(nim): return {pause} or (0, 1)"
    (file := tmp_path / "bot.py").write_text(source)
    assert check_program(file, start=Nim([1]))


def test_a_table_that_a_skipped_line_would_fill_is_no_fault(tmp_path):
    source = """
best = {}
def fill(n): best[n] = n and fill(n - 1) or (0, n)
print(fill(2))
def choose(nim): return best[nim.heaps[0]]
"""
    (file := tmp_path / "bot.py").write_text(source)
    report = check_program(file, start=Nim([2]))
    assert (report.passed, report.faults) == (False, [])
    assert "If line 4 fills a table" in str(report)


def test_an_estimate_is_not_shown_as_the_true_outcome():
    search = program("def choose(position, n=1): return choose(position, 0) if n else None")

    def picture(position):
        return calls_with_outcomes(calls(search.choose, position), position, None)[0].text

    assert "X to move; X wins" in picture(Nim([2]))
    assert "to move;" not in picture(Othello())


@slow
def test_the_rules_are_checked_to_the_end_however_short_the_time():
    report = check_program(program(RIGHT + "def winner(board): return None"), seconds=1e-6)
    assert [each.function for each in report.faults] == ["winner"]
