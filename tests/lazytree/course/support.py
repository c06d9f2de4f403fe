"""Notebooks to hand in: copies of the real lessons, and of a small one that is quick to mark."""

from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lazytree.course.lessons import ANSWER, course, marked
from lazytree.course.marking import Work, mark_all

# A folder for each release, named by its commit: its lessons, solved and without outputs.
RELEASED = Path(__file__).with_name("released.zip")

DOUBLE = "def double(n):\n    return 2 * n"
HALVE = "def halve(n):\n    return n / 2"


@cache
def lessons():
    return course()


def lesson(number):
    return next(each for each in lessons() if each.number == number)


def own_lesson(folder):
    """Write a lesson as a teacher would in JupyterLab, where the cells get random ids."""
    blank = "# Answer: {0}\ndef {0}(n):\n    raise NotImplementedError".format
    slow = new_code_cell("from math import floor\nwhile True:\n    pass")
    slow.outputs = [new_output("stream", text="A demonstration, which never ends.")]
    cells = [
        new_markdown_cell("# Arithmetic\nA few sums, to warm up.\n### Exercise 1\nWrite `double`."),
        new_code_cell("from lazytree.testing import check_cases\nsmall = [1, 2]"),
        slow,
        new_code_cell(blank("double")),
        new_code_cell("# Check: double\ncheck_cases(double, [((n,), n + n) for n in small])"),
        new_code_cell("def twice(f, n):\n    return f(n) + f(n)\n\ndef helper(n):\n    return 0"),
        new_markdown_cell("### Exercise 2\nWrite `halve`."),
        new_code_cell(blank("halve")),
        new_code_cell("# Check: halve\ncheck_cases(halve, [((8,), 4)])"),
    ]
    solutions = [
        new_code_cell(f"# Answer: double\n{DOUBLE}"),
        new_code_cell("def large():\n    return [((50,), 100)]"),
        new_code_cell("# Further cases: double\ncheck_cases(double, large())"),
        new_code_cell(f"# Answer: halve\n{HALVE}"),
    ]
    save(new_notebook(cells=cells), folder / "sums.ipynb")
    save(new_notebook(cells=solutions), folder / "solutions" / "sums.ipynb")
    return course(folder)[0]


def solved(lesson, *, top=(), bottom=(), **answers):
    """The lesson with its solutions typed in, but for `answers`, and with some cells added."""
    notebook = deepcopy(lesson.notebook)
    for exercise in lesson.exercises:
        source = answers.get(exercise.name, exercise.solution)
        marked(ANSWER, exercise.name, notebook).source = source
    notebook.cells = [*map(new_code_cell, top), *notebook.cells, *map(new_code_cell, bottom)]
    return notebook


def without_ids(notebook):
    """As an editor might save it: with new ids, and no metadata or outputs."""
    kinds = {"code": new_code_cell, "markdown": new_markdown_cell}
    return new_notebook(cells=[kinds[cell.cell_type](cell.source) for cell in notebook.cells])


def save(notebook, path, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook), encoding=encoding)
    return path


def marks(lesson, notebook, **options):
    """Each exercise's mark, by its name."""
    [found] = mark_all([Work("student", "file", lesson, notebook)], **options)
    return {exercise.name: found[exercise.label] for exercise in lesson.exercises}


def failures(lesson, notebook, **options):
    found = marks(lesson, notebook, **options)
    return {name: mark.message for name, mark in found.items() if not mark.passed}


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
