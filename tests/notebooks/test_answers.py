"""Each exercise's check, on the kept answers: right ones pass, and wrong ones are told why not."""

import ast
import linecache
from collections import Counter
from itertools import count

import pytest
from toolz import groupby

from lazytree.course.lessons import code_cells, course, role
from lazytree.course.slicing import Cell, names, needed
from tests.notebooks.kept import Kept, kept_answers

EXERCISES = {each.name: (lesson, each) for lesson in course() for each in lesson.exercises}
KEPT = groupby(lambda kept: kept.exercise, kept_answers())
CELL_NUMBERS = count(1)


def run(source, namespace):
    """Run a cell as a kernel does: its source can be looked up, and it has a last value."""
    name = f"<cell {next(CELL_NUMBERS)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    module = ast.parse(source)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, name, "exec"), namespace)
    return last and eval(compile(ast.Expression(last.value), name, "eval"), namespace)


def verdicts(name, answer):
    """The report of the check, and then of any further cases, after the lesson has been run."""
    lesson, exercise = EXERCISES[name]
    cells = [Cell(cell.source, True) for cell in code_cells(lesson.notebook) if not any(role(cell))]
    wanted = {
        used for code in (answer, exercise.check, exercise.further) for used in names(code).uses
    }
    namespace = {"__name__": "__main__"}
    for source in (*needed(wanted, [cell for cell in cells if cell.source[:1] != "%"]), answer):
        run(source, namespace)
    return (run(check, namespace) for check in (exercise.check, exercise.further) if check)


def cases(*, right):
    solutions = (Kept("", name, True, each.solution) for name, (_, each) in EXERCISES.items())
    chosen = (kept for kept in (*solutions, *kept_answers()) if kept.right == right)
    return pytest.mark.parametrize("kept", list(chosen), ids=lambda kept: kept.exercise + "-")


@pytest.mark.parametrize("name", EXERCISES)
def test_every_exercise_has_kept_answers(name):
    counts = Counter(kept.right for kept in KEPT.get(name, ()))
    assert counts[True] >= 2
    assert counts[False] >= 3
    assert all(kept.right or kept.says or kept.unseen for kept in KEPT[name])


@pytest.mark.notebooks
@cases(right=True)
def test_a_right_answer_passes(kept):
    for report in verdicts(kept.exercise, kept.code):
        assert report, str(report)


@pytest.mark.notebooks
@cases(right=False)
def test_a_wrong_answer_is_told_why(kept):
    reports = verdicts(kept.exercise, kept.code)
    if kept.unseen:
        assert next(reports)
    report = next(reports)
    assert repr(report).startswith("✗ Failed")
    assert kept.says in str(report), str(report)


@pytest.mark.notebooks
@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_is_not_solved_yet(name):
    report = next(verdicts(name, EXERCISES[name][1].answer))
    assert report.unsolved, str(report)
    assert not report
