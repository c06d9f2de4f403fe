"""Spread independent pieces of work over an executor, if there is one."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

A = TypeVar("A")
B = TypeVar("B")


def spread(
    executor: "Executor | None", function: Callable[[A], B], items: Iterable[A]
) -> Iterator[B]:
    """`map(function, items)`, on the workers of `executor`: a pool, or a Dask client.

    >>> list(spread(None, abs, [-1, 2]))
    [1, 2]
    """
    if executor is None:
        return map(function, items)
    if hasattr(executor, "get_executor"):  # A Dask client's own `map` returns futures.
        executor = executor.get_executor()
    if not callable(getattr(executor, "map", None)):
        raise TypeError(f"executor must be a pool such as ProcessPoolExecutor(), not {executor!r}")
    if sys.platform == "win32" and hasattr(executor, "submit"):
        return _results([executor.submit(function, item) for item in items])
    return executor.map(function, list(items))  # Dask needs a list.


def result_of(future: "Future[A]", seconds: float = inf) -> A:
    """`future.result(seconds)` in short waits, since on Windows Ctrl-C cannot end a wait."""
    deadline = monotonic() + seconds
    while not future.done() and (left := deadline - monotonic()) > 0:
        with suppress(TimeoutError):
            future.exception(min(left, 0.1))
    return future.result(0)


def _results(futures: "list[Future[A]]") -> Iterator[A]:
    try:
        yield from map(result_of, futures)
    finally:
        for future in futures:
            future.cancel()
