"""Games that were written for easyAI."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from numbers import Real
from operator import methodcaller
from types import FunctionType
from typing import Any, NamedTuple, Self

from lazytree._support.functions import codes_in
from lazytree.adapters.base import Adapted, frozen, printed, require_members

_USUAL_WIN = 100  # what a win scores in easyAI's own games
_SUREST = 1e9  # A larger estimate would be scaled to exactly 1, which is a win.


class _Options(NamedTuple):
    scoring: Callable[[Any], float] | None = None
    win_score: float | None = None
    reads_nmove: bool = False


def from_easyai(
    game: Any, *, scoring: Callable[[Any], float] | None = None, win_score: float | None = None
) -> "EasyAIPosition":
    """A position for an easyAI `TwoPlayerGame`, whose player 1 is +1. A list move becomes a tuple.

    `scoring(game)` is from the mover's side, and stands in for the game's own `scoring()` or
    `lose()`. A final score that is smaller than `win_score` is a draw. With no `win_score`, one
    under 100 is a draw only if the game keeps no points, and `lose()` or `win()` says nobody won.
    """
    require_members(game, "possible_moves make_move is_over current_player", "an easyAI game")
    players = getattr(game, "players", None) or ()
    if len(players) > 2:
        raise ValueError("this game cannot be searched: it has more than two players")
    searches = [each.AI_algo for each in players if hasattr(each, "AI_algo")]
    if not (scoring or hasattr(game, "scoring")) and (
        _keeps_points(game) or not hasattr(game, "lose")
    ):
        scoring = _agreed(searches, "scoring")
    if not (scoring or hasattr(game, "scoring") or hasattr(game, "lose")):
        raise TypeError(f"this {type(game).__name__} lacks scoring and lose: give scoring=...")
    if not (scoring is None or callable(scoring)):
        raise TypeError(f"scoring must be a function of the game, not {scoring!r}")
    if win_score is None:
        win_score = _agreed(searches, "win_score")
    elif not (isinstance(win_score, Real) and 0 < float(win_score) < inf):
        raise ValueError(f"win_score must be a positive number, not {win_score!r}")
    # Players may hold pieces, so they are copied. Their searches and tables become `None`.
    game = deepcopy(game, dict.fromkeys(map(id, searches)))
    options = _Options(scoring, win_score, _reads_nmove(game, scoring))
    if not getattr(game, "nmove", 0) and not _counts_its_moves(game):
        game.nmove = 1  # as easyAI's `play` sets it
    return EasyAIPosition(game, (), options)


@dataclass(frozen=True, eq=False, repr=False)
class EasyAIPosition(Adapted):
    """Two are equal if all the attributes of their games are; `nmove` only if the rules read it."""

    _game: Any
    _played: tuple[Any, ...] = ()
    _options: _Options = _Options()  # noqa: RUF009  (It is a tuple.)

    @property
    def game(self) -> Any:
        """A copy of easyAI's game, for an estimate to read."""
        self.moves()  # easyAI calls `is_over` first, and a game may count on what that stores.
        return deepcopy(self._game)

    @property
    def player(self) -> int:
        return 1 if self._game.current_player == 1 else -1

    def score(self) -> float:
        """The scoring, turned from the mover's side to +1's, and until the end scaled to fit."""
        game, scoring = self.game, self._options.scoring
        if scoring is None and hasattr(game, "scoring"):
            scoring = methodcaller("scoring")
        if not self.moves():
            return self.player * _final_score(game, scoring, self._options.win_score)
        value = max(-_SUREST, min(_SUREST, scoring(game) if scoring else -int(game.lose())))
        return self.player * value / (1 + abs(value))

    def _actions(self) -> Any:
        return () if self._game.is_over() else self._game.possible_moves()

    def _after(self, action: Any) -> Self:
        game = self.game
        number = getattr(game, "nmove", 1)
        game.make_move(deepcopy(action))
        game.switch_player()
        if getattr(game, "nmove", 1) == number:
            game.nmove = number + 1
        return replace(self, _game=game, _played=(*self._played, action))

    def _contents(self) -> Hashable:
        self.moves()
        game = copy(self._game)
        if not self._options.reads_nmove:  # Otherwise no position could come round again.
            game.nmove = None
        return frozen(game, (id(self._game),)), self._options

    def __str__(self) -> str:
        return printed(self.game.show) if hasattr(self._game, "show") else repr(self)

    def __repr__(self) -> str:
        return f"<easyAI's {type(self._game).__name__} after {list(self._played)}>"


def _final_score(
    game: Any, scoring: Callable[[Any], float] | None, win_score: float | None
) -> float:
    """From the mover's side; 0 for a draw."""
    if scoring is None:
        if not (result := _result_by("lose", game)) and _keeps_points(game):
            raise ValueError(
                f"this {type(game).__name__} has ended, and lose() does not say who won on points: "
                "give from_easyai the scoring=... that you give to Negamax"
            )
        return -result
    value = scoring(game)
    if win_score is None:
        win_score = _USUAL_WIN if _says_nobody_won(game) and not _keeps_points(game) else 0
    return value if abs(value) >= win_score else 0


def _says_nobody_won(game: Any) -> bool:
    results = []
    for method in "lose", "win":
        with suppress(AttributeError, TypeError):  # Each is optional, and may take arguments.
            results.append(_result_by(method, game))
    return set(results) == {0}


def _result_by(method: str, game: Any) -> int:
    """+1 if this method is true for the mover, -1 if it is for the other player, or else 0."""
    turned = deepcopy(game)
    turned.switch_player()
    return 1 if getattr(game, method)() else -int(bool(getattr(turned, method)()))


def _keeps_points(game: Any) -> bool:
    """Such a game may be won on points, although `lose()` is false."""
    holders = [game, *(getattr(game, "players", None) or ())]
    names = (name for each in holders for name in getattr(each, "__dict__", ()))
    return any("score" in name or "points" in name for name in names)


def _agreed(searches: Iterable[Any], option: str) -> Any:
    """An option of the players' `Negamax`, if it was given, and they do not differ."""
    values = {getattr(search, option, None) for search in searches} - {None, inf}
    return values.pop() if len(values) == 1 else None


def _counts_its_moves(game: Any) -> bool:
    """Does `make_move` advance `nmove` itself?"""
    if not hasattr(game := deepcopy(game), "nmove") or game.is_over():
        return False
    for move in islice(game.possible_moves(), 1):
        game.make_move(move)
    return bool(game.nmove)


def _reads_nmove(game: Any, scoring: object) -> bool:
    """Is `nmove` named in the game's rules, or in a function that they call?"""
    members = (each for kind in type(game).__mro__ for each in vars(kind).items())
    rules = [rule for name, rule in members if name not in ("__init__", "play", "show")]
    functions = [getattr(rule, "fget", getattr(rule, "__wrapped__", rule)) for rule in rules]
    functions = [each for each in [*functions, scoring] if isinstance(each, FunctionType)]
    for function in functions:  # The list grows as callees are found.
        codes = codes_in(function.__code__)
        if "nmove" in (names := {name for at in codes for name in at.co_names + at.co_consts}):
            return True
        callees = map(function.__globals__.get, names)
        functions += {f for f in callees if isinstance(f, FunctionType)} - {*functions}
    return False
