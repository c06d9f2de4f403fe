"""The teacher's command from a wheel, far from any checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from lazytree.course.lessons import FOLDER
from tests.lazytree.course.support import lessons


@pytest.mark.packaging
def test_the_wheel_hands_out_the_course_and_marks_it(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    unwanted = shutil.ignore_patterns(".*", "*.egg-info", "build", "site")
    shutil.copytree(FOLDER.parent, tmp_path / "source", ignore=unwanted)
    run(sys.executable, "-m", "build", "--outdir", ".", "source")
    shutil.rmtree(tmp_path / "source")
    run(sys.executable, "-m", "venv", "venv")
    tools = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(tools / "pip", "install", "--quiet", f"{next(tmp_path.glob('*.whl'))}[notebooks]")

    run(tools / "lazytree-course", "copy", "course", "--solutions")
    for folder in (tmp_path / "course", tmp_path / "course" / "solutions"):
        assert {path.name for path in folder.glob("*.*")} == {each.path.name for each in lessons()}
    marks = run(tools / "lazytree-course", "grade", "course/solutions", "--lesson", "1")
    assert marks.splitlines()[1] == "solutions,1,1,1,1,4"
