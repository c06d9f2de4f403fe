"""Generate a game as an immutable lazy tree, and search it with pure folds.

>>> from lazytree import alphabeta, from_nested
>>> alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
3
"""

from lazytree.drawing.display import Drawable, draw
from lazytree.drawing.grid import Cell
from lazytree.errors import IllegalMoveError, ParseError, TooDeepError
from lazytree.folding import fold
from lazytree.measure.comparison import compare
from lazytree.measure.population import census
from lazytree.measure.round_robin import tournament
from lazytree.nested import from_nested
from lazytree.players.basic import (
    alphabeta_player,
    match,
    minimax_player,
    random_player,
    user_player,
)
from lazytree.players.strongest import computer
from lazytree.position import Position, game_tree
from lazytree.search.deepening import deepen
from lazytree.search.evaluation import Evaluation, best_line, stats
from lazytree.search.folds import alphabeta, minimax
from lazytree.search.outcomes import Outcome
from lazytree.search.prediction import predict
from lazytree.search.solver import Solution, solve, solved_tree
from lazytree.search.stepping import steps
from lazytree.transforms import map_tree, narrow, order, prune, remember
from lazytree.traversals import leaves, levels, walk
from lazytree.tree import Tree, node, unfold
from lazytree.watching import watch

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
