"""A game or a player from the user's own file, named as in my_games.py:Kalah."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

LOADED: dict[Path, ModuleType] = {}
"""The files that have been run, in order. A worker process runs the same ones."""


def names_a_file(name: str) -> bool:
    return bool(re.search(r"\.py(:|$)", name))


def path_in(name: str) -> Path:
    return Path(re.sub(r"(?s)(?<=\.py):.*", "", name)).expanduser()


@cache
def value_named(name: str) -> Any:
    """What stands after the colon, worked out in the file: a name, or a call such as Kalah(4)."""
    expression = name.partition(".py:")[2]
    if not expression.strip():
        raise ValueError(f"say what to take from the file, as in {name.rstrip(':')}:NAME")
    if not (path := path_in(name)).is_file():
        raise ValueError(f"there is no file {path}")
    try:
        with redirect_stdout(sys.stderr):  # What the file prints must not end up in the JSON.
            names = vars(load(path.resolve()))
            if not expression.isidentifier() or expression in names:
                return eval(expression, names)
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load {name}: {described(error)}") from error
    own = [key for key, it in names.items() if getattr(it, "__module__", "") == names["__name__"]]
    raise ValueError(f"{path} has no {expression!r}; it defines {', '.join(own) or 'nothing'}")


def load(path: Path) -> ModuleType:
    """Run a file as a module, once. It can import the files beside it."""
    if path in LOADED:
        return LOADED[path]
    module = sys.modules.get(name := _module_name(path))
    if module is not None:  # Another of the user's files has imported it already.
        return LOADED.setdefault(path, module)
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    LOADED[path] = sys.modules[name] = module = module_from_spec(spec)
    with _importing_from(path.parent, name):
        spec.loader.exec_module(module)
    return module


def _module_name(path: Path) -> str:
    """The file's own name, unless something else has it, as with chess.py or a second bot.py."""
    spec = find_spec(path.stem) if path.stem.isidentifier() and path.stem != "__main__" else None
    is_free = spec is None or (spec.origin and Path(spec.origin).resolve() == path)
    return path.stem if is_free and path.stem.isidentifier() else f"own_file_{len(LOADED)}"


@contextmanager
def _importing_from(folder: Path, name: str) -> Iterator[None]:
    """Two students may each have a helpers.py, so the other's is hidden while this file loads."""
    others = {path.parent for path in LOADED} - {folder}
    namesakes = [file.stem for file in folder.glob("*.py") if file.stem != name]
    hidden = {stem: sys.modules.pop(stem) for stem in namesakes if _folder_of(stem) in others}
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path.append(str(folder))  # At the end, a file called random.py does no harm.
        sys.modules.update(hidden)


def _folder_of(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file).parent if file else None


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {getattr(error, 'msg', error)}".removesuffix(": ")


def lines_in(traceback: str) -> list[str]:
    """The last few places in a traceback that are in the user's files, each with its code."""
    folders = {path.parent for path in LOADED}
    places = re.finditer(r'(?m)^  File "(.*)", line \d+.*(\n    .*)*', traceback)
    return [*dict.fromkeys(at[0] for at in places if Path(at[1]).parent in folders)][-5:]
