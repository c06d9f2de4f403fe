"""The options of the pytest grading command, and the tests that they give rise to."""

from functools import cache
from pathlib import Path

import pytest

from lazytree.course.collecting import Pile, collect
from lazytree.course.lessons import Lesson, course
from lazytree.course.marking import SECONDS

LESSONS = course()
ALWAYS_SET = 8  # By default, a later lesson is graded only if somebody has handed it in.


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grading")
    group.addoption("--submissions", type=Path, help="a folder with a folder for each student")
    group.addoption(
        "--lesson",
        type=int,
        action="append",
        choices=[lesson.number for lesson in LESSONS],
        help="grade only this lesson; may be given more than once",
    )
    group.addoption(
        "--seconds", type=float, default=SECONDS, help="the time allowed for one cell or one check"
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "student" not in metafunc.fixturenames:
        return
    pile = _handed_in(metafunc.config.getoption("submissions"))
    cases = [
        pytest.param(lesson, exercise.label, id=exercise.label)
        for lesson in _chosen(metafunc.config.getoption("lesson"), pile)
        for exercise in lesson.exercises
    ]
    metafunc.parametrize("student", pile.students)
    metafunc.parametrize(("lesson", "label"), cases)


@pytest.fixture
def pile(pytestconfig: pytest.Config) -> Pile:
    return _handed_in(pytestconfig.getoption("submissions"))


def _chosen(numbers: list[int] | None, pile: Pile) -> list[Lesson]:
    usual = [*range(1, ALWAYS_SET + 1), *(work.lesson.number for work in pile.works)]
    return [lesson for lesson in LESSONS if lesson.number in (numbers or usual)]


@cache
def _handed_in(folder: Path | None) -> Pile:
    """A folder that holds lessons under their own names is a single student's."""
    if folder is None or not (folder := folder.expanduser().resolve()).is_dir():
        pytest.fail("Name an existing folder with --submissions=FOLDER.", pytrace=False)
    one_student = any((folder / lesson.path.name).exists() for lesson in LESSONS)
    pile = collect(folder, LESSONS, one_student=one_student)
    if not pile.students:
        pytest.fail(f"{folder} holds no lessons and no students' folders.", pytrace=False)
    return pile
