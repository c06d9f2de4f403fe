"""Positions and small games to try a function on, and ways to make a failing one smaller."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, product
from random import Random
from typing import Any

from more_itertools import partitions

from lazytree.games.textbook import Nested, Weighted
from lazytree.kit.arguments import whole_number
from lazytree.kit.optional import probability
from lazytree.position import CHANCE, Move, P
from lazytree.position_checks import require_position
from lazytree.random_play import LONGEST_ROLLOUT, random_moves

Path = tuple[int, ...]


def sample_positions(start: P, *, games: int = 20, seed: int = 0) -> list[P]:
    """The different positions met in some random games from `start`, to make cases from.

    >>> from lazytree.games import Nim
    >>> [position.heaps for position in sample_positions(Nim([3]), games=1, seed=1)]
    [(3,), (2,), (1,), (0,)]
    """
    rng, met = Random(seed), [require_position(start)]
    for _ in range(whole_number("games", games, 1)):
        met += (position for _, position in islice(random_moves(start, rng), LONGEST_ROLLOUT))
    return list(dict.fromkeys(met))


def shortest_lines(start: P, max_plays: float) -> tuple[dict[P, tuple[Move, ...]], bool]:
    """The fewest moves to each position near `start`, and whether those are all of the game."""
    lines: dict[P, tuple[Move, ...]] = {start: ()}
    waiting = deque([start])
    while waiting and max_plays > 0 and len(lines[waiting[0]]) < LONGEST_ROLLOUT:
        position = waiting.popleft()
        for move in position.moves():
            max_plays -= 1
            if (child := position.play(move)) not in lines:
                lines[child] = (*lines[position], move)
                waiting.append(child)
    return lines, not waiting


@dataclass(frozen=True, repr=False)
class SamplePosition:
    """A position that acts as the real games do, and notes the path to each one made from it."""

    game: Nested
    made: set[Path] = field(compare=False)
    path: Path = ()

    @property
    def player(self) -> int:
        return self.game.player

    def moves(self) -> tuple[int, ...]:
        return tuple(self.game.moves())

    def play(self, move: int) -> "SamplePosition":
        self.made.add(path := (*self.path, move))
        return SamplePosition(self.game.play(move), self.made, path)

    def score(self) -> float:
        return score_or_estimate(self.game)

    def probability(self, move: int) -> float:
        return probability(self.game, move)

    def __repr__(self) -> str:
        return repr(self.game)


def score_or_estimate(game: Nested) -> float:
    """A final score, or else an arbitrary estimate for `prune` to stop at."""
    if not game.moves():
        return game.score()
    guess = len(game.future)
    while game.moves():
        game, guess = game.future[0], guess + 2
    return ((guess + 7 * int(game.score())) % 19 - 9) / 10


def branch(children: Sequence[Nested], player: int) -> Nested:
    """A position with these children. Dice have faces from 1 up, each likelier than the last."""
    if player != CHANCE:
        return Nested(tuple(children), player)
    faces = tuple(range(1, len(children) + 1))
    odds: Any = tuple(Fraction(face, sum(faces)) for face in faces)
    return Weighted(tuple(children), CHANCE, faces, odds)


def size(game: Nested) -> int:
    return 1 + sum(size(game.play(move)) for move in game.moves())


def alternated(game: Nested, player: int = 1) -> Nested:
    """The same tree with +1 first, and the players taking turns. Dice take no turn."""
    if not game.moves():
        return Nested(game.future, player)
    mover, following = (CHANCE, player) if game.player == CHANCE else (player, -player)
    return branch([alternated(child, following) for child in game.future], mover)


def every_game(nodes: int, players: Sequence[int], leaf_player: int = 1) -> Iterator[Nested]:
    """Every game of this size, with `players` in any order, and the scores -1, 0 and 1."""
    if nodes == 1:
        yield from (Nested(score, leaf_player) for score in (1, 0, -1))
        return
    for player, shares in product(players, partitions(range(nodes - 1))):
        for children in product(
            *(every_game(len(share), players, -player or 1) for share in shares)
        ):
            yield branch(children, player)


def ragged_game(rng: Random, players: Sequence[int]) -> Nested:
    """A ragged game with any turn order. Its scores may tie often, be huge, or have fractions."""
    huge = 100 if CHANCE in players else 10**12  # A mean of floats must still come close.
    spread, scale = rng.choice((1, 3, 9, 50)), rng.choice((1, 1, 1, 1, 0.25, huge))
    widest = rng.choice((2, 2, 3, 4))

    def grow(depth: int) -> Nested:
        if depth == 0 or rng.random() < 0.1:
            return Nested(rng.randint(-spread, spread) * scale, rng.choice((1, -1)))
        children = tuple(grow(depth - 1) for _ in range(rng.randint(1, widest)))
        return branch(children, rng.choice(players))

    return grow(rng.randint(2, 8 - widest))


def outsized_games() -> Iterator[Nested]:
    """A wide game and a deep one, each decided by its very last leaf."""
    yield Nested(tuple(Nested(score, -1) for score in range(12)))
    deep = Nested(7)
    for _ in range(12):
        deep = Nested((deep,), -deep.player)
    yield deep


def shrink(game: Nested, fails: Callable[[Nested], object]) -> Nested:
    """Simplify `game` for as long as it still fails."""
    while simpler := next(filter(fails, _simpler(game)), None):
        game = simpler
    return game


def _simpler(game: Nested) -> Iterator[Nested]:
    """Each game that has fewer nodes, or the same nodes and a plainer score, in one change."""
    if not game.moves():
        plain = (0, 1, -1, 2, -2, 3, -3)
        scores = plain[: plain.index(game.future)] if game.future in plain else plain
        yield from (Nested(score, game.player) for score in scores)
        return
    children = game.future
    yield from children
    yield from (grandchild for child in children if child.moves() for grandchild in child.future)
    for at in range(len(children)) if len(children) > 1 else ():
        yield branch(children[:at] + children[at + 1 :], game.player)
    for at, child in enumerate(children):
        for simpler in _simpler(child):
            yield branch((*children[:at], simpler, *children[at + 1 :]), game.player)
