"""Tell whose each file is from its path, where no course platform has named it.

A notebook's student is what is left of its path without the words that name the work. So
`ann/week 1/homework.ipynb` and `ann_lesson2.ipynb` are both ann's, and `late/cy.ipynb` and
`late/di.ipynb` have a row each. Where that leaves a doubt, the notebooks are kept apart.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from more_itertools import longest_common_prefix, map_reduce, unique_justseen

from lazytree.course.files import File, is_zip
from lazytree.course.lessons import Lesson
from lazytree.course.platforms import Upload

Row = tuple[str, ...]  # such as ("late", "cy")
Lessons = Mapping[PurePosixPath, Lesson]  # which lesson each notebook is

_EXPORTED = r"\.(pdf|html|docx)$"
_DUPLICATED = r"^Copy[ _]of[ _]|-Copy\d+| - Copy\b"  # what making a copy adds to a name
_WORK = r"(lesson|homework|hw|week|lab|assignment|exercise|notebook)s?([-_ ]?\d\d?)?"


def by_path(
    source: Path, found: Sequence[File], lessons: Lessons, sent: Mapping[PurePosixPath, Upload]
) -> tuple[dict[PurePosixPath, str], list[list[str]]]:
    """The student, or "", for each path that is not in `sent`; and the rows that might be one."""
    loose = {path: lesson for path, lesson in lessons.items() if path not in sent}
    reader = _Reader(_around(found, lessons), {*lessons.values()}, _titles(loose))
    if not sent and len({*reader.rows(loose).values()}) < 2:  # Then that folder is the student's.
        reader = reader._replace(top=PurePosixPath(*reader.top.parts[: is_zip(source)]))
    rows = _shortened(reader.rows(loose, is_a_class=bool(sent)))
    whole = reader.top.name or (source.resolve().name if source.is_dir() else source.stem)
    within = [(folder, rows.get(path)) for path in [*rows, *sent] for folder in path.parents]
    rows_in: Mapping[PurePosixPath, set[Row | None]]  # `None` stands for a platform's file.
    rows_in = map_reduce(within, itemgetter(0), itemgetter(1), set)

    def near(path: PurePosixPath, is_folder: bool) -> Row:
        """What is no lesson goes with the notebooks near it, or else it starts a row."""
        folder = path if is_folder else path.parent
        around = next((each for each in (folder, *folder.parents) if each in rows_in), reader.top)
        [row, *others] = rows_in.get(around, {None})
        if row and not others and around != reader.top:
            return row
        is_work = not is_folder and reader.is_work(path) and any(rows.values())
        start, parts = (
            reader.folders(around),
            reader.row(path) if is_work else reader.folders(folder),
        )
        return parts[: len(start) + 1] if parts != start or start in rows.values() else ()

    owners = {path: "/".join(near(path, not read)) for path, read in found if path not in sent}
    owners |= {path: "/".join(row) or whole for path, row in rows.items()}
    by_start = map_reduce(rows, lambda path: reader.row(path)[:1], owners.__getitem__, set)
    by_end = map_reduce(rows, lambda path: rows[path][-1:], owners.__getitem__, set)
    alike = {tuple(sorted(some)) for some in [*by_start.values(), *by_end.values()]}
    return owners, [list(some) for some in sorted(alike) if len(some) > 1]


class _Reader(NamedTuple):
    """What is needed to see the student in a path."""

    top: PurePosixPath  # the folder that holds the class
    lessons: Collection[Lesson]
    titles: Collection[str]

    def rows(self, notebooks: Lessons, is_a_class: bool = False) -> dict[PurePosixPath, Row]:
        """Two copies of a lesson share a row only if they are plainly one student's."""
        rows = {path: self.row(path) for path in notebooks}
        copies = map_reduce(rows, lambda path: (rows[path], notebooks[path]), self.in_full, set)
        is_a_class |= any(rows.values())

        def is_clear(path: PurePosixPath, row: Row) -> bool:
            return len(copies[row, notebooks[path]]) == 1 and bool(row or not is_a_class)

        return {
            path: row if is_clear(path, row) else self.in_full(path) for path, row in rows.items()
        }

    def row(self, path: PurePosixPath) -> Row:
        """A file's path, without the words that name the work."""
        return _tidied([*self.folders(path.parent), self._name(path.name)])

    def in_full(self, path: PurePosixPath) -> Row:
        """A file's path, without only what the copies of a single student's file can differ in.

        A name beside the lesson's is a student's, but "x" and "x (1)" may be two students'.
        """
        folders, last = path.parent.relative_to(self.top).parts, path.name.removesuffix(".ipynb")
        if (signature := self._without_lessons(path.name)) not in ("", _stem(path.name)):
            last = signature
        elif folders:
            last = re.sub(_DUPLICATED, "", last)
            last *= not any(last == lesson.path.stem for lesson in self.lessons)
        return _tidied([*folders, last])

    def folders(self, folder: PurePosixPath) -> Row:
        """The way down to a folder, without those that are named after the work."""
        return _tidied([part for part in folder.parts[len(self.top.parts) :] if self._name(part)])

    def is_work(self, path: PurePosixPath) -> bool:
        """Whether a file is a notebook, or an export that is named after a lesson."""
        is_named = self._without_lessons(path.name) != _stem(path.name)
        return ".ipynb" in path.name or (is_named and bool(re.search(_EXPORTED, path.name)))

    def _name(self, name: str) -> str:
        return _without(rf"(?<![^\W_]){_WORK}(?![^\W_])", self._without_lessons(name))

    def _without_lessons(self, name: str) -> str:
        patterns = [f" - {re.escape(title)}$" for title in self.titles]
        for lesson in self.lessons:
            words = "[-_ ]+".join(re.findall(r"[^\W\d_]+", lesson.path.stem)) or "$"
            patterns += [
                "[-_ ]+".join(re.findall(r"[^\W_]+", lesson.path.stem)) + r"(-\d+$)?",
                rf"(?<![^\W_])(lesson[-_ ]?0*{lesson.number}|{words})(?![^\W_])",
            ]
        return _without("|".join(patterns), _stem(name))


def _around(found: Sequence[File], lessons: Lessons) -> PurePosixPath:
    """The folder that holds everything. Zipping or unzipping often puts others around it."""
    folders = {path.parent if read else path for path, read in found}
    inmost = folders - {around for folder in folders for around in folder.parents}
    places = {*inmost, *(path.parent for path in lessons)}
    return PurePosixPath(*longest_common_prefix(place.parts for place in places))


def _shortened(rows: dict[PurePosixPath, Row]) -> dict[PurePosixPath, Row]:
    """A row that has a folder to itself is named after the folder, and not after a file in it."""
    sharing = Counter(row[:n] for row in {*rows.values()} for n in range(1, len(row) + 1))
    folders = {row for path, row in rows.items() if row and row[-1] in path.parent.parts}
    return {
        path: row[:-1] if sharing[row[:-1]] == 1 and row not in folders else row
        for path, row in rows.items()
    }


def _titles(notebooks: Lessons) -> set[str]:
    """Google Classroom calls each student's copy "NAME - TITLE", with the teacher's title."""
    by_lesson = map_reduce(notebooks, notebooks.__getitem__, lambda path: _stem(path.name), set)
    return {
        title
        for stems in by_lesson.values()
        for title, count in Counter(stem.partition(" - ")[2] for stem in stems).items()
        if title and count > max(1, len(stems) / 2)
    }


def _stem(name: str) -> str:
    """A file's name without its ending, and without what a download or a copy adds."""
    return _without(rf"\.ipynb.*|{_EXPORTED}|\.json$|\.txt$|{_DUPLICATED}|\(\d+\)", name)


def _without(pattern: str, name: str) -> str:
    return re.sub(pattern, "", name, flags=re.I).strip("-_ .")


def _tidied(parts: list[str]) -> Row:
    """Unzipping ann.zip often gives ann/ann."""
    return tuple(unique_justseen(filter(None, parts), key=str.casefold))
