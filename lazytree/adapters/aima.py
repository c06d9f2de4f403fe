"""Games that were written for the code of Russell and Norvig's textbook, AIMA."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Self

from lazytree.adapters.base import SETTLED_SIDES, Adapted, frozen, printed, require_members
from lazytree.position import CHANCE

_PASS = "pass"


def from_aima(game: Any, state: Any = None) -> "AimaPosition":
    """A position for a `Game` or a `StochasticGame`, at `state` or else at `game.initial`.

    The game may be in the style of games.py, or of the fourth edition's notebook. +1 is whoever
    moves at `game.initial`. A move is an action, the result of a chance, or "pass" if blocked.
    """
    ending = "is_terminal" if hasattr(game, "is_terminal") else "terminal_test"
    members = f"actions result utility {ending}" + " initial" * (state is None)
    require_members(game, members, "an AIMA Game")
    game, state = _copied((game, game.initial if state is None else state))
    first = _mover(game, getattr(game, "initial", state))
    rolling = hasattr(game, "chances") and getattr(state, "chance", None) is None
    ahead = start = AimaPosition(game, state, (first,), rolling)._at(game, state, rolling)
    for _ in range(6):  # A `Game` does not say how many play, so look ahead for a third.
        ahead = ahead.play(ahead.moves()[0]) if ahead.moves() else ahead
    return start


@dataclass(frozen=True, eq=False, repr=False)
class AimaPosition(Adapted):
    """Two are equal if their games and their states hold the same.

    Each has its own copy of the game, since a game may keep part of its state, as Backgammon does.
    """

    _game: Any
    _state: Any
    _sides: tuple[Any, ...]  # the players met so far, +1 first
    _rolling: bool

    @property
    def state(self) -> Any:
        """A copy of the game's state, for an estimate to read."""
        return _copied(self._state)

    @property
    def player(self) -> int:
        if self._rolling and self.moves():
            return CHANCE
        return 1 if _mover(self._game, self._state) == self._sides[0] else -1

    def score(self) -> float:
        """+1's utility once the game is over, and until then 0."""
        if self.moves():
            return 0
        worth: list[float] = [self._game.utility(self._state, side) for side in self._sides]
        if worth[0] and worth[1:] == worth[:1] and self._sides not in SETTLED_SIDES:
            raise ValueError(
                f"utility gives {worth[0]} to both of {self._sides}, so it does not say who has "
                "won: let utility(state, player) be the other's loss where it is one's gain"
            )
        return worth[0]

    def probability(self, move: Any) -> Any:
        return self._game.probability(self._by_move[move])

    def _actions(self) -> Any:
        game, state = self._game, self._state
        if _is_over(game, state):
            return ()
        if self._rolling:
            return game.chances(state)
        return list(game.actions(state)) or [_PASS] * _can_pass(self._own_game(), state)

    def _after(self, action: Any) -> Self:
        game, state = self._own_game(), self._state
        if self._rolling:
            return self._at(game, game.outcome(state, action), rolling=False)
        is_blocked = action is _PASS and not list(game.actions(state))
        state = _passed(game, state) if is_blocked else game.result(state, action)
        return self._at(game, state, hasattr(game, "chances"))

    def _own_game(self) -> Any:
        return _copied(self._game, shared=getattr(self._game, "initial", None))

    def _at(self, game: Any, state: Any, rolling: bool) -> Self:
        sides = self._sides
        if _mover(game, state) not in sides and not _is_over(game, state):
            sides = (*sides, _mover(game, state))
        if len(sides) > 2:
            raise ValueError(f"this game cannot be searched: it has more than two players, {sides}")
        return replace(self, _game=game, _state=state, _sides=sides, _rolling=rolling)

    def _contents(self) -> Hashable:
        self.moves()  # Asking for them may change the game.
        return frozen((self._game, self._state, self._sides[0], self._rolling))

    def __getstate__(self) -> dict[str, Any]:
        memo: dict[int, Any] = {}
        deepcopy((self._game, self._state), memo)
        return vars(self) | {"_attributes": [(each, vars(each)) for each in _boards_in(memo)]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for board, attributes in state.pop("_attributes", ()):
            vars(board).update(attributes)
        super().__setstate__(state)

    def __str__(self) -> str:
        return printed(lambda: getattr(self._game, "display", print)(self._state))

    def __repr__(self) -> str:
        return f"<AIMA's {type(self._game).__name__} at {self._state!r}>"


def _mover(game: Any, state: Any) -> Any:
    return game.to_move(state) if hasattr(game, "to_move") else state.to_move


def _is_over(game: Any, state: Any) -> bool:
    return bool((getattr(game, "terminal_test", None) or game.is_terminal)(state))


def _passed(game: Any, state: Any) -> Any:
    """AIMA's players pass by playing `None`. Its Backgammon fails on that, so is helped here."""
    if not (hasattr(game, "get_all_moves") and hasattr(game, "allow_bear_off")):
        try:
            return game.result(state, None)
        except Exception as error:
            raise ValueError(
                f"there is no action at {state!r}, and the game is not over: "
                "let result(state, None) pass the turn"
            ) from error
    other = "B" if state.to_move == "W" else "W"
    return state._replace(to_move=other, moves=game.get_all_moves(state.board, other), chance=None)


def _can_pass(game: Any, state: Any) -> bool:
    """A blocked roll is a pass. With no dice, the game ends unless it lets the other side play."""
    if hasattr(game, "chances"):
        return True
    with suppress(Exception):  # A game that has no passes may do anything with `None`.
        after = _passed(game, _copied(state))
        is_handed_over = _mover(game, after) != _mover(game, state)
        return is_handed_over and (_is_over(game, after) or bool(list(game.actions(after))))
    return False


def _copied(value: Any, shared: Any = None) -> Any:
    """A deep copy, in which a `defaultdict` keeps its attributes, as the notebook's boards must."""
    result = deepcopy(value, memo := {id(shared): shared})
    for board in _boards_in(memo):
        vars(memo[id(board)]).update(deepcopy(vars(board), memo))
    return result


def _boards_in(memo: dict[int, Any]) -> list[Any]:
    """What `deepcopy` has met that would lose its attributes in a copy or a pickle."""
    originals = memo.get(id(memo), ())
    return [
        each for each in originals if isinstance(each, defaultdict) and hasattr(each, "__dict__")
    ]
