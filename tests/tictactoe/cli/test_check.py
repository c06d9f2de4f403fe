import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lazytree.kit.loading import load
from lazytree.testing import check_player
from tests.tictactoe.cli.students import ALSO_RIGHT, NOT_SETS, RIGHT, SLOW, WRONG
from tests.tictactoe.testing.shapes import SHAPES
from tictactoe import Board
from tictactoe.testing import trial

slow = pytest.mark.slow
NIM = """
maximiser = "left"
def initial_state(): return ["left", 5]
def player(state): return state[0]
def actions(state): return {take for take in (1, 2) if take <= state[1]}
def result(state, take): return ["right" if state[0] == "left" else "left", state[1] - take]
def terminal(state): return state[1] == 0
def utility(state): return 1 if state[0] == "right" else -1
"""


@pytest.fixture
def check(run, write):
    """Checks a program, and gives the JSON."""

    def check(program, *options, name="student.py"):
        write(name, program.encode("ascii", "backslashreplace").decode())
        code, out, err = run("check", name, "--json", *options)
        assert code in (0, 1, 3), err
        verdict = json.loads(out)
        assert code == (0 if verdict["passed"] else 1 if verdict["faults"] else 3)
        return verdict

    return check


def passes(test):
    """Does a pasted test pass, in a new process beside the student's file?"""
    Path("pasted.py").write_text(test + "\n[*map(globals().get, globals())][-1]()\n")
    done = subprocess.run([sys.executable, "-B", "pasted.py"], input=b"", capture_output=True)
    assert done.returncode == 0 or b", in test_" in done.stderr, done.stderr
    return done.returncode == 0


def blamed(verdict):
    return [fault["function"] for fault in verdict["faults"]]


def sampled(names, *sample):
    """Each case is a whole check, so only the `sample` runs outside the exhaustive tests."""
    assert set(sample) <= set(names)
    return [pytest.param(n, marks=slow if n in sample else pytest.mark.exhaustive) for n in names]


@pytest.mark.parametrize(
    "style", sampled(["plain", *ALSO_RIGHT], "plain", "an enum", "a flat string")
)
def test_a_right_program_passes_on_every_position(check, style):
    verdict = check(ALSO_RIGHT.get(style, RIGHT))
    assert (verdict["faults"], verdict["positions"], verdict["complete"]) == ([], 5478, True)


@pytest.mark.parametrize(
    "mistake",
    sampled(
        WRONG,
        "one row three times",
        "a negative row",
        "O starts",
        "a shallow copy",
        "no draw",
        "O maximises",
        "a wrong opening book",
    ),
)
def test_the_first_cause_is_blamed_with_a_test_that_shows_it(check, write, mistake):
    change, function, words = WRONG[mistake]
    verdict = check(RIGHT + change)
    assert blamed(verdict) == [function]
    [fault] = verdict["faults"]
    assert words in fault["message"] + fault["hint"]
    assert Board.parse(fault["board"]).rows == tuple(fault["board"].split("/"))
    assert f"line {fault['line']}" in fault["message"]
    assert not passes(fault["test"])
    if "check_program" not in fault["test"]:
        write("student.py", RIGHT)
        assert passes(fault["test"])


@slow
@pytest.mark.parametrize(
    ("name", "code", "functions"),
    [
        ("students/draw_never_ends", 1, ["terminal"]),
        ("students/last_value_wins", 1, ["minimax"]),
        ("students/max_calls_max", 1, ["minimax"]),
        ("students/shallow_copy", 1, ["result"]),
        ("students/slow_win", 1, ["choose"]),
        ("programs/cs50_bad_opening", 1, ["minimax"]),
        ("programs/cs50_root_same_side", 1, ["minimax"]),
        ("programs/dict_globals_right", 3, []),
        ("programs/tuples_right", 3, []),
        ("programs/value_minimax_right", 3, []),
        ("programs/winner_other_blank_right", 3, []),
    ],
)
def test_the_sample_programs(run, write, data, name, code, functions):
    path = data.parent / "cases" / f"{name}.py"
    found, out, _ = run("check", path, "--json", *["--quickest"] * ("slow" in name))
    sys.modules.pop("right", None)
    assert (found, blamed(json.loads(out))) == (code, functions)


def test_faults_with_separate_causes_are_all_reported(check):
    verdict = check(RIGHT + "def player(b): return 'O'\ndef utility(b): return 0")
    assert blamed(verdict) == ["player", "utility"]
    assert verdict["functions"]["minimax"] == verdict["functions"]["result"] == "not tried"


@slow
@pytest.mark.parametrize("style", NOT_SETS)
def test_what_only_the_course_asks_hides_no_fault_in_the_search(check, style):
    verdict = check(NOT_SETS[style] + WRONG["O maximises"][0])
    assert blamed(verdict) == ["actions", "minimax"]
    assert "a set, as CS50 asks" in verdict["faults"][0]["message"]


@slow
def test_a_file_with_no_search_is_no_pass(check):
    verdict = check(RIGHT + "del minimax")
    assert (verdict["passed"], verdict["faults"]) == (False, [])
    assert verdict["message"] == "minimax could not be tried."


@pytest.mark.parametrize(
    "program",
    [
        "def winner(board): return 'tie'",
        NIM + "def winner(state): pass",
        RIGHT + "initial_state = lambda: [[None] * 4 for _ in range(4)]",
        RIGHT + "actions = lambda board: set(range(9))",
        RIGHT + "def result(board, row, column): pass",
        RIGHT + "def result(board, action): return [[1, None, None], *board[1:]]",
    ],
)
def test_a_file_is_not_blamed_for_a_form_that_it_never_chose(check, program):
    verdict = check(program)
    assert (verdict["passed"], verdict["faults"]) == (False, [])
    assert verdict["choose"].startswith("def choose(position):")


def test_the_text_has_the_board_the_answers_and_the_test(run, write):
    write("tictactoe.py", RIGHT + "def winner(board):\n    return None\n")
    code, out, _ = run("check", "tictactoe.py")
    assert code == 1
    assert "✗ winner\n- terminal: not tried until winner is right" in out
    assert "winner(board) returned None, but should return 'X'." in out
    assert " X | O | O\n" in out
    assert "forget" not in out
    assert not passes(out[out.index("from tictactoe import winner") :])


@slow
def test_the_manual_shows_what_it_prints(run, write):
    page = Path(__file__).parents[3] / "docs" / "checking-a-program.md"
    blocks = re.findall(r"```(?:py|text)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    program, first, second = blocks[:3]
    write("mine.py", program)
    assert run("check", "mine.py", columns=80)[:2] == (3, first)
    write("mine.py", f"{program}\n\n{first[first.index('def choose') :]}")
    code, out, _ = run("check", "mine.py", columns=80)
    assert (code, second in out) == (1, True)


def test_an_unwritten_function_is_no_pass(check):
    verdict = check(RIGHT + "def player(b): raise NotImplementedError")
    assert [fault["message"] for fault in verdict["faults"]] == ["player is not written yet."]


def test_a_missing_package_matters_only_if_it_is_used(check):
    program = "import no_such_package\ndef choose(position): return {}"
    assert check(program.format("position.moves()[0]"), "--game", "nim:1")["passed"]
    verdict = check(program.format("no_such_package.move()"), "--game", "nim:1")
    assert (verdict["functions"], len(verdict["skipped"])) == ({"choose": "not tried"}, 1)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def player(board)\n", "SyntaxError"),
        ("raise SystemExit", "SystemExit"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_file_that_cannot_be_tried_fails(check, program, words):
    [fault] = check(program)["faults"]
    assert (fault["function"], fault["board"], fault["line"]) == ("import", None, 1)
    assert words in fault["message"]


def test_a_file_that_goes_on_running_is_stopped(check, monkeypatch):
    monkeypatch.setattr("tictactoe.testing.program.PATIENCE", 0.2)
    assert "goes on running" in check("while True: pass")["faults"][0]["message"]


def test_too_little_time_is_no_fault_and_no_pass(check):
    verdict = check(RIGHT + SLOW, "--seconds", 0.001)
    assert (verdict["passed"], verdict["faults"]) == (False, [])
    assert verdict["positions"] < 5478


def test_a_call_that_only_waits_is_a_fault(check, monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 2)
    program = "from threading import Event\ndef choose(position):\n while True: Event().wait(0.01)"
    assert "had not returned after" in check(program, "--game", "nim:1")["faults"][0]["message"]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_choose_that_it_prints_plays_perfectly(check, write, shape):
    verdict = check(SHAPES[shape])
    assert (verdict["passed"], verdict["faults"]) == (False, [])
    write("pasted.py", f"{SHAPES[shape]}\n{verdict['choose']}")
    choose = load("pasted.py").choose
    for text in "XX./OO./...", "XO./XO./...", "X.O/.X./...", "XOX/.O./X..":
        assert check_player(choose, Board.parse(text))


def test_a_bot_that_is_told_its_side_is_tried_on_both(check, write):
    always_for_x = SHAPES["two_classes"].replace("self.letter)[", "'X')[")
    write("pasted.py", f"{always_for_x}\n{check(always_for_x)['choose']}")
    report = check_player(load("pasted.py").choose, Board.parse("XO./XO./..."))
    assert report.counterexample.player == -1


def test_a_window_that_cannot_open_is_no_fault(check):
    program = """
screen = {"__name__": "tkinter"}
exec("def Tk(): raise OSError('no display')", screen)
def choose(position): return screen["Tk"]()
"""
    verdict = check(program, "--game", "nim:1")
    assert (verdict["functions"], verdict["faults"]) == ({"choose": "not tried"}, [])


def test_what_it_prints_does_not_replace_a_function_called_choose(check, write):
    program = SHAPES["board"].replace("best_move(board)", "choose(board, player)")
    write("pasted.py", f"{program}\n{check(program)['choose']}")
    assert check_player(load("pasted.py").choose_move, Board.parse("XX./OO./..."))


@slow
def test_every_form_works_beside_the_students_own_tictactoe(write):
    write("tictactoe.py", RIGHT + "def winner(board): return None")
    write("rules/tictactoe.py", RIGHT)

    def command(*words, folder="."):
        line = [sys.executable, "-P", "-m", "tictactoe", *words]
        return subprocess.run(line, cwd=folder, capture_output=True).returncode

    assert command("check", "tictactoe.py") == 1
    game = "--game", "tictactoe.py", "--jobs", "2"
    assert command("tournament", "random", "random", *game, folder="rules") == 0
    assert command("solve", "0,0 1,1 0,1", *game, folder="rules") == 0


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("nim:1,3", "bot.py"),
        ("nim:1,3", "my bot (1).py"),
        *(
            pytest.param(game, "bot.py", marks=slow)
            for game in ("tictactoe", "connect4", "othello:4", "3,4,3", "qubic")
        ),
    ],
)
def test_a_player_is_checked_on_the_game(check, write, game, name):
    program = "def choose(position): return position.moves()[0]\ndef minimax(board, depth): pass"
    verdict = check(program, "--game", game, name=name)
    assert blamed(verdict) == ["choose"]
    assert not passes(verdict["faults"][0]["test"])
    write(name, "from lazytree import computer\nchoose = computer()")
    assert passes(verdict["faults"][0]["test"])


def test_a_player_may_have_another_name_and_import_its_neighbour(run, write):
    write("helpers.py", "from lazytree import computer")
    write("bot.py", "import helpers\nbest = helpers.computer()")
    code, out, _ = run("check", "bot.py:best", "--game", "nim:1,2")
    assert (code, out.splitlines()[-1]) == (0, "✓ Passed: no fault in 6 positions.")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nobody.py"], "there is no Python file or notebook nobody.py"),
        (["bot.py:other"], "has no function 'other'"),
        (["bot.py", "--game", "pig"], "dice"),
    ],
)
def test_bad_input_is_no_verdict(run, write, arguments, words):
    write("bot.py", "def choose(position): pass")
    code, out, err = run("check", *arguments)
    assert (code, out) == (2, "")
    assert words in err


def test_a_module_of_functions_is_a_game_for_the_other_commands(as_json, write):
    write("sticks.py", NIM)
    write("student.py", RIGHT)
    assert as_json("solve", "--game", "sticks.py")["move"] == 2
    assert as_json("solve", "--game", "student.py", "0,0 1,0 0,1 1,1")["move"] == [0, 2]
