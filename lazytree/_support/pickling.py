"""Pickle a tree of any depth.

`pickle` recurses into whatever it has not met before. So it is shown the innermost parts first, and
then finds each of them already done. A class names its parts in a method `_pickle_first_`.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from lazytree._support.replay import ReplayOnce

_MOST_GENERATED = 100_000


def pickled_flat(tree: Any) -> tuple[Any, ...]:
    """The `__reduce__` of a tree."""
    return _rebuilt, (list(_innermost_first(tree._raw[2])), type(tree), tree._raw)


def _rebuilt(_: object, kind: Any, raw: tuple[Any, ...]) -> Any:
    return kind(*raw)


def _innermost_first(outermost: Any) -> Iterator[Any]:
    met: dict[int, Any] = {}
    path: list[tuple[Any, Iterator[Any]]] = [(None, iter([outermost]))]
    generated = count(1)
    while path:
        whole, parts = path[-1]
        for part in parts:
            if isinstance(whole, ReplayOnce) and next(generated) > _MOST_GENERATED:
                raise TypeError(
                    f"cannot pickle generators of over {_MOST_GENERATED:,} nodes: "
                    "build the tree with unfold, which pickles without being read"
                )
            if id(part) not in met and (inner := _parts(part)) is not None:
                met[id(part)] = part
                path.append((part, iter(inner)))
                break
        else:
            path.pop()
            # A tree would list its parts again, and a generator is stored as what it yielded.
            if not hasattr(whole, "_raw") and not isinstance(whole, ReplayOnce):
                yield whole


def _parts(value: Any) -> Iterable[Any] | None:
    if isinstance(value, tuple | list | ReplayOnce):
        return value
    if isinstance(value, partial):
        return value.func, *value.args, *value.keywords.values()
    return value._pickle_first_() if hasattr(type(value), "_pickle_first_") else None
