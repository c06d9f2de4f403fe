"""The marks agree with what a student sees in the notebook, for the kept answers."""

from copy import deepcopy
from itertools import zip_longest

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from toolz import unique

from lazytree.course.marking import Work, mark_all
from tests.lazytree.course.support import lessons, solved
from tests.notebooks.kept import Kept, kept_answers

EXTENTS = [
    pytest.param("sample", marks=pytest.mark.notebooks),
    pytest.param("all", marks=pytest.mark.exhaustive),
]


def answers_to(exercise, lesson, extent):
    """The blank, the solution, and then the kept answers. A sample has one of each kind."""
    blank = Kept(lesson.path.stem, exercise.name, False, exercise.answer)
    solution = Kept(lesson.path.stem, exercise.name, True, exercise.solution)
    kept = [each for each in kept_answers() if each.exercise == exercise.name]
    sample = unique(kept, key=lambda each: (each.right, each.unseen))
    return [blank, solution, *(kept if extent == "all" else sample)]


def in_the_notebook(lesson, answers, folder):
    """In one kernel: Run All, and then each answer followed by its check."""
    notebook = deepcopy(lesson.notebook)
    checks = {exercise.name: exercise.check for exercise in lesson.exercises}
    for answer in answers:
        forget = f"globals().pop({answer.exercise!r}, None)"
        notebook.cells += map(new_code_cell, [forget, answer.code, checks[answer.exercise]])
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute(cwd=folder)
    ran = notebook.cells[len(lesson.notebook.cells) + 2 :: 3]
    shown = [cell.outputs[-1].get("data", {}).get("text/plain", "") for cell in ran]
    return {answer: text.startswith("✓") for answer, text in zip(answers, shown, strict=True)}


def in_the_marks(lesson, columns):
    """Each notebook that is handed in has an answer to every exercise that has one left."""
    rows = [list(filter(None, row)) for row in zip_longest(*columns)]
    notebooks = [solved(lesson, **{each.exercise: each.code for each in row}) for row in rows]
    marks = mark_all([Work("student", "file", lesson, each) for each in notebooks], jobs=2)
    labels = {exercise.name: exercise.label for exercise in lesson.exercises}
    return {
        answer: some[labels[answer.exercise]]
        for row, some in zip(rows, marks, strict=True)
        for answer in row
    }


@pytest.mark.parametrize("extent", EXTENTS)
@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.path.stem)
def test_the_notebook_and_the_marks_agree(lesson, extent, tmp_path):
    columns = [answers_to(exercise, lesson, extent) for exercise in lesson.exercises]
    marks = in_the_marks(lesson, columns)
    seen = in_the_notebook(lesson, list(marks), tmp_path)
    for answer, mark in marks.items():
        story = f"{answer.code}\n\n{mark.message}"
        assert (mark.passed, mark.alarm) == (answer.right, ""), story
        assert seen[answer] == (mark.passed or "Further cases" in mark.message), story
        assert seen[answer] == (answer.right or answer.unseen), story
