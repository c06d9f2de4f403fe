"""From what a player returns, or a person types, to one of the game's own moves."""

import re
from collections import UserDict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from reprlib import repr as short_repr
from typing import Any

from more_itertools import map_reduce

from lazytree.errors import IllegalMoveError
from lazytree.kit.optional import move_namer
from lazytree.position import Move, Position


def legal_move(position: Any, choice: Any, who: object = "the player") -> Move:
    """The game's own move that a player means by `choice`, or else `IllegalMoveError`.

    A list or an array counts as a tuple. A game with `move_at` also takes `(row, column)`.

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


def moves_by_name(position: Position) -> Mapping[str, Move]:
    """The legal moves, by what a person would type. Brackets, commas and quotes may be left out.

    >>> from lazytree import from_nested
    >>> moves = moves_by_name(from_nested({(1, 2): 0, (2, 1): 0}).label)
    >>> list(moves), moves["1,2"], moves["2 1"]
    (['(1, 2)', '(2, 1)'], (1, 2), (2, 1))
    """
    name = move_namer(position)
    return _MovesByName({name(move).casefold(): move for move in position.moves()})


class _MovesByName(UserDict[str, Move]):
    """Lists each name once. A text with the words of just one name finds that move too."""

    def __missing__(self, typed: str) -> Move:
        if typed not in self:
            raise KeyError(typed)
        return self.data[self._by_words[_words(typed)][0]]

    def __contains__(self, typed: Any) -> bool:
        return typed in self.data or len(self._by_words.get(_words(typed), ())) == 1

    @cached_property
    def _by_words(self) -> Mapping[tuple[str, ...], list[str]]:
        return map_reduce(filter(_words, self.data), _words)


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"""[^\s,()\[\]'"]+""", name))


def some_of(names: Sequence[str]) -> str:
    """A list of names, cut short if it is long."""
    return ", ".join(names if len(names) <= 14 else [*names[:10], "…", names[-1]])
