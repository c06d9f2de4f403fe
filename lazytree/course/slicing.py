"""Cut a lesson's own cells down to the statements that the answers and the checks need.

Most of a lesson's running time goes on demonstrations, which no mark depends on. To leave out
whole cells is not enough, since most of them define something and then show it. What a student
wrote is never cut. It is read here only to see which of the lesson's names it uses.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from symtable import SymbolTable, symtable
from typing import NamedTuple

_ANYTHING = "*"  # what a statement defines if there is no telling
_MAGIC = re.compile(r"^\s*%+[a-z_]+\s", re.MULTILINE)
_BY_STRING = {"eval", "exec", "get_ipython", "globals"}  # These reach a name that is in quotes.


class Names(NamedTuple):
    """The global names that some code may define or change, and those that it may use."""

    defines: frozenset[str]
    uses: frozenset[str]


class Cell(NamedTuple):
    """A code cell of a lesson. One that `shows` something ends with a demonstration."""

    source: str
    shows: bool


class _Statement(NamedTuple):
    lines: range
    names: Names


@lru_cache(maxsize=4096)
def names(source: str) -> Names:
    """The names in a cell. If it is not plain Python, any word in it might be one.

    >>> names("def double(x): return scale(2, x)")
    Names(defines=frozenset({'double'}), uses=frozenset({'scale'}))
    """
    words = frozenset(re.findall(r"[^\W\d]\w*", _MAGIC.sub("", source)))
    if (module := _parsed(source)) is None:
        return Names(words, words)
    top = symtable(ast.unparse(module), "<cell>", "exec")
    symbols = [each for scope in _scopes(top) for each in scope.get_symbols() if each.is_global()]
    defines = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    uses = frozenset(each.get_name() for each in symbols if each.is_referenced())
    return Names(frozenset(defines.union(_changed(module))), words if uses & _BY_STRING else uses)


def needed(wanted: Set[str], cells: Sequence[Cell], known: Set[str] = frozenset()) -> list[str]:
    """The source of each cell, without the statements that no wanted name depends on.

    The `known` names will have values already, so nothing is kept for their sake.
    """
    statements = list(map(_statements, cells))
    flat = [each.names for cell in statements for each in cell]
    used = reached(wanted - known, [Names(defines, uses - known) for defines, uses in flat])
    kept = [[each for each in cell if each.names.defines & used] for cell in statements]
    return [_only(some, cell.source) for some, cell in zip(kept, cells, strict=True)]


def reached(wanted: Set[str], code: Sequence[Names]) -> set[str]:
    """The wanted names, and all those that they depend on in this code, directly or not."""
    wider = {*wanted, _ANYTHING}.union(*(each.uses for each in code if each.defines & wanted))
    return wider if wider == wanted else reached(wider, code)


def _only(statements: list[_Statement], source: str) -> str:
    """The other lines are left empty, so that a message has the line numbers of the notebook."""
    kept = {number for statement in statements for number in statement.lines}
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line if number in kept else "" for number, line in lines).rstrip()


@lru_cache(maxsize=4096)
def _statements(cell: Cell) -> list[_Statement]:
    if (module := _parsed(cell.source)) is None:
        return [_Statement(range(1, cell.source.count("\n") + 2), names(cell.source))]
    body = module.body
    if cell.shows and body and isinstance(body[-1], ast.Expr):
        body = body[:-1]
    return [_statement(each, cell.shows) for each in body]


def _statement(statement: ast.stmt, shows: bool) -> _Statement:
    first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])
    defines, uses = names(ast.unparse(statement))
    if isinstance(statement, ast.Expr) and not shows:  # Then it is there for some other effect.
        defines |= {_ANYTHING}
    return _Statement(range(first, (statement.end_lineno or first) + 1), Names(defines, uses))


def _parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            symtable(source, "<cell>", "exec")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _scopes(scope: SymbolTable) -> Iterator[SymbolTable]:
    yield scope
    for inner in scope.get_children():
        yield from _scopes(inner)


def _changed(code: ast.AST) -> Iterator[str]:
    """The names whose objects are changed in place, as by `table[0] = 1` or `table.clear()`."""
    match code:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case ast.alias(name="*"):
            yield _ANYTHING
        case (
            ast.Subscript(value=owner, ctx=ast.Store() | ast.Del())
            | ast.Attribute(value=owner, ctx=ast.Store() | ast.Del())
            | ast.Expr(ast.Call(ast.Attribute(value=owner)))
        ):
            while isinstance(owner, ast.Subscript | ast.Attribute):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield owner.id
    for inner in ast.iter_child_nodes(code):
        yield from _changed(inner)
