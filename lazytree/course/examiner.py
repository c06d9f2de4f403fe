"""The part of the grader that lives in the student's kernel: a `%%examine` cell runs one check.

The teacher's cells get a namespace of their own, and only the answers cross over. What the grader
should know goes back as a payload, in the kernel's reply to the cell.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from lazytree.testing import Report


def load_ipython_extension(shell: Any) -> None:
    """What IPython calls as the kernel starts, before any of the student's code."""

    def tell(kind: str, news: object) -> None:
        shell.payload_manager.write_payload({"source": kind, kind: news})

    def examine(_: str, cell: str) -> None:
        tell("verdict", _verdict(shell, **json.loads(cell)))
        if not _can_fail():
            tell("tampered", True)

    sys.addaudithook(_guard(Path.cwd().resolve(), lambda path: tell("refused", path)))
    shell.register_magic_function(examine, "cell")
    shell.ask_exit = lambda: None  # Or exit() would end the kernel during the next cell.
    shell.display_formatter.active_types = ["text/plain"]  # No picture is drawn for nobody.


def _guard(folder: Path, tell: Callable[[str], None]) -> Callable[[str, tuple[Any, ...]], None]:
    """An audit hook that keeps shut every notebook outside the folder, and `lessons.py`."""
    course = Path(__file__).resolve().parent

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = Path(os.path.realpath(os.fsdecode(arguments[0])))
            is_anothers = path.suffix == ".ipynb" and not path.is_relative_to(folder)
            is_the_way = path.name.startswith("lessons.") and path.is_relative_to(course)
            if (is_anothers or is_the_way) and path.exists():
                tell(str(path))
                raise PermissionError(f"{path.name} may not be opened during the marking")

    return hook


def _can_fail() -> bool:
    try:
        return not Report(False, "").passed
    except Exception:
        return False


def _verdict(
    shell: Any, name: str, shared: list[str], lesson: list[str], check: str, further: str
) -> tuple[bool, str]:
    """Run the `lesson`'s cells and then the checks, with the student's values for `shared`."""
    if name in shared and name not in shell.user_ns:
        return False, f"{name} is not defined."
    answers = {each: shell.user_ns[each] for each in shared if each in shell.user_ns}
    with _new_namespace(shell):
        errors = []
        for source in lesson:
            shell.user_ns.update(answers)
            errors.append(_error(shell.run_cell(source, silent=True)))
        shell.user_ns.update(answers)
        passed, message = _checked(shell, check)
        if passed and further:
            passed, more = _checked(shell, further)
            message += f"\n\nFurther cases, which the notebook does not show:\n{more}"
    notes = [f"The lesson's own code raised {error}" for error in errors if error and not passed]
    return passed, "\n\n".join([message, *notes])


def _checked(shell: Any, source: str) -> tuple[bool, str]:
    ran = shell.run_cell(source)
    if error := _error(ran):
        return False, f"The check raised {error}"
    if not isinstance(ran.result, Report):
        return False, f"The check should end with a Report, but it gave {ran.result!r:.200}."
    return bool(ran.result.passed), str(ran.result)


def _error(ran: Any) -> str:
    error = ran.error_before_exec or ran.error_in_exec
    return "" if ran.success else f"{type(error).__name__}: {error!s:.300}"


@contextmanager
def _new_namespace(shell: Any) -> Iterator[None]:
    """Run cells apart from the student's, whose functions still see their own global names."""
    theirs = shell.user_module, shell.user_ns
    shell.user_module, shell.user_ns = shell.prepare_user_module(ModuleType("__main__"))
    shell.init_user_ns()
    try:
        yield
    finally:
        shell.user_module, shell.user_ns = theirs
