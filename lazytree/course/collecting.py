"""Sort what was handed in: which lesson each notebook is, and whose."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from more_itertools import map_reduce
from nbformat import NotebookNode

from lazytree.course.files import File, files, is_zip
from lazytree.course.lessons import CourseError, Lesson, answered, code_cells, parse
from lazytree.course.marking import Work
from lazytree.course.platforms import uploads
from lazytree.course.slicing import names
from lazytree.course.students import by_path

_ENOUGH = 0.25  # A copy from another edition, or with much deleted, still has this much in common.
_LIBRARIES = {"lazytree", "tictactoe", *sys.stdlib_module_names}


class Unplaced(NamedTuple):
    """A file that is not marked, and why. `student` is empty outside the students' folders."""

    student: str
    file: str
    reason: str


class Pile(NamedTuple):
    """All that was handed in. A student with an empty folder is listed, and has no work."""

    students: dict[str, str]  # each one's id on the course's platform, or ""
    works: list[Work]
    unplaced: list[Unplaced]
    doubts: list[list[str]]  # Each of these is some rows that might be one student's.


class _Copy(NamedTuple):
    lesson: Lesson
    notebook: NotebookNode


Copies = dict[PurePosixPath, _Copy]


def collect(
    source: Path, lessons: Sequence[Lesson], ignored: Callable[[Path], bool] = lambda path: False
) -> Pile:
    """Read a folder for each student, a platform's download, a flat folder, a zip or a notebook."""
    found = files(source, ignored)
    copies, modules, reasons = _sorted_out(found, lessons)
    which = {path: copy.lesson for path, copy in copies.items()}
    sent = uploads(found, which)
    owners, doubts = by_path(source, found, which, sent)
    owners |= {path: upload.student for path, upload in sent.items()}
    ids = map_reduce(sent.values(), lambda each: each.student, lambda each: each.id, set)
    students = sorted({*owners.values()} - {""}, key=_natural)

    def place(path: PurePosixPath) -> PurePosixPath:
        return sent[path].original if path in sent else path

    def beside(notebook: PurePosixPath) -> list[PurePosixPath]:
        """In a flat folder that holds a class, there is no telling whose a module is."""
        near = [path for path in modules if place(path).parent == place(notebook).parent]
        is_flat = len(students) > 1 and "/" not in owners[notebook]
        return [path for path in near if owners[path] or not is_flat]

    def work(path: PurePosixPath, copy: _Copy) -> Work:
        near = {place(module).name: modules[module] for module in beside(path)}
        return Work(owners[path], str(path), *copy, near)

    for path in [path for path in modules if place(path).stem in _LIBRARIES]:
        reasons[path] = f"it would hide the library {place(path).stem}, so it is left out"
        del modules[path]
    unused = modules.keys() - {module for path in copies for module in beside(path)}
    reasons |= dict.fromkeys(unused, "it is not a notebook")
    unplaced = [path for path in sorted(reasons) if not (path in sent and sent[path].is_receipt)]
    return Pile(
        {student: " ".join(sorted(ids.get(student, ()))) for student in students},
        [work(path, copy) for path, copy in copies.items()],
        [Unplaced(owners[path], str(path), reasons[path]) for path in unplaced],
        doubts,
    )


def _sorted_out(
    found: list[File], lessons: Sequence[Lesson]
) -> tuple[Copies, dict[PurePosixPath, bytes], dict[PurePosixPath, str]]:
    """The copies of lessons, the Python files, and what is wrong with each other file."""
    recognise = recogniser(lessons)
    copies, modules, reasons = {}, {}, {}
    for path, read in found:
        if read is None:
            continue
        try:
            if path.suffix == ".py":
                modules[path] = read()
            elif not re.search(r"\.ipynb|\.json$|\.txt$|^[^.]*$", path.name, re.I):  # as renamed
                reasons[path] = "it cannot be unzipped" if is_zip(path) else "it is not a notebook"
            elif lesson := recognise(notebook := parse(read(), "it")):
                copies[path] = _Copy(lesson, notebook)
            else:
                answers = ", ".join(f'"# Answer: {name}"' for name in answered(notebook))
                hint = f". For its {answers}, name your own with --lessons DIR" * bool(answers)
                reasons[path] = f"it is not like any of the lessons{hint}"
        except (CourseError, OSError) as error:
            reasons[path] = str(error)
    return copies, modules, reasons


def _natural(name: str) -> list[str]:
    """An order in which student-2 comes before student-10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name]


def recogniser(lessons: Sequence[Lesson]) -> Callable[[NotebookNode], Lesson | None]:
    """A function that gives the lesson whose text is most like a notebook's, if any is close."""
    lines = {lesson: _lines(lesson.notebook) for lesson in lessons}
    counts = Counter(line for some in lines.values() for line in some)
    telling = {lesson: {line for line in lines[lesson] if counts[line] == 1} for lesson in lessons}

    def recognise(notebook: NotebookNode) -> Lesson | None:
        found = _lines(notebook)
        defined = set().union(*(names(cell.source).defines for cell in code_cells(notebook)))

        def likeness(lesson: Lesson) -> float:
            asked = {exercise.name for exercise in lesson.exercises}
            return _share(telling[lesson], found) + _share(asked, defined) ** 2

        best = max(lessons, key=likeness)
        return best if likeness(best) >= _ENOUGH else None

    return recognise


def _lines(notebook: NotebookNode) -> set[str]:
    return {line.strip() for cell in notebook.cells for line in cell.source.splitlines()} - {""}


def _share(expected: set[str], found: set[str]) -> float:
    return len(expected & found) / max(len(expected), 1)
