"""A lazy sequence that keeps what it has produced."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import Generic, TypeVar

A = TypeVar("A")


class Replay(Generic[A]):
    """The items of `start()`, each made once however many passes read it.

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

    @staticmethod
    def once(iterator: Iterator[A]) -> "Replay[A]":
        """Replay an iterator that cannot start again: if it fails, every later pass fails too."""
        failures: list[BaseException] = []

        def start() -> Iterator[A]:
            if failures:
                raise failures[0]
            try:
                yield from iterator
            except Exception as error:
                failures.append(error)
                raise
            except KeyboardInterrupt:
                failures.append(RuntimeError("this generator of children was interrupted"))
                raise

        return Replay(start)

    def __iter__(self) -> Iterator[A]:
        for index in count():
            if index == len(self._made):
                self._make_one()
            if index == len(self._made):
                return
            yield self._made[index]

    def _make_one(self) -> None:
        source, self._source = self._source, None  # It is put back only if it does not fail.
        if source is None:
            source = islice(self._start(), len(self._made), None)
        self._made.extend(islice(source, 1))
        self._source = source
