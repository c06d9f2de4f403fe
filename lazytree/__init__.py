"""Generate a game as an immutable lazy tree, and search it with pure folds.

>>> from lazytree import alphabeta, from_nested
>>> alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
3
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lazytree.alternation import alternating
from lazytree.drawing.display import Drawable, draw
from lazytree.drawing.grid import Cell
from lazytree.drawing.picture import Picture
from lazytree.errors import IllegalMoveError, ParseError, TooDeepError
from lazytree.folding import fold, memo_fold
from lazytree.nested import chance, from_nested
from lazytree.position import CHANCE, Position, game_tree
from lazytree.search.evaluation import Evaluation, Stats, best_line, stats
from lazytree.search.folds import alphabeta, expectiminimax, minimax
from lazytree.transforms import map_tree, narrow, order, prune, remember
from lazytree.traversals import leaves, levels, same_tree, walk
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
    from lazytree.search.deepening import DepthResult, deepen
    from lazytree.search.solved import solved_tree
    from lazytree.search.stepping import Step, steps
    from lazytree.solving.outcomes import Outcome, Predictions
    from lazytree.solving.prediction import predict
    from lazytree.solving.solver import Solution, solve
    from lazytree.uniform import random_game
    from lazytree.watching import Watched, watch
else:
    _HOMES = {
        "measure.comparison": ["compare"],
        "measure.population": ["census"],
        "measure.round_robin": ["tournament"],
        "players.basic": [
            "alphabeta_player",
            "expectiminimax_player",
            "match",
            "minimax_player",
            "monte_carlo_player",
            "random_player",
            "user_player",
        ],
        "players.strongest": ["computer"],
        "search.deepening": ["DepthResult", "deepen"],
        "search.monte_carlo": ["monte_carlo"],
        "search.solved": ["solved_tree"],
        "search.stepping": ["Step", "steps"],
        "solving.outcomes": ["Outcome", "Predictions"],
        "solving.prediction": ["predict"],
        "solving.proof_numbers": ["prove"],
        "solving.retrograde": ["retrograde"],
        "solving.solver": ["Solution", "solve"],
        "uniform": ["random_game"],
        "watching": ["Watched", "watch"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"lazytree.{home}"), name)
        raise AttributeError(f"module 'lazytree' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "CHANCE",
    "Cell",
    "DepthResult",
    "Drawable",
    "Evaluation",
    "IllegalMoveError",
    "Outcome",
    "ParseError",
    "Picture",
    "Position",
    "Predictions",
    "Solution",
    "Stats",
    "Step",
    "TooDeepError",
    "Tree",
    "Watched",
    "alphabeta",
    "alphabeta_player",
    "alternating",
    "best_line",
    "census",
    "chance",
    "compare",
    "computer",
    "deepen",
    "draw",
    "expectiminimax",
    "fold",
    "from_nested",
    "game_tree",
    "leaves",
    "levels",
    "map_tree",
    "match",
    "memo_fold",
    "minimax",
    "minimax_player",
    "narrow",
    "node",
    "order",
    "predict",
    "prune",
    "random_game",
    "random_player",
    "remember",
    "same_tree",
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
