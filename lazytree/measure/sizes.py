"""How many nodes minimax would visit, found without visiting them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random

from more_itertools import countable, ncycles, take

from lazytree.folding import MAX_DEPTH
from lazytree.position import Position
from lazytree.random_play import random_moves

_PROBES = 60  # random games, at least, behind an estimate


def tree_size(position: Position, depth: int | None, max_positions: int = 200_000) -> int | None:
    """The nodes within `depth` plies; `None` if counting would take over `max_positions` positions.

    A game that goes on beyond a fold's depth has no size without a `depth`.
    """
    wanted = MAX_DEPTH + 2 if depth is None else depth + 1
    sizes = take(wanted, _level_sizes([position], max_positions))
    is_counted = sizes[-1] == 0 or (depth is not None and len(sizes) == wanted)
    return sum(sizes) if is_counted else None


def _level_sizes(starts: Sequence[Position], max_positions: int) -> Iterator[int]:
    """The nodes at each depth, up to a last 0, or until `max_positions` have been looked at.

    A position that is reached in many ways is expanded once, and counted that many times.
    """
    ways = Counter(starts)
    yield len(starts)
    while ways:
        yield sum(times * len(each.moves()) for each, times in ways.items())
        below: Counter[Position] = Counter()
        for each, times in ways.items():
            for move in each.moves():
                below[each.play(move)] += times
                if len(below) > max_positions:
                    return
        ways, max_positions = below, max_positions - len(below)


def affordable_depth(position: Position, max_nodes: int) -> int | None:
    """About how deep minimax gets within `max_nodes`, but at least 1; `None` if to the end."""
    return shared_depth([position], max_nodes)


def shared_depth(starts: Sequence[Position], max_nodes: int) -> int | None:
    """`affordable_depth`, where the searches from all the `starts` share the nodes.

    The levels are counted while they have few distinct positions, and estimated after that.
    """
    total = 0.0
    for depth, size in enumerate(islice(_likely_sizes(starts, max_nodes), MAX_DEPTH + 2)):
        total += size
        if size == 0 or total > max_nodes:
            return max(1, depth - 1) if size else None
    return MAX_DEPTH


def _likely_sizes(starts: Sequence[Position], max_nodes: int) -> Iterator[float]:
    counted = countable(_level_sizes(starts, max_positions=3000))
    yield from counted
    yield from _estimated_sizes(starts, max_nodes)[counted.items_seen :]


def _estimated_sizes(starts: Sequence[Position], max_nodes: int) -> list[float]:
    """Knuth's estimate of the nodes at each depth.

    Along a random line of play, the product of the numbers of moves so far is, on average, the
    number of nodes at that depth.
    """
    rng, sizes = Random(0), [len(starts)] + [0.0] * (MAX_DEPTH + 1)
    probes = ceil(_PROBES / len(starts))
    for here in ncycles(starts, probes):
        size = 1 / probes
        for ply, (_, after) in enumerate(islice(random_moves(here, rng), MAX_DEPTH + 1), 1):
            here, size = after, size * len(here.moves())
            sizes[ply] += size
            if size > max_nodes:
                break
    return sizes


def even_width(nodes: float, depth: int) -> float:
    """The `b` for which 1 + b + b² + … + b ** depth is `nodes`, found by halving.

    >>> round(even_width(13, 2), 6)
    3.0
    """
    low, high = 0.0, float(nodes ** (1 / depth))
    for _ in range(50):
        middle = (low + high) / 2
        is_too_few = sum(middle**level for level in range(depth + 1)) < nodes
        low, high = (middle, high) if is_too_few else (low, middle)
    return high
