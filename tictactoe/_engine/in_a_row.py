"""The rules that every k-in-a-row game shares."""

from collections.abc import Mapping
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING, Any, Self

from more_itertools import always_iterable, sliced

from lazytree.drawing.drawable import Drawable
from lazytree.drawing.grid import Cell, Grid, stack
from lazytree.drawing.grid_text import grid_text
from lazytree.errors import IllegalMoveError
from lazytree.kit.bits import mask, members, move_number, to_text
from lazytree.reading.turn import read_player
from tictactoe._engine.lines import Lines
from tictactoe._engine.notation import read_position
from tictactoe._engine.threats import forcing_line

_blank = object.__new__


class InARow(Drawable):
    """Two sides take turns to mark a cell, and the first to fill a line wins.

    Everything is kept from the side of the player to move: `_mine` and `_theirs` are sets of
    cells, and `_my_lines` and `_their_lines` are line counts, as `lines.py` explains. `_open`
    is the set of cells that can be played now. A winner has always just moved.
    """

    __slots__ = ("_lines", "_mine", "_my_lines", "_open", "_player", "_their_lines", "_theirs")
    _least_win_ = 1  # No win scores less, so a smaller score needs no look at the moves.

    def _set_up(self, lines: Lines, x: int, o: int, player: object) -> Self:
        side, winner = read_player(player), lines.has_line(x) - lines.has_line(o)
        self._player = -winner or side
        self._mine, self._theirs = (x, o) if self._player > 0 else (o, x)
        self._open = 0 if winner else lines.playable(x | o)
        self._follow(lines)
        return self

    def _follow(self, lines: Lines) -> None:
        """Start to keep each side's line counts."""
        self._lines = lines
        self._my_lines = lines.line_counts(self._mine, self._theirs)
        self._their_lines = lines.line_counts(self._theirs, self._mine)

    @classmethod
    def _read(cls, lines: Lines, text: object, player: int | str | None) -> Self:
        return read_position(lambda *marks: _blank(cls)._set_up(lines, *marks), lines, text, player)

    def _with(self, x: int, o: int, player: int) -> Self:
        return _blank(type(self))._set_up(self._lines, x, o, player)

    if TYPE_CHECKING:

        @property
        def player(self) -> int: ...

    else:  # Searches read this at every node, and attrgetter is twice as fast as a method.
        player = property(attrgetter("_player"), doc="Whose turn it is: +1 for X, -1 for O.")

    def moves(self) -> tuple[int, ...]:
        """The free cells, ascending; none once the game is over."""
        return self._lines.listed(self._open)

    def play(self, move: int) -> Self:
        """The position after the player to move marks cell `move`."""
        lines, cells = self._lines, self._open
        if type(move) is not int or move < 0 or not cells >> move & 1:
            move = self._checked(move)
        bit, through, elsewhere = lines.effects[move]
        after = _blank(type(self))  # Filled in by hand: this is the hottest code in any search.
        after._lines = lines
        after._player = -self._player
        after._mine = self._theirs
        after._theirs = self._mine + bit
        after._my_lines = self._their_lines & elsewhere
        # `tier` is 2 ** count - 1, so this takes each bit from its place and puts it a tier up.
        after._their_lines = line_counts = self._my_lines + (self._my_lines & through) * lines.tier
        after._open = 0 if line_counts >= lines.won else cells - bit
        return after

    def _checked(self, move: Any) -> int:
        cell = move_number(move, "cell", self._lines.size)
        self._require_unfinished()
        if not self._open >> cell & 1:
            raise IllegalMoveError(f"cell {cell} is already taken by {self.cells[cell]}")
        return cell

    def _require_unfinished(self) -> None:
        if not self._open:
            ending = {1: "X has won", -1: "O has won", None: "the board is full"}[self.winner]
            raise IllegalMoveError(f"the game is over: {ending}")

    def score(self) -> float:
        """At the end ±(free cells + 1), so a quicker win is better. Before it, an estimate."""
        if self._open:
            return self._player * self._estimate()
        if self._their_lines < self._lines.won:
            return 0
        return -self._player * (self._lines.size + 1 - (self._mine | self._theirs).bit_count())

    def _estimate(self) -> float:
        """For the player to move. An open line with n marks weighs 2 ** n - 1."""
        lines, mine, theirs = self._lines, self._my_lines, self._their_lines
        if lines.threat_cells(mine >> lines.threat_shift) & self._open:
            return 0.99
        if (lines.threat_cells(theirs >> lines.threat_shift) & self._open).bit_count() > 1:
            return -0.98
        lead, weight = 0, 1
        while mine or theirs:
            # Each pass counts the lines of one tier and all above it, so the weights add up.
            mine, theirs = mine >> lines.count, theirs >> lines.count
            lead += weight * (mine.bit_count() - theirs.bit_count())
            weight *= 2
        return 0.9 * lead / (abs(lead) + 30)

    # What the solver can be told about any of these games.

    def key(self) -> bytes:
        """The same for boards that are turns or reflections of each other."""
        return self._lines.symmetries.key(self._mine, self._theirs, self._player)

    def plies_to_score(self, score: float) -> int:
        """How many more plies a game lasts if it ends with `score`."""
        free = self._lines.size - (self._mine | self._theirs).bit_count()
        return free + 1 - abs(int(score)) if score else free

    def bounds(self) -> tuple[float, float]:
        """The least and the most that this position can be worth."""
        if not self._open:
            return (final := self.score()), final
        lines = self._lines
        free = lines.size - (self._mine | self._theirs).bit_count()  # what a win now would score
        if self._wins():
            worst = best = free
        elif not (safe := self._safe()):
            worst = best = 1 - free
        elif self._can_fork(safe):
            worst = best = free - 2
        else:
            best = self._best_case(self._my_lines, free, 3, moves_first=True)
            worst = -self._best_case(self._their_lines, free - 1, 2, moves_first=False)
        return (worst, best) if self._player > 0 else (-best, -worst)

    def _wins(self) -> int:
        """The cells that win at once."""
        threats = self._my_lines >> self._lines.threat_shift
        return threats and self._lines.threat_cells(threats) & self._open

    def _safe(self) -> int:
        """The cells after which the opponent cannot win at once."""
        lines = self._lines
        if not (threats := self._their_lines >> lines.threat_shift):
            return self._open
        gaps = lines.threat_cells(threats) & ~self._theirs
        forced = gaps & self._open
        cells = self._open if not forced else 0 if forced & forced - 1 else forced
        return cells & ~(gaps << lines.width) if lines.gravity else cells

    def _can_fork(self, cells: int) -> bool:
        """Does a move on one of `cells` leave the opponent no way to stop a win next turn?"""
        raise NotImplementedError

    def _best_case(self, line_counts: int, free: int, turns: int, *, moves_first: bool) -> int:
        """The best score of a side that has `free` cells at its next turn, and needs `turns`."""
        raise NotImplementedError

    def forcing_line(self, max_nodes: int | None = None) -> tuple[int, ...] | None:
        """`forced_win`, giving up after `max_nodes` positions."""
        return forcing_line(self, max_nodes)

    # The board, as other programs hold it.

    def as_lists(self, *, empty: Any, flat: bool = False, **marks: Any) -> list[Any]:
        """A new list of the rows from the top, or if `flat` of the cells, in your own marks.

        Give the marks as `x` and `o`; or as `mine` and `theirs`, seen by the player to move.

        >>> from tictactoe import Board
        >>> Board().play(4).as_lists(x="X", o="O", empty=None)
        [[None, None, None], [None, 'X', None], [None, None, None]]
        >>> Board().play(4).as_lists(mine=1, theirs=-1, empty=0, flat=True)
        [0, 0, 0, 0, -1, 0, 0, 0, 0]
        """
        if marks.keys() == {"x", "o"}:
            x, o = marks["x"], marks["o"]
        elif marks.keys() == {"mine", "theirs"}:
            x, o = (marks["mine"], marks["theirs"])[:: self._player]
        else:
            raise TypeError("as_lists needs the marks as x= and o=, or as mine= and theirs=")
        cells = [{"X": x, "O": o, ".": empty}[cell] for cell in self.cells]
        return cells if flat else list(sliced(cells, self._lines.width))

    def move_to(self, board: Any, *, empty: Any) -> int:
        """The move that gives `board`: rows or cells in the order of `as_lists`, or a dict of them.

        >>> from tictactoe import Board
        >>> Board().play(4).move_to(["O  ", " X ", "   "], empty=" ")
        0
        """
        cells = list(board.values() if isinstance(board, Mapping) else board)
        if len(cells) == len(self.rows):
            cells = [cell for row in cells for cell in always_iterable(row, base_type=None)]
        if len(cells) != self._lines.size:
            raise ValueError(f"the board has {len(cells)} cells, but needs {self._lines.size}")
        taken = self._mine | self._theirs
        changed = taken ^ mask(at for at, cell in enumerate(cells) if cell != empty)
        if changed & taken:
            raise IllegalMoveError(f"a move removes no mark, but the board is now {board!r}")
        if changed.bit_count() != 1:
            filled = f"{changed.bit_count()} were" if changed else "none was"
            raise IllegalMoveError(f"a move fills one cell that was {empty!r}, but {filled} filled")
        return self.move_at(*divmod(changed.bit_length() - 1, self._lines.width))

    def move_at(self, row: int, column: int) -> int:
        """The move that marks this cell. Both count from 0, at the top left of `as_lists`."""
        if len(self._lines.shape) > 2:
            raise IllegalMoveError("a row and a column do not name a cell of a cube")
        width = self._lines.width
        cell = width * move_number(row, "row", len(self.rows)) + move_number(
            column, "column", width
        )
        if not self._open >> cell & 1:
            raise IllegalMoveError(f"no move marks the cell in row {row} and column {column}")
        return self._move_onto(cell)

    # The board, as people see it.

    @property
    def cells(self) -> str:
        """Every cell, row by row, as "X", "O" or "."."""
        return to_text(*self._marks(), self._lines.size)

    def _marks(self) -> tuple[int, int]:
        return (self._mine, self._theirs) if self._player > 0 else (self._theirs, self._mine)

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows, from the top."""
        return tuple(sliced(self.cells, self._lines.width))

    @property
    def winner(self) -> int | None:
        """+1 if X has a line, -1 if O has, and otherwise `None`."""
        return -self._player if self._their_lines >= self._lines.won else None

    @property
    def winning_cells(self) -> tuple[int, ...]:
        """The cells of the completed line, or lines."""
        lines = self._lines
        return tuple(members(lines.cells_on(self._their_lines // lines.won)))

    def move_name(self, move: int) -> str:
        """What a person types, and reads, for `move`."""
        return str(move)

    def _move_onto(self, cell: int) -> int:
        return cell % self._lines.width if self._lines.gravity else cell

    def _edges(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The names of the columns and rows, for a board that is read by its edges."""
        return (), ()

    def grid(self) -> Grid:
        """The board as plain data, for drawing."""
        winning = self.winning_cells

        def drawn(cell: int, mark: str) -> Cell:
            move = self._move_onto(cell)
            playable = move if self._open >> cell & 1 else None
            return Cell(mark.strip("."), playable, self.move_name(move), cell in winning)

        cells = (drawn(cell, mark) for cell, mark in enumerate(self.cells))
        return Grid(stack(cells, *self._lines.shape[-2:]), "marks", *self._edges())

    def __str__(self) -> str:
        return grid_text(self.grid())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, InARow) or type(other) is not type(self):
            return NotImplemented
        mine, its = self._lines, other._lines
        return (self._mine, self._theirs, self._player, mine.shape, mine.k) == (
            (other._mine, other._theirs, other._player, its.shape, its.k)
        )

    def __hash__(self) -> int:
        return hash((self._mine, self._theirs, self._player))

    def __repr__(self) -> str:
        name, size = type(self).__name__, list(map(str, self._size()))
        if self._player > 0 and not self._mine | self._theirs:
            return f"{name}({', '.join(size)})"
        arguments = [repr("/".join(self.rows)), *size, f"player={self._player}"]
        return f"{name}.parse({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle holds only public names and text, so it outlives any change to the fields.
        # `parse` goes by its name: cloudpickle, which Dask uses, would copy a class method's code.
        return methodcaller("parse", self.cells, *self._size(), self._player), (type(self),)

    def _size(self) -> tuple[int, ...]:
        """The arguments that choose this game's size."""
        return ()
