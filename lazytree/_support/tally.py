"""Count the calls of a run by depth, and forget each one when it returns.

Until the run ends, it is not known whether the call of a function on trial counts. So those few
calls are kept, and each has its own count of the calls below it.
"""

from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any

from lazytree._support.recursion import RESUMABLE, Recursion, is_first_entry


class _Open:
    """A call that has begun. It adds to `counts[depth]`, which is its nearest trial's."""

    __slots__ = ("caller", "counts", "depth", "is_on_trial", "is_parent")

    caller: "_Open"
    counts: Counter[int]
    depth: int
    is_on_trial: bool
    is_parent: bool


class Tally:
    """`on_call` is a tracer. It calls `stop(frame)` for each call after the first `most`."""

    def __init__(self, recursion: Recursion, most: float, stop: Callable[[FrameType], Any]) -> None:
        root = self._root = _Open()
        root.caller, root.counts, root.depth = root, Counter([0]), 0
        root.is_on_trial = root.is_parent = False
        self._shown, self._parents = recursion.shown, 0
        self._trials: list[tuple[int, _Open]] = []
        shown, hidden, stack, count = recursion.shown, recursion.hidden, [root], 1
        generators: dict[int, _Open] = {}  # by the frame's `id`, which Python soon uses again

        # These two run for every call, so they are closures, and make no call that they can avoid.
        def on_call(frame: FrameType, _: str, __: Any) -> Any:
            nonlocal count
            if id(code := frame.f_code) in hidden:
                return None
            if code.co_flags & RESUMABLE and not is_first_entry(frame):
                call = generators.get(id(frame), stack[-1])
            else:
                is_shown = id(code) in shown
                if not is_shown and (recursion.is_root(frame) or not recursion.follows(frame)):
                    return None
                call = _Open()
                call.caller = caller = stack[-1]
                call.is_parent, call.is_on_trial = False, not is_shown
                if is_shown:
                    call.counts, call.depth = caller.counts, caller.depth + 1
                    call.counts[call.depth] += 1
                    if not caller.is_parent:
                        self._note_child(caller)
                    if (count := count + 1) > most:
                        stop(frame)
                else:
                    call.counts, call.depth = Counter(), 0
                    self._trials.append((id(code), call))
                if code.co_flags & RESUMABLE:
                    generators[id(frame)] = call
            stack.append(call)
            frame.f_trace_lines = False
            return on_event

        def on_event(_: FrameType, event: str, __: Any) -> None:
            if event == "return" and len(stack) > 1:
                stack.pop()

        self.on_call = on_call

    def _note_child(self, call: _Open) -> None:
        while not call.is_parent:
            call.is_parent = True
            self._parents += not call.is_on_trial
            call = call.caller

    def totals(self) -> tuple[tuple[int, ...], int]:
        """The number of calls at each depth, and the number that made no call."""
        counts = Counter(self._root.counts)
        starts = {id(self._root.counts): 0}  # For each count, the depth that it is measured from.
        for code, call in self._trials:
            start = starts[id(call.caller.counts)] + call.caller.depth
            if code in self._shown:
                counts[start := start + 1] += 1
                self._note_child(call.caller)
            starts[id(call.counts)] = start
            counts.update({start + depth: number for depth, number in call.counts.items()})
        parents = sum(call.is_parent for code, call in self._trials if code in self._shown)
        by_depth = tuple(counts[depth] for depth in range(len(counts)))
        return by_depth, sum(by_depth) - self._parents - parents
