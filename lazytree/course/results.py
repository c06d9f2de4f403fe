"""Each student's marks: as a spreadsheet, as pages, and as remarks for the teacher."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import starmap
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from more_itertools import map_reduce
from nbformat import NotebookNode
from toolz import get_in

from lazytree.course.collecting import Pile
from lazytree.course.lessons import Lesson, answered
from lazytree.course.marking import Mark, Marks, Work
from lazytree.course.script import shows_a_pass
from lazytree.drawing.text import printable
from lazytree.kit.wording import plural

SITE_PYTHON = (3, 14)

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 1.5em; padding: .6em 1em;
      background: #8881; border-left: 4px solid #e0464c }
pre.passed { border-color: #0b9a63 }
h3 { margin-bottom: .3em }
"""
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)  # names that Windows refuses


class Result(NamedTuple):
    """A student's marks for one lesson, and the copy that earned them, if there is one."""

    work: Work | None
    marks: Marks
    is_final: bool = True  # It is not, if the marking stopped before one of the copies.


Results = dict[Lesson, Result]


def results(
    student: str, lessons: Sequence[Lesson], pile: Pile, marked: Mapping[str, Marks]
) -> Results:
    """A result for every lesson, from the marks of each file. Of two copies, the better counts."""
    notes = [f"{file}: {reason}" for owner, file, reason in pile.unplaced if owner == student]

    def result(lesson: Lesson) -> Result:
        works = [work for work in pile.works if (work.student, work.lesson) == (student, lesson)]
        if not works:
            missing = Mark(False, "\n".join([f"{lesson.path.name} was not handed in.", *notes]))
            return Result(None, {exercise.label: missing for exercise in lesson.exercises})
        is_done = all(work.file in marked for work in works)
        copies = [Result(work, marked[work.file], is_done) for work in works if work.file in marked]
        return max(copies, key=lambda copy: total(copy.marks), default=Result(None, {}, False))

    return {lesson: result(lesson) for lesson in lessons}


def is_final(some: Results) -> bool:
    """Whether all that a student handed in has been marked."""
    return all(result.is_final for result in some.values())


def total(marks: Marks) -> int:
    """The number of exercises passed."""
    return sum(mark.passed for mark in marks.values())


def all_marks(some: Results) -> Marks:
    """The marks of every lesson together."""
    return {label: mark for result in some.values() for label, mark in result.marks.items()}


def spreadsheet(everyone: dict[str, Results], ids: Mapping[str, str]) -> list[list[object]]:
    """A header, and then a row for each student. What was not marked is left blank."""
    labels = _labels(everyone)

    def row(student: str, some: Results) -> list[object]:
        marks = all_marks(some)
        points = (int(marks[label].passed) if label in marks else None for label in labels)
        return [student, ids[student], *points, total(marks) if is_final(some) else None]

    return [["student", "id", *labels, "total"], *starmap(row, everyone.items())]


def _labels(everyone: dict[str, Results]) -> list[str]:
    return [each.label for lesson in next(iter(everyone.values())) for each in lesson.exercises]


def pages(everyone: dict[str, Results]) -> Iterator[tuple[str, str]]:
    """A file name and a page of HTML for each student. The names differ on any file system."""
    taken = set()
    for student, some in everyone.items():
        stem = re.sub(r'[<>:"/\\|?*\n]', "_", printable(student))[:100]
        stem = "_" * bool(_RESERVED.match(stem)) + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        if is_final(some):
            yield f"{stem}.html", "\n".join(_page(student, some)) + "\n"


def is_a_page(path: Path) -> bool:
    """Whether a file is one that `pages` made."""
    is_html = path.suffix == ".html" and path.is_file()
    return is_html and _STYLE in path.read_text(encoding="utf-8", errors="replace")


def _page(student: str, some: Results) -> Iterator[str]:
    heading = _html(f"{student}: {total(all_marks(some))} of {len(all_marks(some))}")
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<h1>{heading}</h1>"
    for lesson, (work, marks, _) in some.items():
        yield f"<h2>Lesson {lesson.number}: {total(marks)} of {len(marks)}</h2>"
        if not work:
            yield from {f"<pre>{_html(mark.message)}</pre>" for mark in marks.values()}
            continue
        yield f"<p>Marked from <code>{_html(work.file)}</code>.</p>"
        for label, mark in marks.items():
            verdict = "passed" if mark.passed else "not passed"
            yield f"<h3>{_html(label)}: {verdict}</h3>"
            yield f"""<pre{' class="passed"' * mark.passed}>{_html(mark.message)}</pre>"""


def _html(text: str) -> str:
    return escape(printable(text))


def remarks(everyone: dict[str, Results], works: Sequence[Work]) -> Iterator[str]:
    """How each exercise went, and whatever might surprise the teacher or a student."""
    rows = list(map(all_marks, everyone.values()))
    handed_in = {each.label for work in works for each in work.lesson.exercises}
    for label in filter(handed_in.__contains__, _labels(everyone)):
        marks = [row[label] for row in rows if label in row]
        yield f"{label}: {sum(mark.passed for mark in marks)} of {len(marks)} passed"
        lines = (line for mark in marks for line in mark.message.splitlines())
        if crash := next((line for line in lines if line.startswith("The check raised")), None):
            yield f"  {crash}. If that is no student's doing, mend the check."
    for work in works:
        best = everyone[work.student][work.lesson]
        if best.work is work:
            yield from _lost_passes(work, best.marks)
        elif best.work and best.is_final:
            yield f"Not counted: {work.file}: {best.work.file} is the same lesson, and did no worse"


def _lost_passes(work: Work, marks: Marks) -> Iterator[str]:
    for exercise in work.lesson.exercises:
        mark = marks[exercise.label]
        if not mark.passed and shows_a_pass(exercise, work.notebook):
            yield f'Marked 0, but its saved check says "Passed": {work.student}, {exercise.label}'
            first_lines = r"(?m)^(?:\A[^✓]|[✗○]|The (?:cell|check|lesson)|Further cases).*"
            yield from (f"  {line}" for line in re.findall(first_lines, mark.message))


def alarms(works: Sequence[Work], marked: Mapping[str, Marks]) -> Iterator[str]:
    """The notebooks that tampered with a check, or looked for the solutions."""
    for work in works:
        for alarm in sorted({mark.alarm for mark in marked.get(work.file, {}).values()} - {""}):
            yield f"Possible cheating: {work.student}, {work.file}: {alarm}"


def cautions(works: Sequence[Work]) -> Iterator[str]:
    """What can be seen without running anything, and may make the marks unfair."""
    unknown = [
        (name, work.file)
        for work in works
        for name in answered(work.notebook)
        if name not in {exercise.name for exercise in work.lesson.exercises}
    ]
    for name, files in map_reduce(unknown, itemgetter(0), itemgetter(1)).items():
        yield (
            f'Not marked: "# Answer: {name}" in {_some_of(files)} is no exercise of the lesson. '
            "If it is your own, name your notebooks with --lessons DIR."
        )
    versions = map_reduce(works, lambda work: _python_of(work.notebook), lambda work: work.file)
    for version, files in sorted(versions.items()):
        if version > (ours := sys.version_info[:2]):
            yield (
                f"Python {_dotted(version)} ran {_some_of(files)}, but this is Python "
                f"{_dotted(ours)}, in which newer code fails. To mark with {_dotted(version)}, "
                "install lazytree-games in that Python, and run this command from there."
            )


def _python_of(notebook: NotebookNode) -> tuple[int, ...]:
    """The site's kernel saves its version as 3.8, whatever it is."""
    if "Pyodide" in str(get_in(["metadata", "kernelspec", "display_name"], notebook)):
        return SITE_PYTHON
    saved = get_in(["metadata", "language_info", "version"], notebook)
    found = re.match(r"(\d+)\.(\d+)", str(saved))
    return tuple(map(int, found.groups())) if found else ()


def _dotted(version: Sequence[int]) -> str:
    return ".".join(map(str, version))


def _some_of(files: Sequence[str]) -> str:
    return files[0] + f" and {plural(len(files) - 1, 'other file')}" * (len(files) > 1)
