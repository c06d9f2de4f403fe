"""See laziness: run anything over a tree, and find out which nodes it forced."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from typing import Any, Generic, TypeVar

from more_itertools import nth

from lazytree._support.replay import Replay
from lazytree.drawing.card import Card
from lazytree.drawing.drawable import Drawable
from lazytree.drawing.labels import Noted
from lazytree.kit.arguments import require_function
from lazytree.kit.wording import plural
from lazytree.sharing import Observer
from lazytree.tracing import limited
from lazytree.traversals import levels, walk
from lazytree.tree import Expand, RawNode, Tree, node, require_tree

A = TypeVar("A")
B = TypeVar("B")
_STEPS_TO_LOOK = 1_000_000


@dataclass
class _Trace:
    """The part of a subtree that has been forced so far."""

    label: Any
    edge: Any
    children: list["_Trace"] = field(default_factory=list)
    read_to_the_end: bool = False
    rank: int = 0  # its place in the order in which nodes were first made, from 1
    times: int = 1
    was_looked_up: bool = False
    expand: Expand | None = None

    def has_more(self) -> bool:
        """Is there a child that was not forced? Only a look can tell, and it is taken once."""
        if self.expand and not self.read_to_the_end:
            self.read_to_the_end = _ends_after(len(self.children), self.expand, self.label)
        self.expand = None
        return not self.read_to_the_end

    def __getstate__(self) -> dict[str, Any]:
        self.has_more()  # This lets go of the watched tree, which may be one that does not pickle.
        return vars(self)

    def _pickle_first_(self) -> list["_Trace"]:
        return self.children


def _ends_after(count: int, expand: Expand, label: Any) -> bool:
    """Are there surely no more children? The next may print, raise or never come, so take care."""
    try:
        with redirect_stdout(StringIO()):
            return limited(lambda: nth(expand(label), count), _STEPS_TO_LOOK) is None
    except KeyboardInterrupt:
        raise
    except BaseException:  # Even `sys.exit` or `pytest.fail` may have been left there as a trap.
        return False


@dataclass(frozen=True, repr=False)
class Watched(Drawable, Generic[A, B]):
    """What a function returned, and the part of its tree that it `forced` on the way.

    `order` has the labels in the order in which they were first made. `forcings` counts each time
    that a node was made, repeats included.
    """

    result: B
    forced: Tree[A]
    _with_unseen: Tree[Any]
    order: tuple[A, ...]
    forcings: int

    @property
    def nodes(self) -> int:
        """How many different nodes were forced, counting the root."""
        return sum(1 for _ in walk(self.forced))

    @property
    def by_depth(self) -> tuple[int, ...]:
        return tuple(sum(1 for _ in level) for level in levels(self.forced))

    def _summary(self) -> str:
        repeats = f", in {self.forcings:,} forcings" if (self.forcings or 0) > self.nodes else ""
        return f"{plural(self.nodes, 'node')} forced{repeats}"

    def _tree_(self) -> tuple[Tree[Any], str]:
        return self._with_unseen, self._summary()

    def __repr__(self) -> str:
        return f"<{self._summary()}, to get {self.result!r}>"

    def __str__(self) -> str:
        return str(self._with_unseen)


def watch(function: Callable[[Tree[A]], B], tree: Tree[A]) -> Watched[A, B]:
    """Run `function(tree)`, and keep the nodes that it forces.

    In the picture, "#2" is the second node to be made, and "×3" one that was made three times. A
    "?" stands for children that the function never asked for, and "in table" where `memo_fold` had
    no need to. If the function returns something lazy, what is forced later is not recorded.

    To know whether a "?" is due, the picture looks for one more child. That look is not counted,
    and if it fails or takes long, the "?" stays.

    >>> from lazytree import unfold
    >>> print(watch(lambda tree: tree.children[1].label, unfold(lambda n: (n + 1, 2 * n), 3)))
    3  #1
    ├─ 4  #2
    │  └─ ?
    └─ 6  #3
       └─ ?
    """
    require_function("function", function)
    label, edge, expand = require_tree(tree)._raw
    log = [root := _Trace(label, edge, rank=1, expand=expand)]
    result = function(Tree(label, edge, _Spy(expand, root, log)))
    order, forcings = tuple(trace.label for trace in log), sum(trace.times for trace in log)
    log.clear()
    return Watched(result, _replayed(root, False), _replayed(root, True), order, forcings)


@dataclass(eq=False, slots=True)
class _Spy(Observer):
    """Adds what is made to the `log`, until the log is emptied."""

    observed: Expand
    trace: _Trace
    log: list[_Trace]

    def __call__(self, label: Any) -> Iterator[RawNode]:
        traces, log = self.trace.children, self.log
        make = getattr(self.observed, "make", None)
        is_remembered = isinstance(getattr(make, "children", make), Replay)
        for index, (child, edge, more) in enumerate(self.observed(label)):
            if log and index == len(traces):
                traces.append(_Trace(child, edge, rank=len(log) + 1, expand=more))
                log.append(traces[index])
            elif log and not is_remembered:
                traces[index].times += 1
            yield child, edge, _Spy(more, traces[index], log) if log else more
        self.trace.read_to_the_end |= bool(log)

    def reused(self) -> None:
        self.trace.was_looked_up |= bool(self.log)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (self.observed,)


class _Unseen:
    def _card_(self) -> Card:
        return Card("?", style="unseen", has_children=False)


def _replayed(trace: _Trace, unseen: bool) -> Tree[Any]:
    """The forced tree; or with `unseen`, the one to draw."""
    times = f" ×{trace.times}" * (trace.times > 1)
    note = f"#{trace.rank}{times}" + "\nin table" * trace.was_looked_up
    label = Noted(trace.label, note) if unseen and trace.rank else trace.label
    return node(label, partial(_replayed_children, trace, unseen), edge=trace.edge)


def _replayed_children(trace: _Trace, unseen: bool) -> Iterator[Tree[Any]]:
    yield from (_replayed(child, unseen) for child in trace.children)
    if unseen and not trace.was_looked_up and trace.has_more():
        yield node(_Unseen())
