"""When two nodes are the same subtree, and `memo_fold`, which folds such a subtree only once."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from lazytree._support.replay import Replay
from lazytree._support.results import Results
from lazytree.errors import TooDeepError
from lazytree.kit.arguments import (
    MAX_DEPTH,
    is_hashable,
    require_function,
    require_hashable,
    within_stack,
)
from lazytree.transforms import Pruned, Remembered
from lazytree.tree import Expand, RawNode, Tree, require_tree

A = TypeVar("A")
B = TypeVar("B")

MAX_LEVELS = 20_000
_ADVICE = "If the tree is infinite, cut it with prune(depth, tree)."


class Observer:
    """An `expand` that only takes notes on the `observed` one, and so makes the same subtree."""

    __slots__ = ()
    observed: Any

    def reused(self) -> None:
        """A search has found this node in its table."""

    def _pickle_first_(self) -> tuple[Any, ...]:
        return (self.observed,)


def note_reuse(expand: Expand) -> None:
    if isinstance(expand, Observer):
        expand.reused()


def subtree_key(label: object, expand: Expand) -> Hashable:
    """Equal for two nodes if their labels are, and the library makes their children in one way.

    What the library built is taken apart. A user's function is not, and equals only itself.

    >>> from lazytree import node, unfold
    >>> keys = lambda *trees: {subtree_key(tree.label, tree._raw[2]) for tree in trees}
    >>> len(keys(unfold(range, 2), unfold(range, 2))), len(keys(node(2), node(2)))
    (1, 2)
    """
    key: list[object] = []
    parts: list[Any] = [label, expand]
    for part in parts:  # It grows as it is read.
        if isinstance(part, Observer | Remembered):
            parts.append(part.observed)
        elif isinstance(part, Pruned):
            parts += Pruned, part.depth, part.whole
        elif isinstance(part, Tree):
            parts += Tree, part._raw
        elif isinstance(part, tuple):
            key += type(part), len(part)
            parts += part
        elif type(part) is partial and getattr(part.func, "__module__", "").startswith("lazytree."):
            parts += part.func, part.args, *part.keywords.items()
        elif callable(part) or not is_hashable(part):
            key.append(_Itself(id(part), part))
        else:
            key += type(part), part  # `==` alone would take 1 for `True`.
    return tuple(key)


@dataclass(frozen=True, slots=True)
class _Itself:
    id: int
    holder: object = field(compare=False)  # so that no other object can take that id


@within_stack
def memo_fold(
    combine: Callable[[A, Iterator[B]], B],
    tree: Tree[A],
    *,
    key: Callable[[A], Hashable] | None = None,
) -> B:
    """`fold`, but a subtree that comes up again is looked up in a table, and not folded again.

    >>> from lazytree import unfold
    >>> fibonacci = unfold(lambda n: (n - 1, n - 2) if n > 1 else (), 300)
    >>> memo_fold(lambda n, below: sum(below) if below else n, fibonacci)
    222232244629420445529739893461909967206666939096499764990979600

    Two nodes are the same subtree if their labels are equal, and `unfold`, `game_tree` or a
    transform makes their children in the same way. A tree written with `node` needs a `key`.
    Nodes with equal keys must have equal results. The depth that `prune` leaves is allowed for.

    Each result may be used again, so one that can change, such as a list, is refused.
    """
    require_function("combine", combine)
    if key is not None:
        require_function("key", key)
    return _SharingFold(combine, key, require_tree(tree)._raw).result()


class _Unwind(BaseException):
    """Empties Python's stack. It is no `Exception`, so that a `combine` does not catch it."""


class _Child(NamedTuple):
    name: Hashable
    raw: RawNode
    depth: int


class _LookedUp(Results[B]):
    __slots__ = ("_result_of",)

    def __init__(self, result_of: Callable[[_Child], B], children: Iterable[_Child]) -> None:
        super().__init__(children)
        self._result_of = result_of

    def __iter__(self) -> Iterator[B]:
        children: Iterator[Any] = super().__iter__()
        return map(self._result_of, children)


class _SharingFold(Generic[B]):
    """A lazy `combine` has to call into its children, so this recurses as `fold` does.

    Before Python's stack is full it abandons those calls, and goes on from the deepest node.
    `combine` is pure, so it can be called again later for each node above.
    """

    def __init__(
        self,
        combine: Callable[[Any, Iterator[B]], B],
        key: Callable[[Any], Hashable] | None,
        root: RawNode,
    ) -> None:
        self._combine, self._key, self._root = combine, key, root
        self._root_shape = subtree_key(None, root[2])
        self._known: dict[Hashable, B] = {}
        self._path: dict[Hashable, tuple[Any, Replay[_Child]]] = {}  # the unfinished nodes
        self._frozen: dict[int, object] = {}

    def result(self) -> B:
        self._enter(root := self._named(self._root, 0))
        while self._path:
            with suppress(_Unwind):
                self._finish(next(reversed(self._path)), MAX_DEPTH // 4)
        return self._known[root.name]

    def _named(self, raw: RawNode, depth: int) -> _Child:
        label, _, expand = raw
        name = label if self._key is None else self._key(label)
        require_hashable(name, "memo_fold needs a key= that it can look up")
        if self._key is None:
            name = subtree_key(label, expand)
        else:  # Unless the tree is made alike at every depth, it may have been pruned.
            name = name, 0 if subtree_key(None, expand) == self._root_shape else depth
        if name in self._known:
            note_reuse(expand)
        return _Child(name, raw, depth)

    def _enter(self, child: _Child) -> None:
        name, (label, _, expand), depth = child
        if name in self._path:
            raise TooDeepError(f"{label!r:.200} lies below itself, so it has no result. {_ADVICE}")
        if depth > MAX_LEVELS:
            raise TooDeepError(f"memo_fold goes at most {MAX_LEVELS:,} levels deep. {_ADVICE}")
        self._path[name] = label, Replay(lambda: (self._named(c, depth + 1) for c in expand(label)))

    def _finish(self, name: Hashable, room: int) -> None:
        label, children = self._path[name]
        try:
            result = self._combine(label, _LookedUp(partial(self._result_of, room), children))
        except Exception:  # The `combine` above may catch it, and carry on.
            self._path.popitem()
            raise
        if next(reversed(self._path)) is not name:  # `combine` caught `_Unwind` all the same.
            raise _Unwind
        self._path.popitem()
        self._known[name] = _require_frozen(result, self._frozen)

    def _result_of(self, room: int, child: _Child) -> B:
        if child.name not in self._known:
            self._enter(child)
            if not room:
                raise _Unwind
            self._finish(child.name, room - 1)
        return self._known[child.name]


def _require_frozen(result: B, checked: dict[int, object]) -> B:
    """Refuse a result with any part that has no value to hash, as a list or an iterator has not."""
    parts: list[Any] = [result]
    for part in parts:  # It grows as it is read.
        if part is None or isinstance(part, Tree) or id(part) in checked:
            continue
        kind: Any = type(part)
        if kind.__hash__ in (None, object.__hash__):
            raise TypeError(
                f"memo_fold uses each result again, but a {kind.__name__} can change: "
                "return a plain value, such as a number, a tuple or a frozenset, or use fold"
            )
        checked[id(part)] = part
        if isinstance(part, tuple | frozenset):
            parts += part
        elif is_dataclass(part):
            parts += (getattr(part, each.name) for each in fields(part) if each.compare)
    return result
