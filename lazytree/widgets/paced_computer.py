"""The clickable board's default opponent: `computer`, with as many nodes as take about a second.

`computer` counts nodes and never reads the clock. How long a node takes depends on the game, and
is several times longer in a browser tab, so here each move is timed to set the next one's budget.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from lazytree.players.basic import decision_of
from lazytree.players.strongest import BUDGET, computer
from lazytree.position import Move

_SECONDS = 0.8
_LEAST = 10_000  # Enough to be perfect at tic-tac-toe, however slow the machine.


class PacedComputer:
    """A player that learns how fast this game is on this machine."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self.seed, self.max_nodes, self._clock = 0, _LEAST, clock

    def __call__(self, position: Any) -> Move:
        while True:
            budget, start = self.max_nodes, self._clock()
            decision = decision_of(computer(self.seed, max_nodes=budget), position)
            seconds = max(self._clock() - start, 0.01)
            # A move that was found early does not tell how long the whole budget would take.
            if seconds > _SECONDS or decision.method in ("deepened", "out of nodes"):
                self.max_nodes = int(min(max(budget * _SECONDS / seconds, _LEAST), BUDGET))
            if self.max_nodes < 3 * budget:
                return decision.move  # Otherwise there is time to search again, much further.
