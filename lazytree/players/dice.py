"""Seeded dice, for everything that plays a game through."""

from random import Random

from lazytree.position import Move, Position
from lazytree.search.rollouts import random_move


def roll(position: Position, seed: int, ply: int) -> Move:
    """What the dice do at `position`, when `ply` moves of the game have been played.

    The luck depends on the ply and not on the position. Otherwise a game that came back to a
    position would repeat its roll, and might go round for ever.

    >>> from lazytree.games import Pig
    >>> [roll(Pig().play("roll"), 0, ply) for ply in range(8)]
    [4, 6, 2, 5, 4, 6, 6, 5]
    """
    return random_move(position, position.moves(), Random(f"dice {seed} {ply}"))
