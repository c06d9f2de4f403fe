"""The geometry of an Othello board, on sets of cells held as integers."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from lazytree.kit.bits import mask, members

Runs: TypeAlias = dict[int, tuple[int, int]]
"""From a side's discs on a ray to the run of them that starts it, and the cell after that."""


class Geometry:
    """The tables for one size of board. Get one from `geometry_of`."""

    def __init__(self, size: int) -> None:
        self.size, self.area = size, size * size
        self.board = (1 << self.area) - 1
        self.corners = mask((0, size - 1, self.area - size, self.area - 1))
        # A run of discs that is outflanked sideways cannot touch a side, so it cannot wrap round.
        inner = mask(cell for cell in range(self.area) if 0 < cell % size < size - 1)
        self._strides = ((1, inner), (size - 1, inner), (size, self.board), (size + 1, inner))
        self._rays = [list(self._rays_from(cell)) for cell in range(self.area)]

    def _rays_from(self, cell: int) -> Iterator[tuple[int, int, Runs]]:
        """For each direction: the neighbour, the cells to the edge, and the runs along them."""
        (y, x), last = divmod(cell, self.size), self.size - 1
        rows, columns = ({-1: at, 0: last, 1: last - at} for at in (y, x))  # the room each way
        for dy, dx in product(rows, columns):
            step, length = dy * self.size + dx, min(rows[dy], columns[dx])
            if step and length > 1:
                ray = range(cell + step, cell + step * (length + 1), step)
                yield 1 << ray[0], mask(ray), {}

    def legal(self, mine: int, theirs: int) -> int:
        """The empty cells from which my disc would outflank some of theirs."""
        found = 0
        for stride, allowed in self._strides:
            crossable = theirs & allowed
            run = mine << stride & crossable
            while run:
                found |= (run := run << stride)
                run &= crossable
            run = mine >> stride & crossable
            while run:
                found |= (run := run >> stride)
                run &= crossable
        return found & (self.board ^ (mine | theirs))

    def flips(self, mine: int, theirs: int, cell: int) -> int:
        """The discs that my move on the empty `cell` would turn over."""
        flipped = 0
        for neighbour, ray, runs in self._rays[cell]:
            if theirs & neighbour:
                try:
                    run, stop = runs[theirs & ray]
                except KeyError:  # A game meets few of the entries, so they are made on demand.
                    run, stop = runs[theirs & ray] = _run_along(ray, neighbour, theirs)
                if mine & stop:
                    flipped |= run
        return flipped

    def margin(self, mine: int, theirs: int) -> int:
        """My lead at the end of a game. The empty cells go to the winner."""
        me, them = mine.bit_count(), theirs.bit_count()
        return self.area - 2 * them if me > them else 2 * me - self.area if me < them else 0

    def last_margin(self, mine: int, theirs: int, empty: int, enough: int = 65) -> int:
        """My lead once the last few `empty` cells are played out, or any lead that is `enough`."""
        best = -65
        for cell, bit, rest in _each_of(empty):
            if flipped := self.flips(mine, theirs, cell):
                if not rest:
                    return self.area - 2 * (theirs ^ flipped).bit_count()
                lead = -self.last_margin(theirs ^ flipped, mine | flipped | bit, rest, -best)
                if lead >= enough:
                    return lead
                best = lead if lead > best else best
        if best > -65:
            return best
        for cell, _, _ in _each_of(empty):
            if self.flips(theirs, mine, cell):  # I pass.
                return -self.last_margin(theirs, mine, empty)
        return self.margin(mine, theirs)


def _run_along(ray: int, first: int, discs: int) -> tuple[int, int]:
    """The run of `discs` from the `first` cell of a ray, and the cell after it, or 0 at an edge."""
    if not (stops := ray & ~discs):
        return ray, 0
    if first == ray & -ray:  # The ray runs from low cells to high.
        return ray & (stop := stops & -stops) - 1, stop
    return ray & -2 * (stop := 1 << stops.bit_length() - 1), stop


@lru_cache(maxsize=4096)
def _each_of(cells: int) -> list[tuple[int, int, int]]:
    """Each of `cells`: its number, its bit, and the others."""
    return [(cell, 1 << cell, cells ^ 1 << cell) for cell in members(cells)]


@cache
def geometry_of(size: int) -> Geometry:
    """The tables for one size. They never change, so all its positions share them."""
    return Geometry(size)
