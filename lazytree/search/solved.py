"""The solver's answers, as an evaluated tree."""

from math import inf

from lazytree.position import P, game_tree, require_position
from lazytree.search.evaluation import Evaluation
from lazytree.solving.prover import Prover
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
    prover = Prover(require_position(position))

    def solved(position: P) -> Evaluation[P]:
        value = value_of(prover, position)
        move = next(moves_worth(prover, position, value, position.moves()), None)
        return Evaluation(position, value, value, value, move, (-inf, inf))

    return map_tree(solved, game_tree(position))
