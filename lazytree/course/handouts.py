"""The files to give out: plain copies of the lessons, or source notebooks for nbgrader."""

import ast
import re
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lazytree.course.lessons import ANSWER, CHECK, FURTHER, CourseError, Exercise, Lesson, role
from lazytree.course.script import further_cases

Files = dict[Path, bytes]

ABOUT_THE_CHECKS = (
    "**About the checks.** Below each answer is its check, folded to one line that starts "
    "`# Check:`. Run it as you would any cell, with **Shift+Enter**, and its report appears "
    "underneath. Click on the line if you want to read the code. Work that you hand in is also "
    "tried on *further cases*, which you are not shown. They are of the same kinds as the check's, "
    "so an answer that follows the exercise's rule passes them too."
)

_BLANK = re.compile(r"^( +)raise NotImplementedError.*\n", re.MULTILINE)
_NO_STDERR = """\
import sys
sys.stderr.name = "stdout"  # Or nbgrader would give 0 to a right answer that warns.
"""


def copies(lessons: Sequence[Lesson], *, solutions: bool) -> Files:
    """The lessons, with no further cases in them, and the solutions if they are wanted."""
    files: Files = {}
    for lesson in lessons:
        files |= {Path(name): data for name, data in lesson.files.items()}
        files[Path(lesson.path.name)] = _bytes(for_students(lesson))
        if solutions and lesson.solutions.cells:
            files[Path("solutions", lesson.path.name)] = _bytes(folded(lesson.solutions))
    return files


def for_students(lesson: Lesson) -> NotebookNode:
    """The lesson with its checks folded. It says that there are further cases, and has none."""
    notebook = folded(lesson.notebook)
    notebook.cells = [cell for cell in notebook.cells if role(cell)[0] != FURTHER]
    is_said = any(cell.source.startswith(ABOUT_THE_CHECKS[:21]) for cell in notebook.cells)
    if not is_said and any(exercise.further for exercise in lesson.exercises):
        note = nbformat.v4.new_markdown_cell(ABOUT_THE_CHECKS, id="about-the-checks")
        if notebook.nbformat_minor < 5:  # Cells had no ids then.
            del note["id"]
        notebook.cells.insert([role(cell)[0] for cell in notebook.cells].index(ANSWER), note)
    return notebook


def folded(notebook: NotebookNode) -> NotebookNode:
    """A copy in which JupyterLab shows only the first line of each check, and its report."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if role(cell)[0] == CHECK:
            cell.metadata.jupyter = {"source_hidden": True}
    return notebook


def nbgrader_sources(lessons: Sequence[Lesson]) -> Files:
    """An assignment for each lesson, named after it, with one point for each exercise."""
    files: Files = {}
    for lesson in lessons:
        folder = Path("source", lesson.path.stem)
        files |= {folder / name: data for name, data in lesson.files.items()}
        files[folder / lesson.path.name] = _bytes(_for_nbgrader(lesson))
    return files


def write_new(files: Files, folder: Path) -> list[Path]:
    """Write the files that are not there yet, and return the paths of those that were."""
    kept = []
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / name).open("xb") as file:
                file.write(data)
        except FileExistsError:
            kept.append(folder / name)
    return kept


def _bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def _for_nbgrader(lesson: Lesson) -> NotebookNode:
    notebook = for_students(lesson)
    exercises = {exercise.name: exercise for exercise in lesson.exercises}
    for cell in notebook.cells:
        part, name = role(cell)
        if part:
            cell.source = (
                _answer(exercises[name]) if part == ANSWER else _test(exercises[name], lesson)
            )
            cell.metadata.nbgrader = {
                "schema_version": 3,
                "grade_id": f"{part.lower()}-{name}",
                "solution": part == ANSWER,
                "grade": part == CHECK,
                "locked": part == CHECK,
                "task": False,
                **({"points": 1} if part == CHECK else {}),
            }
    return notebook


def _answer(exercise: Exercise) -> str:
    """The solution, marked so that nbgrader turns it back into the blank.

    Where the solution does more than fill in the blank's gaps, it follows the blank.
    """
    blank, solution = (f"{source.rstrip()}\n" for source in (exercise.answer, exercise.solution))
    pieces = _BLANK.split(blank)
    fixed, indents = pieces[::2], pieces[1::2]
    filled = re.fullmatch("(.+?\n)".join(map(re.escape, fixed)), solution, re.DOTALL)
    if not (filled and indents):
        return blank + "\n" + _region("SOLUTION", solution).rstrip()
    gaps = [_region("SOLUTION", *each) for each in zip(filled.groups(), indents, strict=True)]
    return "".join(text + gap for text, gap in zip(fixed, [*gaps, ""], strict=True)).rstrip()


def _test(exercise: Exercise, lesson: Lesson) -> str:
    """nbgrader gives the point to a cell that raises nothing, and has no standard error."""
    further = further_cases(lesson, exercise)
    hidden = further and _region("HIDDEN TESTS", _asserted(further, exercise))
    check = _asserted(exercise.check, exercise)
    comments = re.split(r"(?m)^(?!#)", check, maxsplit=1)[0]
    return (comments + _NO_STDERR + check.removeprefix(comments) + hidden).rstrip()


def _asserted(source: str, exercise: Exercise) -> str:
    try:
        last = ast.parse(source).body[-1]
    except (SyntaxError, IndexError):
        last = None
    if not isinstance(last, ast.Expr):
        raise CourseError(f"a check of {exercise.label} must be Python that ends in an expression.")
    lines = source.rstrip().split("\n")
    lines[last.lineno - 1] = f"verdict = {lines[last.lineno - 1]}"
    return "\n".join([*lines, "display(verdict)", "assert verdict, repr(verdict)\n"])


def _region(kind: str, text: str, indent: str = "") -> str:
    return f"{indent}### BEGIN {kind}\n{text}{indent}### END {kind}\n"
