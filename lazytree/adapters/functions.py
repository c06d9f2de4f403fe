"""A game that is written as plain functions of a state, as CS50's AI course sets it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from types import NoneType
from typing import Any, NamedTuple, Self

from lazytree.adapters.base import SETTLED_SIDES, Adapted, frozen, require_members
from lazytree.drawing.grid import Cell, Grid
from lazytree.drawing.grid_text import grid_text
from lazytree.position import Move


class _Rules(NamedTuple):
    """The functions themselves, since a module cannot be copied or sent to another process."""

    player: Callable[[Any], Any]
    actions: Callable[[Any], Iterable[Any]]
    result: Callable[[Any, Any], Any]
    terminal: Callable[[Any], object]
    utility: Callable[[Any], float]


def from_functions(rules: Any, state: Any = None, *, maximiser: Any = None) -> "FunctionsPosition":
    """A position from a module or object of functions, at `state` or else at `initial_state()`.

    The others are `player(state)`, `actions(state)`, `result(state, action)`, `terminal(state)` and
    `utility(state)`. Each call gets its own copy of the state.

    `maximiser` is the player whose side `utility` takes, and who becomes +1. `rules.maximiser` may
    say it instead. Neither is needed if the players are X and O, MAX and MIN, or 1 and -1.
    """
    names = " ".join(["initial_state"] * (state is None) + [*_Rules._fields])
    require_members(rules, names, "a module of a game's functions")
    functions = _Rules(*(getattr(rules, name) for name in _Rules._fields))
    start = rules.initial_state() if hasattr(rules, "initial_state") else state
    maximiser = getattr(rules, "maximiser", None) if maximiser is None else maximiser
    side = _maximiser(rules, FunctionsPosition(functions, start, ()), maximiser)
    return FunctionsPosition(functions, deepcopy(start if state is None else state), (side,))


def _maximiser(rules: Any, start: "FunctionsPosition", given: Any) -> Any:
    own = [(rules.X, rules.O)] if hasattr(rules, "X") and hasattr(rules, "O") else []
    first = rules.player(start.state)
    players = _players(start, first)
    if given is not None:
        if len(players) == 2 and given not in players:
            raise ValueError(f"maximiser must be one of the players {players}, not {given!r}")
        return given
    for pair in (*own, *SETTLED_SIDES):
        if all(player in pair for player in players):
            return pair[0]
    raise ValueError(
        f"say whose side utility takes. If a high utility is good for {first!r}, give "
        f"from_functions maximiser={first!r}, or put the line `maximiser = {first!r}` in the file"
    )


def _players(position: "FunctionsPosition", first: Any) -> list[Any]:
    """The `first` player, and the other if a few moves bring that one's turn."""
    with suppress(Exception):  # A fault in the rules is reported when the game is played.
        for _ in range(20):
            position = position.play(position.moves()[0])
            if position._mover not in (first, None):
                return [first, position._mover]
    return [first]


@dataclass(frozen=True, eq=False, repr=False)
class FunctionsPosition(Adapted):
    """Two are equal if they have the same functions, and their states hold the same."""

    _rules: _Rules
    _state: Any
    _sides: tuple[Any, ...]  # the players met so far, +1 first

    @property
    def state(self) -> Any:
        """A copy of the game's state, for a player or an estimate to read."""
        return _copy(self._state)

    @property
    def player(self) -> int:
        return 1 if self._mover == self._sides[0] else -1

    @cached_property
    def _mover(self) -> Any:
        if self.moves():
            return self._rules.player(self.state)
        with suppress(Exception):  # Once the game is over, `player` may do anything.
            return self._rules.player(self.state)
        return None

    def score(self) -> float:
        """The utility once the game is over, and until then 0."""
        return 0 if self.moves() else self._rules.utility(self.state)

    def _actions(self) -> list[Any]:
        if self._rules.terminal(self.state):
            return []
        actions = self._rules.actions(self.state)
        if not (listed := [] if actions is None else [*actions]):
            raise ValueError(f"terminal is false, but actions gives no move, for {self._state!r}")
        # A set of strings comes out in another order in each process.
        return sorted(listed, key=repr) if isinstance(actions, set | frozenset) else listed

    def _after(self, action: Any) -> Self:
        sides = self._sides if self._mover in self._sides else (*self._sides, self._mover)
        if len(sides) > 2:
            raise ValueError(f"this game cannot be searched: it has more than two players, {sides}")
        if (after := self._rules.result(self.state, deepcopy(action))) is None:
            raise ValueError(f"result returned None for {action!r}, but must return the next state")
        return type(self)(self._rules, after, sides)

    def rule_calls(self) -> Iterator[tuple[str, Callable[..., Any], tuple[Any, ...]]]:
        """Each rule that applies here, with its name and what it takes after the state."""
        names = ("terminal", "player", "actions") if self.moves() else ("terminal", "utility")
        yield from ((name, getattr(self._rules, name), ()) for name in names)
        yield from (("result", self._rules.result, (each,)) for each in self._by_move.values())

    def _contents(self) -> Hashable:
        return self._rules, frozen((self._state, self._sides[0]))

    def move_name(self, move: Move) -> str:
        """What a person types: 0,2 for the action (0, 2)."""
        return ",".join(map(str, move)) if isinstance(move, tuple) and move else str(move)

    def grid(self) -> Grid | None:
        """The state as a board, if it is rows of marks. An action may be a cell's (row, column)."""
        rows: Any = frozen(self._state)
        moves = self.moves()
        if not _is_board(rows):
            return None
        is_by_cell = set(moves) <= set(product(range(len(rows)), range(len(rows[0]))))

        def cell(place: tuple[int, int], mark: object) -> Cell:
            if is_by_cell and place in moves:
                return Cell("", place, self.move_name(place))
            return Cell("" if mark in (None, 0, " ", ".", "-", "_") else str(mark))

        cells = [[cell((y, x), mark) for x, mark in enumerate(row)] for y, row in enumerate(rows)]
        return Grid([cells])

    def __str__(self) -> str:
        return grid_text(grid) if (grid := self.grid()) else str(self._state)

    def __repr__(self) -> str:
        return f"<a game of functions at {self._state!r}>"


def _copy(state: Any) -> Any:
    """`deepcopy`, but several times quicker for the usual state: separate rows of plain marks."""
    is_rows = type(state) is list and {*map(type, state)} == {list}
    is_plain = is_rows and {*map(type, chain(*state))} <= {str, int, NoneType}
    is_separate = is_plain and len({*map(id, state)}) == len(state)
    return [*map(list, state)] if is_separate else deepcopy(state)


def _is_board(rows: Any) -> bool:
    """Is this some rows of one length, with a mark in each cell?"""
    if not (isinstance(rows, tuple) and all(isinstance(row, tuple) and row for row in rows)):
        return False
    are_marks = all(isinstance(mark, str | int | None) for row in rows for mark in row)
    return are_marks and len(set(map(len, rows))) == 1
