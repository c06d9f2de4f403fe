"""Hold a function to an exercise's rules, such as "no loop" or "never call min"."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator
from types import FunctionType
from typing import Any

from lazytree._support.functions import is_installed, name_of, parts_of
from lazytree.kit.arguments import require_function
from lazytree.testing.inspection.mutation import mutations
from lazytree.testing.inspection.source import (
    Definition,
    Line,
    nodes_in,
    plain_functions,
    syntax_of,
    uses_in,
    with_helpers,
)
from lazytree.testing.report import UNWRITTEN, Report

Names = str | Collection[str]
Rule = Callable[[FunctionType], Iterable[Any]]  # It finds the pieces of syntax that break it.

_LOOPS = ast.For | ast.AsyncFor | ast.While
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_ASSIGNMENTS = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr


def check_style(
    function: Callable[..., Any],
    *,
    no: Names = (),
    uses: Names = (),
    avoids: Names = (),
    given: Names = (),
) -> Report:
    """Read `function`, without running it, and report the first line that breaks a rule.

    - `no` bans any of "loop" (a `for` or `while` statement), "comprehension", "if" (in any form,
      and `match`), "assignment", "rebinding" (giving a name a second value) and "mutation".
    - It must use at least one of the names in `uses`, and none of those in `avoids`.
    - The rules cover its helpers from the same file or notebook too, except for those `given`.

    The source does not show a value's type. So "mutation" goes by the names of the usual methods
    and functions, and counts `a += b` only if the function makes one of them as a list or the like.

    >>> def total(numbers):
    ...     return sum(numbers)
    >>> check_style(total, no=["loop", "rebinding"])
    ✓ Passed: total keeps to the rules: no loop, no rebinding.
    >>> check_style(total, avoids="sum")
    ✗ Failed: total must not use sum, but does at line 2, in total: `return sum(numbers)`.
    """
    require_function("the function to check", function)
    no, uses, avoids, given = (
        [n] if isinstance(n, str) else [*n] for n in (no, uses, avoids, given)
    )
    if unknown := [rule for rule in no if rule not in _RULES]:
        raise ValueError(f"{unknown[0]!r} is not a rule: no= takes any of {', '.join(_RULES)}")
    if not (no or uses or avoids):
        raise ValueError("there are no rules, so the check could not fail")
    name = name_of(function)
    if any(map(_is_blank, map(syntax_of, plain_functions(function)))):
        return UNWRITTEN
    if fault := next(_faults(function, no, uses, avoids, given), ""):
        return Report(False, f"{name} {fault}.", function)
    rules = [f"no {each}" for each in (*no, *avoids)] + [f"uses {' or '.join(uses)}"] * bool(uses)
    return Report(True, f"{name} keeps to the rules: {', '.join(rules)}.")


def _is_blank(definition: Definition | None) -> bool:
    """Does the function still end in `raise NotImplementedError`, with no `return` before it?"""
    if not isinstance(definition, ast.FunctionDef):
        return False
    returns = any(isinstance(node, ast.Return) for node in ast.walk(definition))
    return not returns and ast.unparse(definition.body[-1]).startswith("raise NotImplementedError")


def _faults(
    function: Any, no: list[str], uses: list[str], avoids: list[str], given: list[str]
) -> Iterator[str]:
    written = with_helpers(function, but=given)
    if name_of(function) in avoids:
        yield "is just the function that the answer must not use"
    is_combination = len([*parts_of(function)]) > 1  # compose(sum, map) needs no source.
    if no and not (syntax_of(written[0]) if written else is_combination):
        yield (
            "has no source that can be read. Write it with def or lambda, in a file or in a cell "
            "that does not start with %%"
        )
    for each in written:
        for number, rule in sorted((node.lineno, r) for r in no for node in _RULES[r](each)):
            yield f"must have no {rule}, but has one at {Line(each.__code__, number)}"
    used = [(name, f" at {line}") for each in written for name, line in _names_used(each, given)]
    used += [(name, "") for name in _names_within(function, with_wrappers=True)]
    for name, where in used:
        if name in avoids:
            yield f"must not use {name}, but does{where}"
    if uses and not {*uses} & {name for name, _ in used}:
        yield f"must use {' or '.join(uses)}, but does not"


def _names_used(function: FunctionType, given: list[str]) -> Iterator[tuple[str, Line]]:
    for name, value, line in uses_in(function):
        is_own = any(not is_installed(each.__globals__) for each in plain_functions(value))
        within = [] if name in given else _names_within(value, with_wrappers=is_own)
        yield from ((each, line) for each in (name, *within))
    for decorator in getattr(syntax_of(function), "decorator_list", ()):
        name = ast.unparse(getattr(decorator, "func", decorator)).rpartition(".")[2]
        yield name, Line(function.__code__, decorator.lineno)


def _names_within(value: Any, *, with_wrappers: bool) -> Iterator[str]:
    """In `compose(sum, f)`, those are "sum" and "f", and the wrapper's is "compose"."""
    for part in parts_of(value) if callable(value) else [value]:
        yield name_of(part)
        if with_wrappers and hasattr(type(part), "cache_info"):
            yield "cache" if part.cache_info().maxsize is None else "lru_cache"
        elif with_wrappers and not isinstance(part, FunctionType):
            yield type(part).__name__.lower()


def _any_of(kinds: Any) -> Rule:
    return lambda function: (node for node in nodes_in(function) if isinstance(node, kinds))


def _ifs(function: FunctionType) -> Iterator[ast.AST]:
    for node in nodes_in(function):
        if isinstance(node, ast.If | ast.IfExp | ast.Match):
            yield node
        elif isinstance(node, ast.comprehension):
            yield from node.ifs


def _rebindings(function: FunctionType) -> Iterator[ast.AST]:
    for node in nodes_in(function):
        if isinstance(node, ast.AugAssign | ast.Nonlocal | ast.Global):
            yield node
        elif isinstance(node, Definition):
            parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            body = node.body if isinstance(node.body, list) else [node.body]
            yield from _bound_again(body, parameters)


def _bound_again(nodes: Iterable[ast.AST], bound: set[str]) -> Iterator[ast.AST]:
    """Follow one scope in order, adding to `bound`. Two branches may each bind the same name."""
    for node in nodes:
        match node:
            case ast.If(test, body, orelse):
                yield from _branching([test], [body, orelse], bound)
            case ast.Match(subject, cases):
                yield from _branching([subject], [[*ast.iter_child_nodes(c)] for c in cases], bound)
            case ast.Try([*first, last], handlers, orelse, finalbody):
                # If the last statement raises, it has bound nothing.
                branches = [[last, *orelse], *(handler.body for handler in handlers)]
                yield from _branching(first, branches, bound)
                yield from _bound_again(finalbody, bound)
            case ast.Name(name, ast.Store() | ast.Del()):
                if name in bound and name != "_":
                    yield node
                bound.add(name)
            case ast.comprehension():  # Its own variable is in a scope of its own.
                yield from _bound_again([node.iter, *node.ifs], bound)
            case _ if not isinstance(node, Definition | ast.ClassDef):
                repeats = 2 if isinstance(node, _LOOPS | _COMPREHENSIONS) else 1
                yield from _bound_again([*ast.iter_child_nodes(node)] * repeats, bound)


def _branching(first: list[Any], branches: list[list[Any]], bound: set[str]) -> Iterator[ast.AST]:
    yield from _bound_again(first, bound)
    before = set(bound)
    for branch in branches:
        yield from _bound_again(branch, after := set(before))
        if not (branch and isinstance(branch[-1], ast.Return | ast.Raise)):
            bound |= after


_RULES: dict[str, Rule] = {
    "loop": _any_of(_LOOPS),
    "comprehension": _any_of(_COMPREHENSIONS),
    "if": _ifs,
    "assignment": _any_of(_ASSIGNMENTS),
    "rebinding": _rebindings,
    "mutation": lambda function: (node for node, _ in mutations(function)),
}
