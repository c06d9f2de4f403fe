"""Try a function on cases, against the clock, until one fails."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from more_itertools import chunked, first_true

from lazytree.calling import shown
from lazytree.testing.hints import FAILURES
from lazytree.testing.players import STEPS_A_MOVE, Question
from lazytree.tracing import OutOfTime, Runaway, counted, within

# Counting steps finds an endless loop at once, but is several times slower. So a function that has
# taken this many without one is left to the clock.
_COUNTED_STEPS = 50_000
_STEPS_A_RULE = 1_000_000
PATIENCE = 30  # A call that takes more seconds, and 100 times as long as any before, is endless.


class Case(NamedTuple):
    """One call. Its `claim` is Python code, which both the check and the printed test run."""

    position: Any
    arguments: Callable[[], tuple[Any, ...]]  # It makes them afresh, since a call may change them.
    right: Any  # `Exception`, if it must raise one. For a `question`, the moves that will do.
    claim: str = "{answer} == {right}"
    wanted: str = ""  # in words, if `right` does not say it
    question: Question | None = None
    shortcut: Callable[[], AbstractContextManager[object]] = nullcontext

    def accepts(self, answer: Any) -> bool:
        if self.question:
            return self.question.move_meant(answer) in self.right
        try:
            return bool(_as_function(self.claim)(answer, self.right))
        except (TypeError, ValueError):  # It is not even the right kind of value.
            return False

    def call(self, name: str) -> str:
        """As it is written in a message or a test."""
        arguments = self.arguments()
        first = ["position" if each is self.position else "board" for each in arguments[:1]]
        return f"{name}({', '.join([*first, *map(repr, arguments[1:])])})"

    def described(self, answer: Any) -> str:
        return self.question.described(answer) if self.question else shown(plain(answer), 200)


@cache
def _as_function(claim: str) -> Any:
    return eval("lambda answer, right: " + claim.format(answer="answer", right="right"))


def plain(value: Any) -> Any:
    """NumPy's arrays as lists, which can be compared."""
    return value.tolist() if hasattr(value, "tolist") else value


class Fault(NamedTuple):
    """A call that raised an `error`, `changed` its board into another, or gave a wrong `answer`."""

    case: Case
    answer: Any = None
    error: BaseException | None = None
    changed: Any = None


@dataclass
class Trial:
    """One function's check. It raises `OutOfTime` at the `deadline`."""

    name: str
    function: Callable[..., Any]
    progress: Callable[[str], object] = str
    deadline: float = inf
    passed: set[Any] = field(default_factory=set)  # the positions in which it has been right
    slowest: float = 0
    _steps: int = 0
    _case: Case | None = None  # the latest
    _began: float = 0  # when it did

    def first_fault(self, cases: Iterable[Case]) -> Fault | None:
        for batch in chunked(cases, 100):  # To set the clock takes longer than most calls do.
            if fault := self._in_time(batch):
                return fault
            self.progress(f"{self.name}, {len(self.passed):,} positions")
        return None

    def _in_time(self, batch: list[Case]) -> Fault | None:
        started, patience = monotonic(), max(PATIENCE, 100 * self.slowest)
        seconds = min(patience, self.deadline - started)
        try:
            return within(seconds, lambda: first_true(map(self.fault_in, batch)))
        except OutOfTime as error:
            if seconds < patience:
                raise
            if self._case and monotonic() - self._began > patience / 2:
                endless = Runaway(f"had not returned after {patience:.0f} s")
                return Fault(self._case, error=endless.with_traceback(error.__traceback__))
        finally:
            self.slowest = max(self.slowest, monotonic() - started)
        return self._in_time(batch)  # No one call took so long, so allow them more time.

    def fault_in(self, case: Case) -> Fault | None:
        self._case, self._began, arguments = case, monotonic(), case.arguments()
        try:
            with case.shortcut():
                answer = self._answer(arguments, STEPS_A_MOVE if case.question else _STEPS_A_RULE)
        except OutOfTime:
            raise
        except FAILURES as error:
            is_wanted = case.right is Exception and isinstance(error, Exception)
            return None if is_wanted else Fault(case, error=error)
        if arguments and plain(arguments[0]) != plain(case.arguments()[0]):
            return Fault(case, answer, changed=arguments[0])
        if case.right is Exception or not case.accepts(answer):
            return Fault(case, answer)
        self.passed.add(case.position)
        return None

    def _answer(self, arguments: tuple[Any, ...], max_steps: int) -> Any:
        def call() -> Any:
            answer = self.function(*arguments)
            return list(answer) if isinstance(answer, Iterator) else answer

        if self._steps > _COUNTED_STEPS:
            return call()
        answer, steps = counted(call, max_steps)
        self._steps += steps
        return answer
