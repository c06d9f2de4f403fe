"""Grade a class: `pytest notebooks/tools/grade.py --submissions=FOLDER`."""

from pathlib import Path

import pytest

from notebooks.tools.marking import mark


def test_exercise(student: Path, lesson: Path, name: str, pytestconfig: pytest.Config) -> None:
    result = mark(lesson, name, student / lesson.name, seconds=pytestconfig.getoption("seconds"))
    if not result.passed:
        pytest.fail(result.message, pytrace=False)
