"""A game that a person plays, in the terminal and on the clickable board alike."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lazytree.players.choices import legal_move
from lazytree.players.strongest import BUDGET
from lazytree.position import CHANCE, Move, Position
from lazytree.position_checks import require_position
from lazytree.random_play import roll
from lazytree.solving.outcomes import Predictions
from lazytree.solving.prediction import predict


@dataclass(frozen=True)
class History:
    """Every position so far, the moves between them, the sides that `people` play, and a seed.

    >>> from lazytree.games import Nim
    >>> game = History((Nim([3]),), people=frozenset({1})).after((0, 1)).after((0, 1))
    >>> game.position, game.undone().position
    (Nim([1]), Nim([3]))
    """

    positions: tuple[Any, ...]
    people: frozenset[int]
    seed: int = 0
    moves: tuple[Move, ...] = ()

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def waits_for_person(self) -> bool:
        return self.position.player in self.people and bool(self.position.moves())

    @property
    def waits_for_computer(self) -> bool:
        """Is it for an opponent, or the dice, to move?"""
        return self.position.player not in self.people and bool(self.position.moves())

    @property
    def waits_for_dice(self) -> bool:
        return self.position.player == CHANCE and bool(self.position.moves())

    def plies(self) -> Iterator[tuple[Any, Move]]:
        """Each move, with the position that it was made in."""
        return zip(self.positions, self.moves, strict=False)

    def after(self, move: Move) -> "History":
        if (position := self.position.play(move)) is None:
            raise no_return(self.position)
        return self.then(require_position(position), move)

    def chosen_by(self, who: object, move: Move) -> "History":
        """After a program's move. Not every game's `play` would refuse an illegal one."""
        return self.after(legal_move(self.position, move, who))

    def then(self, position: Any, move: Move = None) -> "History":
        """One position more. With no `move`, it comes from editing the board."""
        return replace(self, positions=(*self.positions, position), moves=(*self.moves, move))

    def rolled(self) -> "History":
        """After a roll of the dice. After an undo they fall the same way again."""
        return self.after(roll(self.position, self.seed, len(self.moves)))

    def undone(self) -> "History":
        """Back to where a person was last asked. Any later, the computer would only move again."""
        asked = [
            ply
            for ply, (position, _) in enumerate(self.plies())
            if position.player in self.people or not position.moves()
        ]
        return self._back_to(asked[-1]) if asked else self

    def restarted(self) -> "History":
        """A new game. It has the next seed, or the computer would repeat its last."""
        return replace(self._back_to(0), seed=self.seed + 1)

    def _back_to(self, ply: int) -> "History":
        return replace(self, positions=self.positions[: ply + 1], moves=self.moves[:ply])


def no_return(position: Position) -> TypeError:
    """The error for a game whose `play` has given `None`."""
    code = getattr(position.play, "__code__", None)
    where = f", which starts at line {code.co_firstlineno}," if code else ""
    return TypeError(f"play{where} gave None. Did you forget its return?")


def quick_predictions(position: Position) -> Predictions:
    """The predictions that can be made in a second or two."""
    return predict(position, max_nodes=BUDGET // max(1, len(position.moves())))
