"""The k-in-a-row games in which any free cell may be marked: 3x3, m,n,k and Qubic."""

from string import ascii_lowercase
from typing import Self

from lazytree.bits import coordinate, members, move_number
from lazytree.errors import IllegalMoveError, whole_number
from tictactoe.lines import MAX_SIDE, Lines, lines_of
from tictactoe.tactics import Tactics


class Freehand(Tactics):
    """Without gravity any set of marks is a position, so a board can be edited."""

    __slots__ = ()

    def skip(self) -> Self:
        """The same marks, with the other side to move."""
        self._require_unfinished()
        return self._with(*self._marks(), -self._player)

    def erase(self, cell: int) -> Self:
        """Remove a mark. Its owner moves next, unless a winning line still stands."""
        bit = 1 << move_number(cell, "cell", self._lines.size)
        x, o = self._marks()
        if not (x | o) & bit:
            raise IllegalMoveError(f"cell {cell} is empty, so there is nothing to erase")
        return self._with(x & ~bit, o & ~bit, 1 if x & bit else -1)


class Flat(Freehand):
    """A board of one layer."""

    __slots__ = ()

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns, from the left."""
        return tuple(map("".join, zip(*self.rows, strict=True)))


_FREE_CELLS = tuple(tuple(members(cells)) for cells in range(2**9))


class Board(Flat):
    """A tic-tac-toe position. X is +1, and starts unless `player` says otherwise.

    A move is a cell from 0 to 8. People count from 1, so that is what a drawn board shows.

    >>> board = Board().play(4).play(0)
    >>> board
    Board.parse('O../.X./...', player=1)
    >>> print(board)
     O | 2 | 3
    ---+---+---
     4 | X | 6
    ---+---+---
     7 | 8 | 9
    """

    __slots__ = ()

    def __init__(self, player: int | str = 1) -> None:
        self._set_up(lines_of((3, 3), 3), 0, 0, player)

    @classmethod
    def parse(cls, text: str, player: int | str | None = None) -> Self:
        """Read a board. Unless `player` is given, the side with fewer marks moves, or else X."""
        return cls._read(lines_of((3, 3), 3), text, player)

    def moves(self) -> tuple[int, ...]:
        """The free cells, ascending; none once the game is over."""
        return _FREE_CELLS[self._open]

    @property
    def diagonals(self) -> tuple[str, str]:
        """The diagonal from the top left, and the one from the top right."""
        return self.cells[0::4], self.cells[2:7:2]

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`: 1 to 9."""
        return str(move + 1)


class MNK(Flat):
    """`k` in a row on a board of up to 19 rows and columns. A move is a cell, counted from 0.

    >>> print(MNK(2, 4, 3).play(5))
      a b c d
    1 . . . .
    2 . X . .
    """

    __slots__ = ()

    def __init__(self, rows: int, columns: int, k: int, player: int | str = 1) -> None:
        self._set_up(_mnk_lines(rows, columns, k), 0, 0, player)

    @classmethod
    def parse(
        cls, text: str, rows: int, columns: int, k: int, player: int | str | None = None
    ) -> Self:
        """Read a board of the given size, as `Board.parse` does."""
        return cls._read(_mnk_lines(rows, columns, k), text, player)

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`: a coordinate such as d3."""
        return coordinate(move, self._lines.width)

    def _edges(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        rows, columns = self._lines.shape
        return tuple(ascii_lowercase[:columns]), tuple(str(row + 1) for row in range(rows))

    def _size(self) -> tuple[int, ...]:
        return *self._lines.shape, self._lines.k


def _mnk_lines(rows: int, columns: int, k: int) -> Lines:
    shape = whole_number("rows", rows, 1, MAX_SIDE), whole_number("columns", columns, 1, MAX_SIDE)
    if whole_number("k", k, 1) > max(shape):
        raise ValueError(f"k is {k}, but no line that long fits on a {rows}x{columns} board")
    return lines_of(shape, int(k))


class Qubic(Freehand):
    """Four in a row in a 4x4x4 cube. A move is a cell from 0 to 63, layer by layer.

    >>> print(Qubic().play(21))
    layer 1        layer 2        layer 3        layer 4
     0  1  2  3    16 17 18 19    32 33 34 35    48 49 50 51
     4  5  6  7    20  X 22 23    36 37 38 39    52 53 54 55
     8  9 10 11    24 25 26 27    40 41 42 43    56 57 58 59
    12 13 14 15    28 29 30 31    44 45 46 47    60 61 62 63
    """

    __slots__ = ()

    def __init__(self, player: int | str = 1) -> None:
        self._set_up(lines_of((4, 4, 4), 4), 0, 0, player)

    @classmethod
    def parse(cls, text: str, player: int | str | None = None) -> Self:
        """Read 64 cells in order, or four layers side by side under their "layer" headings."""
        return cls._read(lines_of((4, 4, 4), 4), text, player)
