"""The players that the command line can name."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, NamedTuple

from lazytree import Position, alphabeta, computer, expectiminimax, minimax, random_player
from lazytree.drawing.table import duration
from lazytree.folding import MAX_DEPTH
from lazytree.kit.wording import plural
from lazytree.measure.sizes import affordable_depth
from lazytree.players.basic import (
    Decision,
    FoldPlayer,
    Player,
    Searcher,
    alphabeta_player,
    monte_carlo_player,
)
from tictactoe.cli import own_files

FORMS = (
    "user, random, minimax[:DEPTH], alphabeta[:DEPTH], alphabeta:SECONDSs, "
    "expectiminimax[:DEPTH], mcts[:PLAYOUTS], computer[:NODES] or FILE.py:NAME"
)
_FOLD_BUDGET = 700_000  # Enough for the whole 3x3 tree, allowing for error in the estimate.
_FOLDS: dict[str, tuple[Callable[..., Any], int]] = {
    "minimax": (minimax, _FOLD_BUDGET),
    "alphabeta": (alphabeta, _FOLD_BUDGET),
    "expectiminimax": (expectiminimax, 50_000),  # A game of dice asks for many more moves.
}
_LIMITS = {
    **dict.fromkeys(_FOLDS, ("depth", MAX_DEPTH)),
    "mcts": ("number of playouts", 10**7),
    "computer": ("number of nodes", 10**12),
}


class Seat(NamedTuple):
    """Who plays a side: a kind of player, and its depth, budget or time if one was given."""

    kind: str
    limit: int | None = None
    seconds: float | None = None

    def __str__(self) -> str:
        if self.seconds:
            return f"{self.kind}:{self.seconds:g}s"
        return self.kind if self.limit is None else f"{self.kind}:{self.limit}"

    @property
    def is_own(self) -> bool:
        return own_files.names_a_file(self.kind)

    @property
    def picks_its_depth(self) -> bool:
        return self.kind in _FOLDS and self == Seat(self.kind)

    @property
    def takes_dice(self) -> bool:
        return self.kind not in ("minimax", "alphabeta")

    def depth_at(self, position: Position) -> int | None:
        """How deep a fold goes: as it was told, or else to the end if that can finish."""
        return self.limit or affordable_depth(position, _FOLDS[self.kind][1])

    def player(self, seed: int) -> Player:
        """The player for any seat but the user's."""
        if self.seconds:
            return alphabeta_player(seconds=self.seconds)
        if self.kind in _FOLDS:
            return _Fold(self)
        match self.kind:
            case "random":
                return random_player(seed)
            case "mcts":
                return monte_carlo_player(self.limit or 1000, seed=seed)
            case "computer":
                return computer(seed, max_nodes=self.limit) if self.limit else computer(seed)
        return _own_player(self.kind)


USER, COMPUTER = Seat("user"), Seat("computer")


def seat_named(name: str) -> Seat:
    """The seat for a name such as "alphabeta:3"."""
    if own_files.names_a_file(name):
        name = with_function(name)
        _require_player(name, _own_player(name))
        return Seat(name)
    kind, colon, limit = name.strip().lower().replace("alpha-beta", "alphabeta").partition(":")
    if kind not in _LIMITS and (colon or kind not in ("user", "random")):
        raise ValueError(f"{name!r} is not a player: choose {FORMS}")
    if not colon:
        return Seat(kind)
    if kind == "alphabeta" and re.fullmatch(r"(?=.*[1-9])\d{0,5}\.?\d{1,5}s", limit):
        return Seat(kind, seconds=float(limit[:-1]))
    what, most = _LIMITS[kind]
    if not (limit.isdecimal() and len(limit) < 14 and 1 <= int(limit) <= most):
        raise ValueError(f"the {what} in {name!r} must be a whole number from 1 to {most:,}")
    return Seat(kind, int(limit))


def with_function(name: str) -> str:
    """A file's name alone stands for its `choose`."""
    return name + ":choose" * (own_files.names_a_file(name) and own_files.split(name)[0] == name)


@cache  # A tournament asks for it before every move.
def _own_player(name: str) -> Player:
    """The function that is named. In CS50's shape, `minimax` can stand for a missing `choose`."""
    function, names = own_files.split(name)[1], vars(own_files.module_named(name))
    is_missing = function == "choose" and function not in names
    if "minimax" in names and (function == "minimax" or is_missing):
        from tictactoe.testing import cs50  # It is slow to load, and few entries need it.

        with suppress(cs50.UnknownShapeError):
            form = cs50.form_of(names)
            return lambda position: names["minimax"](form.board(position))
    player: Player = own_files.value_named(name)
    return player


def _require_player(name: str, value: Any) -> None:
    try:
        signature(value).bind("position")
    except TypeError:
        raise ValueError(
            f"{name} is not a player: it must be a function of one argument, the position"
        ) from None


@dataclass(frozen=True)
class _Fold(Searcher):
    seat: Seat

    def decide(self, position: Position) -> Decision:
        search, _ = _FOLDS[self.seat.kind]
        return FoldPlayer(search, self.seat.depth_at(position)).decide(position)


def work_report(seat: Seat, decision: Decision, seconds: float) -> str:
    """What a searching player did for one move; nothing for a player that does not search."""
    if decision.nodes is None:
        return ""
    method = f"{decision.method} to depth {decision.depth}" if decision.depth else decision.method
    work = plural(decision.nodes, "playout" if decision.method == "monte carlo" else "node")
    lines = [f"{method}: {work} in {duration(seconds)}"]
    if decision.by_depth:
        lines.append("nodes by depth: " + " ".join(f"{nodes:,}" for nodes in decision.by_depth))
    if seat.picks_its_depth and decision.depth:
        lines.append(f"the whole game is too large to search; {seat.kind}:DEPTH sets the depth")
    return "\n".join(lines)
