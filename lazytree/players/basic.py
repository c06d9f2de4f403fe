"""Players that pick at random, fold over the tree or ask a person, and a match between two."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Any, TypeAlias

from lazytree.errors import IllegalMoveError, optional_limit
from lazytree.optional import move_namer
from lazytree.position import Move, P, Position, game_tree, require_position
from lazytree.search.evaluation import stats
from lazytree.search.folds import alphabeta, minimax
from lazytree.transforms import prune
from lazytree.tree import require_function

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


def require_seed(seed: int) -> int:
    """Catch a factory such as `computer` being used as if it were the player that it makes."""
    if not isinstance(seed, Integral):
        raise TypeError(
            f"a seed is a whole number, not a {type(seed).__name__}: "
            "make the player first, as in computer()(position)"
        )
    return int(seed)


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

    def decide(self, position: Position) -> Decision:
        tree = game_tree(position)
        result = self.search(tree if self.depth is None else prune(self.depth, tree))
        work, method = stats(result), self.search.__name__
        return Decision(result.label.move, work.nodes, work.by_depth, method, self.depth)


def random_player(seed: int = 0) -> Player:
    """A player that picks any legal move, the same one for the same seed and position."""
    return _RandomPlayer(require_seed(seed))


def minimax_player(depth: int | None = None) -> Player:
    """A player that runs `minimax`, to the end of the game or to `depth` plies."""
    return FoldPlayer(minimax, optional_limit("depth", depth, 1))


def alphabeta_player(depth: int | None = None) -> Player:
    """A player that runs `alphabeta`: the moves of `minimax_player`, for less work."""
    return FoldPlayer(alphabeta, optional_limit("depth", depth, 1))


def user_player(ask: Callable[[str], str] | None = None) -> Player:
    """A person, who is asked (by default with `input`) until they name a legal move."""

    def choose(position: Position) -> Move:
        names = moves_by_name(position)
        prompt = f"{position}\nYour move: "
        while (typed := (ask or input)(prompt).strip().casefold()) not in names:
            prompt = f"{typed!r} is not a legal move. Choose from {some_of(list(names))}: "
        return names[typed]

    return choose


def moves_by_name(position: Position) -> dict[str, Move]:
    """The legal moves, by what a person would type."""
    name = move_namer(position)
    return {name(move).casefold(): move for move in position.moves()}


def some_of(names: Sequence[str]) -> str:
    """A list of names, cut short if it is long."""
    return ", ".join(names if len(names) <= 14 else [*names[:10], "…", names[-1]])


def match(x: Player, o: Player, position: P) -> Iterator[P]:
    """Lazily yield the positions of one game, from `position` to the end. `x` plays +1.

    >>> from lazytree.games import Nim
    >>> [nim.heaps for nim in match(alphabeta_player(), alphabeta_player(), Nim([1, 2]))]
    [(1, 2), (1, 1), (0, 1), (0, 0)]
    """
    require_function("x", x)
    require_function("o", o)

    def positions(position: P) -> Iterator[P]:
        yield position
        while position.moves():
            position = position.play((x if position.player > 0 else o)(position))
            yield position

    return positions(require_position(position))
