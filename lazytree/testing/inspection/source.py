"""Find the code that someone wrote for a function: its helpers, its syntax and its lines."""

import ast
import linecache
from collections.abc import Collection, Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeAlias

from more_itertools import flatten

from lazytree._support.functions import (
    closure_of,
    codes_in,
    held,
    instructions_of,
    is_installed,
    names_in,
    parts_of,
    table_in,
)
from lazytree.drawing.text import one_line

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Line(NamedTuple):
    """A line of a function, numbered as in its cell or file."""

    code: CodeType
    number: int

    def __str__(self) -> str:
        text = one_line(linecache.getline(self.code.co_filename, self.number).strip(), 100)
        names = [name for name in self.code.co_qualname.split(".") if not name.startswith("<")]
        where = f"line {self.number}, in {names[-1]}" if names else f"line {self.number}"
        return f"{where}: `{text}`" if text else where


def plain_functions(value: Any) -> Iterator[FunctionType]:
    """What was written with `def` or `lambda` to make a function, a wrapper of one, or a class.

    In `partial(fold, combine)` that is `combine`: it only uses `fold`, which is installed.
    """
    if isinstance(value, type):
        members = (member for kind in value.__mro__ for member in vars(kind).values())
        methods = (m for each in members for m in parts_of(each) if isinstance(m, FunctionType))
        own = (m for m in methods if m.__module__ == value.__module__ and not _is_generated(m))
        yield from filter(_file_of, own)
    elif callable(value):
        name = not held(value, "args") and getattr(value, "__qualname__", None)
        for part in parts_of(value):
            each = part if isinstance(part, FunctionType) else type(part).__call__
            if isinstance(each, FunctionType):
                is_itself = each.__code__.co_qualname == name and not _is_generated(each)
                if is_itself or not is_installed(each.__globals__):
                    yield each


def _is_generated(function: FunctionType) -> bool:
    """Did a library or Python make this function, as `dataclass` makes `__repr__`?"""
    if hasattr(function, "__wrapped__"):
        return is_installed(function.__globals__)
    code = function.__code__
    return code.co_qualname != function.__qualname__ or code.co_name == "__annotate__"


def with_helpers(
    function: Any, but: Collection[str] = (), *, in_any_file: bool = False
) -> list[FunctionType]:
    """`function`, and all that it relies on from its own module or notebook, `but` those named.

    `in_any_file` adds the helpers from other modules, if those are not installed ones.
    """
    found = [*dict.fromkeys(plain_functions(function))]
    for caller in found:  # The list grows as it is read.
        for name, value, _ in uses_in(caller):
            for helper in flatten(map(plain_functions, () if name in but else table_in(value))):
                is_near = helper.__globals__ is caller.__globals__
                is_wanted = is_near or (in_any_file and not is_installed(helper.__globals__))
                if is_wanted and helper not in found:
                    found.append(helper)
    return found


def outside_names(function: FunctionType) -> dict[str, Any]:
    """The global and nonlocal names that a function can see, with their values."""
    names, local = function.__globals__ | closure_of(function), local_names(function)
    return {name: value for name, value in names.items() if name not in local}


def local_names(function: FunctionType) -> set[str]:
    """The parameters and variables of a function, and of those inside it."""
    codes = codes_in(function.__code__)
    return {name for code in codes for name in (*code.co_varnames, *code.co_cellvars)}


def defaults_of(function: FunctionType) -> dict[str, Any]:
    """The parameters that have a default value, each with that value."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    last_first = zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False)
    return dict(last_first) | (function.__kwdefaults__ or {})


def uses_in(function: FunctionType) -> Iterator[tuple[str, Any, Line]]:
    """A function's defaults, and the outside names and attributes that it reads, with values."""
    code = function.__code__
    for default in defaults_of(function).values():
        yield "", default, Line(code, code.co_firstlineno)
    for each in names_in(code, function.__globals__, closure_of(function)):
        if each.kind != "local":
            yield each.name, each.value, Line(each.code, each.line)


@lru_cache(64)
def nodes_in(function: FunctionType) -> tuple[Any, ...]:
    """Every piece of a function's syntax, or none if Python did not keep its source."""
    return tuple(ast.walk(definition)) if (definition := syntax_of(function)) else ()


def _file_of(function: FunctionType) -> str:
    """The text of the file or cell that defined a function."""
    return "".join(linecache.getlines(function.__code__.co_filename, function.__globals__))


@lru_cache(16)
def _definitions(text: str) -> list[Definition]:
    return [node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition)]


def syntax_of(function: FunctionType) -> Definition | None:
    """The parsed `def` or `lambda`, or `None` if Python did not keep its source."""
    code = function.__code__
    try:
        definitions = _definitions(_file_of(function))
    except SyntaxError:
        return None
    steps = (step for step in instructions_of(code) if step.opname.startswith("LOAD"))
    starts = [
        (step.positions.lineno, step.positions.col_offset) for step in steps if step.positions
    ]

    def is_match(node: Definition) -> bool:
        if isinstance(node, ast.Lambda):  # Several may share a line, so the columns must decide.
            body = node.body
            first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
            return code.co_name == "<lambda>" and all(first <= start <= last for start in starts)
        first_line = min(each.lineno for each in (node, *node.decorator_list))
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)

    matches = [*filter(is_match, definitions)]
    # Of nested lambdas, take the innermost that holds all of the code.
    return matches[-1] if matches else None
