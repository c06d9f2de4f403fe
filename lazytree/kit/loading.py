"""Load someone's program, from a file or a notebook, without playing its game.

The statements run one by one. One is skipped if it would ask for input, use a window or play a
game, itself or through the functions that it calls; so is the import of a missing package.
"""

import __future__

import ast
import builtins
import json
import linecache
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, find_spec, module_from_spec, spec_from_file_location
from io import StringIO
from os import PathLike
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any, NamedTuple

_WINDOWS = {"arcade", "customtkinter", "graphics", "kivy", "pygame", "pyglet", "tkinter", "turtle"}
_WINDOWS |= {"PyQt5", "PyQt6", "PySide6", "PySimpleGUI", "wx"}
_KEYBOARD = {"input", "raw_input", "stdin"}
PLAYS = "plays a game"
_GUARDED = "is only for running it as a script"
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda


class Skipped(NamedTuple):
    """A statement that was not run, and the names that it would have defined."""

    place: str
    code: str
    reason: str
    names: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return f"{self.place}, `{self.code}`, which {self.reason}"


def load(path: str | PathLike[str]) -> ModuleType:
    """Run the definitions of a `.py` file or a notebook afresh, and return them as a module.

    It can import the files beside it, which are loaded in the same way. An error in a file is
    raised, unless something before it was skipped. In a notebook, it skips only its statement.
    """
    file = Path(path).expanduser().resolve()
    name = _free_name(file)
    loader = _Loader(name, str(file))
    sys.modules[name] = module = module_from_spec(loader.spec())  # so that it can be pickled
    with _importing_beside(file), no_keyboard():
        loader.exec_module(module)
    return module


def skipped_in(names: Mapping[str, Any]) -> list[Skipped]:
    """What `load` left out of the module that has these `vars`."""
    return [each for each in names.get("__skipped__", ()) if each.reason != _GUARDED]


def why_undefined(error: BaseException) -> str:
    """A sentence for a `NameError` that comes of a skipped statement, and otherwise nothing."""
    if not (isinstance(error, NameError) and error.__traceback__):
        return ""
    *_, (frame, _) = walk_tb(error.__traceback__)
    causes = (each for each in frame.f_globals.get("__skipped__", ()) if error.name in each.names)
    return next((f"{error.name} comes from {cause}, and so was skipped." for cause in causes), "")


def is_from_a_window(error: BaseException) -> bool:
    """Was it raised inside a package such as tkinter, as when there is no screen?"""
    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
    modules.append(type(error).__module__)
    return any(str(each).partition(".")[0] in _WINDOWS for each in modules)


@contextmanager
def no_keyboard() -> Iterator[None]:
    """Let `input()` raise `EOFError` where it would wait, in a notebook too."""

    def refuse(prompt: object = "") -> str:
        raise EOFError("it asks for input")

    before = sys.stdin, builtins.input
    sys.stdin, builtins.input = StringIO(), refuse
    try:
        yield
    finally:
        sys.stdin, builtins.input = before


class _Loader(SourceFileLoader):
    def spec(self) -> Any:
        return spec_from_file_location(self.name, self.path, loader=self)

    def exec_module(self, module: ModuleType) -> None:
        script, data = _Script(vars(module)), self.get_data(self.path)
        if not self.path.lower().endswith(".ipynb"):
            linecache.checkcache(self.path)
            compile(data, self.path, "exec", dont_inherit=True)  # Python words its errors best.
            script.run(decode_source(data), self.path)
            return
        for number, cell in enumerate(_code_cells(data), 1):
            script.run_cell(cell, self.path, f"cell {number}")


def _code_cells(data: bytes) -> list[str]:
    try:
        cells = json.loads(data)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("it is not a notebook: download it again, as an .ipynb file") from None


class _Script:
    """Runs statements in `names`, and lists there those that it skips."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names, self.flags = names, 0
        self.skipped: list[Skipped] = names.setdefault("__skipped__", [])
        self.definitions: dict[str, list[ast.AST]] = {}  # what a call of each name may run

    def run_cell(self, source: str, path: str, cell: str) -> None:
        file = f"{path}, {cell}"
        without_magics = re.sub(r"(?m)^([ \t]*)(?:%%?|!)[a-z].*", r"\1pass", source)
        for text in source, without_magics:
            try:
                compile(text, file, "exec", dont_inherit=True)
            except SyntaxError as error:
                line = f"{cell}, line {error.lineno}", (error.text or "").strip()
                unread = Skipped(*line, f"is not Python ({error.msg}), so its cell cannot run")
            else:
                linecache.cache[file] = len(text), None, (text + "\n").splitlines(True), file
                self.run(text, file, f"{cell}, ")
                return
        self.skipped.append(unread)

    def run(self, source: str, file: str, cell: str = "") -> None:
        for statement in ast.parse(source, file).body:
            self._note_definitions(statement)
            reason = self._reason_to_skip(statement, cell) or self._failure(statement, file, cell)
            if reason == _GUARDED:
                self._define_constants(statement, file)
            if reason:
                place, code = f"{cell}line {statement.lineno}", ast.unparse(statement)
                self.skipped.append(Skipped(place, code.split("\n")[0], reason, _bound(statement)))

    def _define_constants(self, guard: Any, file: str) -> None:
        """A script often sets its marks under the guard, though its functions need them."""
        for line in guard.body:
            is_plain = isinstance(line, ast.Assign) and not self._calls_from([line])
            if is_plain and (bound := _bound(line)) and bound.isdisjoint(self.names):
                with suppress(Exception):  # It may need a line that was left out.
                    self._failure(line, file, "")

    def _failure(self, statement: ast.stmt, file: str, cell: str) -> str:
        code = compile(ast.Module([statement], []), file, "exec", self.flags, dont_inherit=True)
        self.flags = code.co_flags & __future__.annotations.compiler_flag
        try:
            exec(code, self.names)
        except ModuleNotFoundError as error:
            return f"needs {error.name}, a module that is not installed"
        except ImportError as error:
            return f"cannot be imported ({error})"
        except EOFError:
            return "asks for input"
        except Exception as error:
            if why_undefined(error):
                return f"needs {getattr(error, 'name', '')}"
            if not (cell or skipped_in(self.names)):
                raise
            return f"raised {type(error).__name__} ({error})"
        return ""

    def _note_definitions(self, statement: ast.stmt) -> None:
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef):
                self.definitions.setdefault(node.name, []).extend(node.body)
            elif isinstance(node, ast.ClassDef):
                makers = [each for each in node.body if getattr(each, "name", "") == "__init__"]
                bases = [ast.Call(base, [], []) for base in node.bases]
                bodies = (line for each in makers for line in getattr(each, "body", ()))
                self.definitions[node.name] = [*bases, *bodies]

    def _reason_to_skip(self, statement: ast.stmt, cell: str) -> str:
        if isinstance(statement, ast.If) and "'__main__'" in ast.unparse(statement.test):
            return "" if statement.orelse or "!=" in ast.unparse(statement.test) else _GUARDED
        calls = self._calls_from([statement])
        if any(_KEYBOARD.intersection(call) for call in calls):
            return "asks for input"
        if any(_package_of(self.names.get(call[0])) in _WINDOWS for call in calls):
            return "uses a window"
        shows = ("print",) in calls or (cell and isinstance(statement, ast.Expr))
        is_for_show = shows and isinstance(statement, ast.Expr | ast.While | ast.For)
        return PLAYS if is_for_show and any(map(self._recurs, calls)) else ""

    def _recurs(self, call: tuple[str, ...]) -> bool:
        return call in self._calls_from(self.definitions.get(call[-1], []))

    def _calls_from(self, nodes: list[ast.AST]) -> set[tuple[str, ...]]:
        """All that running `nodes` may call, each as its dotted name: ("pygame", "init")."""
        calls, pending = set(), list(nodes)
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Call) and (call := _dotted(node.func)) not in calls:
                calls.add(call)
                pending += [] if call[-1] == "__init__" else self.definitions.get(call[-1], [])
            if isinstance(node, ast.keyword) and node.arg == "key":  # Such a lambda runs at once.
                pending.append(getattr(node.value, "body", node.value))
            elif not isinstance(node, _FUNCTIONS):
                pending += ast.iter_child_nodes(node)
        return calls


def _dotted(node: ast.expr) -> tuple[str, ...]:
    if isinstance(node, ast.Attribute):
        return *_dotted(node.value), node.attr
    return (getattr(node, "id", ""),)


def _package_of(value: object) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(name).partition(".")[0]


def _bound(statement: ast.stmt) -> frozenset[str]:
    """The names that a statement would define."""
    names = {getattr(statement, "name", "")}
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return frozenset(names - {""})


def _free_name(file: Path) -> str:
    """The file's own name, unless something else has it, as with chess.py or a second bot.py."""
    stem = file.stem if file.stem.isidentifier() and file.stem != "__main__" else "program"
    for name in (stem + "_" * count for count in range(len(sys.modules))):
        if name in sys.modules:
            origin = getattr(sys.modules[name], "__file__", "")
        else:
            origin = spec.origin if (spec := find_spec(name)) else str(file)
        if origin and Path(origin).resolve() == file:
            break
    return name


class _Neighbours(NamedTuple):
    """Finds the files in a `folder` for `import`, before any other module of their name."""

    folder: Path

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = self.folder / f"{name}.py"
        return _Loader(name, str(file)).spec() if not path and file.is_file() else None


@contextmanager
def _importing_beside(file: Path) -> Iterator[None]:
    """While a file loads, hide the modules that have the names of its neighbours.

    Two students may each have a helpers.py, and CS50's course calls its rules tictactoe.py.
    """
    folder, finder = str(file.parent), _Neighbours(file.parent)
    hidden = {
        each.stem: sys.modules.pop(each.stem)
        for each in file.parent.glob("*.py")
        if each != file and _is_in_the_way(sys.modules.get(each.stem), each)
    }
    # At the end of the path, and after this library, a random.py or a tictactoe.py does no harm.
    sys.path += [each for each in (str(Path(__file__).parents[2]), folder) if each not in sys.path]
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        sys.meta_path.remove(finder)
        sys.modules.update(hidden)


def _is_in_the_way(module: ModuleType | None, file: Path) -> bool:
    if module is None or getattr(module, "__file__", None) == str(file):
        return False
    return hasattr(module, "__skipped__") or _is_cs50s(file)


def _is_cs50s(file: Path) -> bool:
    return file.name == "tictactoe.py" and b"initial_state" in file.read_bytes()
