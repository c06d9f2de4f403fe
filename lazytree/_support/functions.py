"""Look at a function from outside: its name, whose it is, and what it is made of."""

import dis
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

_ROOT = Path(__file__).parents[2]
LIBRARY = f"{_ROOT / 'lazytree'}{os.sep}"
_FOLDERS = (Path(os.__file__).parent, _ROOT / "lazytree", _ROOT / "tictactoe")
_INSTALLED = tuple(f"{folder}{os.sep}" for folder in _FOLDERS)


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
    return tuple(dis.get_instructions(code))


def outside_names(function: FunctionType) -> dict[str, Any]:
    """The global and nonlocal names that a function can see, with their values."""
    known = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            known[name] = cell.cell_contents
    return known
