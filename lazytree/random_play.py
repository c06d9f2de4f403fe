"""Random play. The caller brings the `Random`, so there is no hidden state."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from math import inf
from random import Random

from lazytree.kit.arguments import whole_number
from lazytree.kit.optional import chances
from lazytree.kit.wording import plural
from lazytree.position import CHANCE, Move, P, Position
from lazytree.position_checks import require_position

LONGEST_ROLLOUT = 1000
_MOST_WASTED_MOVES = 100_000  # in games that end too soon, while looking for one position


def random_moves(position: P, rng: Random, *, weighted: bool = False) -> Iterator[tuple[Move, P]]:
    """Each move of a random game, with the position after it. Some games go on for ever.

    All the moves are equally likely, unless `weighted` asks for the dice's own probabilities.
    A move is drawn from `rng` only when it is asked for.

    >>> from lazytree.games import Nim
    >>> [position.heaps for _, position in random_moves(Nim([3]), Random(1))]
    [(2,), (1,), (0,)]
    """
    while moves := [*position.moves()]:
        if weighted and position.player == CHANCE:
            move = random_move(position, moves, rng)
        else:  # `rng.choice(moves)` without its two calls, since this is Monte Carlo's hot loop.
            index = count = len(moves)
            while index >= count:
                index = rng.getrandbits(count.bit_length())
            move = moves[index]
        yield move, (position := position.play(move))


def random_positions(start: P, plies: int, *, seed: int = 0) -> Iterator[P]:
    """An endless stream of unfinished positions, each `plies` random moves on from `start`.

    Each comes from a game of its own, so one may come twice. Dice keep their probabilities. If
    random games hardly ever last so long, reading the stream raises a `ValueError`.

    >>> from lazytree.games import Nim
    >>> [position.heaps for position in islice(random_positions(Nim([9]), 2), 4)]
    [(3,), (3,), (5,), (2,)]
    """
    plies = whole_number("plies", plies, 0, _MOST_WASTED_MOVES)
    rng = Random(whole_number("seed", seed, -inf))
    if not require_position(start).moves():
        raise ValueError("the game is already over, so no unfinished position follows")
    return (_unfinished_after(plies, each, rng) for each in repeat(start))


def _unfinished_after(plies: int, start: P, rng: Random) -> P:
    wasted = 0
    while wasted < _MOST_WASTED_MOVES:
        line = [after for _, after in islice(random_moves(start, rng, weighted=True), plies)]
        if (end := line[-1] if line else start).moves():
            return end
        wasted += len(line)
    raise ValueError(f"random games are over within {plural(plies, 'move')}: ask for fewer plies")


def rollout(position: P, rng: Random) -> P:
    """Where random moves lead. Some games can go on for ever, so this stops in the end."""
    end = position
    for _, end in islice(random_moves(position, rng, weighted=True), LONGEST_ROLLOUT):  # noqa: B007
        pass
    return end


def random_move(position: Position, moves: Sequence[Move], rng: Random) -> Move:
    """One of `moves`: any of a player's, or one of the dice's by its probability."""
    if position.player == CHANCE:
        return rng.choices([*moves], [float(chance) for _, chance in chances(position)])[0]
    return rng.choice([*moves])


def roll(position: Position, seed: int, ply: int) -> Move:
    """What the dice do at `position`, when `ply` moves of the game have been played.

    The luck depends on the ply and not on the position. Otherwise a game that came back to a
    position would repeat its roll, and might go round for ever.

    >>> from lazytree.games import Pig
    >>> [roll(Pig().play("roll"), 0, ply) for ply in range(8)]
    [4, 6, 2, 5, 4, 6, 6, 5]
    """
    return random_move(position, position.moves(), Random(f"dice {seed} {ply}"))
