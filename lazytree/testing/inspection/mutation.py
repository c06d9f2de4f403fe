"""Find the places in a function's source that change a value."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from lazytree._support.functions import is_installed, name_of
from lazytree.testing.inspection.source import nodes_in, outside_names

_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
    *("difference_update", "intersection_update", "symmetric_difference_update", "move_to_end"),
    *("subtract", "shuffle", "__setitem__", "__delitem__", "__setattr__", "__delattr__"),
    *("__iadd__", "__ior__"),
}
_FUNCTIONS = {  # Each changes its first argument.
    *("setattr", "delattr", "setitem", "delitem", "iadd", "iconcat", "ior", "shuffle"),
    *("heapify", "heappush", "heappop", "heappushpop", "heapreplace"),
    *("insort", "insort_left", "insort_right"),
}
_MUTABLE = {"list", "set", "dict", "sorted", "bytearray", "deque", "defaultdict", "Counter"}
_IMMUTABLE = {"int", "float", "bool", "str", "tuple", "frozenset", "len"}


@lru_cache(64)
def mutations(function: FunctionType) -> list[tuple[Any, ast.expr | None]]:
    """Each piece of syntax that changes a value, with the expression for that value if any."""
    return [*_mutations(function)]


def _mutations(function: FunctionType) -> Iterator[tuple[Any, ast.expr | None]]:
    nodes, outside = [*nodes_in(function)], outside_names(function)
    local = local_names(function) | {
        node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)
    }
    imported = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}

    def function_name(node: ast.expr) -> str | None:
        """What `node` is really called, if it is a built-in or comes from a module."""
        match node:
            case ast.Name(name) if name in imported:
                return imported[name]
            case ast.Name(name) if name not in local:
                value = outside.get(name)
                is_own = isinstance(value, FunctionType) and not is_installed(value.__globals__)
                return None if is_own else name_of(value) if name in outside else name
            case ast.Attribute(owner, name) if is_module(ast.unparse(owner).split(".")):
                return name
        return None

    def is_module(path: list[str]) -> bool:
        first, *rest = path
        value = None if first in local else outside.get(first)
        for name in rest:
            value = getattr(value, name, None) if isinstance(value, ModuleType) else None
        return isinstance(value, ModuleType) or (first in imported and not rest)

    def changes(callee: ast.expr, arguments: list[ast.expr]) -> Iterator[Any]:
        if name := function_name(callee):
            if name in _FUNCTIONS:
                yield callee, next(iter(arguments), None)
        elif isinstance(callee, ast.Attribute) and callee.attr in _METHODS:
            yield callee, callee.value

    for node in nodes:
        match node:
            case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                yield node, node.value
            case ast.AugAssign(ast.Name()) if _is_in_place(node, nodes):
                yield node, node.target
            case ast.Call(callee, arguments):
                yield from changes(callee, arguments)
                for argument in arguments:  # As in map(out.append, items).
                    yield from changes(argument, [])
            case ast.Assign(value=value):  # As in push = out.append.
                yield from changes(value, [])


def local_names(function: FunctionType) -> set[str]:
    """The parameters of a function and of those inside it, and the names that they assign to."""
    parameters = {node.arg for node in nodes_in(function) if isinstance(node, ast.arg)}
    return parameters | assigned(function)


def assigned(function: FunctionType) -> set[str]:
    """The names that a function, or one inside it, assigns to."""
    names = (node for node in nodes_in(function) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _is_in_place(node: ast.AugAssign, nodes: list[Any]) -> bool:
    """`+=` changes a list, but makes a new number. With no clue, only `|=` and `&=` count."""
    clues = [*_sources(node.target, nodes), node.value, *_sources(node.value, nodes)]
    known = (each for each in map(_is_mutable, clues) if each is not None)
    return next(known, isinstance(node.op, ast.BitOr | ast.BitAnd))


def _sources(name: ast.expr, nodes: list[Any]) -> Iterator[Any]:
    """The values and annotations that a name is given."""
    for node in nodes:
        pairs: Any = []
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = zip(targets, values, strict=False)
            case ast.Assign([target], value) | ast.AnnAssign(target, value):
                pairs = [(target, value)]
            case ast.arguments(args=parameters, defaults=defaults):
                pairs = [*zip(parameters[::-1], defaults[::-1], strict=False)]
                pairs += [(each, each.annotation) for each in parameters]
        yield from (value for target, value in pairs if _name(target) == _name(name))


def _name(node: ast.AST) -> str:
    return node.arg if isinstance(node, ast.arg) else ast.unparse(node)


def _is_mutable(node: Any) -> bool | None:
    """Does this value, or annotation, stand for something that can change? `None` if unknown."""
    match node:
        case ast.List() | ast.Set() | ast.Dict() | ast.ListComp() | ast.SetComp() | ast.DictComp():
            return True
        case ast.Constant(None):
            return None
        case ast.Constant() | ast.Tuple() | ast.JoinedStr() | ast.UnaryOp():
            return False
        case ast.Call(inner) | ast.Subscript(inner):
            return _is_mutable(inner) if isinstance(inner, ast.Name) else None
        case ast.Name(name) if name in _MUTABLE | _IMMUTABLE:
            return name in _MUTABLE
        case ast.BinOp(left, _, right):
            return _is_mutable(right) if (known := _is_mutable(left)) is None else known
    return None
