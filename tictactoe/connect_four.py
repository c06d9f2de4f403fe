"""Connect Four: four in a row, with gravity."""

from typing import Any, Self

from lazytree.errors import IllegalMoveError
from lazytree.kit.arguments import whole_number
from lazytree.kit.bits import move_number
from tictactoe._engine.in_a_row import InARow
from tictactoe._engine.lines import MAX_SIDE, Lines, lines_of

_blank = object.__new__


class ConnectFour(InARow):
    """A Connect Four position. A move is a column from 0; people count them from 1.

    >>> print(ConnectFour.parse("3342", width=5, height=4))
    1 2 3 4 5
    . . . . .
    . . . . .
    . . O . .
    . O X X .
    """

    __slots__ = ()

    def __init__(self, width: int = 7, height: int = 6, player: int | str = 1) -> None:
        self._set_up(_lines(width, height), 0, 0, player)

    @classmethod
    def parse(
        cls, text: object, width: int = 7, height: int = 6, player: int | str | None = None
    ) -> Self:
        """Read the columns played, counted from 1, or a diagram. `player` is the side to move.

        On a board over nine wide, put spaces or commas between the columns.
        """
        return cls._read(_lines(width, height), text, player)

    def moves(self) -> tuple[int, ...]:
        """The columns that are not full, ascending; none once the game is over."""
        lines, cells = self._lines, self._open
        if cells.bit_count() == lines.width:
            return lines.every_column
        return tuple([column for column, mask in lines.column_masks.items() if cells & mask])

    def play(self, move: int) -> Self:
        """The position after the player to move drops a disc into column `move`."""
        lines = self._lines
        landing = self._open & lines.column_masks.get(move, 0) if type(move) is int else 0
        if not landing:
            return self.play(self._checked_column(move))
        through, elsewhere, opened = lines.drops[landing]
        after = _blank(type(self))  # `InARow.play`, written out again to save a call.
        after._lines = lines
        after._player = -self._player
        after._mine = self._theirs
        after._theirs = self._mine | landing
        after._my_lines = self._their_lines & elsewhere
        after._their_lines = line_counts = self._my_lines + (self._my_lines & through) * lines.tier
        after._open = 0 if line_counts >= lines.won else self._open ^ opened
        return after

    def _checked_column(self, move: Any) -> int:
        column = move_number(move, "column", self._lines.width)
        self._require_unfinished()
        if column not in self.moves():
            raise IllegalMoveError(f"column {column} is full")
        return column

    def _can_fork(self, cells: int) -> bool:
        """Besides two threats at once, a move may leave only replies that land under a gap."""
        lines = self._lines
        cells_on, width, empty = lines.threat_cells, lines.width, lines.board ^ self._mine
        pairs = self._my_lines >> lines.pair_shift & lines.tier
        if not (waiting := cells_on(self._my_lines >> lines.threat_shift) & empty):
            cells &= cells_on(pairs)
        while cells:
            cell = cells.bit_length() - 1
            cells ^= (bit := 1 << cell)
            if gaps := waiting | cells_on(pairs & lines.crossing[cell]) & (empty ^ bit):
                replies = self._open - bit + (bit >> width)
                blocks = gaps & replies
                if blocks & blocks - 1 or not (blocks or replies) & ~(gaps << width):
                    return True
        return False

    def _best_case(self, line_counts: int, free: int, turns: int, *, moves_first: bool) -> int:
        """Under gravity a defender cannot choose any cell, so only the count of turns is left."""
        quickest = free + 2 - 2 * turns
        return quickest if line_counts and quickest > 0 else 0

    def candidates(self) -> list[int]:
        """A win; else the moves that do not lose at once, those that make most threats first."""
        lines = self._lines
        cells = self._open and (self._wins() or self._safe() or self._open)
        if not cells & cells - 1:
            return [(cells.bit_length() - 1) % lines.width] if cells else []
        pairs = self._my_lines >> lines.pair_shift & lines.tier
        either, ranked = self._my_lines | self._their_lines, []
        while cells:
            cells ^= 1 << (cell := cells.bit_length() - 1)
            threats, chances = pairs & lines.crossing[cell], either & lines.through[cell]
            ranked.append((-threats.bit_count(), -chances.bit_count(), cell % lines.width))
        ranked.sort()
        return [column for _, _, column in ranked]

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`: the column counted from 1."""
        return str(move + 1)

    def _edges(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple(map(self.move_name, range(self._lines.width))), ()

    def _size(self) -> tuple[int, ...]:
        return self._lines.shape[::-1]


def _lines(width: int, height: int) -> Lines:
    shape = whole_number("height", height, 1, MAX_SIDE), whole_number("width", width, 1, MAX_SIDE)
    if max(shape) < 4:
        raise ValueError(f"no line of four fits on a board {width} wide and {height} high")
    return lines_of(shape, 4, gravity=True)
