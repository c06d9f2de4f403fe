"""Speed up a student's search, by remembering the answers of rules that are right and pure."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import deepcopy
from itertools import islice, repeat
from typing import Any

from lazytree.testing import assert_pure
from lazytree.testing.hints import FAILURES
from lazytree.testing.inspection.source import with_helpers
from tictactoe.testing.cs50 import RULES, Form, rule_cases

Rule = Callable[..., Any]


def remembering(names: Mapping[str, Any], form: Form) -> Callable[[], AbstractContextManager[None]]:
    """A setting in which the search calls each pure rule only once for each board."""
    scope = next((each.__globals__ for each in with_helpers(names["minimax"])), {})
    rules = {name: names[name] for name in RULES[1:] if scope.get(name) is names[name]}
    quick = {name: _remembered(rule) for name, rule in rules.items() if _is_pure(name, rule, form)}

    @contextmanager
    def setting() -> Iterator[None]:
        try:
            scope.update(quick)
            yield
        finally:
            scope.update(rules)

    return setting


def _is_pure(name: str, rule: Rule, form: Form) -> bool:
    """Has it no effect, and does each answer share no list with its board or with another?"""
    for case in islice(rule_cases(name, form), 0, None, 250):
        arguments = case.arguments()
        try:
            values = arguments[0], assert_pure(rule, *arguments), rule(*arguments)
        except FAILURES:
            return False
        rows = [row for value in values if isinstance(value, list) for row in value]
        lists = [id(each) for each in (*values, *rows) if not isinstance(each, Hashable)]
        if len(set(lists)) < len(lists):
            return False
    return True


def _remembered(rule: Rule) -> Rule:
    """A plain search calls it millions of times, so the key is spelled out, which is quickest."""
    copiers: dict[Any, Callable[[], Any]] = {}

    def recall(*arguments: Any, **named: Any) -> Any:
        try:
            (a, b, c), (d, e, f), (g, h, i) = board = arguments[0]
            key = a, b, c, d, e, f, g, h, i, type(board), arguments[1:]
            copier = copiers.get(key)
        except (TypeError, ValueError, IndexError):  # It is no board, so the rule must answer.
            return rule(*arguments, **named)
        if copier and not named:
            return copier()
        answer = rule(*arguments, **named)
        if not (named or isinstance(answer, Iterator)):
            copiers[key] = _copier(answer)
        return answer

    return recall


def _copier(answer: Any) -> Callable[[], Any]:
    """A quick way to make a new copy each time, since the search may change what it is given."""
    if type(answer) is list and list(map(type, answer)) == [list] * 3:
        top, middle, bottom = map(list.copy, answer)
        return lambda: [top.copy(), middle.copy(), bottom.copy()]
    copier: Callable[[], Any] = getattr(deepcopy(answer), "copy", repeat(answer).__next__)
    return copier
