"""m,n,k games: k in a row on a board of m rows and n columns."""

from string import ascii_lowercase
from typing import Self

from lazytree.kit.arguments import whole_number
from lazytree.kit.bits import coordinate
from tictactoe._engine.editable import Editable
from tictactoe._engine.lines import MAX_SIDE, Lines, lines_of


class MNK(Editable):
    """`k` in a row on a board of up to 19 rows and columns. A move is a cell, counted from 0.

    >>> print(MNK(2, 4, 3).play(5))
      a b c d
    1 . . . .
    2 . X . .
    """

    __slots__ = ()

    def __init__(self, rows: int, columns: int, k: int, player: int | str = 1) -> None:
        self._set_up(_lines(rows, columns, k), 0, 0, player)

    @classmethod
    def parse(
        cls, text: object, rows: int, columns: int, k: int, player: int | str | None = None
    ) -> Self:
        """Read a board of the given size, as `Board.parse` does."""
        return cls._read(_lines(rows, columns, k), text, player)

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns, from the left."""
        return tuple(map("".join, zip(*self.rows, strict=True)))

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`: a coordinate such as d3."""
        return coordinate(move, self._lines.width)

    def _edges(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        rows, columns = self._lines.shape
        return tuple(ascii_lowercase[:columns]), tuple(str(row + 1) for row in range(rows))

    def _size(self) -> tuple[int, ...]:
        return *self._lines.shape, self._lines.k


def _lines(rows: int, columns: int, k: int) -> Lines:
    shape = whole_number("rows", rows, 1, MAX_SIDE), whole_number("columns", columns, 1, MAX_SIDE)
    if whole_number("k", k, 1) > max(shape):
        raise ValueError(f"k is {k}, but no line that long fits on a {rows}x{columns} board")
    return lines_of(shape, int(k))
