"""Small games to try a search on, and ways to make a failing one smaller."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from more_itertools import partitions

from lazytree.nested import Nested


def size(game: Nested) -> int:
    return 1 + sum(size(game.play(move)) for move in game.moves())


def alternated(game: Nested, player: int = 1) -> Nested:
    """The same tree with +1 first, and the players taking turns."""
    if not game.moves():
        return Nested(game.future, player)
    return Nested(tuple(alternated(child, -player) for child in game.future), player)


def every_game(nodes: int, leaf_player: int = 1) -> Iterator[Nested]:
    """Every game of this size, with any turn order and the scores -1, 0 and 1."""
    if nodes == 1:
        yield from (Nested(score, leaf_player) for score in (1, 0, -1))
        return
    for player, shares in product((1, -1), partitions(range(nodes - 1))):
        for children in product(*(every_game(len(share), -player) for share in shares)):
            yield Nested(children, player)


def random_game(dice: Random) -> Nested:
    """A ragged game with any turn order. Its scores may tie often, be huge, or have fractions."""
    spread, scale = dice.choice((1, 3, 9, 50)), dice.choice((1, 1, 1, 1, 0.25, 10**12))
    widest = dice.choice((2, 2, 3, 4))

    def grow(depth: int) -> Nested:
        if depth == 0 or dice.random() < 0.1:
            return Nested(dice.randint(-spread, spread) * scale, dice.choice((1, -1)))
        children = tuple(grow(depth - 1) for _ in range(dice.randint(1, widest)))
        return Nested(children, dice.choice((1, -1)))

    return grow(dice.randint(2, 8 - widest))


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
    for at in game.moves() if len(children) > 1 else ():
        yield Nested(children[:at] + children[at + 1 :], game.player)
    for at, child in enumerate(children):
        for simpler in _simpler(child):
            yield Nested((*children[:at], simpler, *children[at + 1 :]), game.player)
