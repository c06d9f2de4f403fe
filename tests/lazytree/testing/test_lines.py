"""A failure names its line and its first difference, and pytest prints it once."""

import cProfile
import gc
import io
import pdb
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lazytree
from lazytree import node, unfold
from lazytree.testing import assert_pure, check_cases, check_pure, check_trees

BOTH = pytest.mark.parametrize("check", [check_cases, check_pure])


def sign(n):  # noqa: RET503
    if n < 0:
        return -1
    if n > 0:
        return -sign(-n)


@BOTH
@pytest.mark.parametrize("wrap", [lambda function: function, cache])
def test_the_line_that_returned_a_wrong_value_is_named(check, wrap):
    assert check(wrap(sign), [((-2,), 1)]).message.endswith("in sign: `return -1`.")
    assert check(wrap(sign), [((2,), 2)]).message.endswith("in sign: `return -sign(-n)`.")
    assert "It ended at line" in check(wrap(sign), [((0,), 0)]).message


def shallow(board):
    rows = board.copy()
    rows[0][0] = "X"
    return rows


def forgets_to_undo(board):
    board[0].append(1)
    board[0].pop()
    board[0][0] = "O"
    board[0].append(2)


def _push(items):
    items += [1]


def by_a_helper(board):
    _push(board)


def after_a_helper(board):
    board.append(sign(1))


def by_a_library(board):
    import bisect

    bisect.insort(board[0], "X")


def then_raises(board):
    board.clear()
    raise KeyError


@pytest.mark.parametrize(
    ("function", "line"),
    [
        (shallow, 'in shallow: `rows[0][0] = "X"`'),
        (forgets_to_undo, '`board[0][0] = "O"`'),
        (by_a_helper, "in _push: `items += [1]`"),
        (after_a_helper, "`board.append(sign(1))`"),
        (by_a_library, "`bisect.insort"),
        (then_raises, "`board.clear()`"),
    ],
)
def test_the_line_that_changed_an_argument_is_named(function, line):
    assert line in check_pure(function, [(([["."]],), KeyError)]).message
    assert line in check_pure(function, [((), KeyError)], through=lambda f: f([["."]])).message
    with pytest.raises(AssertionError) as raised:
        assert_pure(function, board=[["."]])
    assert str(raised.value).startswith(f"{function.__name__}(board=[['.']]) is not pure")
    assert line in str(raised.value)


class Counter:
    count = 0

    def reset(self):
        self.count = 1


def test_so_it_is_for_an_object_and_for_a_lazy_result():
    def lazy(seen):
        return unfold(lambda n: seen.append(n) or [], 0)

    assert "`self.count = 1`" in check_pure(Counter.reset, [((Counter(),), None)]).message
    assert "seen.append(n)" in check_pure(lazy, [(([],), node(0))]).message


class Adder:
    def __init__(self):
        self.items = []

    def __call__(self, item):
        self.add(item)

    def add(self, item):
        self.items.append(item)


@pytest.mark.parametrize(
    ("make", "arguments", "line"),
    [
        (lambda: Counter().reset, (), "`self.count = 1`"),
        (lambda: Adder().add, (2,), "`self.items.append(item)`"),
        (Adder, (2,), "`self.items.append(item)`"),
    ],
)
def test_so_it_is_for_the_object_that_a_method_belongs_to(make, arguments, line):
    message = check_pure(make(), [(arguments, None)]).message
    assert "it changed the object that it belongs to, at line" in message
    assert message.endswith(f"{line}.")
    with pytest.raises(AssertionError) as raised:
        assert_pure(make(), *arguments)
    assert str(raised.value) == message


@dataclass
class Row:
    cells: list


LONG = list(range(500))


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        ([*LONG[:400], 0, *LONG[401:]], LONG, "0 in place of 400, at [400]"),
        (LONG[:-1], LONG, "a missing 499, at [499]"),
        ((*LONG, 7), (*LONG,), "an extra 7, at [500]"),
        (dict.fromkeys(LONG) | {300: [1]}, dict.fromkeys(LONG) | {300: [2]}, "2, at [300][0]"),
        (dict.fromkeys(LONG[:-1], 0), dict.fromkeys(LONG, 0), "a missing 0, at [499]"),
        ({*LONG} - {444}, {*LONG}, "a missing 444"),
        ("a" * 600 + "b", "a" * 600 + "c", "'aaaaaaaaaab' in place of 'aaaaaaaaaac', at [600]"),
        (Row(LONG[:-1]), Row(LONG), "at .cells[499]"),
    ],
)
def test_long_values_show_their_first_difference(actual, expected, words):
    assert words in check_cases(lambda: actual, [((), expected)]).message
    assert words in check_trees(node(actual), node(expected)).message


def test_so_do_a_changed_argument_and_a_second_result():
    assert "a missing 499, at [499]" in check_pure(list.pop, [((LONG,), 499)]).message
    results = iter([LONG, [*LONG, 1]])
    assert "an extra 1, at [500]" in check_pure(lambda: next(results), [((), LONG)]).message
    assert "difference" not in check_cases(list, [(([1],), [2])]).message


def test_assert_pure_passes_on_the_result_itself_or_the_error():
    items = [1]
    assert assert_pure(lambda function: function, function=items) is items
    with pytest.raises(ZeroDivisionError):
        assert_pure(divmod, 1, 0)


@settings(deadline=None)
@given(st.lists(st.integers()))
def test_assert_pure_works_inside_hypothesis(items):
    def ordered(items):
        gc.collect(0)
        return sorted(items)

    assert assert_pure(ordered, items) == sorted(items)


def test_a_debugger_stops_in_a_checked_function_and_is_not_blamed(capsys, monkeypatch):
    def paused(n):
        pdb.Pdb(readrc=False, nosigint=True).set_trace()
        return n

    monkeypatch.setattr(sys, "stdin", io.StringIO("p n * 'x'\np n + 1\nc\n"))
    assert assert_pure(paused, 5000) == 5000
    assert "5001" in capsys.readouterr().out


def test_a_profiler_goes_on_afterwards():
    with cProfile.Profile() as profile:
        assert_pure(abs, 1)
        sign(0)
    assert sign.__code__ in [entry.code for entry in profile.getstats()]


TESTS = """
from lazytree.testing import check_pure
def forgets(n):
    n + 1
def test_direct():
    assert check_pure(forgets, [((1,), 2)])
def test_named():
    report = check_pure(forgets, [((2,), list(range(99)))])
    assert report, str(report)
def test_own_words():
    assert check_pure(forgets, [((3,), 4)]), "my" + " words"
def test_other():
    report = check_pure(forgets, [((4,), 5)])
    assert report.hint == "other"
"""


def test_pytest_prints_a_report_once_and_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(lazytree.__file__).parents[1]))
    (tmp_path / "test_it.py").write_text(TESTS)
    options = ["-rN", "-p", "no:lazytree", "-p", "lazytree._support.pytest_plugin"]
    command = [sys.executable, "-X", "utf8", "-m", "pytest", *options]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert [said.count(f"forgets({n}) returned None") for n in (1, 2, 3)] == [1, 1, 1]
    assert said.count("Did you forget one?") >= 3
    assert "my words" in said
    assert "== 'other'" in said
