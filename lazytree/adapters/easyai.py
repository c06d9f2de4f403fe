"""Games that were written for easyAI."""

from collections.abc import Hashable
from copy import deepcopy
from typing import Any, Self

from lazytree.adapters.base import Adapted, frozen, printed, require_members


def from_easyai(game: Any) -> "EasyAIPosition":
    """A position for an easyAI `TwoPlayerGame`, whose player 1 is +1.

    It needs `scoring()`, or else `lose()`. A move that is a list becomes a tuple.
    """
    require_members(game, "possible_moves make_move is_over current_player", "an easyAI game")
    require_members(game, "lose" if hasattr(game, "lose") else "scoring", "a game with a score")
    players = getattr(game, "players", None) or ()
    if len(players) > 2:
        raise ValueError("this game cannot be searched: it has more than two players")
    # Players may hold pieces, so they are copied. Their searches and tables become `None`.
    searches = {id(each.AI_algo): None for each in players if hasattr(each, "AI_algo")}
    return EasyAIPosition(deepcopy(game, searches))


class EasyAIPosition(Adapted):
    """Two are equal if all the attributes of their games are."""

    def __init__(self, game: Any, played: tuple[Any, ...] = ()) -> None:
        self._game, self._played = game, played

    @property
    def game(self) -> Any:
        """A copy of easyAI's game, for an estimate to read."""
        return deepcopy(self._game)

    @property
    def player(self) -> int:
        return 1 if self._game.current_player == 1 else -1

    def score(self) -> float:
        """`scoring()`, turned from the mover's side to +1's, and until the end scaled to fit."""
        game = self._game
        value: float = game.scoring() if hasattr(game, "scoring") else -int(game.lose())
        return self.player * (value / (1 + abs(value)) if self.moves() else value)

    def _actions(self) -> Any:
        return () if self._game.is_over() else self._game.possible_moves()

    def _after(self, action: Any) -> Self:
        game = self.game
        game.make_move(action)
        game.switch_player()
        return type(self)(game, (*self._played, action))

    def _contents(self) -> Hashable:
        return frozen(self._game)

    def __str__(self) -> str:
        return printed(self._game.show) if hasattr(self._game, "show") else repr(self)

    def __repr__(self) -> str:
        return f"<easyAI's {type(self._game).__name__} after {list(self._played)}>"
