"""The solver's answers, as an evaluated tree."""

from math import inf
from typing import Any

from lazytree.position import P, Position, game_tree
from lazytree.position_checks import require_position
from lazytree.search.evaluation import Evaluation
from lazytree.solving.null_window import NullWindowSearch
from lazytree.solving.solver import moves_worth, value_of
from lazytree.transforms import map_tree
from lazytree.tree import Tree


def solved_tree(position: P) -> Tree[Evaluation[P]]:
    """The evaluated tree with an exact value at every node. A node is solved as it is made.

    So the root is solved at once, with no budget: try `solve` first on a game that may be too hard.

    >>> from lazytree.games import Nim
    >>> [child.label.value for child in solved_tree(Nim([1, 2])).children]
    [-1, 1, -1]
    """
    return map_tree(_Solver(require_position(position)), game_tree(position))


class _Solver:
    """Solves the positions of one game, with one table. A pickle leaves the table behind."""

    def __init__(self, start: Position) -> None:
        self._start, self._search = start, NullWindowSearch(start)

    def __call__(self, position: P) -> Evaluation[P]:
        value = value_of(self._search, position)
        move = next(moves_worth(self._search, position, value, position.moves()), None)
        return Evaluation(position, value, value, value, move, (-inf, inf))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Solver, (self._start,)
