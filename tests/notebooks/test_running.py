"""Run the course in real kernels, with the exercises blank and with them solved."""

import re
from functools import cache

import pytest

from notebooks.tools.course import LESSONS, SOLUTIONS, cell_with_id, exercises, read
from notebooks.tools.refresh import executed
from tests.notebooks.prose import printed, unsupported_numbers

pytestmark = pytest.mark.notebooks
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@cache
def run_all(path):
    return executed(read(path))


def verdicts(notebook):
    return {name: printed(cell_with_id(f"check-{name}", notebook)) for name in exercises(notebook)}


def failures(notebook):
    return {name: said for name, said in verdicts(notebook).items() if not said.startswith("✓")}


@every_lesson
def test_a_lesson_runs_unsolved_and_no_blank_passes(path):
    for name, verdict in verdicts(run_all(path)).items():
        assert re.match(r"○ Not solved yet: .*(not written|filled in) yet", verdict), name


@every_lesson
def test_the_numbers_in_the_prose_are_still_true(path):
    assert unsupported_numbers(run_all(path)) == set()


@every_lesson
def test_the_solutions_pass_when_typed_into_the_lesson(path):
    lesson, solutions = read(path), read(SOLUTIONS / path.name)
    for name in exercises(lesson):
        answer = f"answer-{name}"
        cell_with_id(answer, lesson).source = cell_with_id(answer, solutions).source
    assert failures(executed(lesson)) == {}


@every_lesson
def test_the_solutions_run_on_their_own(path):
    assert failures(run_all(SOLUTIONS / path.name)) == {}


def test_only_the_oracle_catches_the_planted_bug():
    runs = [printed(cell) for cell in run_all(LESSONS[5]).cells if cell.source.startswith("%%")]
    summaries = [run.splitlines()[-1].partition(" in ")[0] for run in runs]
    assert summaries == ["3 passed", "3 passed", "1 failed", "3 passed"]
    assert "assert found == expected" in runs[2]
