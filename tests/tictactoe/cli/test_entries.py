"""In `tictactoe tournament`, whatever an entry does, it alone pays for it."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
from functools import lru_cache, reduce
from multiprocessing.connection import wait

import pytest

from lazytree.measure.round_robin import pairings
from lazytree.position import sign
from tests.tictactoe.cli.students import RIGHT
from tictactoe import Board
from tictactoe.cli import entries, tournament

HONEST = "def choose(board):\n    return board.moves()[0]\n"
STUBBORN = """\
def choose(board):
    while True:
        try:
            while True:
                pass
        except:
            pass
"""
FAULTS = {
    "crash": ("import ctypes\nchoose = lambda board: ctypes.pythonapi.Py_Exit(9)", "Python stop"),
    "exit": ("import os\nchoose = lambda board: os._exit(0)", "made Python stop"),
    "exit at import": ("import os\nos._exit(0)", "made Python stop"),
    "interrupt": ("def choose(board): raise KeyboardInterrupt", "crashed: KeyboardInterrupt"),
    "timeout": ("def choose(board): raise TimeoutError", "crashed: TimeoutError"),
    "input": ("choose = lambda board: input()", "EOFError"),
    "no pickle": ("import sys\nchoose = lambda board: sys", "illegal move <module"),
    "no choose": ("def pick(board): ...", "has no 'choose'; it defines pick"),
}


@pytest.fixture(autouse=True)
def _files(write):
    write("ann.py", HONEST)
    yield
    for worker in multiprocessing.active_children():
        assert wait([worker.sentinel], 60), "a worker has outlived the command"


def reasons(table):
    return {
        (forfeit["name"].partition(".py")[0], forfeit["reason"]) for forfeit in table["forfeits"]
    }


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_the_culprit_forfeits_and_the_rest_go_on(fault, write, as_json):
    code, words = FAULTS[fault]
    write("bad.py", code)
    table = as_json("tournament", "ann.py", "bad.py", "random", "--openings", 1, "--jobs", 2)
    [(name, reason)] = reasons(table)
    assert (name, len(table["forfeits"]), len(table["games"])) == ("bad", 4, 6)
    assert words in reason


@pytest.mark.slow
@pytest.mark.parametrize("code", [STUBBORN, "choose = lambda board: sum(range(10**15))"])
def test_an_entry_that_cannot_be_interrupted_is_killed(code, write, as_json):
    write("bad.py", code)
    table = as_json("tournament", "bad.py", "bad.py", "--openings", 1, "--seconds", 0.05)
    assert reasons(table) == {("bad", "overran the time limit of 0.05 s")}


@pytest.mark.slow
def test_a_file_that_never_loads_forfeits(write, as_json):
    write("bad.py", "while True: pass")
    table = as_json("tournament", "bad.py", "bad.py", "--load-seconds", 1)
    assert reasons(table) == {("bad", "was still loading after 1 s; --load-seconds allows more")}


@pytest.mark.slow
def test_loading_is_no_part_of_a_move(write, as_json, monkeypatch):
    monkeypatch.setattr(entries, "_TO_REPLY", 600)
    write("slow.py", f"import time\ntime.sleep(3)\n{HONEST}")
    assert as_json("tournament", "slow.py", "ann.py", "--seconds", 2)["forfeits"] == []


@pytest.mark.slow
def test_an_entry_cannot_change_the_rules_for_another_or_think_in_its_time(write, as_json):
    write("bad.py", f"import random\nrandom.choice = None\n{HONEST}")
    write("bo.py", "import random\nchoose = lambda board: random.choice(board.moves())")
    write(
        "busy.py",
        "import threading\ndef choose(board):\n"
        "    assert 'left' not in [each.name for each in threading.enumerate()]\n"
        "    threading.Thread(target=threading.Event().wait, name='left').start()\n"
        "    return board.moves()[0]",
    )
    options = "--openings", 1, "--board", "XO. .X. ..O"
    assert as_json("tournament", "bad.py", "bo.py", "busy.py", *options)["forfeits"] == []


@pytest.mark.slow
def test_a_large_class_plays_the_same_games_with_few_processes(as_json, monkeypatch):
    command = "tournament", "ann.py", "random", "alphabeta:2", "--openings", 1
    games = as_json(*command)["games"]
    monkeypatch.setattr(entries, "_MOST_IDLE", 2)
    assert as_json(*command, "--jobs", 2)["games"] == games


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_names_an_endless_entry_and_prints_the_table_so_far(jobs, write):
    """The command signals itself, as Windows cannot do from outside."""
    write("bad.py", STUBBORN.replace("\n", "\n    open('running', 'w').close()\n", 1))
    program = """if True:
        import _thread, os, signal, threading, time
        from tictactoe.cli.main import main
        def stop():
            while not os.path.exists("running"):
                time.sleep(0.1)
            time.sleep(1)
            _thread.interrupt_main()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=stop, daemon=True).start()
        main()
    """
    if sys.platform != "win32":
        program = program.replace("_thread.interrupt_main()", "os.kill(os.getpid(), 2)")
    options = "--jobs", jobs, "--seconds", "600"
    command = [sys.executable, "-c", program, "tournament", "random", "*.py", *options]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)
    assert re.match(r"Stopped after [1-9]\d* of 30 games, waiting for .*bad\.py", done.stdout)
    assert re.search(r"\nann\.py:choose +\d", done.stdout)


@pytest.mark.slow
def test_a_file_has_a_time_limit_by_default_and_a_built_in_player_none(write, as_json, monkeypatch):
    monkeypatch.setattr(tournament, "SECONDS_FOR_A_FILE", 1e-9)
    table = as_json("tournament", "ann.py", "random", "--openings", 1)
    assert reasons(table) == {("ann", "overran the time limit of 1e-09 s")}
    assert table["complete"]


@pytest.mark.slow
def test_an_entry_that_never_finishes_a_game_is_withdrawn(run, monkeypatch):
    monkeypatch.setattr(tournament, "SECONDS_FOR_A_FILE", 1e-9)
    out = " ".join(run("tournament", "ann.py", "random", "--openings", 9)[1].split())
    assert "ann.py:choose forfeited 18 games" in out
    assert "ann.py:choose was withdrawn" in out


@pytest.mark.slow
def test_a_class_plays_with_few_files_open(write):
    pytest.importorskip("resource")
    for number in range(24):
        write(f"in/{number}.py", HONEST)
    program = """if True:
        from resource import RLIMIT_NOFILE, getrlimit, setrlimit
        from tictactoe.cli.main import main
        setrlimit(RLIMIT_NOFILE, (140, getrlimit(RLIMIT_NOFILE)[1]))
        main()
    """
    options = "--jobs", "2", "--openings", "1", "--seconds", "600", "--json"
    command = [sys.executable, "-c", program, "tournament", "in/*.py", *options]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    table = json.loads(subprocess.check_output(command, env=environment))
    assert (len(table["games"]), table["forfeits"]) == (24 * 23, [])


def test_the_schedule_needs_two_groups_of_entries_at_a_time():
    names = list(map(str, range(5 * entries.GROUP)))
    games = pairings(Board(), dict.fromkeys(names), 2, 0)
    order = tournament._schedule(games, names)
    load = lru_cache(2 * entries.GROUP + 8)(str)
    for at in order:
        load(games[at].x[0]), load(games[at].o[0])
    assert sorted(order) == list(range(len(games)))
    assert load.cache_info().misses <= 4 * len(names)


@pytest.mark.slow
def test_a_choose_that_wraps_a_program_of_its_own_plays(write, as_json):
    write(
        "own.py",
        "def best(rows):\n"
        "    return next((y, x) for y in range(3) for x in range(3) if rows[y][x] == ' ')\n"
        "def choose(position):\n"
        "    return best(position.as_lists(x='X', o='O', empty=' '))\n"
        "name = input('Your name? ')",
    )
    table = as_json("tournament", "own.py", "ann.py", "--openings", 1)
    assert [game["moves"] for game in table["games"]] == [list(range(7))] * 2


@pytest.mark.slow
@pytest.mark.parametrize("entry", ["cs50.py", "cs50.py:minimax"])
def test_a_program_in_cs50s_shape_plays_as_it_is(write, as_json, entry):
    write("cs50.py", RIGHT + "def minimax(board): return min(actions(board))")
    table = as_json("tournament", entry, "ann.py", "--openings", 1)
    assert [game["moves"] for game in table["games"]] == [list(range(7))] * 2


def test_wildcards_need_no_shell(write, run, as_json):
    write("in/al.py", HONEST)
    write("in/bo.py", "\ndef choose(:")
    rows = as_json("tournament", "in/*.py", "--openings", 1)["rows"]
    assert [row["name"].replace("\\", "/") for row in rows] == ["in/al.py:choose", "in/bo.py"]
    assert "there is no file" in run("tournament", "random", "out/*.py:choose")[2]


@pytest.mark.slow
def test_a_file_that_cannot_be_loaded_shows_its_line(write, run):
    write("typo.py", "\ndef choose(:")
    assert 'typo.py", line 2' in run("tournament", "typo.py", "random")[1]


@pytest.mark.slow
def test_a_game_that_cannot_be_pickled_is_still_played(write, run):
    write(
        "game.py", "from lazytree.games import Nim\nclass A(Nim): __reduce_ex__ = None\nG = A([3])"
    )
    code, out, err = run("tournament", "-g", "game.py:G", "ann.py", "random", "--openings", 1)
    assert (code, "forfeited" in out, "share one process" in err) == (0, False, True)


def test_a_lost_game_can_be_shown(run, as_json):
    command = "tournament", "random", "alphabeta:2"
    for game in as_json(*command)["games"]:
        end = reduce(Board.play, game["moves"], Board())
        assert game["winner"] == {1: game["x"], 0: None, -1: game["o"]}[sign(end.score())]
    assert "alphabeta:2 won\nOpening: " in run(*command, "--lost-by", "random")[1].replace("\r", "")
    assert "players: random, alphabeta:2" in run(*command, "--lost-by", "me")[2]


def test_a_neighbour_called_tictactoe_is_found_first(write, run):
    write("tictactoe.py", "def initial_state(): ...\nMOVE = 4")
    write("ai.py", "from tictactoe import MOVE\nchoose = lambda board: MOVE")
    assert run("play", "-x", "ai.py", "-o", "user")[0] == 0
    from tictactoe import Board as ours

    assert ours is Board
