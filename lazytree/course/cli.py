"""The `lazytree-course` command."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from lazytree.course import handouts
from lazytree.course.collecting import Pile, collect
from lazytree.course.destination import Destination
from lazytree.course.lessons import FOLDER, CourseError, Lesson, course
from lazytree.course.marking import SECONDS, Marks, Work, mark_all
from lazytree.course.results import (
    alarms,
    cautions,
    remarks,
    results,
    total,
)
from lazytree.course.wheel import students_wheel
from lazytree.drawing.text import printable
from lazytree.kit.wording import plural

_FOLDER = click.Path(file_okay=False, path_type=Path)

_which_lessons = click.option(
    "--lesson",
    "numbers",
    type=int,
    multiple=True,
    metavar="N",
    help="Only this lesson. May be given more than once.",
)
_own_lessons = click.option(
    "--lessons",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=FOLDER,
    metavar="DIR",
    help="Use your own notebooks, with their solutions in DIR/solutions.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lazytree-games")
def cli() -> None:
    """Hand out the lazytree-games course, and mark what comes back.

    \b
    Examples:
      lazytree-course copy lessons
      lazytree-course grade handed-in --lesson 1 --csv marks.csv --feedback pages
    """


@cli.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option("--solutions", is_flag=True, help="Add the solutions, in DIR/solutions.")
@click.option("--wheel", is_flag=True, help="Add the library to install, without the solutions.")
@_which_lessons
@_own_lessons
def copy(folder: Path, solutions: bool, wheel: bool, numbers: Sequence[int], lessons: Path) -> None:
    """Write the lessons into DIR. Nothing is overwritten."""
    files = handouts.copies(_chosen(numbers, course(lessons)), solutions=solutions)
    if wheel:
        name, data = students_wheel()
        files[Path(name)] = data
    _write(files, folder)


@cli.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@_which_lessons
@_own_lessons
def nbgrader(folder: Path, numbers: Sequence[int], lessons: Path) -> None:
    """Write the lessons as nbgrader's sources, in DIR/source. Nothing is overwritten."""
    _write(handouts.nbgrader_sources(_chosen(numbers, course(lessons))), folder)


@cli.command()
@click.argument("handed_in", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--csv",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="Write the marks to this file, and not to the screen. An older file is kept beside it.",
)
@click.option("--feedback", type=_FOLDER, metavar="DIR", help="Write a page for each student.")
@_which_lessons
@_own_lessons
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=min(os.cpu_count() or 1, 8),
    show_default=True,
    metavar="N",
    help="How many notebooks to run at once.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=SECONDS,
    show_default=True,
    metavar="N",
    help="The time allowed for one cell or one check.",
)
def grade(
    handed_in: Path,
    csv: Path,
    feedback: Path | None,
    numbers: Sequence[int],
    lessons: Path,
    jobs: int,
    seconds: float,
) -> None:
    """Mark HANDED_IN: a folder for each student, a course platform's download, or a zip.

    The students' code runs with your permissions.
    """
    known = course(lessons)
    chosen = [lesson for lesson in _chosen(numbers, known) if lesson.exercises]
    if csv.suffix.lower() in (".ipynb", ".zip"):
        raise CourseError(f"--csv would overwrite {csv}. Give it a name such as marks.csv.")
    destination = Destination(csv, feedback)

    def is_the_teachers(path: Path) -> bool:
        return path.resolve() == lessons.resolve() or destination.holds(path)

    pile = collect(handed_in, known, ignored=is_the_teachers)
    works = [work for work in pile.works if work.lesson in chosen]
    if not works:
        _list_unplaced(pile)
        raise CourseError(_nothing_to_mark(handed_in, pile))
    destination.prepare()
    marked: dict[str, Marks] = {}

    def progress(work: Work, marks: Marks) -> None:
        marked[work.file] = marks
        score = f"lesson {work.lesson.number}: {total(marks)} of {len(marks)}"
        _say(f"[{len(marked)}/{len(works)}] {work.student}, {score}")

    _say(f"Marking {plural(len(works), 'notebook')} from {plural(len(pile.students), 'student')}.")
    try:
        mark_all(works, jobs=jobs, seconds=seconds, progress=progress)
    finally:  # Whatever stops the marking, the marks so far are kept.
        if marked:
            everyone = {each: results(each, chosen, pile, marked) for each in pile.students}
            saved = destination.save(everyone, pile.students)
            _say("", *remarks(everyone, works), *cautions(works), *saved)
            _list_unplaced(pile)
            _say(*map(_doubt, pile.doubts), *alarms(works, marked))
        _list_unmarked([work for work in works if work.file not in marked], bool(marked))


def _chosen(numbers: Sequence[int], lessons: list[Lesson]) -> list[Lesson]:
    there_are = dict.fromkeys(lesson.number for lesson in lessons)
    for number in set(numbers) - there_are.keys():
        raise CourseError(f"there is no lesson {number}. Choose from {_listed(there_are)}.")
    return [lesson for lesson in lessons if lesson.number in (numbers or there_are)]


def _nothing_to_mark(handed_in: Path, pile: Pile) -> str:
    if others := sorted({work.lesson.number for work in pile.works}):
        return f"{handed_in} holds only other lessons: {_listed(others)}."
    return f"{handed_in} holds no lessons. If they are your own, name them with --lessons DIR."


def _list_unmarked(works: Sequence[Work], is_saved: bool) -> None:
    if not is_saved:
        _say("Stopped before any notebook was marked. Nothing was written.")
    elif works:
        _say(f"Stopped with {plural(len(works), 'notebook')} to go, whose marks are left blank:")
        _say(*(f"  {work.student}: {work.file}" for work in works))


def _doubt(rows: Sequence[str]) -> str:
    named = ", ".join(rows[:4]) + f" and {len(rows) - 4} more" * (len(rows) > 4)
    return (
        f"Kept apart: {named}. It cannot be told whether these rows are one student's. "
        "To join two, put the notebooks in one folder, each under its lesson's name."
    )


def _list_unplaced(pile: Pile) -> None:
    for _, file, reason in pile.unplaced:
        _say(f"Could not place: {file}: {reason}")


def _write(files: handouts.Files, folder: Path) -> None:
    kept = handouts.write_new(files, folder)
    for path in kept:
        _say(f"Already there, and left alone: {path}")
    _say(f"Wrote {plural(len(files) - len(kept), 'file')} in {folder}.")


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(printable(line), err=True)
