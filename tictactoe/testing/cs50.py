"""The shape that CS50's AI course sets: how a file writes its boards, and what it must answer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from inspect import signature
from math import inf
from numbers import Real
from typing import Any

from toolz import keymap

from lazytree.adapters.base import SETTLED_SIDES, frozen
from lazytree.position import Move
from lazytree.testing.hints import FAILURES
from lazytree.testing.players import Question
from lazytree.testing.samples import shortest_lines
from lazytree.tracing import MAX_STEPS, limited
from tictactoe.board import Board
from tictactoe.testing.trial import Case, plain

RULES = "initial_state", "player", "actions", "result", "winner", "terminal", "utility"
_OFF_THE_BOARD = (-1, 2), (2, -1), (3, 0), (0, 3)
_THREE_ROWS = (
    "three separate rows: [row] * 3 holds one list three times, so a mark appears in every row"
)


class UnknownShapeError(Exception):
    """Why a program cannot be called as one of CS50's."""


@dataclass(frozen=True)
class Form:
    """How a file writes its marks and boards. `start` is three rows, or nine cells."""

    x: Any = "X"
    o: Any = "O"
    empty: Any = None
    start: Any = field(default_factory=lambda: [[None] * 3 for _ in range(3)])
    pair: type = tuple

    @property
    def has_rows(self) -> bool:
        return len(self.start) == 3

    def lists(self, position: Board) -> list[Any]:
        cells = [(self.x, self.o, self.empty)[kind] for kind in _kinds(position)]
        return [cells[:3], cells[3:6], cells[6:]] if self.has_rows else cells

    def board(self, position: Board) -> Any:
        board, start = self.lists(position), self.start
        if type(start) is list and type(start[0]) is list:
            return board
        if hasattr(start, "dtype"):  # NumPy's
            array = start.copy()
            array[...] = board
            return array
        return _like(start, [_like(start[0], row) for row in board] if self.has_rows else board)

    def action(self, move: Move) -> Any:
        return self.pair(divmod(move, 3)) if self.has_rows else move

    def arguments(self, position: Board, *actions: Any) -> tuple[Any, ...]:
        return self.board(position), *actions


@cache
def _kinds(position: Board) -> list[int]:
    return position.as_lists(x=0, o=1, empty=2, flat=True)


def _like(model: Any, items: list[Any]) -> Any:
    return "".join(items) if isinstance(model, str) else type(model)(items)


def takes(function: Any, count: int) -> bool:
    """Can it be called with this many arguments?"""
    with suppress(TypeError, ValueError):
        return bool(signature(function).bind(*range(count)))
    return False


def form_of(names: Mapping[str, Any]) -> Form:
    """The form that the file itself shows, by `initial_state()`, and by X and O or its moves."""
    counts = {"initial_state": 0, "result": 2}
    if lacking := [name for name in RULES if not takes(names.get(name), counts.get(name, 1))]:
        near = f"for CS50's shape it lacks {', '.join(lacking)}, with that course's parameters"
        raise UnknownShapeError(near if len(lacking) < 4 else "")

    def answer(name: str, *arguments: Any) -> Any:
        with suppress(*FAILURES):  # The fault is reported when that function's turn comes.
            found = limited(partial(names[name], *arguments), MAX_STEPS)
            return limited(partial(list, found), MAX_STEPS) if name == "actions" else found
        return None

    if (start := answer("initial_state")) is None:
        return Form()
    empty = _empty_mark(start, names)
    blank = Form(empty, empty, empty, start)
    actions = answer("actions", blank.board(Board())) or []
    moves, usual = set(map(frozen, actions)), set(map(blank.action, range(9)))
    if len(moves) == 9 and moves != usual:
        raise UnknownShapeError(f"its actions are not CS50's, from {min(usual)} to {max(usual)}")
    pair = list if list in map(type, actions) else tuple
    first = Form(empty, empty, empty, start, pair).action(0)
    after = answer("result", blank.board(Board()), first)
    x, o = names.get("X"), names.get("O")
    if x is None or o is None:
        x, o = answer("player", blank.board(Board())), answer("player", after)
        x, o = (o, x) if (o, x) in SETTLED_SIDES else (x, o)
    form = Form(x, o, empty, start, pair)
    with suppress(TypeError, ValueError):  # A string or an array may be unable to hold them.
        marks, placed = cells_of(form.board(Board().play(0).play(1)))[:3], cells_of(after)[:1]
        others = [mark for mark in placed if isinstance(mark, str | Real) and mark not in marks]
        if marks == [x, o, empty] and len({*marks}) == 3 and None not in (x, o) and not others:
            return form
    raise UnknownShapeError("it has no X and O that are the marks on its board")


def _empty_mark(start: Any, names: Mapping[str, Any]) -> Any:
    cells = [] if isinstance(start, dict) else cells_of(start)
    if cells and cells.count(cells[0]) == 9:
        return cells[0]
    if "EMPTY" in names and names["EMPTY"] in cells:
        return names["EMPTY"]
    raise UnknownShapeError("its initial_state() is not three rows of three empty cells")


def cells_of(board: Any) -> list[Any]:
    """The nine cells of a list, tuple, string, array or dict, or none if it is not such a board."""
    kinds = list, tuple, str
    cells = list(board.values()) if isinstance(board, dict) else plain(board)
    if type(cells) in kinds and [type(row) in kinds and len(row) for row in cells] == [3, 3, 3]:
        cells = [cell for row in cells for cell in row]
    is_board = type(cells) in kinds and len(cells) == 9
    return list(cells) if is_board and not any(type(each) in kinds[:2] for each in cells) else []


@cache
def every_board() -> list[Board]:
    """All 5,478, those with the fewest marks first."""
    return list(shortest_lines(Board(), inf)[0])


def rule_cases(name: str, form: Form) -> Iterator[Case]:
    """The calls of one of the `RULES`. There are none on a board where it may return anything."""
    cells = "[list(row) for row in {answer}]" if form.has_rows else "list({answer})"
    is_board = cells + " == {right}"
    if name == "initial_state":
        yield Case(Board(), tuple, form.lists(Board()), is_board)
        return
    marks = {1: form.x, -1: form.o}
    for position in every_board():
        moves, winner = position.moves(), position.winner
        case = partial(Case, position, partial(form.arguments, position))
        match name:
            case "player" if moves:
                yield case(marks[position.player])
            case "actions" if moves:
                yield case(list(map(form.action, moves)), "sorted({answer}) == {right}")
            case "result":
                for move in moves:
                    arguments = partial(form.arguments, position, form.action(move))
                    yield Case(position, arguments, form.lists(position.play(move)), is_board)
            case "winner" if not winner and form.empty == 0:
                yield case([None, 0], "{answer} in {right}", "None or 0")
            case "winner":
                yield case(marks[winner]) if winner else case(None, "{answer} is {right}")
            case "terminal":
                yield case(not moves, "bool({answer}) is {right}")
            case "utility" if not moves:
                yield case(winner or 0)


def course_cases(name: str, form: Form, result: Callable[..., Any]) -> Iterator[Case]:
    """What else the course asks. A search can be tried even if the rules fail these."""
    for position in every_board() if form.has_rows else ():
        case, moves = partial(Case, position, partial(form.arguments, position)), position.moves()
        match name:
            case "initial_state" if len(moves) == 9 and _fills_a_column(form, result):
                yield Case(position, tuple, 3, "len({{*map(id, {answer})}}) == 3", _THREE_ROWS)
            case "actions" if moves:
                yield case(True, "isinstance({answer}, set | frozenset)", "a set, as CS50 asks")
            case "result" if len(moves) > 6:
                taken = [divmod(cell, 3) for cell in range(9) if cell not in moves]
                for action in (*taken, *_OFF_THE_BOARD):
                    why = "is taken" if action in taken else "is off the board"
                    arguments = partial(form.arguments, position, form.pair(action))
                    yield Case(position, arguments, Exception, wanted=f"that cell {why}")
            case "minimax" if not moves:
                yield case(None, "{answer} is {right}", "None, as the game is over")


def _fills_a_column(form: Form, result: Callable[..., Any]) -> bool:
    """`deepcopy` keeps three rows that are one list as one list, though other copies part them."""
    with suppress(*FAILURES):
        start = [list(form.start[0])] * 3 if form.start[0] is form.start[1] else form.board(Board())
        after = limited(partial(result, start, form.action(0)), MAX_STEPS)
        return type(form.start[0]) is list and after[0] is after[1]
    return False


class _InActions(Question):
    """A question whose moves are `(row, column)` pairs, so that no number passes for one."""

    def move_meant(self, choice: Any) -> Move | None:
        action = frozen(choice)
        return action if action in self.outcomes else None


def in_actions(question: Question, form: Form) -> Question:
    """The same question, with its moves written as the file's actions."""
    position, line, outcomes = question
    return _InActions(position, line, keymap(replace(form, pair=tuple).action, outcomes))
