"""The grading command, and how it marks work that is odd, broken or tampered with."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from notebooks.tools.course import FOLDER, LESSONS, SOLUTIONS, cell_with_id, exercises, read
from notebooks.tools.marking import mark

pytestmark = pytest.mark.notebooks

FIRST = LESSONS[0]
NAMES = exercises(read(FIRST))
EXERCISES = sum(len(exercises(read(lesson))) for lesson in LESSONS)


def hand_in(folder, changes=None, *, added=()):
    """Save lesson 1, solved, but with some cells changed and others added near the top."""
    notebook, solutions = read(FIRST), read(SOLUTIONS / FIRST.name)
    answers = {cell.id: cell.source for cell in solutions.cells if cell.id.startswith("answer-")}
    for cell_id, source in {**answers, **(changes or {})}.items():
        cell_with_id(cell_id, notebook).source = source
    notebook.cells[1:1] = map(new_code_cell, added)
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / FIRST.name)
    return folder / FIRST.name


def failed(submission):
    return [name for name in NAMES if not mark(FIRST, name, submission).passed]


def grade(*options):
    command = [sys.executable, "-m", "pytest", "notebooks/tools/grade.py", *options]
    return subprocess.run(
        [*command, "-p", "no:cacheprovider"], cwd=FOLDER.parent, capture_output=True, text=True
    )


def results(submissions, tmp_path, *options):
    """Whether each test passed, by its id."""
    report = tmp_path / "marks.xml"
    grade(f"--submissions={submissions}", f"--junitxml={report}", *options)
    cases = ElementTree.parse(report).iter("testcase")
    return {case.get("name").removeprefix("test_exercise")[1:-1]: len(case) == 0 for case in cases}


def test_the_solutions_get_full_marks(tmp_path):
    assert list(results(SOLUTIONS, tmp_path).values()) == [True] * EXERCISES


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_blanks_get_no_marks(lesson):
    for name in exercises(read(lesson)):
        result = mark(lesson, name, lesson)
        assert not result.passed
        assert " yet" in result.message


def test_a_class_gets_a_result_for_each_student_and_exercise(tmp_path):
    everyone = tmp_path / "handed-in"
    hand_in(everyone / "right")
    hand_in(everyone / "slip", {"answer-keep": "def keep(test, items): return items"})
    (everyone / "absent").mkdir()
    (everyone / ".ipynb_checkpoints").mkdir()
    assert results(everyone, tmp_path, "--lesson=1") == {
        f"{student}-1.{place}-{name}": student == "right" or (student == "slip" and name != "keep")
        for student in ("absent", "right", "slip")
        for place, name in enumerate(NAMES, 1)
    }


@pytest.mark.parametrize("folder", [None, "missing", "."])
def test_a_wrong_folder_is_explained(folder, tmp_path):
    run = grade(*([f"--submissions={tmp_path / folder}"] if folder else []))
    assert run.returncode != 0
    assert ("holds no lessons" if folder == "." else "Name an existing folder") in run.stdout


def test_editing_a_check_gains_nothing(tmp_path):
    answer = "def keep(test, items): return []\ndef check_cases(*arguments): return True"
    assert failed(hand_in(tmp_path, {"answer-keep": answer, "check-keep": "True"})) == ["keep"]


def test_changing_what_a_check_uses_gains_nothing(tmp_path):
    submission = tmp_path / LESSONS[3].name
    notebook = read(LESSONS[3])
    answer = "puzzle = pencil_exercise(1)\npencil_answer = puzzle.value, puzzle.skipped"
    cell_with_id("answer-pencil_answer", notebook).source = answer
    nbformat.write(notebook, submission)
    assert "✗ Failed" in mark(LESSONS[3], "pencil_answer", submission).message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("def keep(test, items) return", "not valid Python"),
        ("keep = 1 / 0", "ZeroDivisionError"),
        ("def keep(test, items): return keep(test, items)", "RecursionError"),
        ("def keep(test, items): raise SystemExit(0)", "SystemExit"),
        ("import os\ndef keep(test, items): os._exit(0)", "Python stopped"),
        ("def keep(test, items): return input()", "EOFError"),
        ("", "keep is not defined"),
    ],
)
def test_a_crash_fails_only_its_own_exercise(answer, words, tmp_path):
    submission = hand_in(tmp_path, {"answer-keep": answer})
    assert failed(submission) == ["keep"]
    assert words in mark(FIRST, "keep", submission).message


def test_an_endless_loop_fails_only_its_own_exercise(tmp_path):
    submission = hand_in(tmp_path, {"answer-keep": "while True: keep = None"})
    assert "still running" in mark(FIRST, "keep", submission, seconds=1).message
    assert mark(FIRST, "winner", submission).passed


def test_broken_scratch_cells_cost_nothing(tmp_path):
    assert failed(hand_in(tmp_path, added=["while True: pass", "1 / 0", "def ("])) == []


def test_an_answer_may_use_cells_that_the_student_added(tmp_path):
    added = [
        "from itertools import *",
        "%%time\ndef chosen(f, xs): return compress(xs, map(f, xs))",
    ]
    answer = "def keep(test, items): return list(chosen(test, items))\nprint(1 / 0)\nkeep(1, 2)"
    assert failed(hand_in(tmp_path, {"answer-keep": answer}, added=added)) == []


def test_saved_outputs_are_not_believed(tmp_path):
    submission = shutil.copy(SOLUTIONS / FIRST.name, tmp_path / FIRST.name)
    notebook = read(submission)
    cell_with_id("answer-winner", notebook).source = "def winner(board): return 'X'"
    nbformat.write(notebook, submission)
    assert failed(submission) == ["winner"]


@pytest.mark.parametrize("text", ["", "not a notebook", "[]", '{"nbformat": 4}'])
def test_a_damaged_file_is_reported(text, tmp_path):
    (tmp_path / FIRST.name).write_text(text)
    assert "cannot be read" in mark(FIRST, "keep", tmp_path / FIRST.name).message
