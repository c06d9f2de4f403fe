"""Write a pytest test that shows a fault, for a student to paste."""

from ast import literal_eval
from keyword import iskeyword
from pathlib import Path
from typing import Any

from tictactoe.testing.trial import Fault


def one_call(file: Path, name: str, fault: Fault) -> str | None:
    """A test of the faulty call alone, if the file can be imported and its board written out."""
    case = fault.case
    try:
        literal_eval(repr((case.arguments(), None if case.right is Exception else case.right)))
    except (ValueError, SyntaxError):
        return None
    if file.suffix != ".py" or not file.stem.isidentifier() or iskeyword(file.stem):
        return None
    imports, call = f"from {file.stem} import {name}", case.call(name)
    lines = [f"board = {board!r}" for board in case.arguments()[:1]]
    if case.right is Exception:
        raises = "with pytest.raises(Exception):", f"    {call}"
        return _test(f"import pytest\n{imports}", name, *lines, *raises)
    lines.append(f"assert {case.claim.format(answer=call, right=repr(case.right))}")
    if fault.changed is not None:
        lines.append(f"assert board == {case.arguments()[0]!r}")
    return _test(imports, name, *lines)


def whole_check(file: Path, name: str, options: dict[str, Any]) -> str | None:
    """A test that checks the program again, unless that would need a game of the user's own."""
    imports = "from tictactoe.testing import check_program"
    if start := options.get("start"):
        kind = type(start)
        if not kind.__module__.startswith(("tictactoe.", "lazytree.games.")):
            return None
        imports = f"from {kind.__module__} import {kind.__name__}\n{imports}"
    given = "".join(f", {key}={value!r}" for key, value in options.items() if value)
    return _test(imports, name, f"assert check_program({file.name!r}{given})")


def _test(imports: str, name: str, *lines: str) -> str:
    return "\n    ".join([f"{imports}\n\n\ndef test_{name}():", *lines]) + "\n"
