"""Count a game's positions, depth by depth, and who wins them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from lazytree.drawing.table import Sheet, Table, count
from lazytree.errors import optional_limit
from lazytree.limits import OutOfNodesError
from lazytree.optional import hints_for
from lazytree.position import P, Position, require_position, sign
from lazytree.solving.prover import Prover
from lazytree.solving.solver import winner_of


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
) -> Census:
    """Count the distinct positions within `depth` plies, and how many each side can force.

    With `symmetry`, positions that have the same `key()` count as one. The count stops before a
    depth that would take it past `max_positions`. The solver gets `max_nodes` in all, deepest
    positions first, and those that it does not reach are `unknown`.

    >>> from lazytree.games import Nim
    >>> census(Nim([2]))[1]
    CensusRow(depth=1, positions=2, x_wins=1, o_wins=1, draws=0, unknown=0)
    """
    depth, room = optional_limit("depth", depth), optional_limit("max_positions", max_positions, 1)
    prover = Prover(require_position(position), optional_limit("max_nodes", max_nodes))
    stream = generations(position, symmetry=symmetry, max_positions=room)
    levels = list(islice(stream, None if depth is None else depth + 1))

    def winner(position: Position) -> int | None:
        lower, upper = map(sign, prover.known(position))
        if lower == upper or prover.budget.used >= prover.budget.limit:
            return lower if lower == upper else None
        with suppress(OutOfNodesError):
            return winner_of(prover, position)
        return None

    def row(depth: int) -> CensusRow:
        wins = Counter(map(winner, levels[depth]))
        return CensusRow(depth, wins.total(), wins[1], wins[-1], wins[0], wins[None])

    rows = [row(depth) for depth in reversed(range(len(levels)))]
    key = _identity(position, symmetry)
    seen = {key(each) for level in levels for each in level}
    complete = all(key(each.play(move)) in seen for each in levels[-1] for move in each.moves())
    return Census(tuple(reversed(rows)), complete)


def generations(
    position: P, *, symmetry: bool = False, max_positions: int | None = None
) -> Iterator[list[P]]:
    """Lazily yield, for each depth, the positions that no shallower depth has."""
    key = _identity(position, symmetry)
    level, seen = [position], {key(position)}
    while level:
        yield level
        children, level = (each.play(move) for each in level for move in each.moves()), []
        for child in children:
            if (identity := key(child)) not in seen:
                seen.add(identity)
                level.append(child)
                if len(seen) > (max_positions or inf):
                    return


def _identity(position: Position, symmetry: bool) -> Callable[[Any], Hashable]:
    return hints_for(position).key if symmetry else lambda each: each
