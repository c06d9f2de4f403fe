"""Players that pick at random, fold over the tree or ask a person, and a match between two."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any, TypeAlias

from lazytree.errors import IllegalMoveError
from lazytree.kit.arguments import optional_limit, require_function, require_seed, whole_number
from lazytree.players.choices import legal_move, moves_by_name, some_of
from lazytree.players.clock import TimeBudget, optional_seconds
from lazytree.position import CHANCE, Move, P, Position, game_tree
from lazytree.position_checks import require_position
from lazytree.random_play import roll
from lazytree.search.estimates import Estimate, averaging_scorer, leaf_scorer
from lazytree.search.evaluation import stats
from lazytree.search.folds import alphabeta, expectiminimax, minimax
from lazytree.search.monte_carlo import monte_carlo
from lazytree.solving.deepening import deepen_among
from lazytree.transforms import prune

Player: TypeAlias = Callable[[Any], Move]


@dataclass(frozen=True, slots=True)
class Decision:
    """A move, and the work behind it. `nodes` is `None` for a player that does not say."""

    move: Move
    nodes: int | None = None
    by_depth: tuple[int, ...] = ()
    method: str = ""
    depth: int | None = None  # where the search was told to stop, if anywhere


class Searcher(ABC):
    """A player that can also report its work. It is a value, so it can go to another process."""

    @abstractmethod
    def decide(self, position: Position) -> Decision:
        """Choose a move in an unfinished position."""

    def __call__(self, position: Position) -> Move:
        return decision_of(self, position).move


def decision_of(player: Player, position: Position) -> Decision:
    """Ask any player for its move."""
    if not require_position(position).moves():
        raise IllegalMoveError("the game is over, so there is no move to choose")
    if position.player == CHANCE:
        raise IllegalMoveError("the dice decide here, not a player: match rolls them for you")
    return player.decide(position) if isinstance(player, Searcher) else Decision(player(position))


def shuffled_moves(seed: int, position: Position) -> list[Move]:
    """The moves in an order that depends only on the seed and the position, in any process."""
    moves, text = list(position.moves()), repr(position)
    if " at 0x" in text:  # The default repr gives an address, and says nothing of the value.
        text = str(hash(position))
    elif "{" in text:  # A set of strings comes out in another order in each process.
        moves, text = sorted(moves, key=repr), str(sorted(re.split(r"[\s,{}]+", text)))
    Random(f"{seed} {text}").shuffle(moves)
    return moves


@dataclass(frozen=True)
class _RandomPlayer(Searcher):
    seed: int

    def decide(self, position: Position) -> Decision:
        return Decision(shuffled_moves(self.seed, position)[0])


@dataclass(frozen=True)
class FoldPlayer(Searcher):
    """Plays the first best move that `search` finds within `depth` plies."""

    search: Callable[..., Any]
    depth: int | None
    estimate: Estimate | None = None

    def decide(self, position: Position) -> Decision:
        tree = game_tree(position) if self.depth is None else prune(self.depth, game_tree(position))
        if self.search is expectiminimax:
            result = self.search(tree, score=averaging_scorer(self.estimate, tree))
        else:
            result = self.search(tree, score=leaf_scorer(self.estimate))
        work, method = stats(result), self.search.__name__
        return Decision(result.label.move, work.nodes, work.by_depth, method, self.depth)


@dataclass(frozen=True)
class _TimedPlayer(Searcher):
    seconds: float
    depth: int | None
    estimate: Estimate | None

    def decide(self, position: Position) -> Decision:
        moves, budget = list(position.moves()), TimeBudget(self.seconds)
        passes = list(islice(deepen_among(moves, position, budget, self.estimate), self.depth))
        if not passes:
            return Decision(moves[0], budget.used, (), "out of time")
        deepest = passes[-1]
        return Decision(deepest.move, budget.used, deepest.by_depth, "deepened", deepest.depth)


@dataclass(frozen=True)
class _MonteCarloPlayer(Searcher):
    playouts: int
    seed: int

    def decide(self, position: Position) -> Decision:
        result = next(islice(monte_carlo(position, seed=self.seed), self.playouts - 1, None))
        return Decision(result.move, result.playouts, (), "monte carlo")


def random_player(seed: int = 0) -> Player:
    """A player that picks any legal move, the same one for the same seed and position."""
    return _RandomPlayer(require_seed(seed))


def minimax_player(depth: int | None = None, *, estimate: Estimate | None = None) -> Player:
    """A player that runs `minimax`, to the end of the game or to `depth` plies.

    `estimate` guesses at an unfinished position, from +1's side and on any scale. By default it
    is the position's `score()`. A real win outranks every estimate.
    """
    return FoldPlayer(minimax, *_checked(depth, estimate))


def alphabeta_player(
    depth: int | None = None, *, estimate: Estimate | None = None, seconds: float | None = None
) -> Player:
    """A player that runs `alphabeta`: the moves of `minimax_player`, for less work.

    Given `seconds`, it deepens until they are nearly up, but no further than any `depth`. It then
    plays the move of its last whole pass, so its moves depend on the speed of the machine.
    """
    if (seconds := optional_seconds(seconds)) is None:
        return FoldPlayer(alphabeta, *_checked(depth, estimate))
    return _TimedPlayer(seconds, *_checked(depth, estimate))


def expectiminimax_player(depth: int | None = None, *, estimate: Estimate | None = None) -> Player:
    """`minimax_player` for a game with dice. A roll counts as a ply."""
    return FoldPlayer(expectiminimax, *_checked(depth, estimate))


def monte_carlo_player(playouts: int = 1000, *, seed: int = 0) -> Player:
    """A player that takes the move of `monte_carlo` after so many playouts."""
    return _MonteCarloPlayer(whole_number("playouts", playouts, 1), require_seed(seed))


def _checked(depth: int | None, estimate: Estimate | None) -> tuple[int | None, Estimate | None]:
    if estimate is not None:
        require_function("estimate", estimate)
    return optional_limit("depth", depth, 1), estimate


def user_player(ask: Callable[[str], str] | None = None) -> Player:
    """A person, who is asked (by default with `input`) until they name a legal move."""

    def choose(position: Position) -> Move:
        names = moves_by_name(position)
        prompt = f"{position}\nYour move: "
        while (typed := (ask or input)(prompt).strip().casefold()) not in names:
            prompt = f"{typed!r} is not a legal move. Choose from {some_of(list(names))}: "
        return names[typed]

    return choose


def match(x: Player, o: Player, position: P, *, seed: int = 0) -> Iterator[P]:
    """Lazily yield the positions of one game, from `position` to the end. `x` plays +1.

    `seed` rolls any dice.

    >>> from lazytree.games import Nim
    >>> [nim.heaps for nim in match(alphabeta_player(), alphabeta_player(), Nim([1, 2]))]
    [(1, 2), (1, 1), (0, 1), (0, 0)]
    """
    require_function("x", x)
    require_function("o", o)

    def positions(position: P) -> Iterator[P]:
        for ply in count():
            yield position
            if not position.moves():
                return
            if position.player == CHANCE:
                position = position.play(roll(position, seed, ply))
            else:
                name, player = ("x", x) if position.player > 0 else ("o", o)
                position = position.play(legal_move(position, player(position), name))

    return positions(require_position(position))
