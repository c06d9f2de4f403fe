"""Random play. The caller brings the `Random`, so there is no hidden state."""

from collections.abc import Sequence
from numbers import Integral
from random import Random

from lazytree.optional import chances
from lazytree.position import CHANCE, Move, P, Position

LONGEST_ROLLOUT = 1000


def rollout(position: P, luck: Random) -> P:
    """Where random moves lead. Some games can go on for ever, so this stops in the end."""
    for _ in range(LONGEST_ROLLOUT):
        if not (moves := position.moves()):
            break
        position = position.play(random_move(position, moves, luck))
    return position


def random_move(position: Position, moves: Sequence[Move], luck: Random) -> Move:
    """One of `moves`: any of a player's, or one of the dice's by its probability."""
    if position.player == CHANCE:
        return luck.choices([*moves], [float(chance) for _, chance in chances(position)])[0]
    return luck.choice([*moves])


def require_seed(seed: int) -> int:
    """Catch a factory such as `computer` being used as if it were the player that it makes."""
    if not isinstance(seed, Integral):
        raise TypeError(
            f"a seed is a whole number, not a {type(seed).__name__}: "
            "make the player first, as in computer()(position)"
        )
    return int(seed)
