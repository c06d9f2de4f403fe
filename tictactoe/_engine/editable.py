"""The k-in-a-row games in which any free cell may be marked, and their sensible moves."""

from functools import reduce
from operator import and_
from typing import Self

from lazytree.errors import IllegalMoveError
from lazytree.kit.bits import listed, members, move_number
from tictactoe._engine.in_a_row import InARow


class Editable(InARow):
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

    def as_moves(self) -> list[int]:
        """Moves that lead here from the empty board, for a program that can only be played into.

        >>> from tictactoe import Board
        >>> Board.parse("O../.X./..X").as_moves()
        [4, 0, 8]
        """
        position, moves = self, []
        while position._mine | position._theirs:
            earlier = ((cell, position.erase(cell)) for cell in listed(position._theirs)[::-1])
            if not (last := next(((cell, at) for cell, at in earlier if not at.winner), None)):
                raise ValueError(f"no game in which the sides take turns leads to {self!r}")
            moves.append(last[0])
            position = last[1]
        return moves[::-1]

    def _can_fork(self, cells: int) -> bool:
        return any(self._lines.forks(self._my_lines, self._mine, cells))

    def _best_case(self, line_counts: int, free: int, turns: int, *, moves_first: bool) -> int:
        lines = self._lines
        missing = lines.k - (line_counts.bit_length() - 1) // lines.count
        quickest = free + 2 - 2 * (missing if missing > turns else turns)
        if not line_counts or quickest <= 0:
            return 0
        # Erdős and Selfridge: give each open line the weight 2 ** marks. A defender who takes the
        # heaviest cell keeps the total from rising, and a full line alone would weigh 2 ** k. One
        # move, made before the defender starts, can at most double the total.
        enough = 1 << lines.k - moves_first
        total, weight = line_counts.bit_count(), 1
        while total < enough and (line_counts := line_counts >> lines.count):
            total += weight * line_counts.bit_count()
            weight *= 2
        return quickest if total >= enough else 0

    def _defences(self, cells: int) -> int:
        """Those of `cells` that spoil each of the opponent's forks, or put it off by a threat."""
        lines = self._lines
        if not cells & cells - 1:
            return cells
        if not (forks := list(lines.forks(self._their_lines, self._theirs, cells))):
            return cells
        threats = lines.cells_on(self._my_lines >> lines.pair_shift)
        return cells & (reduce(and_, forks) | threats) or forks[0]  # If none will do, all lose.

    def candidates(self) -> list[int]:
        """A win; else what stops a threat or a fork; else cells on open lines, heaviest first.

        Another mark never harms its owner. So a cell is left out if a heavier one lies on all its
        open lines: that one does as much, and perhaps more.
        """
        lines = self._lines
        cells = self._open and (self._wins() or self._defences(self._safe()))
        if not cells & cells - 1:
            return list(members(cells or self._open))[:1]
        weighed, open_lines, either = 0, 0, self._my_lines | self._their_lines
        for multiplier in lines.tier_multipliers:
            open_lines |= (tier := either & lines.tier)
            weighed |= tier * multiplier
            either >>= lines.count
        cell_weight_masks = lines.cell_weight_masks
        ranked = [
            (-(weighed & cell_weight_masks[cell]).bit_count(), cell) for cell in lines.listed(cells)
        ]
        ranked.sort()
        chosen, heavier = [], 0
        for _, cell in ranked:
            if not lines.shared_cells(open_lines & lines.crossing[cell]) & heavier:
                chosen.append(cell)
                heavier |= 1 << cell
        return chosen
