"""Put one node of an evaluated tree together, once a search knows its value.

Like `lazytree.reference`, which builds every node this way, it has no loop and no mutation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, starmap, zip_longest
from math import inf
from operator import ge
from typing import Any, TypeAlias

from lazytree.position import CHANCE, Move
from lazytree.search.evaluation import Closed, Evaluation, Stats, Window, proven_by, stats
from lazytree.tree import Tree, lazy_node

Evaluated: TypeAlias = Tree[Evaluation[Any]]

_WIDE_OPEN = (-inf, inf)
_LEAF = Stats(nodes=1, by_depth=(1,), leaves=1, cutoffs=0)


def evaluated(
    tree: Tree[Any],
    value: float,
    searched: Sequence[Evaluated],
    window: Window | None = None,
    closed: Closed = ge,
) -> Evaluated:
    """The root of `tree`, worth `value`, above the children that were `searched`.

    After a cut-off the other children follow, marked as pruned. They are made only if read.
    """
    children = tuple(starmap(_numbered, enumerate(searched)))
    tried = [(move_to(index, child), child.label.value) for index, child in enumerate(children)]
    label = evaluation(tree.label, value, tried, [*map(stats, children)], window, closed)
    rest = tree if tried and _is_cut(tree.label, value, window, closed) else None
    return lazy_node(label, partial(_with_pruned, children, rest), tree.edge)


def evaluation(
    position: Any,
    value: float,
    tried: Sequence[tuple[Move, float]],
    below: Sequence[Stats],
    window: Window | None,
    closed: Closed,
) -> Evaluation[Any]:
    """The label of a node, given the value of each move that was `tried` and the work `below`."""
    entered = window or _WIDE_OPEN
    if not tried:
        return Evaluation(position, value, value, value, window=entered, _stats=_LEAF)
    best = [move for move, worth in tried if worth == value and position.player != CHANCE]
    return Evaluation(
        position,
        value,
        *proven_by(value, entered, closed),
        move=best[0] if best else None,
        window=entered,
        _stats=_above(below, _is_cut(position, value, window, closed)),
        _windowed=window is not None,
    )


def move_to(index: int, child: Tree[Any]) -> Move:
    """A child's edge, or its index where edges have no names."""
    return index if child.edge is None else child.edge


def _is_cut(position: Any, value: float, window: Window | None, closed: Closed) -> bool:
    """Did finding `value` close the window?"""
    if window is None:
        return False
    return closed(value, window[1]) if position.player > 0 else closed(window[0], value)


def _above(below: Sequence[Stats], is_cut: bool) -> Stats:
    by_depth = (1, *map(sum, zip_longest(*(work.by_depth for work in below), fillvalue=0)))
    leaves, cutoffs = sum(work.leaves for work in below), sum(work.cutoffs for work in below)
    return Stats(sum(by_depth), by_depth, leaves, cutoffs + is_cut)


def _numbered(index: int, child: Evaluated) -> Evaluated:
    """A child with no edge keeps its index, so that its parent's `move` survives an `order`."""
    if child.edge is not None:
        return child
    return lazy_node(replace(child.label, _index=index), child.children.__iter__)


def _with_pruned(searched: Sequence[Evaluated], rest: Tree[Any] | None) -> Iterator[Evaluated]:
    skipped = islice(enumerate(rest.children if rest else ()), len(searched), None)
    return chain(searched, starmap(_pruned, skipped))


def _pruned(index: int, child: Tree[Any]) -> Evaluated:
    label = Evaluation(child.label, pruned=True, _index=index, _unsearched=child)
    return lazy_node(label, tuple, child.edge)
