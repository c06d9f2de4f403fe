"""The options of the grading command, and the tests that they give rise to."""

from pathlib import Path

import pytest

from notebooks.tools.course import LESSONS, exercises, read


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grading")
    group.addoption("--submissions", type=Path, help="a folder with a folder for each student")
    group.addoption(
        "--lesson",
        type=int,
        action="append",
        choices=range(1, len(LESSONS) + 1),
        help="grade only this lesson; may be given more than once",
    )
    group.addoption("--seconds", type=float, default=60, help="the time allowed for one exercise")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "student" not in metafunc.fixturenames:
        return
    students = _students(metafunc.config.getoption("submissions"))
    chosen = metafunc.config.getoption("lesson")
    cases = [
        pytest.param(lesson, name, id=f"{number}.{place}-{name}")
        for number, lesson in enumerate(LESSONS, 1)
        if not chosen or number in chosen
        for place, name in enumerate(exercises(read(lesson)), 1)
    ]
    metafunc.parametrize("student", students, ids=[student.name for student in students])
    metafunc.parametrize(("lesson", "name"), cases)


def _students(folder: Path | None) -> list[Path]:
    """Each student's folder. One that holds lessons itself is a single student's."""
    if folder is None or not (folder := folder.expanduser().resolve()).is_dir():
        pytest.fail("Name an existing folder with --submissions=FOLDER.", pytrace=False)
    if any((folder / lesson.name).exists() for lesson in LESSONS):
        return [folder]
    students = sorted(each for each in folder.iterdir() if each.is_dir() and each.name[0] != ".")
    if not students:
        pytest.fail(f"{folder} holds no lessons and no students' folders.", pytrace=False)
    return students
