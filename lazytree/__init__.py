"""Generate a game as an immutable lazy tree, and search it with pure folds.

>>> from lazytree import alphabeta, from_nested
>>> alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
3
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lazytree.drawing.display import Drawable, draw
from lazytree.drawing.grid import Cell
from lazytree.errors import IllegalMoveError, ParseError, TooDeepError
from lazytree.folding import fold
from lazytree.nested import from_nested
from lazytree.position import Position, game_tree
from lazytree.search.evaluation import Evaluation, best_line, stats
from lazytree.search.folds import alphabeta, minimax
from lazytree.transforms import map_tree, narrow, order, prune, remember
from lazytree.traversals import leaves, levels, walk
from lazytree.tree import Tree, node, unfold

# The tree and the folds load at once. The rest loads on first use, which halves the import time.
if TYPE_CHECKING:
    from lazytree.measure.comparison import compare
    from lazytree.measure.population import census
    from lazytree.measure.round_robin import tournament
    from lazytree.players.basic import (
        alphabeta_player,
        match,
        minimax_player,
        random_player,
        user_player,
    )
    from lazytree.players.strongest import computer
    from lazytree.search.deepening import deepen
    from lazytree.search.outcomes import Outcome
    from lazytree.search.prediction import predict
    from lazytree.search.solver import Solution, solve, solved_tree
    from lazytree.search.stepping import steps
    from lazytree.watching import watch
else:
    _HOMES = {
        "compare": "lazytree.measure.comparison",
        "census": "lazytree.measure.population",
        "tournament": "lazytree.measure.round_robin",
        "alphabeta_player": "lazytree.players.basic",
        "match": "lazytree.players.basic",
        "minimax_player": "lazytree.players.basic",
        "random_player": "lazytree.players.basic",
        "user_player": "lazytree.players.basic",
        "computer": "lazytree.players.strongest",
        "deepen": "lazytree.search.deepening",
        "Outcome": "lazytree.search.outcomes",
        "predict": "lazytree.search.prediction",
        "Solution": "lazytree.search.solver",
        "solve": "lazytree.search.solver",
        "solved_tree": "lazytree.search.solver",
        "steps": "lazytree.search.stepping",
        "watch": "lazytree.watching",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lazytree' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Cell",
    "Drawable",
    "Evaluation",
    "IllegalMoveError",
    "Outcome",
    "ParseError",
    "Position",
    "Solution",
    "TooDeepError",
    "Tree",
    "alphabeta",
    "alphabeta_player",
    "best_line",
    "census",
    "compare",
    "computer",
    "deepen",
    "draw",
    "fold",
    "from_nested",
    "game_tree",
    "leaves",
    "levels",
    "map_tree",
    "match",
    "minimax",
    "minimax_player",
    "narrow",
    "node",
    "order",
    "predict",
    "prune",
    "random_player",
    "remember",
    "solve",
    "solved_tree",
    "stats",
    "steps",
    "tournament",
    "unfold",
    "user_player",
    "walk",
    "watch",
]
