"""Monte Carlo tree search: play many random games, and try most often what has done best.

Each playout makes a new tree, which shares all but one path with the last. No tree ever changes.
"""

from collections.abc import Callable, Iterator, Sequence
from math import log, sqrt
from random import Random

from lazytree.optional import scores_speed
from lazytree.position import CHANCE, Move, Position, require_position, sign
from lazytree.search.arguments import scorer
from lazytree.search.rollouts import random_move, require_seed, rollout
from lazytree.search.tallies import MonteCarloResult, Tally

EXPLORATION = 0.7


def monte_carlo(position: Position, *, seed: int = 0) -> Iterator[MonteCarloResult]:
    """An endless lazy stream: the result after one playout, after two, and so on.

    A result has `playouts`, the most visited `move`, its mean score as `value`, and the `tree`.
    Where a quicker win would score more, as in tic-tac-toe, every win counts as ±1.

    >>> from more_itertools import nth
    >>> from lazytree.games import Nim
    >>> result = nth(monte_carlo(Nim([1, 3])), 199)
    >>> result.playouts, result.move
    (200, (1, 2))
    """
    luck, score = Random(require_seed(seed)), scorer(None)

    def judge(leaf: Position) -> float:
        """The end of a random game. How soon random players win says little, so it is ignored."""
        end = rollout(leaf, luck)
        return sign(score(end)) if scores_speed(end) else score(end)

    def results(root: Tally) -> Iterator[MonteCarloResult]:
        while True:
            root = playout(root, judge, luck)
            yield MonteCarloResult.of(root)

    return results(Tally(require_position(position)))


def playout(root: Tally, judge: Callable[[Position], float], luck: Random) -> Tally:
    """Go down the tree to a new node, judge it, and count that score on the way back up."""
    path, here = [], root
    while (here.visits or here is root) and (moves := here.position.moves()):
        move = select(here, moves, luck)
        path.append((here, move))
        here = here.children.get(move) or Tally(here.position.play(move))
    score = judge(here.position)
    here = here.counting(score, {})
    for parent, move in reversed(path):
        here = parent.counting(score, {move: here})
    return here


def select(parent: Tally, moves: Sequence[Move], luck: Random) -> Move:
    """The dice roll. A player tries every move once, and then follows the rule called UCT."""
    player, children = parent.position.player, parent.children
    if player == CHANCE:
        return random_move(parent.position, moves, luck)
    if untried := [move for move in moves if move not in children]:
        return luck.choice(untried)
    # The bonus is measured in the range of the scores seen here, so their scale does not matter.
    bonus = EXPLORATION * (parent.highest - parent.lowest or 1) * sqrt(log(parent.visits))

    def promise(move: Move) -> float:
        """How good the move has been, plus a bonus that shrinks as it is tried."""
        child = children[move]
        return player * child.mean + bonus / sqrt(child.visits)

    return max(children, key=promise)
