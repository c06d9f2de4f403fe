"""One game of a tournament, in which a player's fault loses that game and nothing more."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from math import nan
from pathlib import Path
from reprlib import repr as short_repr
from time import perf_counter
from traceback import extract_tb, format_exception_only, format_list
from typing import NamedTuple, TypeAlias

from toolz import last

from lazytree.measure.sizes import tree_size
from lazytree.measure.time_limit import OutOfTime, within
from lazytree.players.basic import Decision, Player, Searcher, decision_of, match
from lazytree.position import Move, Position, sign

Entrant: TypeAlias = tuple[str, Player]
Totals: TypeAlias = Counter[str]  # of wins, moves, seconds and so on; NaN for what is not known

_LIBRARY = Path(__file__).parent.parent


class Pairing(NamedTuple):
    """Who plays a game, where it starts, and the seed of its dice."""

    x: Entrant
    o: Entrant
    start: Position
    seed: int


class Forfeit(NamedTuple):
    """A game that `name` lost by a fault at `position`. Only a crash has a `traceback`."""

    name: str
    opponent: str
    position: Position
    reason: str
    traceback: str = ""


class Record(NamedTuple):
    """What one game adds to each player's totals, and how it was cut short, if it was."""

    totals: dict[str, Totals]
    forfeit: Forfeit | None
    unfinished: bool


class _FaultError(Exception):
    """Its arguments are the position, the reason and any traceback."""


@dataclass(frozen=True)
class Referee:
    """Plays games, with `seconds` for each move and `max_plies` for each game."""

    seconds: float | None
    max_plies: int | None

    def __call__(self, pairing: Pairing) -> Record:
        (x, x_player), (o, o_player), start, seed = pairing
        totals: dict[str, Totals] = {x: Counter(), o: Counter()}
        players = self._watched(x_player, totals[x]), self._watched(o_player, totals[o])
        game, forfeit, unfinished = match(*players, start, seed=seed), None, False
        try:
            end = last(game if self.max_plies is None else islice(game, self.max_plies + 1))
            unfinished = bool(end.moves())
            winner = 0 if unfinished else sign(end.score())
        except _FaultError as fault:
            winner = -fault.args[0].player
            forfeit = Forfeit(*((o, x) if winner > 0 else (x, o)), *fault.args)
        for name, result in (x, winner), (o, -winner):
            totals[name][{1: "wins", 0: "draws", -1: "losses"}[result]] += 1
        return Record(totals, forfeit, unfinished)

    def _watched(self, player: Player, totals: Totals) -> Player:
        """`player`, with its moves checked and its work added to `totals`."""

        def choose(position: Position) -> Move:
            started = perf_counter()
            decision = self._ask(player, position)
            seconds, nodes = perf_counter() - started, decision.nodes
            work = {"seconds": seconds, "nodes": nan if nodes is None else nodes}
            totals.update({"moves": 1, **work, "pruned": _pruned(decision, position)})
            return _legal(decision.move, position)

        # Where a game goes round in circles, our own players would only repeat their searches.
        return cache(choose) if isinstance(player, Searcher) else choose

    def _ask(self, player: Player, position: Position) -> Decision:
        try:
            return within(self.seconds, partial(decision_of, player, position))
        except OutOfTime:
            raise _FaultError(position, f"overran the time limit of {self.seconds:g} s") from None
        except (Exception, SystemExit) as error:
            raise _FaultError(position, *_crash(error)) from None


def _legal(choice: object, position: Position) -> Move:
    """The game's own move that equals `choice`, since its `play` may accept anything."""
    moves = list(position.moves())
    try:
        return moves[moves.index(tuple(choice) if isinstance(choice, list) else choice)]
    except Exception:  # Not there; or, like an array, it cannot even be compared.
        raise _FaultError(position, f"chose the illegal move {short_repr(choice)}") from None


def _crash(error: BaseException) -> tuple[str, str]:
    """The error in a line, and in full. Frames of this library would only hide the player's."""
    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if _LIBRARY not in Path(frame.filename).parents]
    said = "".join(format_exception_only(error))
    reason = "crashed: " + " ".join(said.split())[:300]
    if own:
        reason += f" (in {own[-1].name}, {Path(own[-1].filename).name}, line {own[-1].lineno})"
    return reason, "".join(format_list(own[-20:])) + said


def _pruned(decision: Decision, position: Position) -> float:
    if decision.method != "alphabeta" or decision.nodes is None:
        return 0 if decision.method in ("minimax", "expectiminimax") else nan
    whole = tree_size(position, decision.depth)
    return nan if whole is None else whole - decision.nodes
