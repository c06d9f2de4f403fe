"""What a check says of an answer that crashes, never ends, or has not had its chance."""

import json
import linecache
from itertools import count

import pytest

from lazytree.testing import check_cases, check_game, check_pure
from lazytree.tracing import counted

NUMBERS = count()
CHECK = "# Check: f\ncheck_pure(f, cases)"


def cell(source, **namespace):
    """The names after a cell has run, with its source kept as a kernel keeps it."""
    name = f"<hints cell {next(NUMBERS)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    namespace["__name__"] = "notebook"  # Not __main__, which here is pytest's own.
    exec(compile(source, name, "exec"), namespace)
    return namespace


@pytest.mark.parametrize("body", ["pass", "continue", "..."])
def test_a_loop_on_one_line_is_stopped(body):
    function = cell(f"def f():\n    while True: {body}")["f"]
    report = check_pure(function, [((), 1)], max_steps=1000)
    assert "stopped after 1,000 steps at line 2" in report.message


def test_check_cases_stops_a_call_if_asked():
    function = cell("def f():\n    while True: pass")["f"]
    assert "after 1,000 steps" in check_cases(function, [((), 1)], max_steps=1000).message


def test_an_endless_recursion_is_blamed_on_the_recursive_call():
    function = cell("def f(n):\n    m = max(k for k in [n])\n    return f(m)")["f"]
    assert "`return f(m)`" in check_pure(function, [((1,), 1)]).message


@pytest.mark.parametrize(("body", "is_forgotten"), [("g(n)", True), ("if n: return g(n)", False)])
def test_where_none_is_an_answer_only_a_function_with_no_return_forgot_one(body, is_forgotten):
    function = cell(f"def g(n): return n\ndef f(n):\n    {body}")["f"]
    assert ("forget" in check_pure(function, [((0,), 1), ((1,), None)]).hint) == is_forgotten


def test_steps_are_counted():
    few, many = (counted(lambda n=n: sum(k for k in range(n)), 1000) for n in (10, 100))
    assert (few[0], many[0]) == (45, 4950)
    assert 10 < few[1] < 100 < many[1]


@pytest.mark.parametrize(
    ("body", "fits", "does_not"),
    [
        ("return f(n - 1)", "no further call", "generator"),
        ("return [f(m) for m in range(n, 2 * n)]", "generator", "no further call"),
        ("while n: pass", "while loop", "generator"),
        ("return list(m for m in iter(int, 1))", "generator", "while loop"),
    ],
)
def test_the_hint_for_an_endless_answer_fits_its_source(body, fits, does_not):
    hint = check_pure(cell(f"def f(n):\n    {body}")["f"], [((1,), 1)], max_steps=9000).hint
    assert fits in hint
    assert does_not not in hint


@pytest.mark.parametrize("check", [check_cases, check_pure])
def test_code_under_a_leftover_raise_is_pointed_out(check):
    function = cell("def f(n):\n    raise NotImplementedError\n    return n")["f"]
    report = check(function, [((1,), 1)])
    assert not report.unsolved
    assert "line 2, in f: `raise NotImplementedError`" in report.message
    assert "Delete the line" in report.hint


GAME = """
class Game:
    player = 1
    def moves(self):
        {}
        return []
    def play(self, move): return self
    def score(self): return 0
"""


def test_so_is_a_method_under_one():
    report = check_game(cell(GAME.format("raise NotImplementedError"))["Game"]())
    assert "Delete the line" in report.hint


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    sources = ["%load_ext x", "from math import inf\ndef fold(): local = 1", CHECK, "later = 1"]
    cells = [{"cell_type": "code", "source": each.splitlines(keepends=True)} for each in sources]
    (tmp_path / "lesson.ipynb").write_text(json.dumps({"cells": cells}))
    (tmp_path / "damaged.ipynb").write_text("[")
    other = [{"cell_type": "code", "source": "elsewhere = 1"}]
    (tmp_path / "other.ipynb").write_text(json.dumps({"cells": other}))
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("lesson")
@pytest.mark.parametrize("name", ["fold", "inf", "flod", "local", "later", "elsewhere"])
def test_only_a_name_from_a_cell_above_is_no_failure(name):
    function = cell(f"def f(): return {name}", In=["", CHECK])["f"]
    game = cell(GAME.format(name), In=["", CHECK])["Game"]()
    for report in check_pure(function, [((), 1)]), check_game(game):
        assert not report
        assert report.unsolved == (name in ("fold", "inf"))
        assert ("run the cells above first" if report.unsolved else "NameError") in report.message
        assert name in report.message


@pytest.mark.usefixtures("lesson")
def test_outside_a_notebook_a_missing_name_fails():
    assert "✗ Failed" in repr(check_pure(cell("def f(): return fold")["f"], [((), 1)]))
