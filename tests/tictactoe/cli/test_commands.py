import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from lazytree import solve
from lazytree.games import Nim, Othello
from tictactoe import MNK, Board, ConnectFour

COMMAND = [sys.executable, "-m", "tictactoe"]


def run(*arguments, typed=b"", **environment):
    done = subprocess.run(
        [*COMMAND, *arguments], input=typed, capture_output=True, env={**os.environ, **environment}
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def as_json(*arguments, **options):
    code, out, _ = run(*arguments, "--json", **options)
    assert code == 0
    return json.loads(out, parse_constant=pytest.fail)


def test_alone_it_plays_and_the_end_of_input_is_no_error():
    code, out, _ = run(typed=b"5\n\xff\n")
    assert code == 0
    assert "O: computer plays" in out
    assert "not a legal move" in out
    assert "\x1b" not in out


def test_a_piped_game_between_two_users():
    _, out, _ = run("play", "-o", "user", "--keys", "letters", typed=b"a\nd\nb\ne\nc\nquit\n")
    assert "X wins." in out


def test_searching_players_report_their_work():
    _, out, _ = run("play", "XO.X.O...", "-x", "alphabeta", "-o", "minimax")
    assert "X: alphabeta plays 7." in out
    assert "nodes by depth: 1 5 10 24 21 21" in out


def test_a_seed_repeats_a_game():
    arguments = "play", "-g", "connect4", "-x", "random", "-o", "random", "--seed"
    assert run(*arguments, "1") == run(*arguments, "1") != run(*arguments, "2")


@pytest.mark.parametrize(
    ("arguments", "position"),
    [
        ([], Board()),
        (["--X-O----"], Board.parse("..X.O....")),
        (["XO.", ".X.", "..O", "--player", "o"], Board.parse("XO..X...O", -1)),
        (["XXXOO...."], Board.parse("XXXOO....")),
        (["-g", "4x3x3", "--player", "O"], MNK(4, 3, 3, -1)),
        (["-g", "connect4:4x4", "2233", "--jobs", "2"], ConnectFour.parse("2233", 4, 4)),
        (["-g", "othello", "-----OX--XO----- X;"], Othello(4)),
        (["-g", "nim:max=2,misere", "3 4"], Nim([3, 4], 2, True)),
    ],
)
def test_solve_gives_the_librarys_answer(arguments, position):
    answer, solution = as_json("solve", *arguments), solve(position)
    assert [answer["value"], answer["move"]] == json.loads(
        json.dumps([solution.value, solution.move])
    )
    assert len(answer["moves"]) == len(position.moves())


def test_solve_in_words():
    _, out, _ = run("solve", ".....XOOX")
    assert "Best line: 3\n" in out
    assert "wins now" in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_and_standard_input(tmp_path, encoding):
    content = "Problème\r\n...\r\n..X\r\nOOX\r\n".encode(encoding)
    (tmp_path / "board").write_bytes(content)
    assert as_json("solve", "--file", str(tmp_path / "board"))["move"] == 2
    assert as_json("solve", "--file", "-", typed=content)["move"] == 2


def test_work_that_cannot_finish_says_what_is_known():
    code, out, _ = run("solve", "-g", "qubic", "--max-nodes", "2,000")
    assert code == 0
    assert "Not solved in 2,000 nodes: value from" in out
    assert "--max-nodes" in out
    assert as_json("solve", "-g", "othello", "--max-nodes", "50")["proven"] is False


def test_a_win_by_threats_tightens_what_is_known():
    board = "XO.X........X.........................O.O...................X..O"
    _, out, _ = run("solve", "-g", "qubic", board, "--max-nodes", "20000")
    assert "X wins by threats" in out
    assert "value from -" not in out


def test_an_easy_position_with_hard_moves_keeps_to_a_total_budget():
    board = "XXX.OO.........O" + "." * 48
    answer = as_json("solve", "-g", "qubic", board, "--max-nodes", "20000")
    assert (answer["move"], answer["proven"]) == (3, True)
    assert "unknown" in {move["result"] for move in answer["moves"]}


def test_compare():
    _, out, _ = run("compare", "XO.X.O...", PYTHONIOENCODING="ascii")
    assert all(words in out for words in (" X | O | 3", "182", "100 (55%)", "ordered", "solver"))
    sweep = as_json("compare", "-g", "qubic", "--depth", "2", "--repeats", "1")
    assert [row["nodes"] for row in sweep["rows"] if row["name"] == "minimax"] == [65, 4097]
    assert as_json("compare", "XO.X.O...", "--depth", "5")["rows"][-1]["name"] == "solver"
    _, out, _ = run("compare", "-g", "qubic", "--depth", "9", "--max-nodes", "100")
    assert "Stopped at depth 1. To go on: --depth 2\n" in out


def test_analyze():
    answer = as_json("analyze", "--symmetry", "--sample", "3")
    assert (answer["positions"], len(answer["sample"])) == (765, 3)
    _, out, _ = run("analyze", "-g", "qubic", "--max-positions", "99", "--max-nodes", "99")
    assert "--max-positions" in out
    assert "unknown" in out


def test_tournament():
    rows = as_json("tournament", "random", "random", "computer", "--openings", "2", "--jobs", "2")[
        "rows"
    ]
    assert (rows[0]["name"], rows[0]["losses"]) == ("computer", 0)
    assert {row["name"] for row in rows[1:]} == {"random #1", "random #2"}


@pytest.mark.parametrize("command", ["play", "solve", "compare", "analyze", "tournament"])
def test_help_has_examples(command):
    code, out, _ = run(command, "--help")
    assert code == 0
    assert f"  tictactoe {command} " in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "XO"], "found 2 cells"),
        (["solve", ""], "no board"),
        (["solve", "XXX......"], "--player"),
        (["solve", "[red]........"], "'r'"),
        (["solve", "--file", "-"], "over 1 MB"),
        (["solve", "--file", "no such file"], "no such file"),
        (["solve", "X........", "--file", "-"], "not both"),
        (["solve", "--game", "chess"], "not a game"),
        (["solve", "--game", "99,99,5"], "from 1 to 19"),
        (["solve", "--game", "nim:3,x"], "'x'"),
        (["solve", "--game", "nim:5000"], "1,000 moves"),
        (["solve", "-"], "over 1 MB"),
        (["tournament", "random", "computer", "--board", "XXXOO...."], "already over"),
        (["compare", "--depth", "-1"], "at least 1"),
        (["play", "-x", "alphabeta:0"], "depth"),
        (["play", "-g", "qubic", "--keys", "letters"], "3x3"),
        (["tournament", "random"], "two players"),
        (["tournament", "random", "user"], "cannot enter"),
        (["frobnicate"], "No such command"),
    ],
)
def test_bad_arguments_exit_2_with_one_message(arguments, words):
    code, out, err = run(*arguments, typed=b"." * 1_100_000)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "-g", "qubic"],
        ["tournament", "-g", "qubic", "minimax:4", "minimax:5", "--jobs", "2"],
    ],
)
def test_long_work_shows_progress_and_ctrl_c_stops_it_quietly(arguments):
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # A background job ignores it.
    ) as process:
        assert process.stderr.readline().endswith(" s)\n")
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.parametrize("arguments", [["solve"], ["solve", "--json"], ["play"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "solve", "XXXOO...."], stdout=terminal, env=environment, check=True)
    assert (b"\x1b[" in os.read(screen, 9999)) == coloured
    os.close(screen)
    os.close(terminal)
