"""Count a game's positions, depth by depth, and who wins them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from lazytree._support.limits import Budget, OutOfNodesError
from lazytree.drawing.table import Sheet, Table, count
from lazytree.kit.arguments import optional_limit, require_function
from lazytree.kit.optional import hints_for
from lazytree.position import P, Position, sign
from lazytree.position_checks import require_position
from lazytree.solving.oracle import Oracle


class CensusRow(NamedTuple):
    """The positions first reached at one depth, by their result under best play."""

    depth: int
    positions: int
    x_wins: int
    o_wins: int
    draws: int
    unknown: int


@dataclass(frozen=True, repr=False)
class Census(Table[CensusRow]):
    """What `census` found: a `CensusRow` for each depth. It is `complete` if no more exist."""

    complete: bool

    @property
    def total(self) -> int:
        """How many distinct positions were counted."""
        return sum(row.positions for row in self)

    def _sheets_(self) -> list[Sheet]:
        _, *totals = map(sum, zip(*self, strict=True))
        rows = [list(map(count, row)) for row in self] + [["all", *map(count, totals)]]
        headers = ["depth", "positions", "X wins", "O wins", "draws", "unknown"]
        shown = len(headers) if totals[-1] else -1
        notes = [] if self.complete else [f"The game goes on beyond depth {self[-1].depth}."]
        return [Sheet(headers[:shown], [row[:shown] for row in rows], notes)]


def census(
    position: Position,
    *,
    depth: int | None = None,
    symmetry: bool = False,
    max_positions: int | None = None,
    max_nodes: int | None = 1_000_000,
    progress: Callable[[float], object] | None = None,
) -> Census:
    """Count the distinct positions within `depth` plies, and how many each side can force.

    With `symmetry`, positions that have the same `key()` count as one. The count stops before a
    depth that would take it past `max_positions`. The solver gets `max_nodes` in all, deepest
    positions first, and those that it does not reach are `unknown`. A game that repeats is solved
    by `retrograde`. Now and then, `progress` is called with the share of the work that is done.

    >>> from lazytree.games import Nim
    >>> census(Nim([2]))[1]
    CensusRow(depth=1, positions=2, x_wins=1, o_wins=1, draws=0, unknown=0)
    """
    depth, room = optional_limit("depth", depth), optional_limit("max_positions", max_positions, 1)
    budget = Budget(optional_limit("max_nodes", max_nodes))
    if progress is not None:
        require_function("progress", progress)
    winner = partial(_winner, Oracle(require_position(position), budget))
    key = hints_for(position).key if symmetry else lambda each: each
    found = Budget(room)

    def report() -> None:
        """Finding the positions is one half of the work, and judging them the other."""
        if progress:
            judging = budget.used > 1
            progress((1 + budget.share) / 2 if judging else found.share / 2)

    budget.on_tick = found.on_tick = report
    levels = list(islice(_generations(position, key, found), None if depth is None else depth + 1))

    def row(depth: int) -> CensusRow:
        wins = Counter(map(winner, levels[depth]))
        return CensusRow(depth, wins.total(), wins[1], wins[-1], wins[0], wins[None])

    rows = [row(depth) for depth in reversed(range(len(levels)))]
    seen = {key(each) for level in levels for each in level}
    complete = all(key(each.play(move)) in seen for each in levels[-1] for move in each.moves())
    return Census(tuple(reversed(rows)), complete)


def _generations(position: P, key: Callable[[Any], Hashable], room: Budget) -> Iterator[list[P]]:
    """Lazily yield, for each depth that fits, the positions that no shallower depth has."""
    level, seen = [position], {key(position)}
    with suppress(OutOfNodesError):
        room.spend()
        while level:
            yield level
            children, level = (each.play(move) for each in level for move in each.moves()), []
            for child in children:
                if (identity := key(child)) not in seen:
                    room.spend()
                    seen.add(identity)
                    level.append(child)


def _winner(oracle: Oracle, position: Position) -> int | None:
    """Who wins `position`, or `None` if the budget does not reach it."""
    lower, upper = map(sign, oracle.forward.search.known(position))
    if lower == upper:
        return lower
    with suppress(OutOfNodesError):
        return oracle.ask(lambda solver: solver.winner(position) if solver.budget.left else None)
    return None
