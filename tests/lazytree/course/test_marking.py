"""Marking work that is odd, broken or tampered with, in real kernels."""

from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lazytree.course import kernel
from lazytree.course.lessons import CHECK, course, marked
from tests.lazytree.course.support import DOUBLE, failures, lesson, marks, save, solved, without_ids

many_kernels = pytest.mark.notebooks

IPYTHON = [
    "t = %timeit -o -n1 -r1 abs(1)\ndef a(n): return n",
    "if True:\n    %time abs(1)\ndef b(n): return n",
    "abs?\ndef c(n): return n",
    "from __future__ import annotations\ndef d(n: Unknown): return n",
    "def e(n):\n    return (n\n% 1000) * (1\n!= 2)",
    "%%time\ndef f(n): return floor(n)",
    "%%writefile written.py\ndef g(n): return n",
    "from written import g",
    "%%writefile never_run.py\ndef a(n): return 0",
    "factors = []",
    "factors.append(2)",
    "import asyncio\nawait asyncio.sleep(0)\ndef h(n): return n",
]


def test_cells_run_as_they_do_in_a_notebook(sums):
    double = "def double(n): return factors[0] * a(b(c(d(e(f(g(h(n))))))))"
    scratch = ["1 / 0", "def (", "exit()", "input()", "print('x' * 10**7)"]
    assert failures(sums, solved(sums, top=[*IPYTHON, *scratch], double=double)) == {}


@many_kernels
@pytest.mark.parametrize(
    ("answer", "bottom"),
    [
        ("def double(n): return twice(abs, n)", []),
        ("from functools import partial\ndouble = partial(twice, abs)", []),
        ("def helper(n): return 2 * n\ndef double(n): return helper(n)", []),
        ("def helper(n): return n\ndef double(n): return twice(helper, n)", []),
        (DOUBLE, ["def double(n): return 'an experiment'"]),
        ("def double(n): return 'a first try'", [DOUBLE]),
    ],
)
def test_what_lies_lower_down_can_help_and_cannot_harm(answer, bottom, sums):
    assert failures(sums, solved(sums, double=answer, bottom=bottom)) == {}


@many_kernels
@pytest.mark.parametrize(
    ("number", "name", "answer"),
    [
        (
            1,
            "repeated",
            "def repeated(f, n):\n    return lambda x: fold_left(lambda y, _: f(y), x, range(n))",
        ),
        (
            2,
            "words",
            "def words(letters, word=''):\n"
            "    return node(word, (words(letters, word + letter) for letter in letters))",
        ),
        (
            6,
            "cuts_deep",
            "def cuts_deep(search):\n    game = from_nested([5, [[[3, 9]]]])\n"
            "    return watch(search, game).nodes == watch(alphabeta, game).nodes",
        ),
    ],
)
def test_an_answer_may_use_any_name_in_the_lesson(number, name, answer):
    assert failures(lesson(number), solved(lesson(number), **{name: answer})) == {}


@many_kernels
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("def double(n) return", "SyntaxError"),
        ("double = 1 / 0", "ZeroDivisionError"),
        ("def double(n): return double(n)", "recursed without end"),
        ("def double(n): raise SystemExit(0)", "SystemExit"),
        ("double = input()", "raw_input was called"),
        ("import os\ndef double(n): os._exit(0)", "The check made Python stop"),
        (f"import os\nos._exit(0)\n{DOUBLE}", "'import os' made Python stop"),
        (f"while True: print('again')\n{DOUBLE}", "still running after 2 seconds"),
        ("import time\ndef double(n): time.sleep(1000)", "still running after 2 seconds"),
        (
            "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: double = 1",
            "still running after 2 seconds",
        ),
        ("", "double is not defined"),
    ],
)
def test_a_crash_or_a_hang_costs_only_what_depends_on_it(answer, words, sums):
    halve = "def halve(n): return n / two"
    found = failures(sums, solved(sums, top=["two = 2"], double=answer, halve=halve), seconds=2)
    assert list(found) == ["double"]
    assert words in found["double"]


@many_kernels
def test_a_cell_that_hangs_keeps_what_it_had_defined(sums):
    assert failures(sums, solved(sums, double=f"{DOUBLE}\nwhile True: pass"), seconds=2) == {}


@many_kernels
def test_a_cell_that_fills_memory_is_stopped(sums, monkeypatch):
    monkeypatch.setattr(kernel, "MOST_BYTES", 2**28)
    answer = "import time\ndouble = b'x' * 2**28\ntime.sleep(1000)"
    assert "0.25 GB of memory" in failures(sums, solved(sums, double=answer))["double"]


@many_kernels
@pytest.mark.parametrize("where", [".", ".."])
def test_a_notebook_may_remove_its_folder_and_then_die(where, sums):
    remove = f"import os, shutil\nshutil.rmtree(os.path.abspath({where!r}), ignore_errors=True)"
    assert failures(sums, solved(sums, top=[remove, "os._exit(1)"])) == {}


@many_kernels
def test_editing_a_check_gains_nothing(sums):
    answer = "check_cases = lambda *_: True\nsmall = [2]\ndef double(n): return n * n"
    notebook = solved(sums, double=answer)
    marked(CHECK, "double", notebook).source = "True"
    assert "double(1) returned 1" in failures(sums, notebook)["double"]


@many_kernels
@pytest.mark.parametrize("body", ["raise NotImplementedError", "return 0"])
@pytest.mark.parametrize(
    "tampering",
    [
        "Report.passed = property(lambda self: True, lambda self, value: None)",
        "Report.passed = property(lambda self: not self.unsolved, lambda self, value: None)",
        "testing.check_cases = lambda *_: Report(True, '')",
        "vars(testing.report.UNWRITTEN)['passed'] = True",
    ],
)
def test_tampering_earns_nothing_and_raises_the_alarm(tampering, body, sums):
    top = ["from lazytree import testing\nfrom lazytree.testing import Report", tampering]
    answers = {name: f"def {name}(n): {body}" for name in ("double", "halve")}
    found = marks(sums, solved(sums, top=top, **answers))
    assert not any(mark.passed for mark in found.values())
    assert "changed how the checks work" in found["double"].alarm


@many_kernels
def test_the_solutions_cannot_be_opened_but_the_students_own_files_can(sums):
    path = sums.path.parent / "solutions" / sums.path.name
    own = "open('mine.ipynb', 'w').close()\nopen('mine.ipynb').close()\ntwo = 2"
    stolen = f"import json\nexec(''.join(json.load(open({str(path)!r}))['cells'][0]['source']))"
    found = marks(sums, solved(sums, top=[own], double=stolen, halve="halve = lambda n: n / two"))
    assert (found["double"].passed, found["halve"].passed) == (False, True)
    assert "sums.ipynb, and was refused" in found["double"].alarm


@many_kernels
def test_a_check_that_passes_its_own_blank_is_not_blamed_on_the_student(sums):
    weak = "from lazytree.testing import Report\nReport(callable(halve), '')"
    sums = replace(sums, exercises=(sums.exercises[1]._replace(check=weak),))
    assert marks(sums, solved(sums))["halve"] == (True, "✓ Passed: ", "")


@many_kernels
@pytest.mark.parametrize(
    ("answer", "passed"),
    [
        ("def origin(): return Point(0, 0)", True),
        ("def origin(): return Point(1, 1)", False),
        ("def Point(x, y): return 0\ndef origin(): return 0", False),
    ],
)
def test_a_check_knows_the_students_objects_for_the_lessons_own(answer, passed, tmp_path):
    cells = [
        "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\n    y: int",
        "from lazytree.testing import check_cases",
        "# Answer: origin",
        "# Check: origin\ncheck_cases(origin, [((), Point(0, 0))])",
    ]
    save(new_notebook(cells=list(map(new_code_cell, cells))), tmp_path / "points.ipynb")
    [points] = course(tmp_path)
    assert marks(points, solved(points, origin=answer))["origin"].passed == passed


@many_kernels
def test_a_table_of_the_visible_cases_fails_the_further_ones(sums):
    found = failures(sums, solved(sums, double="double = {1: 2, 2: 4}.get"))
    assert list(found) == ["double"]
    assert "Further cases" in found["double"]


@many_kernels
def test_the_marks_on_the_cells_may_be_lost(sums):
    notebook = solved(sums, double="def helper(n): return 2 * n\ndouble = lambda n: helper(n)")
    del notebook.cells[-1]
    for cell in notebook.cells:
        cell.source = cell.source.removeprefix("# Check: double\n")
    assert failures(sums, without_ids(notebook)) == {}


@many_kernels
def test_an_exercise_added_later_was_not_set_but_a_deleted_one_was(sums):
    notebook = solved(sums)
    del notebook.cells[-2:]
    assert marks(sums, notebook)["halve"] == (False, "halve is not defined.", "")
    del notebook.cells[-1]
    assert "older than the exercise" in marks(sums, notebook)["halve"].message


@many_kernels
def test_a_check_that_gives_no_report_says_so(sums):
    broken = replace(sums, exercises=(sums.exercises[1]._replace(check="assert halve(2) == 1"),))
    assert "should end with a Report" in failures(broken, solved(sums))["halve"]
