"""Mark a class of sixty on two cores: `python -m benchmarks.grading [LESSON ...]`.

Each student's notebook is different, and each has a scratch cell. A sixth of the answers are blank,
a sixth are not valid Python, and one student has left a loop running that never ends.
"""

import csv
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
from nbformat.v4 import new_code_cell

from lazytree.course.lessons import ANSWER, Lesson, course, marked

STUDENTS, JOBS = 60, 2


def sixty_students(number: int) -> int:
    """Hand in and mark one lesson, and count the students whose marks are the right ones."""
    [lesson] = [each for each in course() if each.number == number]
    with TemporaryDirectory() as folder:
        names = [f"student-{seed}" for seed in range(STUDENTS)]
        expected = [_hand_in(lesson, seed, Path(folder, name)) for seed, name in enumerate(names)]
        command = [sys.executable, "-m", "lazytree.course", "grade", folder]
        options = [f"--lesson={number}", f"--jobs={JOBS}"]
        done = subprocess.run([*command, *options], capture_output=True, text=True, check=True)
    _, *rows = csv.reader(done.stdout.splitlines())
    return sum(row[2:-1] == marks for row, marks in zip(rows, expected, strict=True))


def _hand_in(lesson: Lesson, seed: int, folder: Path) -> list[str]:
    notebook, rng, marks = deepcopy(lesson.notebook), Random(seed), []
    for exercise in lesson.exercises:
        source = rng.choice([*[exercise.solution] * 4, exercise.answer, f"def {exercise.name}(:"])
        marked(ANSWER, exercise.name, notebook).source = f"{source}\n# by student {seed}"
        marks.append("1" if source == exercise.solution else "0")
    notebook.cells.insert(1, new_code_cell(f"print({seed})" if seed else "while True: pass"))
    folder.mkdir()
    nbformat.write(notebook, folder / lesson.path.name)
    return marks


def main() -> None:
    for number in [*map(int, sys.argv[1:])] or [each.number for each in course()]:
        start, right = perf_counter(), sixty_students(number)
        seconds = perf_counter() - start
        print(
            f"Lesson {number}: {seconds:.0f} s, and {right} of {STUDENTS} marked right", flush=True
        )


if __name__ == "__main__":
    main()
