"""Say what went wrong in an answer, on which of its lines, and which mistake may be the cause."""

import ast
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from math import isclose
from numbers import Real
from pathlib import Path
from statistics import mode
from symtable import symtable
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any

from lazytree._support.functions import codes_in, is_installed, is_users, name_of
from lazytree.calling import crash, shown
from lazytree.errors import TooDeepError
from lazytree.games.textbook import Nested
from lazytree.kit.optional import side_name
from lazytree.position import CHANCE
from lazytree.testing.inspection.source import (
    Line,
    nodes_in,
    plain_functions,
    with_helpers,
)
from lazytree.testing.report import UNWRITTEN, Report
from lazytree.tracing import Runaway
from lazytree.tree import Tree

FAILURES = (Exception, SystemExit, Runaway)  # All that an answer can raise, except for Ctrl-C.
NO_RETURN = "A function gives None if it ends without a return. Did you forget one?"
_LOOPS = "Each time round, a while loop must change something that its condition tests."
_BASE_CASE = "A recursion needs a case that makes no further call, and must get nearer to it."
_LAZINESS = (
    "Laziness lets a tree or a stream be endless, but a list is built all at once. Where you "
    "have a list, from list() or square brackets, you may need a generator, in round ones."
)


def shown_call(name: str, arguments: Iterable[Any], /, **named: Any) -> str:
    """A call, as it would be written."""
    keywords = (f"{key}={shown(value)}" for key, value in named.items())
    return f"{name}({', '.join([*map(shown, arguments), *keywords])})"


def whose_turn(position: Any) -> str:
    """Who is to move in a position, in words."""
    if position.player == CHANCE:
        return "the dice are to be rolled"
    role = "the maximiser" if position.player > 0 else "the minimiser"
    name = role if isinstance(position, Nested) else side_name(position, position.player)
    return f"it is {name}'s turn (player is {int(position.player):+})"


def unsolved(error: BaseException, function: Any) -> Report | None:
    """The report for an error that is no mistake: a blank answer, or cells that were not run."""
    if isinstance(error, NotImplementedError) and not _hides_code(error, function):
        return UNWRITTEN
    if isinstance(error, NameError) and is_defined_above(error):
        message = f"run the cells above first, since one of them defines {error.name}."
        return Report(False, message, hint="Choose Run All Above Selected Cell.", unsolved=True)
    return None


def is_defined_above(error: NameError) -> bool:
    """Does a cell above the running one define the missing name?

    A kernel is not told its notebook. So look in its folder for one with a cell that has the same
    first line as the running cell, such as "# Check: keep".
    """
    *_, (frame, _) = walk_tb(error.__traceback__)
    history = frame.f_globals.get("In")  # IPython's list of the cells that it has run.
    if not (error.name and isinstance(history, list)):
        return False
    running = history[-1].strip().splitlines()[:1]
    for path in Path().glob("*.ipynb"):
        with suppress(OSError, ValueError, LookupError, TypeError):  # Damaged, or another one.
            cells = json.loads(path.read_bytes())["cells"]
            sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
            place = [source.strip().splitlines()[:1] for source in sources].index(running)
            if any(_defines(source, error.name) for source in sources[:place]):
                return True
    return False


def _defines(source: str, name: str) -> bool:
    try:
        symbol = symtable(source, "cell", "exec").lookup(name)
    except (SyntaxError, KeyError):
        return False
    return symbol.is_assigned() or symbol.is_imported()


def _hides_code(error: BaseException, function: Any) -> bool:
    """Did the error come from a `raise` that has more of the answer below it?"""
    line = line_of(error, function)
    return any(
        isinstance(first, ast.Raise)
        and Line(written.__code__, first.lineno) == line
        and not isinstance(second, ast.Pass | ast.Raise)
        for written, node in _nodes(function)
        if isinstance(node, ast.FunctionDef)
        for first, second in pairwise(node.body)
    )


def explain_error(error: BaseException, function: Any) -> tuple[str, str]:
    """What happened to a call of `function`, and a hint, which may be empty."""
    line = line_of(error, function)
    where = f" at {line}" if line else ""
    if isinstance(error, Runaway | MemoryError):
        words = f"{str(error) or 'ran out of memory'}{where}"
        hints = [_LOOPS * _has_syntax(function, ast.While), _LAZINESS * _makes_lists(function)]
        return f"{words}, so a loop never ends, or it is not lazy enough", joined(*hints)
    if isinstance(error, RecursionError | TooDeepError):
        hint = _LAZINESS if _makes_lists(function) else _BASE_CASE
        return f"recursed without end{where}, so it lacks a base case, or is not lazy", hint
    if isinstance(error, NotImplementedError) and _hides_code(error, function):
        return f"stopped{where}", "The code below that line never runs. Delete the line."
    return crash(error) + where, _error_hint(error, function, is_inside=bool(line))


def joined(*sentences: str) -> str:
    """The sentences that are not empty, as one paragraph."""
    return " ".join(filter(None, sentences))


def _nodes(function: Any) -> Iterator[tuple[FunctionType, ast.AST]]:
    """Every piece of syntax in `function` and its helpers, with the function that has it."""
    return ((written, node) for written in with_helpers(function) for node in nodes_in(written))


def _has_syntax(function: Any, kind: Any) -> bool:
    """Is there an `ast` node of this kind in `function` or its helpers?"""
    return any(isinstance(node, kind) for _, node in _nodes(function))


def _makes_lists(function: Any) -> bool:
    names = {node.id for _, node in _nodes(function) if isinstance(node, ast.Name)}
    return _has_syntax(function, ast.List | ast.ListComp) or bool(
        names & {"list", "tuple", "sorted"}
    )


def teachers_reason(error: BaseException, function: Any) -> str:
    """The words of an `assert` that belongs to the check, and not to `function`."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if isinstance(error, AssertionError) and frames[-1].f_code not in _own_codes(function):
        return str(error).partition("\nassert ")[0]  # Under pytest, the condition follows.
    return ""


def _own_codes(function: Any) -> set[CodeType]:
    """The code of `function`, and of the helpers that are in the same cell or file."""
    written = [each.__code__ for each in with_helpers(function)]
    files = {each.__code__.co_filename for each in plain_functions(function)}
    beside = (code for code in written if code.co_filename in files)
    return {inner for code in beside for inner in codes_in(code)}


def line_of(error: BaseException, function: Any) -> Line | None:
    """The line of `function`, or of a helper beside it, from which an error came.

    For an installed class, such as an adapter, it is any line of the user's that was run.
    """
    frames = [*walk_tb(error.__traceback__)][::-1]
    own = _own_codes(function)
    if isinstance(function, type) and not is_users(function):
        own = {frame.f_code for frame, _ in frames if not is_installed(frame.f_globals)}
    inner_first = [Line(frame.f_code, number) for frame, number in frames if frame.f_code in own]
    if inner_first and isinstance(error, RecursionError | TooDeepError):
        return mode(inner_first)  # The recursive call, and not wherever the stack became full.
    return next(iter(inner_first), None)


def _error_hint(error: BaseException, function: Any, *, is_inside: bool) -> str:
    words = str(error)
    if isinstance(error, TypeError) and "() missing" in words and not is_inside:
        return (
            f"{name_of(function)} has more parameters than the check gives it arguments. "
            "Each extra one must go, or needs a default value, as in alpha=-inf."
        )
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return "Look at the spelling. If a notebook cell defines that name, run that cell first."
    return NO_RETURN if "NoneType" in words else ""


def result_hint(result: Any, expected: Any) -> str:
    """Why a result may differ from what was expected, if that can be told from the two."""
    if result is None:
        return NO_RETURN
    if callable(result) and not callable(expected):
        return "That is a function, still waiting to be called. Is an argument missing?"
    if isinstance(result, Iterator) and isinstance(expected, list):
        return "That is lazy, but a list is wanted: use square brackets, or pass it to list()."
    if isinstance(result, Tree) and isinstance(expected, Real):
        return "That is a whole tree, but only a number is wanted."
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(expected, list | tuple) and type(expected)(result) == expected:
            kinds = type(result).__name__, type(expected).__name__
            return "The items are right, but a {} never equals a {}.".format(*kinds)
    with suppress(TypeError, OverflowError):
        if isclose(result, expected):
            return (
                "The two differ only by rounding, since a float holds about 16 digits. "
                "For exact answers keep to whole numbers (// in place of /), or write a fraction "
                "as Fraction(1, 6), with no / in it."
            )
        if any(result == round(expected, digits) != 0 for digits in range(1, 9)):
            return "That is the right answer after rounding. Return it without rounding."
    return ""


def source_hint(function: Any) -> str:
    """A mistake that can be seen in the source: a test for "no moves" that is never true."""
    for written, node in _nodes(function):
        match node:
            case ast.Compare(
                ast.Call(ast.Attribute(attr="moves")) as left,
                [ast.Eq() | ast.NotEq()],
                [ast.List([])],
            ):
                return (
                    f"Look at {Line(written.__code__, node.lineno)}. Only a list can equal [], "
                    "and this is a tuple. To ask whether it is empty, write "
                    f"`not {ast.unparse(left)}`."
                )
    return ""
