"""How many nodes minimax would visit, found without visiting them."""

from collections import Counter
from itertools import accumulate, takewhile
from random import Random

from more_itertools import ilen

from lazytree.folding import MAX_DEPTH
from lazytree.position import Position


def tree_size(position: Position, depth: int | None, max_positions: int = 200_000) -> int | None:
    """The nodes within `depth` plies; `None` if counting would take over `max_positions` positions.

    A position that is reached in many ways is expanded once, and counted that many times.
    """
    ways, nodes = Counter([position]), 1
    for ply in range(1, (MAX_DEPTH if depth is None else depth) + 1):
        below: Counter[Position] = Counter()
        for each, times in ways.items():
            moves = each.moves()
            nodes += times * len(moves)
            for move in moves if ply != depth else ():
                below[each.play(move)] += times
            if len(below) > max_positions:
                return None
        ways, max_positions = below, max_positions - len(below)
    return nodes


def affordable_depth(position: Position, max_nodes: int, probes: int = 60) -> int | None:
    """About how deep minimax gets within `max_nodes`, but at least 1; `None` if to the end.

    This is Knuth's estimate: along a random line of play, the product of the numbers of moves so
    far is, on average, the number of nodes at that depth.
    """
    dice, widths = Random(0), [0.0] * (MAX_DEPTH + 1)
    for _ in range(probes):
        here, width, ply = position, 1 / probes, 0
        while ply < MAX_DEPTH and width <= max_nodes and (moves := list(here.moves())):
            here, width, ply = here.play(dice.choice(moves)), width * len(moves), ply + 1
            widths[ply] += width
    depth = ilen(takewhile(lambda nodes: nodes <= max_nodes, accumulate(widths))) - 1
    return None if depth == MAX_DEPTH and not widths[-1] else max(1, depth)
