"""Reading the teacher's lessons, and cutting them down to what is needed."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lazytree.course.lessons import CourseError, course, parse, role
from lazytree.course.script import script
from lazytree.course.slicing import Cell, needed
from tests.lazytree.course.support import DOUBLE, lessons, save, solved


def notebook_of(*sources):
    return new_notebook(cells=list(map(new_code_cell, sources)))


def test_an_exercise_needs_only_comments(sums):
    double, halve = sums.exercises
    assert (double.label, halve.label) == ("1.1-double", "1.2-halve")
    assert double.solution.endswith(DOUBLE)
    assert double.further.startswith("# Further cases: double")
    assert halve.further == ""


@pytest.mark.parametrize(
    ("source", "cell_id", "expected"),
    [
        ("\n#check :  keep \r\nx", "a", ("Check", "keep")),
        ("# further Cases: Pile", "a", ("Further cases", "Pile")),
        ("x", "answer-keep", ("Answer", "keep")),
        ("# Answer: it is 7", "a", ("", "")),
        ("x\n# Check: keep", "a", ("", "")),
    ],
)
def test_the_role_of_a_cell(source, cell_id, expected):
    assert role(new_code_cell(source, id=cell_id)) == expected


def test_lessons_without_a_number_come_last(tmp_path):
    for name in ("extra", "10-ten", "9 nine"):
        save(notebook_of("# Answer: f", "# Check: f"), tmp_path / f"{name}.ipynb")
    assert [each.exercises[0].label for each in course(tmp_path)] == ["9.1-f", "10.1-f", "11.1-f"]


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        (["x = 1"], "no notebook with an exercise"),
        (["# Answer: f", "# Check: g"], 'starts "# Check: f"'),
        (["# Check: f"], 'starts "# Answer: f"'),
        (["# Answer: f", "# Check: f", "# Check: f"], 'two cells marked "# Check: f"'),
    ],
)
def test_a_slip_in_the_marks_is_explained(sources, words, tmp_path):
    save(notebook_of(*sources), tmp_path / "own.ipynb")
    with pytest.raises(CourseError, match=words):
        course(tmp_path)


@pytest.mark.parametrize("where", ["own.ipynb", "solutions/own.ipynb"])
@pytest.mark.parametrize(
    "cell",
    [
        *map(
            new_code_cell,
            [
                "# Further case: f",
                "# Furhter cases: f",
                "# Further cases f",
                "# Further cases for f",
                "# Further cases:",
                "# Further cases: f (hidden)",
                "# Further-cases: f",
                "# Further tests: f",
                "# Further: f",
                "# Hidden cases: f",
                "## Further cases: f",
                "import math\n# Further cases: f",
                "# Check: g\n# Further cases: g",
                "# Answers: g",
                "# Chek: g",
                "# Answer: g()",
            ],
        ),
        new_markdown_cell("# Further cases: f"),
    ],
    ids=lambda cell: cell.source,
)
def test_a_cell_that_nearly_has_a_marker_is_refused(cell, where, tmp_path):
    save(notebook := notebook_of("# Answer: f", "# Check: f"), tmp_path / "own.ipynb")
    notebook.cells.append(cell)
    save(notebook, tmp_path / where)
    with pytest.raises(CourseError, match="nearly a marker") as error:
        course(tmp_path)
    assert cell.source.splitlines()[-1] in str(error.value)


def test_an_ordinary_comment_is_no_marker(tmp_path):
    comments = [
        "# Check that it works",
        "# Answer: it is 7",
        "# Hint: f",
        "# Further down, f grows",
    ]
    notebook = notebook_of("# Answer: f", "# Check: f\n# other cases", *comments)
    notebook.cells.append(new_markdown_cell("## Further cases\n# Answers"))
    save(notebook, tmp_path / "own.ipynb")
    assert len(course(tmp_path)[0].exercises) == 1


def test_solutions_under_another_name_are_refused(sums):
    solutions = sums.path.parent / "solutions" / "sums.ipynb"
    solutions.rename(solutions.with_name("sums-solved.ipynb"))
    with pytest.raises(CourseError, match="must have the same name as its lesson"):
        course(sums.path.parent)


@pytest.mark.parametrize(
    "data", [b"", b"\xff\x00\xfe", b"[]", b'{"nbformat": 4}', b'{"nbformat": 4, "cells": [{}]}']
)
def test_a_damaged_file_is_named(data):
    with pytest.raises(CourseError, match=r"x\.ipynb cannot be read"):
        parse(data, "x.ipynb")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            [("a = 1\nb = slow()\nf = lambda b: a + b\nf(2)", True)],
            ["a = 1\n\nf = lambda b: a + b"],
        ),
        ([("@cache\ndef f(): ...\nassert f()", False)], ["@cache\ndef f(): ..."]),
        ([("f = {}\nf[1] = 2\nf.pop(1)\nf.copy()", True)], ["f = {}\nf[1] = 2\nf.pop(1)"]),
        ([("seed(1)", False), ("show(1)", True)], ["seed(1)", ""]),
        ([("from math import *", False)], ["from math import *"]),
        ([("%time f = 1", True), ("%time g = 1", True)], ["%time f = 1", ""]),
        ([("a = 1", False), ("f = eval('a')", False)], ["a = 1", "f = eval('a')"]),
    ],
)
def test_only_what_is_needed_is_kept(cells, expected):
    assert needed({"f"}, [Cell(*cell) for cell in cells]) == expected


def test_what_the_student_wrote_is_never_cut(sums):
    scratch = "unused = 1\nprint(floor(unused))"
    sources = [step.source for step in script(sums, solved(sums, bottom=[scratch]))]
    assert {scratch, "from math import floor"} <= {*sources}
    assert not any("while True" in source for source in sources)


def test_no_two_exercises_of_the_course_share_a_name():
    names = [exercise.name for lesson in lessons() for exercise in lesson.exercises]
    assert len(set(names)) == len(names)
