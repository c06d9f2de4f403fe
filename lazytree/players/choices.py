"""From what a player returns to one of the game's own moves."""

from collections.abc import Sequence
from contextlib import suppress
from reprlib import repr as short_repr
from typing import Any

from lazytree.errors import IllegalMoveError
from lazytree.position import Move


def legal_move(position: Any, choice: Any, who: object = "the player") -> Move:
    """The game's own move that a player means by `choice`, or else `IllegalMoveError`.

    A list or an array counts as a tuple. In a game with `move_at`, so does `(row, column)`.

    >>> from lazytree.games import Othello
    >>> legal_move(Othello(), 19), legal_move(Othello(), [2, 3])
    (19, 19)
    """
    moves = list(position.moves())
    with suppress(Exception):  # A player may return anything, even what cannot be compared.
        is_listed = isinstance(choice, list) or getattr(choice, "ndim", 0) == 1
        move = tuple(choice) if is_listed else choice
        if isinstance(move, tuple) and move not in moves:
            move = position.move_at(*move)
        return moves[moves.index(move)]
    legal = some_of(list(map(repr, moves)))
    raise IllegalMoveError(f"{who} chose {short_repr(choice)}, but the moves are {legal}")


def some_of(names: Sequence[str]) -> str:
    """A list of names, cut short if it is long."""
    return ", ".join(names if len(names) <= 14 else [*names[:10], "…", names[-1]])
