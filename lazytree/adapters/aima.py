"""Games that were written for the code of Russell and Norvig's textbook, AIMA."""

from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Self

from lazytree.adapters.base import Adapted, frozen, printed, require_members
from lazytree.position import CHANCE


def from_aima(game: Any, state: Any = None) -> "AimaPosition":
    """A position for a `Game` or a `StochasticGame`, at `state` or else at `game.initial`.

    +1 is whoever moves first in the game. A move is an action, or the result of a chance.
    """
    members = "actions result utility terminal_test to_move" + " initial" * (state is None)
    require_members(game, members, "an AIMA Game")
    game, state = deepcopy((game, game.initial if state is None else state))
    first = game.to_move(getattr(game, "initial", state))
    rolling = hasattr(game, "chances") and getattr(state, "chance", None) is None
    ahead = start = AimaPosition(game, state, (first,), rolling)._at(state, rolling)
    for _ in range(6):  # A `Game` does not say how many play, so look ahead for a third.
        ahead = deepcopy(ahead).play(ahead.moves()[0]) if ahead.moves() else ahead
    return start


@dataclass(frozen=True, eq=False, repr=False)
class AimaPosition(Adapted):
    """Two are equal if their games and their states hold the same."""

    _game: Any
    _state: Any
    _sides: tuple[Any, ...]  # the players met so far, +1 first
    _rolling: bool

    @property
    def state(self) -> Any:
        """A copy of the game's state, for an estimate to read."""
        return deepcopy(self._state)

    @property
    def player(self) -> int:
        if self._rolling and self.moves():
            return CHANCE
        return 1 if self._game.to_move(self._state) == self._sides[0] else -1

    def score(self) -> float:
        """+1's utility once the game is over, and until then 0."""
        return 0 if self.moves() else self._game.utility(self._state, self._sides[0])

    def probability(self, move: Any) -> Any:
        return self._game.probability(self._by_move[move])

    def _actions(self) -> Any:
        if self._game.terminal_test(self._state):
            return ()
        return (self._game.chances if self._rolling else self._game.actions)(self._state)

    def _after(self, action: Any) -> Self:
        if self._rolling:
            return self._at(self._game.outcome(self._state, action), rolling=False)
        return self._at(self._game.result(self._state, action), hasattr(self._game, "chances"))

    def _at(self, state: Any, rolling: bool) -> Self:
        sides, game = self._sides, self._game
        if game.to_move(state) not in sides and not game.terminal_test(state):
            sides = (*sides, game.to_move(state))
        if len(sides) > 2:
            raise ValueError(f"this game cannot be searched: it has more than two players, {sides}")
        return replace(self, _state=state, _sides=sides, _rolling=rolling)

    def _contents(self) -> Hashable:
        return frozen((self._game, self._state, self._sides[0], self._rolling))

    def __str__(self) -> str:
        return printed(lambda: getattr(self._game, "display", print)(self._state))

    def __repr__(self) -> str:
        return f"<AIMA's {type(self._game).__name__} at {self._state!r}>"
