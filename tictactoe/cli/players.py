"""The players that the command line can name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from lazytree import Position, alphabeta, computer, minimax, random_player
from lazytree.drawing.table import duration
from lazytree.folding import MAX_DEPTH
from lazytree.measure.sizes import affordable_depth
from lazytree.players.basic import Decision, FoldPlayer, Player, Searcher
from lazytree.wording import plural

FORMS = "user, random, minimax[:DEPTH], alphabeta[:DEPTH] or computer[:NODES]"
FOLD_BUDGET = 700_000  # Enough for the whole 3x3 tree, allowing for error in the estimate.
_FOLDS: dict[str, Callable[..., Any]] = {"minimax": minimax, "alphabeta": alphabeta}


class Seat(NamedTuple):
    """Who plays a side: a kind of player, and its depth or budget if one was given."""

    kind: str
    limit: int | None = None

    def __str__(self) -> str:
        return self.kind if self.limit is None else f"{self.kind}:{self.limit}"

    def player(self, seed: int) -> Player:
        """The player for any seat but the user's."""
        if self.kind in _FOLDS:
            search = _FOLDS[self.kind]
            return _Affordable(search) if self.limit is None else FoldPlayer(search, self.limit)
        if self.kind == "random":
            return random_player(seed)
        return computer(seed) if self.limit is None else computer(seed, max_nodes=self.limit)


USER, COMPUTER = Seat("user"), Seat("computer")


def seat_named(name: str) -> Seat:
    """The seat for a name such as "alphabeta:3"."""
    kind, colon, limit = name.strip().lower().replace("alpha-beta", "alphabeta").partition(":")
    if kind not in ("user", "random", "computer", *_FOLDS) or (
        colon and kind in ("user", "random")
    ):
        raise ValueError(f"{name!r} is not a player: choose {FORMS}")
    what, most = ("depth", MAX_DEPTH) if kind in _FOLDS else ("number of nodes", 10**12)
    if colon and not (limit.isdecimal() and len(limit) < 14 and 1 <= int(limit) <= most):
        raise ValueError(f"the {what} in {name!r} must be a whole number from 1 to {most:,}")
    return Seat(kind, int(limit) if colon else None)


@dataclass(frozen=True)
class _Affordable(Searcher):
    """A fold with no depth given: to the end of the game where that can finish."""

    search: Callable[..., Any]

    def decide(self, position: Position) -> Decision:
        return FoldPlayer(self.search, affordable_depth(position, FOLD_BUDGET)).decide(position)


def work_report(seat: Seat, decision: Decision, seconds: float) -> str:
    """What a searching player did for one move; nothing for a player that does not search."""
    if decision.nodes is None:
        return ""
    method = f"{decision.method} to depth {decision.depth}" if decision.depth else decision.method
    lines = [f"{method}: {plural(decision.nodes, 'node')} in {duration(seconds)}"]
    if decision.by_depth:
        lines.append("nodes by depth: " + " ".join(f"{nodes:,}" for nodes in decision.by_depth))
    if seat.kind in _FOLDS and seat.limit is None and decision.depth:
        lines.append(f"the whole game is too large to search; {seat.kind}:DEPTH sets the depth")
    return "\n".join(lines)
