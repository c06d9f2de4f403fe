"""The geometry of an Othello board, on sets of cells held as integers."""

from collections.abc import Iterator
from functools import cache
from itertools import count, product, takewhile

from lazytree.bits import mask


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

    def _rays_from(self, cell: int) -> Iterator[tuple[int, int, bool]]:
        """For each direction: the neighbour, the cells to the edge, and whether they ascend."""
        (y, x), sides = divmod(cell, self.size), range(self.size)
        for dy, dx in product((-1, 0, 1), repeat=2):
            if dy or dx:
                points = zip(count(y + dy, dy), count(x + dx, dx))
                on_board = takewhile(lambda point: point[0] in sides and point[1] in sides, points)
                ray = [row * self.size + column for row, column in on_board]
                if len(ray) > 1:
                    yield 1 << ray[0], mask(ray), ray[0] > cell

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
        for neighbour, ray, ascends in self._rays[cell]:
            if theirs & neighbour and mine & ray:
                stops = ray & ~theirs
                if ascends:
                    if mine & (stop := stops & -stops):
                        flipped |= ray & stop - 1
                elif mine & (stop := 1 << stops.bit_length() - 1):
                    flipped |= ray & -2 * stop
        return flipped

    def margin(self, mine: int, theirs: int) -> int:
        """My lead at the end of a game. The empty cells go to the winner."""
        me, them = mine.bit_count(), theirs.bit_count()
        return self.area - 2 * them if me > them else 2 * me - self.area if me < them else 0

    def last_margin(self, mine: int, theirs: int, empty: int) -> int:
        """My lead once I, or failing that they, have filled the last `empty` cell, if any."""
        if empty:
            cell = empty.bit_length() - 1
            if flipped := self.flips(mine, theirs, cell):
                return self.area - 2 * (theirs ^ flipped).bit_count()
            if flipped := self.flips(theirs, mine, cell):
                return 2 * (mine ^ flipped).bit_count() - self.area
        return self.margin(mine, theirs)


@cache
def geometry_of(size: int) -> Geometry:
    """The tables for one size. They never change, so all its positions share them."""
    return Geometry(size)
