"""Mark one exercise: the student's answer against the teacher's check, in a process of its own."""

import ast
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from symtable import symtable
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nbformat import NotebookNode

from notebooks.tools.course import cell_with_id, read

_EXAMINER = Path(__file__).with_name("examiner.py")
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class Mark(NamedTuple):
    """Whether an answer passed, and what its check said."""

    passed: bool
    message: str


class Code(NamedTuple):
    """One cell: its statements, and the global names that it defines and may use."""

    statements: list[str]
    defines: set[str]
    uses: set[str]


def mark(lesson: Path, name: str, submission: Path, *, seconds: float = 60) -> Mark:
    """Mark the exercise `name` in `submission`, a student's copy of `lesson`."""
    if not submission.is_file():
        return Mark(False, f"{submission.name} was not handed in.")
    try:
        sources = list(_sources_before_check(name, read(submission)))
    except Exception as error:  # nbformat raises many kinds of error for a damaged file.
        return Mark(False, f"{submission.name} cannot be read as a notebook: {error}")
    course = read(lesson)
    course.cells.remove(cell_with_id(f"answer-{name}", course))
    check = cell_with_id(f"check-{name}", course).source
    cells, faults = _parsed(sources)
    lesson_cells, _ = _parsed(_sources_before_check(name, course))
    job = {
        "name": name,
        "student": _needed_for({name}, cells),
        "teacher": _needed_for(parse_cell(check).uses - {name}, lesson_cells),
        "check": [ast.unparse(statement) for statement in ast.parse(check).body],
    }
    passed, message = _examine(json.dumps(job), seconds)
    return Mark(passed, message if passed else "\n".join([message, *faults]))


def _sources_before_check(name: str, notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        if cell.get("id") == f"check-{name}":
            return
        # A %%run_pytest cell is a test file for another process, so it defines nothing here.
        if cell.cell_type == "code" and not cell.source.startswith("%%run_pytest"):
            yield cell.source


def _parsed(sources: Iterable[str]) -> tuple[list[Code], list[str]]:
    """The cells that are valid Python, and a note on each that is not."""
    cells, faults = [], []
    for source in sources:
        try:
            cells.append(parse_cell(source))
        except (SyntaxError, ValueError) as error:
            first_line = source.strip().partition("\n")[0]
            faults.append(f"The cell that starts {first_line!r} is not valid Python: {error}")
    return cells, faults


def parse_cell(source: str) -> Code:
    """Read a cell, leaving out its magics and the value that it displays."""
    source = _MAGIC.sub("", source)
    module = ast.parse(source)
    if module.body and isinstance(module.body[-1], ast.Expr):
        module.body.pop()  # It is there to be displayed, and may be slow.
    symbols = symtable(source, "<cell>", "exec").get_symbols()
    defines = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    defines |= {each.name for each in ast.walk(module) if isinstance(each, ast.alias)} & {"*"}
    return Code([*map(ast.unparse, module.body)], defines, _globals_used(source))


def _globals_used(source: str) -> set[str]:
    names, scopes = set(), [symtable(source, "<cell>", "exec")]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        symbols = scope.get_symbols()
        names |= {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    return names


def _needed_for(names: set[str], cells: list[Code]) -> list[str]:
    """The statements of the cells that `names` depend on. No other cell can spoil the mark."""
    names = names | {"*"}  # A star import might define anything.
    needed = [cell for cell in cells if cell.defines & names]
    wider = names.union(*(cell.uses for cell in needed))
    if wider != names:
        return _needed_for(wider, cells)
    return [statement for cell in needed for statement in cell.statements]


def _examine(job: str, seconds: float) -> Mark:
    with TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(job, encoding="utf-8")
        verdict, quiet = Path(folder, "verdict.json"), subprocess.DEVNULL
        command = [sys.executable, "-P", str(_EXAMINER), "job.json", str(verdict)]
        try:
            subprocess.run(
                command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            return Mark(False, f"The answer was still running after {seconds:g} seconds.")
        if not verdict.exists():
            return Mark(False, "Python stopped before the check was finished.")
        return Mark(*json.loads(verdict.read_text(encoding="utf-8")))
