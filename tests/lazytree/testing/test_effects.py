"""`check_pure` names an effect of the answer, and blames it for nobody else's."""

import random
import re
import subprocess
import sys
import time
from functools import partial, reduce
from pprint import pprint
from unittest.mock import ANY, Mock

import pytest

from lazytree import fold, unfold, walk
from lazytree.testing import assert_pure, check_pure
from tests.lazytree.testing.test_hints import cell

ABOVE = """
import functools, heapq, itertools, logging, os, pathlib, pprint, random, re, sys, warnings
from lazytree import *
from tictactoe import Board
log, seen, table, n, ticks = [], set(), {"all": []}, 0, itertools.count()
class Stats:
    calls, notes = 0, []
    def __init__(self): self.items = []
    def note(self, x): self.items.append(x)
    def add(self, x): return x
    def show(self): print(self.items)
stats, record = Stats(), log.append
def push(items, x): items.append(x)
def say(x): print(x)
speakers, stream, rest = {1: say, 2: say}, (k for k in range(99)), iter(range(99))
def noisy(function):
    @functools.wraps(function)
    def wrapper(x): print(x); return function(x)
    return wrapper
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer(statement, before=""):
    return cell(f"{before}\ndef f(x):\n    {statement}\n    return x", **cell(ABOVE))["f"]


def verdict(statement, before=""):
    return check_pure(answer(statement, before), [((1,), 1), ((2,), 2)])


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("log.append(x)", "changes the global log at line 3, in f: `log.append(x)`"),
        ("global n; n += 1", "changes the global n at line 3"),
        ("global fresh; fresh = 0", "changes the global fresh"),
        ("table['all'][:] = []", "changes the global table"),
        ("table['all'].append(x)", "changed the global table"),
        ("heapq.heappush(log, x)", "changes the global log"),
        ("same = log; same += [x]", "changed the global log"),
        ("push(log, x)", "changed the global log"),
        ("record(x)", "changed the global record"),
        ("stats.note(x)", "changed the global stats"),
        ("Stats.calls += 1", "changes the global Stats"),
        ("Stats.notes.append(x)", "changed the global Stats"),
        ("f.calls = x", "changes the global f"),
        ("next(ticks)", "changed the global ticks"),
        ("next(stream)", "changed the global stream"),
        ("next(rest)", "changed the global rest"),
        ("stats.show()", "in show"),
        ("speakers[x](x)", "in say"),
        ("random.random()", "drew from a shared random generator"),
        ("import random as r; r.choice('ab')", "drew from a shared random generator at line 3"),
        ("from random import random; random()", "drew from a shared random generator at line 3"),
        ("random.Random().random()", "made a random generator with no seed at line 3"),
        ("import secrets; secrets.token_hex()", "drew from the system's random generator"),
        ("import numpy; numpy.random.default_rng()", "drew from the system's random generator"),
        ("import numpy as np; np.random.rand()", "drew from a shared random generator"),
        ("import time; time.time()", "read the clock at line 3"),
        ("from time import perf_counter_ns as now; now()", "read the clock"),
        ("import time; time.strftime('%Y')", "read the clock"),
        ("import time; time.localtime()", "read the clock"),
        ("import datetime; datetime.datetime.now()", "read the clock"),
        ("import datetime; datetime.date.today()", "read the clock"),
        ("os.environ.get('NO_SUCH_NAME')", "read the environment at line 3"),
        ("os.getenv('HOME')", "read the environment"),
        ("dict(os.environ)", "read the environment"),
        ("os.getcwd()", "read the environment"),
        ("os.path.exists('out')", "looked at the disk"),
        ("open(sys.modules['lazytree'].__file__).close()", "read the file"),
        ("pathlib.Path(sys.modules['lazytree'].__file__).read_bytes()", "read the file"),
        ("print(x)", "printed at line 3, in f: `print(x)`"),
        ("print(x, file=sys.stderr)", "printed"),
        ("pprint.pprint(x)", "printed"),
        ("say(x)", "in say"),
        ("fold(lambda *_: print(), node(x))", "printed"),
        ("open('out.txt', 'a').close()", "wrote to the file 'out.txt' at line 3"),
        ("pathlib.Path('out.txt').write_text('')", "wrote to the file 'out.txt'"),
        ("os.makedirs('out', exist_ok=True)", "made the folder 'out'"),
    ],
)
def test_an_effect_is_named(statement, words):
    report = verdict(statement)
    assert report.message.startswith("f(1) is not pure: it ")
    assert words in report.message
    assert not report
    with pytest.raises(AssertionError, match=re.escape(words)):
        assert_pure(answer(statement), 1)


CHANGES = """
import pandas
class Basket:
    items = []
    def add(self, x): self.items.append(x)
def to_floats(xs): xs[:] = map(float, xs)
def to_tuples(rows): rows[0] = tuple(rows[0])
def touch(table): table["a"] = table.pop("a")
def add_column(frame): frame["b"] = 0
def set_cell(frame): frame.loc[0, "a"] = 9
def frame(): return pandas.DataFrame({"a": [1, None]})
"""


@pytest.mark.parametrize(
    "call",
    [
        "Basket().add, 1",
        "Basket.add, Basket(), 1",
        "to_floats, [1, 2]",
        "to_tuples, [[1]]",
        "touch, {'a': 1, 'b': 2}",
        "add_column, frame()",
        "set_cell, frame()",
    ],
)
def test_a_change_that_equality_misses_is_seen(call):
    function, *arguments = cell(f"{CHANGES}\ndef f(): return {call}")["f"]()
    with pytest.raises(AssertionError, match="it changed"):
        assert_pure(function, *arguments)
    assert assert_pure(lambda *given: len(given), *arguments)


@pytest.mark.parametrize("link", ["lambda *pair: pair", "Link", "dataclass(frozen=True)(Pair)"])
def test_a_long_linked_list_gets_a_verdict(link):
    source = f"""
from dataclasses import dataclass
class Link:
    def __init__(self, head, tail): self.head, self.tail = head, tail
class Pair:
    head: list
    tail: object
link = {link}
def f(chain): return 1
"""
    names = cell(source)
    chain = reduce(lambda tail, head: names["link"](head, tail), range(3000), None)
    assert assert_pure(names["f"], chain) == 1
    assert check_pure(names["f"], [((chain,), 1)])


def test_the_first_draw_from_numpy_is_seen():
    script = (
        "import numpy as np, lazytree.testing as testing\n"
        "testing.assert_pure(lambda: np.random.rand())"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert "drew from a shared random generator" in run.stderr


def test_a_decorator_and_an_open_file_have_effects():
    assert "in wrapper" in verdict("pass", "@noisy").message
    with open("out.txt", "w") as out:
        assert "the nonlocal out" in check_pure(lambda: out.write("x"), [((), 1)]).message


@pytest.mark.parametrize(
    ("statement", "before"),
    [
        ("log = []; log.append(x)", ""),
        ("push([], x); Stats().note(x); stats.add(x)", ""),
        ("len(log) + n + len(table)", ""),
        ("k = 0\n    def step():\n        nonlocal k; k += 1\n    step()", ""),
        ("x and f(x - 1)", "@functools.cache"),
        ("pass", "import toolz\n@toolz.memoize"),
        ("square(x)", "square = functools.lru_cache(8)(lambda x: x * x)"),
        ("random.Random(x).random(); re.match(f'a{x}', 'a')", ""),
        ("logger.debug(x)", "logger = logging.getLogger('quiet')"),
        ("import time; time.gmtime(x); time.strftime('%Y', time.gmtime(0))", ""),
        ("datetime.date(2000, 1, x).strftime('%Y'); os.path.join('a', 'b')", "import datetime"),
        ("import numpy; numpy.random.default_rng(x).random()", ""),
        ("list(walk(tree))", "tree = node(0, (node(k) for k in range(3)))"),
        ("player(Board.parse('XO./XO./...'))", "player = computer()"),
        ("list(result.children)", "result = alphabeta(game_tree(Board.parse('XO./XO./...')))"),
        ("x < 0 and print(x)", ""),
    ],
)
def test_what_is_allowed(statement, before):
    assert verdict(statement, before)
    assert assert_pure(answer(statement, before), 1) == 1


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (print, (1,), "it printed."),
        (partial(print, 1), (), "it printed."),
        (time.time, (), "it read the clock."),
        (time.gmtime, (), "it read the clock."),
        (random.random, (), "it drew from a shared random generator."),
    ],
)
def test_a_built_in_function_answers_for_itself(function, arguments, words):
    assert words.removeprefix("it ") in check_pure(function, [(arguments, ANY)]).message
    with pytest.raises(AssertionError, match=words):
        assert_pure(function, *arguments)


def test_but_not_for_what_it_is_given():
    assert assert_pure(time.gmtime, 0).tm_year == 1970
    assert assert_pure(max, [1], key=print) == 1


def test_a_clock_or_a_generator_may_be_handed_in():
    assert assert_pure(lambda clock: clock() * 0, time.perf_counter) == 0
    assert assert_pure(lambda choose: choose([7]), random.choice) == 7
    assert assert_pure(lambda draw: draw() * 0, random.random) == 0


def test_a_first_import_takes_no_steps(tmp_path, monkeypatch):
    (package := tmp_path / "site-packages").mkdir()
    (package / "slow_to_load.py").write_text("import time\nfor n in range(5000): time.time()\n")
    (tmp_path / "never_loads.py").write_text("while True: pass\n")
    monkeypatch.syspath_prepend(package)
    monkeypatch.syspath_prepend(tmp_path)
    assert check_pure(answer("import slow_to_load"), [((1,), 1)], max_steps=1000)
    del sys.modules["slow_to_load"]
    assert (
        "stopped" in check_pure(answer("import never_loads"), [((1,), 1)], max_steps=1000).message
    )


@pytest.mark.parametrize(
    "source",
    [
        "def f(x): seen.add(x)",
        "def f(x, memo={}): memo[x] = 1",
        "import functools\n@functools.cache\ndef f(x): print(x)",
    ],
)
def test_a_change_that_is_already_made_still_fails(source):
    function = cell(source, seen=set())["f"]
    assert [check_pure(function, [((1,), None)]).passed for _ in range(2)] == [False, False]


def test_an_object_may_not_count_its_calls():
    class Counting:
        calls = 0

        def __call__(self):
            self.calls += 1

    assert "the object that it belongs to" in check_pure(Counting(), [((), None)]).message


def test_the_cause_of_a_different_result_is_named():
    function = cell("def f():\n    global n\n    n += 1\n    return n", n=0)["f"]
    assert "again. It changes the global n" in check_pure(function, [((), 1)]).message


def test_a_wrong_result_comes_before_an_effect():
    report = check_pure(lambda n: print(n) or n, [((1,), 1), ((2,), 3)])
    assert "should return 3" in report.message


def test_a_helper_in_another_file_is_watched_and_importing_is_no_effect(tmp_path, monkeypatch):
    (tmp_path / "my_notes.py").write_text("kept = []\ndef note(x): kept.append(x)\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    assert verdict("import my_notes")
    assert "the global kept" in verdict("my_notes.note(x)", "import my_notes").message
    del sys.modules["my_notes"]


CALLS = []


def loud(x):
    CALLS.append(x)
    print(x)
    with open("loud.txt", "w"):
        return []


def apply(function, x):
    function(x)
    return min(len(CALLS), 0)


@pytest.mark.parametrize(
    "given", [loud, print, partial(print, "x"), pprint, CALLS.append, Mock(), lambda x: loud(x)]
)
def test_a_function_from_the_case_may_have_effects(given):
    report = check_pure(apply, [((given, 1), 0)])
    assert report, str(report)
    assert "printed" in check_pure(lambda f: print() or apply(f, 1), [((given,), 0)]).message


def test_so_may_a_tree_from_the_case_and_the_checks_own_function():
    assert check_pure(
        lambda tree: fold(lambda n, rest: n + sum(rest), tree), [((unfold(loud, 1),), 1)]
    )
    assert check_pure(apply, [((1,), 0)], through=lambda f, x: len(loud(x)) + f(loud, x))


def test_an_effect_is_seen_in_a_lazy_result_and_in_a_returned_function():
    def grow(n):
        return unfold(lambda n: print(n) or range(n), n)

    report = check_pure(grow, [((1,), [1, 0])], through=lambda f, n: list(walk(f(n))))
    assert report.message.startswith("grow is not pure: it printed")
    assert "printed" in check_pure(lambda: lambda x: print(x), [((), [((1,), None)])]).message


@pytest.mark.parametrize("decorator", ["dataclass", "dataclass(frozen=True, order=True)", "frozen"])
def test_a_class_answers_for_its_own_methods_and_not_for_generated_ones(decorator):
    source = f"""
from attrs import frozen
from dataclasses import dataclass
log = []
@{decorator}
class answer:
    n: int
    def score(self): return BODY
"""

    def checked(body):
        kind = cell(source.replace("BODY", body))["answer"]
        return check_pure(kind, [((1,), 1)], through=lambda kind, n: kind(n).score())

    assert checked("self.n"), str(checked("self.n"))
    assert "the global log" in checked("log.append(0) or self.n").message


def test_an_effect_is_found_while_another_error_is_being_handled():
    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with pytest.raises(AssertionError, match="printed"):
            assert_pure(lambda: print("hello"))
