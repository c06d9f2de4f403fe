"""Sort what was handed in: whose each notebook is, and which lesson."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from more_itertools import all_unique
from nbformat import NotebookNode

from lazytree.course.files import File, files, is_zip
from lazytree.course.lessons import CourseError, Lesson, parse
from lazytree.course.marking import Work
from lazytree.course.recognising import recogniser


class Unplaced(NamedTuple):
    """A file that is not marked, and why. `student` is empty outside the students' folders."""

    student: str
    file: str
    reason: str


class Pile(NamedTuple):
    """All that was handed in. A student with an empty folder is listed, and has no work."""

    students: list[str]
    works: list[Work]
    unplaced: list[Unplaced]


class _Copy(NamedTuple):
    lesson: Lesson
    notebook: NotebookNode


Copies = dict[PurePosixPath, _Copy]


def collect(source: Path, lessons: Sequence[Lesson], *, one_student: bool = False) -> Pile:
    """Read a folder for each student, a flat folder of downloads, a zip, or one notebook."""
    found = files(source)
    copies, modules, reasons = _sorted_out(found, lessons)
    top = PurePosixPath() if one_student else _top(found, copies, is_zip(source))
    whole = top.name or (source.resolve().name if source.is_dir() else source.stem)

    def folder(file: PurePosixPath) -> str:
        parts = file.relative_to(top).parts if file.is_relative_to(top) else ()
        return whole if one_student else parts[0] if len(parts) > 1 else ""

    folders = {folder(path if read else path / "_") for path, read in found} - {""}
    loose = {path: copy for path, copy in copies.items() if not folder(path)}
    owners = {path: folder(path) for path in copies} | _named(loose, "" if folders else whole)
    alone = len({*folders, *owners.values()}) == 1

    def beside(notebook: PurePosixPath) -> dict[str, bytes]:
        near = {path.name: data for path, data in modules.items() if path.parent == notebook.parent}
        return near if alone or folder(notebook) else {}

    used = {path.parent / name for path in copies for name in beside(path)}
    reasons |= dict.fromkeys(modules.keys() - used, "it is not a notebook")
    return Pile(
        sorted({*folders, *owners.values()}, key=_natural),
        [Work(owners[path], str(path), *copy, beside(path)) for path, copy in copies.items()],
        [Unplaced(folder(path), str(path), reason) for path, reason in sorted(reasons.items())],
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
            elif not re.search(r"\.ipynb|\.json$|\.txt$", path.name, re.I):  # as browsers rename
                reasons[path] = "it cannot be unzipped" if is_zip(path) else "it is not a notebook"
            elif lesson := recognise(notebook := parse(read(), "it")):
                copies[path] = _Copy(lesson, notebook)
            else:
                reasons[path] = "it is not like any of the lessons"
        except (CourseError, OSError) as error:
            reasons[path] = str(error)
    return copies, modules, reasons


def _top(found: list[File], copies: Copies, zipped: bool) -> PurePosixPath:
    """The folder that holds the class. Zipping or unzipping often puts others around it.

    A lone folder with just one student's work in it is that student's, unless it is a zip's top.
    """
    folders = {path.parent if read else path for path, read in found}
    around = [
        folder
        for folder in next(iter(copies), PurePosixPath("_")).parents
        if all(folder in path.parents for path in copies)
        and all(other in folder.parents or other.is_relative_to(folder) for other in folders)
    ]
    inner = around[0]
    names = {
        (copy.lesson, _name(path, copy) if path.parent == inner else path.parts[len(inner.parts)])
        for path, copy in copies.items()
    }
    if not all_unique(lesson for lesson, name in names if name):
        return inner
    return PurePosixPath(*inner.parts[:1]) if zipped else PurePosixPath()


def _named(loose: Copies, default: str) -> dict[PurePosixPath, str]:
    """Whose each loose file is. Where its name does not settle that, it gets a row of its own."""
    guesses = {path: _name(path, copy) or default for path, copy in loose.items()}
    # A name beside the lesson's is a student's, but one that stands alone may be "homework".
    counts = Counter(
        (name, loose[path].lesson)
        for path, name in guesses.items()
        if name in (default, _stem(path))
    )
    unsure = {"", *(name for (name, _), count in counts.items() if count > 1)}
    stems = Counter(path.stem for path in loose)
    return {
        path: name if name not in unsure else path.stem if stems[path.stem] == 1 else path.name
        for path, name in guesses.items()
    }


def _name(path: PurePosixPath, copy: _Copy) -> str:
    """What is left of a file's name without the lesson's."""
    number, title = copy.lesson.number, re.findall(r"[^\W\d_]+", copy.lesson.path.stem)
    lesson = [
        "[-_ ]+".join(re.findall(r"[^\W_]+", copy.lesson.path.stem)) + r"(-\d+$)?",
        rf"(?<![^\W_])(lesson[-_ ]?0*{number}|{'[-_ ]+'.join(title) or '$'})(?![^\W_])",
    ]
    return re.sub("|".join(lesson), "", _stem(path), flags=re.I).strip("-_ .")


def _stem(path: PurePosixPath) -> str:
    """A file's name without its ending, and without what a download or a copy adds."""
    added = r"\.ipynb.*|\.json$|\.txt$|^Copy[ _]of[ _]|\(\d+\)|-Copy\d+| - Copy\b"
    return re.sub(added, "", path.name, flags=re.I).strip("-_ .")


def _natural(name: str) -> list[str]:
    """An order in which student-2 comes before student-10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name]
