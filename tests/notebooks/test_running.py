"""Run the course in real kernels, with the exercises blank and with them solved."""

from functools import cache

import pytest
from nbformat.v4 import new_code_cell

from lazytree.course.lessons import ANSWER, CHECK, marked
from notebooks.tools.course import LESSONS, SOLUTIONS, exercises, read
from notebooks.tools.refresh import executed
from tests.notebooks.prose import printed, unsupported_numbers

pytestmark = pytest.mark.notebooks
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@cache
def run_all(path):
    return executed(read(path))


def verdicts(notebook):
    return {name: printed(marked(CHECK, name, notebook)) for name in exercises(notebook)}


def failures(notebook):
    return {name: said for name, said in verdicts(notebook).items() if not said.startswith("✓")}


@every_lesson
def test_a_lesson_runs_unsolved_and_no_blank_passes(path):
    for name, verdict in verdicts(run_all(path)).items():
        assert verdict.startswith("○ Not solved yet"), name


@every_lesson
def test_the_numbers_in_the_prose_are_still_true(path):
    assert unsupported_numbers(run_all(path)) == set()


@every_lesson
def test_the_solutions_pass_when_typed_into_the_lesson(path):
    lesson, solutions = read(path), read(SOLUTIONS / path.name)
    for name in exercises(lesson):
        marked(ANSWER, name, lesson).source = marked(ANSWER, name, solutions).source
    assert failures(executed(lesson)) == {}


@every_lesson
def test_the_solutions_run_on_their_own(path):
    assert failures(run_all(SOLUTIONS / path.name)) == {}


def test_dots_and_boxes_can_be_drawn_with_more_lines_than_there_are_letters():
    lesson = read(LESSONS[7])
    last = next(n for n, cell in enumerate(lesson.cells) if "class DotsAndBoxes" in cell.source)
    source = "from lazytree import draw\nprint(draw(big := DotsAndBoxes(5, 5)).svg)\nbig"
    lesson.cells[last + 1 :] = [new_code_cell(source)]
    assert ">60<" in printed(executed(lesson).cells[-1])


def test_only_the_oracle_catches_the_planted_bug():
    runs = [printed(cell) for cell in run_all(LESSONS[5]).cells if cell.source.startswith("%%")]
    summaries = [run.splitlines()[-1].partition(" in ")[0] for run in runs]
    assert summaries == ["3 passed", "3 passed", "1 failed", "3 passed", "2 passed"]
    assert "assert found == expected" in runs[2]
