"""Look at a function from outside: its name, whose it is, what it is made of and what it uses."""

import dis
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from inspect import getattr_static
from itertools import islice, pairwise
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

_ROOT = Path(__file__).parents[2]
LIBRARY = f"{_ROOT / 'lazytree'}{os.sep}"
_FOLDERS = (Path(os.__file__).parent, _ROOT / "lazytree", _ROOT / "tictactoe")
_INSTALLED = tuple(f"{folder}{os.sep}" for folder in _FOLDERS)
_LONGEST_TABLE = 100
_KINDS = {
    **dict.fromkeys(["LOAD_GLOBAL", "LOAD_NAME"], "global"),
    **dict.fromkeys(["LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"], "attribute"),
    "LOAD_DEREF": "nonlocal",
    "LOAD_FAST": "local",
}


def name_of(function: Any) -> str:
    """What to call a function in a message."""
    name = getattr(function, "__name__", None) or held(function, "func")
    return name if isinstance(name, str) else name_of(name) if name else "function"


def is_installed(names: Mapping[str, Any]) -> bool:
    """Are these the global names of a module of Python, of a package or of this library?"""
    file = str(names.get("__file__"))
    if str(names.get("__name__")).startswith(("importlib.", "_frozen_")):  # These may have no file.
        return True
    return file.startswith(_INSTALLED) or "site-packages" in file or "dist-packages" in file


def is_users(kind: type) -> bool:
    """Was this class written in a notebook, or in a file that is not installed?"""
    names = getattr(sys.modules.get(kind.__module__), "__dict__", {})
    return kind.__module__ not in sys.builtin_module_names and not is_installed(names)


def parts_of(value: Any) -> Iterator[Any]:
    """`value`, and the functions in it, if it is a method, `partial`, `compose` or the like."""
    yield value
    if not isinstance(value, type):
        inner = (held(value, name) for name in ("first", "func", "__func__", "__wrapped__", "fget"))
        parts = [next(filter(callable, inner), None)]
        for more in (held(value, name) for name in ("funcs", "args", "keywords")):
            parts += (
                more.values() if isinstance(more, dict) else more if type(more) is tuple else ()
            )
        for part in filter(callable, parts):
            yield from parts_of(part)


def held(value: Any, name: str) -> Any:
    """An attribute, unless it is made up on request, as a mock's are."""
    is_there = hasattr(type(value), name) or name in getattr(value, "__dict__", ())
    return getattr(value, name, None) if is_there else None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and generators inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(1024)
def instructions_of(code: CodeType) -> tuple[dis.Instruction, ...]:
    """Its bytecode, which is slow to decode."""
    return tuple(step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")


def closure_of(function: FunctionType) -> dict[str, Any]:
    """The nonlocal names that a function can see, with their values."""
    known = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            known[name] = cell.cell_contents
    return known


class Name(NamedTuple):
    """A name or an attribute that some code reads. What is not known before it runs is `None`."""

    name: str
    value: Any
    kind: str  # "global", "nonlocal", "local" or "attribute"
    owner: Any  # of an attribute
    is_last: bool  # In `a.b(c)`, `b` and `c` are, and `a` is not.
    code: CodeType
    line: int


def names_in(
    code: CodeType, global_names: Mapping[str, Any], other_names: Mapping[str, Any]
) -> Iterator[Name]:
    """What a function reads, and the functions inside it. Nothing is run to find the values."""
    for inner in codes_in(code):
        value: Any = None
        for step, following in pairwise(instructions_of(inner)):
            owner, value = value, None
            if not (kind := next((_KINDS[op] for op in _KINDS if op in step.opname), "")):
                continue
            # One instruction may load two locals. Only the second can be the owner of an attribute.
            for name in step.argval if isinstance(step.argval, tuple) else [step.argval]:
                if kind == "attribute":
                    value = None if owner is None else getattr_static(owner, name, None)
                elif kind == "global":
                    value = global_names.get(name)
                elif kind == "nonlocal" or inner is code:
                    value = other_names.get(name)
                scope = "local" if kind == "nonlocal" and name not in code.co_freevars else kind
                is_last = following.opname not in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR", "COPY")
                line = (step.positions and step.positions.lineno) or 0
                yield Name(name, value, scope, owner, is_last, inner, line)


def table_in(value: Any) -> list[Any]:
    """A value, and the functions in it if it is a table such as {1: highest, -1: lowest}."""
    items = value.values() if type(value) is dict else value if type(value) in (list, tuple) else ()
    return [value, *filter(callable, islice(items, _LONGEST_TABLE))]


def written_as(function: Any) -> FunctionType | None:
    """The `def` or `lambda` inside a method, a `partial`, a `curry`, a `cache` or the like."""
    for name in ("__wrapped__", "func", "__func__"):
        if not isinstance(function, type) and callable(inner := held(function, name)):
            return written_as(inner)
    found = function if isinstance(function, FunctionType) else type(function).__call__
    return found if isinstance(found, FunctionType) else None
