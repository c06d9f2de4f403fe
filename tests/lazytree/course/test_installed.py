"""The teacher's command and the students' wheel, installed far from any checkout."""

import os
import shutil
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from lazytree.course.handouts import copies, write_new
from lazytree.course.lessons import FOLDER
from lazytree.course.wheel import students_wheel
from tests.lazytree.course.support import lessons

MISSING = "try: import lazytree.course\nexcept ImportError as error: print(error)"


def runner(folder):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    options = {"cwd": folder, "env": environment, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return lambda *command: subprocess.run(command, check=True, **options).stdout


def new_environment(folder):
    runner(folder)(sys.executable, "-m", "venv", "venv")
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin")


@pytest.mark.packaging
def test_the_wheel_hands_out_the_course_and_marks_it(tmp_path):
    run = runner(tmp_path)
    unwanted = shutil.ignore_patterns(".*", "*.egg-info", "build", "site")
    shutil.copytree(FOLDER.parent, tmp_path / "source", ignore=unwanted)
    run(sys.executable, "-m", "build", "--outdir", ".", "source")
    shutil.rmtree(tmp_path / "source")
    tools = new_environment(tmp_path)
    run(tools / "pip", "install", "--quiet", f"{next(tmp_path.glob('*.whl'))}[notebooks]")

    run(tools / "lazytree-course", "copy", "course", "--solutions")
    for folder in (tmp_path / "course", tmp_path / "course" / "solutions"):
        assert {path.name for path in folder.glob("*.*")} == {each.path.name for each in lessons()}
    marks = run(tools / "lazytree-course", "grade", "course/solutions", "--lesson", "1")
    assert marks.splitlines()[1] == "solutions,,1,1,1,1,4"

    run(tools / "lazytree-course", "copy", "hand-out", "--wheel")
    [wheel] = (tmp_path / "hand-out").glob("*.whl")
    packed, from_checkout = ZipFile(wheel), ZipFile(BytesIO(students_wheel()[1]))
    assert sorted(packed.namelist()) == sorted(from_checkout.namelist())


@pytest.mark.packaging
def test_pip_installs_the_students_wheel_and_every_lesson_runs_on_it(tmp_path):
    run = runner(tmp_path)
    write_new(copies(lessons(), solutions=False), tmp_path)
    name, data = students_wheel()
    (tmp_path / name).write_bytes(data)
    tools = new_environment(tmp_path)
    run(tools / "pip", "install", "--quiet", f"{name}[notebooks]")
    assert not list(tools.glob("lazytree-course*"))
    assert "No module" in run(tools / "python", "-c", MISSING)
    assert "alpha-beta" in run(tools / "tictactoe", "--help")
    for each in lessons():
        run(tools / "python", "-m", "nbconvert", "--to=notebook", "--execute", each.path.name)
