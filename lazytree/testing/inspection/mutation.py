"""Find the places in a function's source that change a value."""

import ast
from collections.abc import Iterator
from functools import lru_cache, reduce
from types import FunctionType, ModuleType
from typing import Any

from lazytree._support.functions import held, is_installed, name_of
from lazytree.testing.inspection.source import local_names, nodes_in, outside_names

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
_MAKERS = {"list", "set", "dict", "sorted", "bytearray", "deque", "defaultdict", "Counter"}
_DISPLAYS = ast.List | ast.Set | ast.Dict | ast.ListComp | ast.SetComp | ast.DictComp


@lru_cache(64)
def mutations(function: FunctionType) -> list[tuple[Any, ast.expr | None]]:
    """Each piece of syntax that changes a value, with the expression for that value if any."""
    return [*_mutations(function)]


def _mutations(function: FunctionType) -> Iterator[tuple[Any, ast.expr | None]]:
    nodes, outside, local = nodes_in(function), outside_names(function), local_names(function)
    imported = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}

    def real_name(name: str) -> str | None:
        """What a function is called where it comes from, unless the user wrote it."""
        if name not in outside:
            return imported.get(name, None if name in local else name)
        is_own = isinstance(value := outside[name], FunctionType)
        return None if is_own and not is_installed(value.__globals__) else name_of(value)

    def is_module(node: ast.expr) -> bool:
        first, *rest = ast.unparse(node).split(".")
        value = reduce(held, rest, outside.get(first))
        return isinstance(value, ModuleType) or (first in imported and not rest)

    def changes(callee: ast.expr, first_argument: ast.expr | None = None) -> Iterator[Any]:
        match callee:
            case ast.Name(name) if real_name(name) in _FUNCTIONS:
                yield callee, first_argument
            case ast.Attribute(owner, name) if name in _FUNCTIONS and is_module(owner):
                yield callee, first_argument
            case ast.Attribute(owner, name) if name in _METHODS and not is_module(owner):
                yield callee, owner

    for node in nodes:
        match node:
            case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                yield node, node.value
            case ast.AugAssign(ast.Name()) if _is_in_place(node, nodes):
                yield node, node.target
            case ast.Call(callee, arguments):
                yield from changes(callee, *arguments[:1])
                for argument in arguments:  # As in map(out.append, items).
                    yield from changes(argument)
            case ast.Assign(value=value):  # As in push = out.append.
                yield from changes(value)


def _is_in_place(node: ast.AugAssign, nodes: tuple[Any, ...]) -> bool:
    """`a += b` changes a list, but makes a new number. Is either made as a list or the like?"""
    sides = {ast.unparse(node.target), ast.unparse(node.value)}
    values = [node.value, *(value for name, value in _assignments(nodes) if name in sides)]
    values += [part for v in values if isinstance(v, ast.BinOp) for part in (v.left, v.right)]
    makers = {ast.unparse(each.func) for each in values if isinstance(each, ast.Call)}
    is_seen = makers & _MAKERS or any(isinstance(each, _DISPLAYS) for each in values)
    return bool(is_seen) and "frozenset" not in makers


def _assignments(nodes: tuple[Any, ...]) -> Iterator[tuple[str, Any]]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                yield from zip(map(ast.unparse, targets), values, strict=False)
            case ast.Assign([target], value) | ast.AnnAssign(target, value):
                yield ast.unparse(target), value
