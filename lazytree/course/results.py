"""Each student's marks, and the spreadsheet and the pages that show them."""

import csv
import re
from collections.abc import Iterator, Sequence
from html import escape
from io import StringIO
from typing import NamedTuple

from lazytree.course.collecting import Pile
from lazytree.course.lessons import Lesson
from lazytree.course.marking import Mark, Marks, Work
from lazytree.drawing.text import printable

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 1.5em; padding: .6em 1em;
      background: #8881; border-left: 4px solid #e0464c }
pre.passed { border-color: #0b9a63 }
h3 { margin-bottom: .3em }
"""
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)  # names that Windows refuses


class Result(NamedTuple):
    """A student's marks for one lesson. `file` is empty if nothing was handed in."""

    file: str
    marks: Marks


Results = dict[Lesson, Result]


def results(
    student: str, lessons: Sequence[Lesson], pile: Pile, marked: Sequence[tuple[Work, Marks]]
) -> Results:
    """A result for every lesson. Of two copies of one lesson, the better counts."""
    notes = [f"{file}: {reason}" for owner, file, reason in pile.unplaced if owner == student]

    def result(lesson: Lesson) -> Result:
        missing = Mark(False, "\n".join([f"{lesson.path.name} was not handed in.", *notes]))
        copies = [
            Result(work.file, marks)
            for work, marks in marked
            if (work.student, work.lesson) == (student, lesson)
        ]
        nothing = Result("", {exercise.label: missing for exercise in lesson.exercises})
        return max(copies, key=lambda copy: total(copy.marks), default=nothing)

    return {lesson: result(lesson) for lesson in lessons}


def total(marks: Marks) -> int:
    """The number of exercises passed."""
    return sum(mark.passed for mark in marks.values())


def all_marks(some: Results) -> Marks:
    """The marks of every lesson together."""
    return {label: mark for result in some.values() for label, mark in result.marks.items()}


def spreadsheet(everyone: dict[str, Results]) -> str:
    """CSV, with a header and then a row for each student."""
    rows = {student: all_marks(some) for student, some in everyone.items()}
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    writer.writerow(["student", *next(iter(rows.values())), "total"])
    for student, marks in rows.items():
        writer.writerow([_text(student), *(int(m.passed) for m in marks.values()), total(marks)])
    return text.getvalue()


def _text(name: str) -> str:
    """A spreadsheet would take a name such as =A1 for a formula."""
    return "'" * name.lstrip().startswith(("=", "+", "-", "@")) + printable(name)


def pages(everyone: dict[str, Results]) -> Iterator[tuple[str, str]]:
    """A file name and a page of HTML for each student. The names differ on any file system."""
    taken = set()
    for student, some in everyone.items():
        stem = re.sub(r'[<>:"/\\|?*\n]', "_", printable(student))[:100]
        stem = "_" * bool(_RESERVED.match(stem)) + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        yield f"{stem}.html", "\n".join(_page(student, some)) + "\n"


def _page(student: str, some: Results) -> Iterator[str]:
    heading = _html(f"{student}: {total(all_marks(some))} of {len(all_marks(some))}")
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<h1>{heading}</h1>"
    for lesson, (file, marks) in some.items():
        yield f"<h2>Lesson {lesson.number}: {total(marks)} of {len(marks)}</h2>"
        if not file:
            yield from {f"<pre>{_html(mark.message)}</pre>" for mark in marks.values()}
            continue
        yield f"<p>Marked from <code>{_html(file)}</code>.</p>"
        for label, mark in marks.items():
            verdict = "passed" if mark.passed else "not passed"
            yield f"<h3>{_html(label)}: {verdict}</h3>"
            yield f"""<pre{' class="passed"' * mark.passed}>{_html(mark.message)}</pre>"""


def _html(text: str) -> str:
    return escape(printable(text))
