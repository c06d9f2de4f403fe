"""Mark a student's notebook: run it in a real kernel, with the teacher's checks for its own.

An answer passes if it does so when the notebook is run from top to bottom. If it uses a name from
lower down, it is then tried again, as it would be by a student who scrolls back up.
"""

import asyncio
import json
import re
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import NamedTuple

from nbformat import NotebookNode

from lazytree.course.kernel import Fault, Kernel
from lazytree.course.lessons import Exercise, Lesson, with_solutions
from lazytree.course.script import (
    Step,
    check_for,
    depends_on,
    further_cases,
    never_set,
    preparation,
    script,
    shared,
)
from lazytree.course.slicing import names

SECONDS = 60
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_TAMPERED = "This notebook has changed how the checks work, so they cannot mark it."


class Work(NamedTuple):
    """A student's copy of a lesson, and the Python files that were handed in beside it."""

    student: str
    file: str
    lesson: Lesson
    notebook: NotebookNode
    modules: Mapping[str, bytes] = {}


class Mark(NamedTuple):
    """Whether an answer passed, and what its check said."""

    passed: bool
    message: str
    alarm: str = ""  # what the teacher must be told about how the notebook behaved


Marks = dict[str, Mark]  # by the label of the exercise


def mark_all(
    works: Sequence[Work],
    *,
    jobs: int = 1,
    seconds: float = SECONDS,
    progress: Callable[[Work, Marks], None] = lambda work, marks: None,
) -> list[Marks]:
    """Mark each notebook in a kernel of its own, `jobs` at a time. `seconds` is for one cell.

    An error is raised only when the other notebooks have been marked, and a signal only when
    every kernel and temporary folder is cleared away. `progress` is given each finished one.
    """
    free, marks = asyncio.Semaphore(jobs), {}
    errors: list[Exception] = []

    def is_called_off() -> bool:
        return bool(signals)

    async def one(place: int, work: Work) -> None:
        async with free:
            try:
                if not is_called_off():
                    marks[place] = await _mark(work, seconds, is_called_off)
                    progress(work, marks[place])
            except Exception as error:
                errors.append(error)

    async def everything() -> None:
        await asyncio.gather(*starmap(one, enumerate(works)))

    # ZeroMQ, which talks to the kernels, cannot use the loop that Windows has by default.
    with (
        _signals_put_off() as signals,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(everything())
    if errors:
        raise errors[0]
    return [marks[place] for place in range(len(works))]


@contextmanager
def _signals_put_off() -> Iterator[list[int]]:
    """List the signals to stop as they come, and let the first take effect only at the end."""
    signals: list[int] = []
    handlers = {each: signal.getsignal(each) for each in STOP_SIGNALS}
    for each, handler in handlers.items():
        if handler != signal.SIG_IGN:
            signal.signal(each, lambda number, _: signals.append(number))
    try:
        yield signals
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        if signals:
            signal.raise_signal(signals[0])


async def _mark(work: Work, seconds: float, is_called_off: Callable[[], bool]) -> Marks:
    """Mark a notebook, and take away each mark from a check that its code has broken."""

    async def run(notebook: NotebookNode, modules: Mapping[str, bytes]) -> _MarkingRun:
        async with Kernel({**modules, **work.lesson.files}, seconds, is_called_off) as kernel:
            await (marking := _MarkingRun(work.lesson, notebook, kernel)).mark()
            return marking

    theirs = await run(work.notebook, work.modules)
    marks, told = theirs.marks, theirs.kernel.told
    # A teacher's own check may pass a wrong answer with no help, as their solutions would show.
    weak = (await run(with_solutions(work.lesson), {})).fooled if theirs.fooled else set()
    for exercise, _ in theirs.fooled - weak:
        marks[exercise] = Mark(False, _TAMPERED)
    is_tampered, refused = theirs.fooled - weak or "tampered" in told, told.get("refused")
    alarms = [_TAMPERED] if is_tampered else []
    alarms += [f"This notebook tried to open {refused}, and was refused."] if refused else []
    return {
        each.label: marks[each]._replace(alarm=" ".join(alarms)) for each in work.lesson.exercises
    }


class _MarkingRun:
    """One notebook's time in its kernel."""

    def __init__(self, lesson: Lesson, notebook: NotebookNode, kernel: Kernel) -> None:
        self.lesson, self.notebook, self.kernel = lesson, notebook, kernel
        self.steps = script(lesson, notebook)
        self.marks: dict[Exercise, Mark] = {}
        self.fooled: set[tuple[Exercise, str]] = set()  # a check, and a wrong answer that it passed
        self.faults: dict[str, Fault | None] = {}  # by the source of the cell

    async def mark(self) -> None:
        for step in self.steps:
            await self._run(step)
            for exercise in step.then:
                self.marks[exercise] = await self._check(exercise)
        failed = [exercise for exercise, mark in self.marks.items() if not mark.passed]
        for exercise in failed:
            self.marks[exercise] = await self._reconsider(exercise, self.marks[exercise])
        if failed:  # The teacher should hear of tampering that earned nothing, too.
            await self._try_wrong_answers(failed[0])

    async def _reconsider(self, exercise: Exercise, mark: Mark) -> Mark:
        """Run the check again, and then the answer and the check. Say which cells went wrong."""
        used = depends_on(exercise.name, self.steps)
        below = self._below(exercise)
        own = [step for step in self.steps[:below] if step.is_students and _gives(step, used)]
        if any(_gives(step, used) for step in self.steps[below:]):
            mark = await self._check(exercise)
            if not mark.passed:
                for step in own:
                    await self._run(step)
                mark = await self._check(exercise)
        faults = [(step, self.faults.get(step.source)) for step in self.steps]
        notes = [
            _note(step.source, fault) for step, fault in faults if fault and _gives(step, used)
        ]
        return mark if mark.passed else mark._replace(message="\n\n".join([mark.message, *notes]))

    def _below(self, exercise: Exercise) -> int:
        return 1 + next(place for place, step in enumerate(self.steps) if exercise in step.then)

    async def _run(self, step: Step) -> None:
        earlier = self.faults.get(step.source)
        if step.source and not (earlier and earlier.stopped):
            self.faults[step.source] = await self.kernel.run(step.source)

    async def _check(self, exercise: Exercise) -> Mark:
        if exercise in never_set(self.lesson, self.notebook):
            return Mark(False, "This copy of the lesson is older than the exercise.")
        mark = await self._examine(exercise)
        if mark.passed:
            await self._try_wrong_answers(exercise)
        return mark

    async def _try_wrong_answers(self, exercise: Exercise) -> None:
        """However a check has been tampered with, the sign is that it no longer fails these."""
        idle = re.sub(r"raise NotImplementedError.*", "pass", exercise.answer)
        for wrong in dict.fromkeys([exercise.answer, idle]):
            if (await self._examine(exercise, instead=wrong)).passed:
                self.fooled.add((exercise, wrong))

    async def _examine(self, exercise: Exercise, instead: str | None = None) -> Mark:
        """Run the teacher's checks on the student's answer, or else on the source `instead`."""
        known = shared(self.lesson, self.steps[: self._below(exercise)])
        is_theirs = instead is None
        job = {
            "name": exercise.name,
            "shared": sorted(known if is_theirs else known - {exercise.name}),
            "lesson": [*preparation(self.lesson, exercise, known), instead or ""],
            "check": check_for(exercise, self.notebook),
            "further": further_cases(self.lesson, exercise) if is_theirs else "",
        }
        fault = await self.kernel.run(f"%%examine\n{json.dumps(job)}", remember=False)
        verdict = self.kernel.told.pop("verdict", None)
        if fault or not verdict:
            return Mark(False, f"The check {fault.words if fault else 'did not finish'}.")
        return Mark(*verdict)


def _gives(step: Step, used: set[str]) -> bool:
    return bool(names(step.source).defines & used)


def _note(source: str, fault: Fault) -> str:
    first_line = source.strip().partition("\n")[0]
    return f"The cell that starts {first_line[:80]!r} {fault.words}"
