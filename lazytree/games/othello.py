"""Othello, on a board 4, 6 or 8 cells wide."""

from operator import attrgetter, methodcaller
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any, Final, Self

from more_itertools import sliced

from lazytree.drawing.drawable import Drawable
from lazytree.drawing.grid import Cell, Grid, stack
from lazytree.drawing.grid_text import grid_text
from lazytree.errors import IllegalMoveError
from lazytree.games.othello_bits import Geometry, geometry_of
from lazytree.games.othello_notation import read_othello
from lazytree.kit.arguments import whole_number
from lazytree.kit.bits import coordinate, listed, mask, move_number, to_text
from lazytree.reading.turn import read_player

PASS: Final = -1
"""The only move of a player who cannot place a disc."""

_SIZES = (8, 6, 4)


class Othello(Drawable):
    """An Othello position. Black is X and +1, and moves first.

    A move is a cell (a1 is 0, b1 is 1), or `PASS` when there is no other. In the drawing, a star
    marks each legal move.

    >>> print(Othello(4))
      a b c d
    1 . * . .
    2 * O X .
    3 . X O *
    4 . . * .
    """

    __slots__ = ("_geometry", "_mine", "_player", "_theirs")
    side_names = ("Black (X)", "White (O)")
    scored_by_margin = True
    _least_win_ = 1  # No win scores less, so a smaller score needs no look at the moves.

    def __init__(self, size: int = 8, player: int | str = 1) -> None:
        corner = (_geometry(size).size // 2 - 1) * (size + 1)
        black, white = mask((corner + 1, corner + size)), mask((corner, corner + size + 1))
        self._set_up(size, black, white, player)

    def _set_up(self, size: int, black: int, white: int, player: int | str) -> Self:
        self._geometry, self._player = _geometry(size), read_player(player)
        self._mine, self._theirs = (black, white) if self._player > 0 else (white, black)
        return self

    @classmethod
    def parse(cls, text: object, size: int | None = None, player: int | str | None = None) -> Self:
        """Read the cells and then the side to move, as in an OBF file, or any other diagram.

        The size is found from the number of cells, unless it is given.
        """
        sizes = _SIZES if size is None else [_geometry(size).size]
        return read_othello(cls, lambda *discs: cls()._set_up(*discs), sizes, text, player)

    if TYPE_CHECKING:

        @property
        def player(self) -> int: ...

    else:  # Searches read this at every node, and attrgetter is twice as fast as a method.
        player = property(
            attrgetter("_player"), doc="Whose turn it is: +1 for Black, -1 for White."
        )

    def moves(self) -> tuple[int, ...]:
        """The legal cells, ascending; or only `PASS`; or none, when neither side can move."""
        legal = self._geometry.legal
        if cells := legal(self._mine, self._theirs):
            return listed(cells)
        return (PASS,) if legal(self._theirs, self._mine) else ()

    def play(self, move: int) -> Self:
        """The position after a disc is placed on cell `move`, or after `PASS`."""
        geometry, mine, theirs = self._geometry, self._mine, self._theirs
        is_free = (
            type(move) is int and 0 <= move < geometry.area and not (mine | theirs) >> move & 1
        )
        if is_free and (flipped := geometry.flips(mine, theirs, move)):
            mine, theirs = mine | flipped | 1 << move, theirs ^ flipped
        elif (move := self._checked(move)) != PASS:
            return self.play(move)
        after = object.__new__(type(self))
        after._geometry, after._player = geometry, -self._player
        after._mine, after._theirs = theirs, mine
        return after

    def _checked(self, move: Any) -> int:
        moves = self.moves()
        if not moves:
            raise IllegalMoveError("the game is over: neither side can move")
        if move == PASS:
            if PASS in moves:
                return PASS
            raise IllegalMoveError("a player may pass only when there is no other move")
        cell = move_number(move, "cell", self._geometry.area)
        if cell not in moves:
            fault = "would turn no disc over" if self.cells[cell] == "." else "is already taken"
            raise IllegalMoveError(f"cell {cell} ({self.move_name(cell)}) {fault}")
        return cell

    def score(self) -> float:
        """At the end, Black's lead in discs, with the empty cells going to the winner.

        Before it, an estimate from each side's corners and number of moves.
        """
        geometry, mine, theirs = self._geometry, self._mine, self._theirs
        my_moves, their_moves = geometry.legal(mine, theirs), geometry.legal(theirs, mine)
        if not my_moves | their_moves:
            return self._player * geometry.margin(mine, theirs)
        corners = (mine & geometry.corners).bit_count() - (theirs & geometry.corners).bit_count()
        lead = 8 * corners + my_moves.bit_count() - their_moves.bit_count()
        return self._player * lead / (abs(lead) + 20)

    def key(self) -> int:
        """The position as one small integer. Symmetric twins are too rare to be worth seeking."""
        return (self._mine << 64 | self._theirs) * self._player

    def bounds(self) -> tuple[float, float]:
        """Exact with three cells left; otherwise, no margin exceeds the board."""
        geometry, mine, theirs = self._geometry, self._mine, self._theirs
        empty = geometry.board ^ (mine | theirs)
        if empty.bit_count() > 3:
            return -geometry.area, geometry.area
        return (final := self._player * geometry.last_margin(mine, theirs, empty)), final

    def nodes_to_solve(self) -> float:
        """A rough fit to the solver's work: 10,000 nodes at 14 empty cells, and 23,000 at 15."""
        empty = self._geometry.area - (self._mine | self._theirs).bit_count()
        return 10_000 * 2.3 ** (empty - 14)

    def candidates(self) -> list[int]:
        """The moves that leave the fewest replies first. A corner counts one more, either way."""
        geometry, mine, theirs = self._geometry, self._mine, self._theirs
        cells = listed(geometry.legal(mine, theirs))
        if len(cells) < 2 or (mine | theirs).bit_count() > geometry.area - 6:
            return list(cells or self.moves())

        corners = geometry.corners

        def replies(cell: int) -> int:
            flipped = geometry.flips(mine, theirs, cell)
            legal = geometry.legal(theirs ^ flipped, mine | flipped | 1 << cell)
            return legal.bit_count() + (legal & corners).bit_count() - (corners >> cell & 1)

        return sorted(cells, key=replies)

    @property
    def cells(self) -> str:
        """Every cell, from a1, as "X" (black), "O" (white) or "."."""
        black, white = (
            (self._mine, self._theirs) if self._player > 0 else (self._theirs, self._mine)
        )
        return to_text(black, white, self._geometry.area)

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`: a coordinate such as d3, or "pass"."""
        return "pass" if move == PASS else coordinate(move, self._geometry.size)

    def move_at(self, row: int, column: int) -> int:
        """The move that places a disc there. Both count from 0, at the top left."""
        size = self._geometry.size
        return move_number(row, "row", size) * size + move_number(column, "column", size)

    def grid(self) -> Grid:
        """The board as plain data, for drawing."""
        size, moves = self._geometry.size, self.moves()
        cells = (
            Cell(mark.strip("."), cell if cell in moves else None, self.move_name(cell))
            for cell, mark in enumerate(self.cells)
        )
        numbers = [str(row + 1) for row in range(size)]
        return Grid(stack(cells, size, size), "discs", ascii_lowercase[:size], numbers)

    def __str__(self) -> str:
        return grid_text(self.grid())

    def _text(self) -> str:
        rows = "/".join(sliced(self.cells, self._geometry.size))
        return f"{rows} {'X' if self._player > 0 else 'O'}"

    def __repr__(self) -> str:
        size = self._geometry.size
        return f"Othello({size})" if self == Othello(size) else f"Othello.parse({self._text()!r})"

    def _fields(self) -> tuple[int, ...]:
        return self._mine, self._theirs, self._player, self._geometry.size

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Othello) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("parse", self._text()), (type(self),)


def _geometry(size: int) -> Geometry:
    if whole_number("size", size) not in _SIZES:
        raise ValueError(f"an Othello board is 4, 6 or 8 cells wide, not {size}")
    return geometry_of(int(size))
