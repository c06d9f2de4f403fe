"""Sets of cells held as integers, one bit a cell: the form in which every board here is kept."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import getitem, index, or_
from struct import Struct
from typing import Any

from more_itertools import chunked

from lazytree.errors import IllegalMoveError


def mask(cells: Iterable[int]) -> int:
    """The set of `cells`.

    >>> bin(mask([0, 3]))
    '0b1001'
    """
    return reduce(or_, [1 << cell for cell in cells], 0)


def members(cells: int) -> Iterator[int]:
    """The cells in a set, ascending.

    >>> list(members(0b1001))
    [0, 3]
    """
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def listed(cells: int) -> tuple[int, ...]:
    """`members` as a tuple, which is quicker when all of them are wanted."""
    found = []
    while cells:
        cells ^= 1 << (highest := cells.bit_length() - 1)
        found.append(highest)
    return tuple(found[::-1])


def from_text(cells: str) -> tuple[int, int]:
    """The sets of X's cells and O's cells in a string such as "XO..X...O"."""
    x, o = (mask(at for at, cell in enumerate(cells) if cell == mark) for mark in "XO")
    return x, o


def to_text(x: int, o: int, size: int) -> str:
    """The inverse of `from_text`."""
    digits = int(f"{x:b}") + 2 * int(f"{o:b}")  # Read in base ten, each cell is 0, 1 or 2.
    return f"{digits:0{size}}"[::-1].translate(str.maketrans("012", ".XO"))


def move_number(move: Any, noun: str, count: int) -> int:
    """Return `move` as an `int` below `count`, or refuse it."""
    if isinstance(move, bool) or not hasattr(move, "__index__"):
        raise IllegalMoveError(f"a move is a {noun} number from 0 to {count - 1}, not {move!r}")
    if not 0 <= index(move) < count:
        raise IllegalMoveError(f"{noun} {move} is out of range: they run from 0 to {count - 1}")
    return index(move)


def coordinate(cell: int, width: int) -> str:
    """A cell's column letter and row number, counted from the top left.

    >>> coordinate(19, 8)
    'd3'
    """
    return f"{chr(ord('a') + cell % width)}{cell // width + 1}"


class Symmetries:
    """Gives two boards the same key exactly when a symmetry turns one into the other.

    All the images of a board are made at once, side by side in one long integer, by a table
    look-up for each byte of the board. The key is the least of them.
    """

    def __init__(self, permutations: Sequence[Sequence[int]]) -> None:
        self._size = size = len(permutations[0])
        stride = 2 * size // 8 + 1  # bytes an image: room for both sides and for whose turn it is
        starts = range(0, 8 * stride * len(permutations), 8 * stride)
        images = [
            mask(start + image[cell] for start, image in zip(starts, permutations, strict=True))
            for cell in range(size)
        ]
        theirs = [image << size for image in images]
        turn = mask(start + 2 * size for start in starts)
        self._tables = [subset_sums(byte) for byte in chunked([*images, *theirs, turn], 8)]
        self._images = Struct(f"{stride}s" * len(permutations))

    def key(self, mine: int, theirs: int, player: int) -> bytes:
        board = ((player < 0) << self._size | theirs) << self._size | mine
        images = sum(map(getitem, self._tables, board.to_bytes(len(self._tables), "little")))
        least: bytes = min(self._images.unpack(images.to_bytes(self._images.size, "little")))
        return least


def subset_sums(parts: Sequence[Any], zero: Any = 0) -> tuple[Any, ...]:
    """A table whose entry `n` is the sum of the parts that the bits of `n` choose.

    >>> subset_sums([1, 10])
    (0, 1, 10, 11)
    """
    return tuple(reduce(lambda sums, part: sums + [each + part for each in sums], parts, [zero]))
