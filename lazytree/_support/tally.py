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
    """A call that has begun. It adds to `counts[depth]`: its nearest trial's, or the root's."""

    __slots__ = ("caller", "counts", "depth", "is_parent", "spare")

    def __init__(self, caller: "_Open | None", counts: list[int], depth: int) -> None:
        self.caller, self.counts, self.depth = caller or self, counts, depth
        self.is_parent = False
        self.spare: _Open | None = None  # Its last child, which has ended and can be used again.

    def child(self) -> "_Open":
        self.counts += [0] * (self.depth + 2 - len(self.counts))
        return _Open(self, self.counts, self.depth + 1)

    def keep(self) -> "_Open":
        """Hold on to this call and its callers: none of them may be used again."""
        call = self
        while call.caller is not call:
            call = call.caller
            call.spare = None
        return self


class Tally:
    """`on_call` is a tracer. It calls `stop(frame)` for each call after the first `most`."""

    def __init__(self, recursion: Recursion, most: float, stop: Callable[[FrameType], Any]) -> None:
        self._recursion, self._root, self._parents = recursion, _Open(None, [1], 0), 0
        self._trials: list[tuple[int, _Open]] = []
        self._generators: dict[int, _Open] = {}  # by the frame's `id`, which Python soon uses again
        self._plain: set[int] = set()  # The shown functions that are not generators.
        hidden, plain, stack, count = recursion.hidden, self._plain, [self._root], 1

        # These two run for every call, so they are closures, and make no call that they can avoid.
        def on_call(frame: FrameType, _: str, __: Any) -> Any:
            nonlocal count
            if (code := id(frame.f_code)) in hidden:
                return None
            caller = stack[-1]
            if code in plain:
                if not (call := caller.spare):
                    call = caller.spare = caller.child()
                call.is_parent, is_counted = False, True
            else:
                call, is_counted = self._unusual(frame, caller)
                if not call:
                    return None
            if is_counted:
                call.counts[call.depth] += 1
                if not caller.is_parent:
                    self._note_child(caller)
                if (count := count + 1) > most:
                    stop(frame)
            stack.append(call)
            frame.f_trace_lines = False
            return on_event

        def on_event(frame: FrameType, event: str, _: Any) -> None:
            if event == "return":
                frame.f_trace = None  # A generator that goes on later may not be followed then.
                stack.pop()

        self.on_call = on_call

    def _unusual(self, frame: FrameType, caller: _Open) -> tuple[_Open | None, bool]:
        """The call of a generator, or of a function that is new or on trial; and does it count?"""
        code, recursion = frame.f_code, self._recursion
        is_generator = code.co_flags & RESUMABLE
        if is_generator and not is_first_entry(frame):
            return self._generators.get(id(frame), caller), False
        if recursion.is_root(frame) or not recursion.follows(frame):
            return None, False
        if is_shown := id(code) in recursion.shown:
            call = caller.child()
        else:
            self._trials.append((id(code), call := _Open(caller, [0], 0).keep()))
        if is_generator:
            self._generators[id(frame)] = call.keep()
        elif is_shown:
            self._plain.add(id(code))
        return call, is_shown

    def _note_child(self, call: _Open) -> None:
        while not call.is_parent:
            call.is_parent = True
            self._parents += call.depth > 0 or call is self._root  # A trial is added at the end.
            call = call.caller

    def totals(self) -> tuple[tuple[int, ...], int]:
        """The number of calls at each depth, and the number that made no call."""
        shown, counts = self._recursion.shown, Counter(dict(enumerate(self._root.counts)))
        starts = {id(self._root.counts): 0}  # For each count, the depth that it is measured from.
        for code, call in self._trials:
            start = starts[id(call.caller.counts)] + call.caller.depth
            if code in shown:
                counts[start := start + 1] += 1
                self._note_child(call.caller)
            starts[id(call.counts)] = start
            counts.update(dict(enumerate(call.counts, start)))
        parents = sum(call.is_parent for code, call in self._trials if code in shown)
        by_depth = tuple(counts[depth] for depth in range(len(+counts)))
        return by_depth, sum(by_depth) - self._parents - parents
