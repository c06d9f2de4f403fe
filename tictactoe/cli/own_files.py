"""A game or a player from the user's own file, named as in my_games.py:Kalah."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from glob import glob
from pathlib import Path
from types import ModuleType
from typing import Any

from lazytree.drawing.text import printable
from lazytree.kit import loading

LOADED: dict[Path, ModuleType] = {}
"""The files that have been run, in order. A worker process runs the same ones."""
_FILE = re.compile(r"(.*?\.(?:py|ipynb))(?::(.*))?", re.DOTALL | re.IGNORECASE)


def names_a_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def split(name: str) -> tuple[str, str]:
    """The file, and what stands after its colon.

    >>> split("games.py:Kalah(4)"), split("C:/bot.ipynb")
    (('games.py', 'Kalah(4)'), ('C:/bot.ipynb', ''))
    """
    found = _FILE.fullmatch(name)
    return (found[1], found[2] or "") if found else (name, "")


def path_in(name: str) -> Path:
    return Path(split(name)[0]).expanduser()


def existing_path_in(name: str) -> Path:
    if not (path := path_in(name)).is_file():
        raise ValueError(f"there is no file {path}")
    return path


def expanded(name: str) -> list[str]:
    """The names that a wildcard stands for. Windows' shells leave this to the program."""
    if not names_a_file(name) or path_in(name).is_file():
        return [name]
    rest = name.removeprefix(split(name)[0])
    return [file + rest for file in sorted(glob(str(path_in(name))))] or [name]


@cache
def value_named(name: str) -> Any:
    """What stands after the colon, worked out in the file: a name, or a call such as Kalah(4)."""
    expression = split(name)[1]
    if not expression.strip():
        raise ValueError(f"say what to take from the file, as in {name.rstrip(':')}:NAME")
    names = vars(module_named(name))
    if not expression.isidentifier() or expression in names:
        with _running(name):
            return eval(expression, names)
    own = [key for key, it in names.items() if getattr(it, "__module__", "") == names["__name__"]]
    defined = ", ".join(own) or "nothing"
    raise ValueError(f"{path_in(name)} has no {expression!r}; it defines {defined}")


def module_named(name: str) -> ModuleType:
    """The file that stands before any colon, once it has been run."""
    path = existing_path_in(name)
    with _running(name):
        return load(path.resolve())


@contextmanager
def _running(name: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # What the file prints must not end up in the JSON.
            yield
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load {name}: {described(error)}") from error


def load(path: Path) -> ModuleType:
    """Run a file's definitions once, and say what was skipped."""
    if path not in LOADED:
        imported = sys.modules.get(path.stem)  # Another of the user's files may have done so.
        LOADED[path] = ModuleType(path.stem)  # Even if it fails, `lines_in` must know the file.
        is_imported = imported and getattr(imported, "__file__", None) == str(path)
        LOADED[path] = imported if imported and is_imported else loading.load(path)
        for each in loading.skipped_in(vars(LOADED[path])):
            print(printable(f"In {path.name}, skipped {each}."))
    return LOADED[path]


def described(error: BaseException) -> str:
    words = f"{type(error).__name__}: {getattr(error, 'msg', error)}".removesuffix(": ")
    return ". ".join(filter(None, [words, loading.why_undefined(error)]))


def lines_in(traceback: str, *files: Path) -> list[str]:
    """The last few places in a traceback that are in the user's files, each with its code."""
    folders = {path.parent for path in (*LOADED, *files)}
    places = re.finditer(r'(?m)^  File "(.*)", line \d+.*(\n    .*)*', traceback)
    return [*dict.fromkeys(at[0] for at in places if Path(at[1]).parent in folders)][-5:]
