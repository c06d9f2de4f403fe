"""The magic starts a pytest of its own, so these run it in a separate IPython."""

import json
import subprocess
import sys

import pytest

SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance(colors="nocolor")
for cell in json.load(sys.stdin):
    shell.run_cell(cell)
    print("<end of cell>")
"""
TEST = "from lesson import lowest\ndef test_nothing():\n    assert lowest([]) > 10**100\n"
PROPERTY = """%%run_pytest
from hypothesis import given, strategies
@given(strategies.integers())
def test_small(n):
    assert n < 5
"""
KERNELS_WARNING = """%%run_pytest
import warnings
def test_warns():
    warnings.warn_explicit("utcnow", DeprecationWarning, "session.py", 1, "jupyter_client.session")
    warnings.warn("my own")
"""
REPORT = """%%run_pytest
from lazytree.testing import check_cases
def test_report():
    assert check_cases(print, [((), 1)])
"""
CELLS = {
    "load": "%load_ext lazytree.testing.magic",
    "too early": f"%%run_pytest lowest\n{TEST}",
    "define": "from math import inf\ndef lowest(values): return min(values, default=inf)",
    "named": f"%%run_pytest lowest\n{TEST}",
    "redefine": "def lowest(values): return 0",
    "again": f"%%run_pytest\n{TEST}",
    "options": "%%run_pytest -k 'a and not b'\ndef test_a(): pass\ndef test_ab(): assert False",
    "syntax": "%%run_pytest\ndef test_a(:",
    "property": PROPERTY,
    "kernel": KERNELS_WARNING,
    "report": REPORT,
    "after": "import hypothesis, sys; print(hypothesis.settings().max_examples, *sys.modules)",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("student")


@pytest.fixture(scope="module")
def said(folder):
    cells = json.dumps(list(CELLS.values()))
    done = subprocess.run(
        [sys.executable, "-c", SHELL], input=cells, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return dict(zip(CELLS, done.stdout.split("<end of cell>"), strict=False))


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("too early", "'lowest' is not defined. Run the cell that defines it first."),
        ("named", "1 passed"),
        ("again", "test_lesson.py:4: in test_nothing"),
        ("again", "assert 0 > (10 ** 100)"),
        ("options", "1 passed, 1 deselected"),
        ("syntax", "SyntaxError"),
        ("property", "n=5"),
        ("kernel", "1 passed, 1 warning in"),
        ("report", "Did you forget one?"),
    ],
)
def test_what_a_cell_reports(said, cell, expected):
    assert expected in said[cell]


def test_it_leaves_nothing_behind(said, folder):
    examples, *modules = said["after"].split()
    assert examples == "100"
    assert not {"lesson", "test_lesson"} & set(modules)
    assert list(folder.iterdir()) == []
