"""Try a function on cases: pairs of some arguments and the result that they should give."""

import ast
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import getdoc, signature
from typing import Any, NamedTuple, TypeAlias, TypeVar

from lazytree._support.functions import name_of
from lazytree.calling import crash, shown
from lazytree.drawing.display import draw
from lazytree.kit.arguments import require_function, whole_number
from lazytree.kit.wording import plural
from lazytree.position import Position
from lazytree.testing.equality import PATHS, Comparer, first_difference
from lazytree.testing.hints import (
    FAILURES,
    NO_RETURN,
    explain_error,
    joined,
    result_hint,
    shown_call,
    source_hint,
    teachers_reason,
    unsolved,
    whose_turn,
)
from lazytree.testing.inspection.effects import Effects
from lazytree.testing.inspection.lines import with_line
from lazytree.testing.inspection.outside import listening
from lazytree.testing.inspection.purity import ImpureError, Witness, same_twice
from lazytree.testing.inspection.runaway import capped_printing, measuring_memory
from lazytree.testing.inspection.source import Line, nodes_in, plain_functions
from lazytree.testing.inspection.state import copies, restoring
from lazytree.testing.report import Report
from lazytree.tracing import MAX_STEPS, limited
from lazytree.tree import Tree

A = TypeVar("A")
Function: TypeAlias = Callable[..., Any]
Case: TypeAlias = tuple[tuple[Any, ...], Any]

_PURITY = (
    "A pure function builds a new value, and leaves its arguments alone. It keeps nothing from one "
    "call to the next: not in a global or nonlocal name, a default argument or a generator."
)
_EFFECTS = (
    "Its results are right, but a pure function does nothing else. Take out a print once you have "
    "done debugging, return what you want to keep, and to remember results use @cache."
)
_MAX_NODES = 10_000  # To compare in a tree, which may be infinite.


def assert_pure(function: Callable[..., A], /, *args: Any, **kwargs: Any) -> A:
    """Call `function`, and return its result. If it has an effect, raise `AssertionError`.

    >>> assert_pure(sorted, [3, 1, 2], reverse=True)
    [3, 2, 1]
    >>> assert_pure(list.sort, [2, 1])
    Traceback (most recent call last):
    AssertionError: sort([2, 1]) is not pure: it changed its argument [2, 1] into [1, 2].

    The effects are those that `check_pure` looks for. It sets no limit on steps or memory.
    """
    __tracebackhide__ = True  # pytest then points at the test's own line.
    require_function("the function to check", function)
    effects = Effects(function)
    witness, name = Witness(effects.given), name_of(function)

    def require_no_effect() -> None:
        __tracebackhide__ = True
        witness.require_unchanged(AssertionError)
        if effect := effects.first():
            raise AssertionError(f"{shown_call(name, args, **kwargs)} is not pure: it {effect}.")

    try:
        with capped_printing(), listening(effects.hear):
            result: A = witness.call(function, name, *args, **kwargs)
    except (Exception, SystemExit):  # To raise is no excuse for an effect.
        require_no_effect()
        raise
    require_no_effect()
    return result


def check_cases(
    function: Function, cases: Iterable[Case], *, max_steps: int | None = None
) -> Report:
    """Try `function` on pairs of arguments and expected result, and report the first that fails.

    Trees are compared as by `check_trees`, and NumPy's arrays as lists. An expected exception, or
    class of them, must be raised. The function is given copies of the arguments. With
    `max_steps`, a call is stopped after that many lines and calls.

    >>> check_cases(abs, [((-2,), 2), (("two",), TypeError), ((3,), -3)])
    ✗ Failed: abs(3) returned 3, but should return -3.
    """
    comparer = Comparer(_MAX_NODES, _limit(max_steps))
    trial = _Trial(function, function, name_of(function), _listed(cases), comparer)
    with capped_printing():
        return trial.all_of(trial.once) and trial.passed("")


def check_pure(
    function: Function,
    cases: Iterable[Case],
    *,
    through: Function | None = None,
    max_steps: int = MAX_STEPS,
) -> Report:
    """`check_cases`, and also: no argument changes, a second call agrees, and every call ends.

    Neither it nor its helpers may print, use a file, read the clock or the environment, draw at
    random with no seed, or change what outlasts the call, such as a global list. `@cache` is
    allowed, and so are the effects of a function that a case passes in. A wrong result is reported
    first, so a `print` can stay while you look for the cause.

    If `function` returns a function, the expected result may be a list of cases for that one.

    >>> check_pure(lambda n: lambda m: n + m, [((1,), [((2,), 3), ((5,), 6)])])
    ✓ Passed: right on 1 case, and pure.
    >>> check_pure(list.pop, [(([1, 2],), 2)])
    ✗ Failed: pop([1, 2]) is not pure: it changed its argument [1, 2] into [1].

    To compare something else than the result itself, give `through(function, *arguments)`. Its
    docstring says what it finds, and an `assert` in it may give a reason of its own.

    >>> def length(function, n):
    ...     "the length of range({n})"
    ...     return len(function(n))
    >>> check_pure(range, [((3,), 4)], through=length)
    ✗ Failed: the length of range(3) is 3, but should be 4.

    A call is stopped after `max_steps` lines and calls, or when it has filled 100 MB.
    """
    require_function("the function to check", function)
    if through is not None:
        require_function("through", through)
    effects = Effects(function, through)
    comparer = Comparer(_MAX_NODES, partial(effects.during, _limit(max_steps)))
    trial = _Trial(function, function, name_of(function), _listed(cases), comparer, through)
    with capped_printing(), measuring_memory():
        report = trial.all_of(partial(trial.twice, effects))
    return report and next(iter(trial.impurities), trial.passed(", and pure"))


def _limit(max_steps: int | None) -> Function:
    if max_steps is None:
        return operator.call
    return partial(limited, max_steps=whole_number("max_steps", max_steps, 1))


def _listed(cases: Iterable[Case]) -> list[Case]:
    listed = []
    for case in cases:
        try:
            arguments, expected = case
            listed.append((tuple(arguments), expected))
        except (TypeError, ValueError):
            form = "a tuple of arguments and a result, as in ((-2,), 2)"
            raise TypeError(f"a case must be a pair of {form}, not {shown(case)}") from None
    if not listed:
        raise ValueError("there are no cases, so the check could not fail")
    return listed


class _Raised(NamedTuple):
    """The outcome of a call that raised the kind of exception that its case expects."""

    words: str
    is_right: bool


def _exception_in(expected: Any) -> type[BaseException] | None:
    kind = expected if isinstance(expected, type) else type(expected)
    return kind if issubclass(kind, BaseException) else None


def _outcome(work: Callable[[], Any], expected: Any) -> Any:
    try:
        return work()
    except (Exception, SystemExit) as error:
        kind = _exception_in(expected)
        is_blank = isinstance(error, NotImplementedError) and kind is not NotImplementedError
        if kind is None or not isinstance(error, kind) or is_blank:
            raise
        return _Raised(crash(error), expected is kind or str(error) == str(expected))


def _wanted(expected: Any, verb: str = "return", room: int = 400) -> str:
    return f"{'raise' if _exception_in(expected) else verb} {shown(expected, room)}"


@dataclass(frozen=True)
class _Trial:
    answer: Function  # What the student wrote: `function`, or the function that returned it.
    function: Function
    name: str
    cases: list[Case]
    comparer: Comparer  # Its `run` holds a call to the limit on steps.
    through: Function | None = None
    impurities: list[Report] = field(default_factory=list)  # To report if every result is right.

    def all_of(self, check: Callable[[tuple[Any, ...], Any], Report]) -> Report:
        for arguments, expected in self.cases:
            with restoring(arguments):
                if not (report := check(arguments, expected)):
                    return report
        return Report(True, "")

    def passed(self, more: str) -> Report:
        extent = f" Only the first {_MAX_NODES:,} nodes of a tree were compared."
        right = f"right on {plural(len(self.cases), 'case')}{more}."
        return Report(True, right if self.comparer.is_whole else right + extent)

    def once(self, arguments: tuple[Any, ...], expected: Any) -> Report:
        call, [copy] = self.wording(arguments), copies(arguments, 1)
        try:
            work = partial(with_line, self.function, *copy)
            outcome = self.comparer.run(partial(_outcome, work, expected))
            result, line = (outcome, None) if isinstance(outcome, _Raised) else outcome
            return self.compared(call, arguments, result, expected, line)
        except FAILURES as error:
            return self.crashed(call, arguments, error, f" It should {_wanted(expected)}.")

    def twice(self, effects: Effects, arguments: tuple[Any, ...], expected: Any) -> Report:
        call, witness = self.wording(arguments), Witness(effects.given)

        def attempt(arguments: tuple[Any, ...]) -> Any:
            work = partial(witness.call, self.function, self.name, *arguments)
            if self.through:
                work = partial(self.through, witness.watching(self.function, self.name), *arguments)
            result = self.comparer.run(partial(_outcome, work, expected))
            witness.require_unchanged()
            return result

        first, second = copies(arguments, 2)
        try:
            result = same_twice(call, partial(attempt, first), partial(attempt, second))
            if callable(result) and isinstance(expected, list):
                inner = replace(
                    self, function=result, name=call, cases=_listed(expected), through=None
                )
                report = inner.all_of(partial(inner.twice, effects))
            else:
                line = None if self.through else witness.line
                report = self.compared(call, arguments, result, expected, line)
                again = replace(self.comparer, max_nodes=100)
                if report and (place := again.difference(result, expected)):
                    raise ImpureError(f"{call} is not pure: when its tree is read again, {place}.")
            witness.require_unchanged()
        except ImpureError as error:
            effect = effects.first()
            cause = f"It {effect}." if effect not in str(error) else ""
            return self.failed(joined(str(error), cause), arguments, _PURITY)
        except FAILURES as error:
            more = f" It should {_wanted(expected)}." if _exception_in(expected) else ""
            report = self.crashed(call, arguments, error, more)
        if self.through and witness.returned_none and not report and not self.may_return_none():
            message = f"{witness.returned_none} returned None."
            return Report(False, message, arguments, hint=NO_RETURN)
        if not self.impurities and (effect := effects.first()):
            message = f"{self.name if self.through else call} is not pure: it {effect}."
            self.impurities.append(Report(False, message, arguments, hint=_EFFECTS))
        return report

    def may_return_none(self) -> bool:
        """Is `None` a right result for some case, from an answer that does have a `return`?"""
        syntax = (node for each in plain_functions(self.answer) for node in nodes_in(each))
        has_return = any(isinstance(node, ast.Return | ast.Lambda) for node in syntax)
        return has_return and any(expected is None for _, expected in self.cases)

    def wording(self, arguments: tuple[Any, ...]) -> str:
        """What a case finds out, in terms of the student's function and never of `through`."""
        if not self.through:
            return shown_call(self.name, arguments)
        with suppress(TypeError, LookupError, ValueError):
            named = signature(self.through).bind(self.function, *arguments).arguments
            if words := getdoc(self.through):
                return words.format(**{name: shown(value) for name, value in named.items()})
        return f"the outcome of {shown_call(self.name, arguments)}"

    def compared(
        self, call: str, arguments: tuple[Any, ...], result: Any, expected: Any, line: Line | None
    ) -> Report:
        if isinstance(result, _Raised):
            message = f"{call} {result.words}, but should {_wanted(expected)}."
            return Report(True, "") if result.is_right else self.failed(message, arguments, "")
        if (place := self.comparer.difference(result, expected)) is None:
            return Report(True, "")
        does, do = ("is", "be") if self.through else ("returned", "return")
        where = f"It {'ended' if result is None else 'returned'} at {line}." if line else ""
        if place:
            message = joined(f"{call} {does} the wrong tree: {place}.", where)
            return self.failed(message, arguments, PATHS)
        difference = first_difference(result, expected)
        room = 100 if difference else 400
        message = f"{call} {does} {shown(result, room)}, but should {_wanted(expected, do, room)}."
        message = joined(message, difference, where)
        fits = not (_exception_in(expected) or (result is None and self.may_return_none()))
        return self.failed(message, arguments, result_hint(result, expected) if fits else "")

    def crashed(
        self, call: str, arguments: tuple[Any, ...], error: BaseException, more: str = ""
    ) -> Report:
        if (report := unsolved(error, self.answer)) is not None:
            return report
        if reason := teachers_reason(error, self.answer):
            return self.failed(reason, arguments, "")
        happened, hint = explain_error(error, self.answer)
        subject = f"{call} could not be worked out: it" if self.through else call
        return self.failed(f"{subject} {happened}.{more}", arguments, hint)

    def failed(self, message: str, arguments: tuple[Any, ...], hint: str) -> Report:
        """A report that draws the first tree or position among the arguments."""
        subject = next((each for each in arguments if _is_drawn(each)), None)
        position, picture = subject.label if isinstance(subject, Tree) else subject, None
        with suppress(Exception):  # Anyone's position may be unable to draw itself.
            if isinstance(position, Position) and position.moves():
                message += f" There, {whose_turn(position)}."
            picture = draw(subject) if subject is not None else None
        hint = joined(source_hint(self.answer), hint)
        return Report(False, message, arguments, hint=hint, picture=picture)


def _is_drawn(value: Any) -> bool:
    return isinstance(value, Tree | Position) and not isinstance(value, type)
