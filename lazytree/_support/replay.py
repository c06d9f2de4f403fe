"""Children that can be read again and again, in whatever form `node` was given them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import count, islice
from threading import RLock
from types import FunctionType, GeneratorType
from typing import Any, Generic, TypeVar, cast

from lazytree._support.results import LikeAList
from lazytree.kit.arguments import not_a_tree

A = TypeVar("A")


def repeatable(children: Any) -> Callable[[], Iterable[Any]]:
    """A function that gives these children each time that it is called."""
    if type(children) is FunctionType or isinstance(children, Replay):
        return children
    if isinstance(children, Iterator):
        return Kept(ReplayOnce(children))
    if isinstance(children, Collection) and not isinstance(children, LikeAList):
        return Kept(tuple(map(_require_tree, children)))
    if isinstance(children, Iterable):
        return partial(iter, children)
    if callable(children):
        return cast(Callable[[], Iterable[Any]], children)
    raise TypeError(
        f"children must be a function, or a list or other iterable of trees, not {children!r}"
    )


def _require_tree(child: Any) -> Any:
    if not hasattr(type(child), "_raw"):
        raise not_a_tree(child)
    return child


def as_children(made: Any, label: object) -> Iterator[Any]:
    """An iterator over what `unfold`'s function returned, or an error that says what it should."""
    try:
        return iter(made)  # type: ignore[no-any-return]
    except TypeError:
        raise TypeError(
            f"expand must return a list of the children's labels, or [] for a leaf, but for "
            f"{label!r:.200} it returned {made!r:.200}"
        ) from None


def fresh(expand: Any) -> Iterable[Any]:
    """Call the function for a node's children. A used iterator would lose them silently."""
    made = expand.make()
    if isinstance(made, GeneratorType):
        is_used = made.gi_suspended or not made.gi_frame
    elif hasattr(made, "__next__"):  # Only a generator can tell whether it has been read.
        is_used, expand.last = made is expand.last, made
    elif hasattr(made, "__iter__"):
        is_used = False
    else:
        raise TypeError(
            f"the function for a node's children must return a list or a generator, not {made!r}"
        )
    if is_used:
        raise ValueError(
            f"the function for a node's children returned a {type(made).__name__} that has been "
            "read before: write it inside the function, so that each call makes a new one"
        )
    return made  # type: ignore[no-any-return]


class Kept:
    """Children that are stored: all at once, or as a generator yields them."""

    __slots__ = ("children",)

    def __init__(self, children: Iterable[Any]) -> None:
        self.children = children

    def __call__(self) -> Iterable[Any]:
        return self.children

    def __reduce__(self) -> tuple[Any, ...]:
        """As raw nodes, or each child would list again all that is below it for `pickle`."""
        return _kept, ([(type(child), _require_tree(child)._raw) for child in self.children],)

    def _pickle_first_(self) -> Iterable[Any]:
        return [self.children] if isinstance(self.children, ReplayOnce) else self.children


def _kept(children: list[tuple[Any, tuple[Any, ...]]]) -> Kept:
    return Kept(tuple(kind(*raw) for kind, raw in children))


class Replay(Generic[A]):
    """The items of `start()`, each made once however many passes, or threads, read it.

    `itertools.tee` does nearly this, but after an error (or Ctrl-C) in its source it reports a
    quiet end, and a node would lose children. This starts the source again instead.

    >>> squares = Replay(lambda: (n * n for n in range(3)))
    >>> list(squares), list(squares)
    ([0, 1, 4], [0, 1, 4])
    """

    def __init__(self, start: Callable[[], Iterable[A]]) -> None:
        self._start = start
        self._source: Iterator[A] | None = None
        self._made: list[A] = []
        self._lock = RLock()

    def __iter__(self) -> Iterator[A]:
        for index in count():
            with self._lock:
                if index == len(self._made):
                    self._make_one()
                if index == len(self._made):
                    return
            yield self._made[index]

    __call__ = __iter__

    def _make_one(self) -> None:
        source, self._source = self._source, None  # It is put back only if it does not fail.
        if source is None:
            source = islice(self._start(), len(self._made), None)
        self._made.extend(islice(source, 1))
        self._source = source

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay, (self._start,)

    def _pickle_first_(self) -> tuple[Any, ...]:
        return (self._start,)


class ReplayOnce(Replay[A]):
    """Replay an iterator that cannot start again: if it fails, every later pass fails too."""

    def __init__(self, iterator: Iterator[A]) -> None:
        failures: list[BaseException] = []

        def start() -> Iterator[A]:
            if failures:
                raise failures[0]
            try:
                yield from iterator
            except Exception as error:
                failures.append(error)
                raise
            except BaseException:  # Ctrl-C, or a limit on steps or time
                failures.append(RuntimeError("this generator of children was interrupted"))
                raise

        super().__init__(start)
