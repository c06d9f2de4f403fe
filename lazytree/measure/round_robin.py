"""A fair tournament: every pair plays the same openings from both sides."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from random import Random
from statistics import fmean
from typing import NamedTuple

from more_itertools import ncycles, take

from lazytree.drawing.table import Sheet, Table, count, duration
from lazytree.errors import whole_number
from lazytree.measure.comparison import timed
from lazytree.measure.sizes import tree_size
from lazytree.parallel import spread
from lazytree.players.basic import Decision, Player, decision_of
from lazytree.position import Position, require_position, sign
from lazytree.tree import require_function


class Standing(NamedTuple):
    """One player's results, and its means for a move.

    `pruned` is how many fewer nodes it visited than minimax would have at the same depth. It is
    `None` for a player that is not one of the two folds, or if there were too many to count.
    """

    name: str
    wins: int
    draws: int
    losses: int
    seconds: float
    nodes: float | None
    pruned: float | None


@dataclass(frozen=True, repr=False)
class Tournament(Table[Standing]):
    """What `tournament` found: a `Standing` for each player, the leader first."""

    def _sheets_(self) -> list[Sheet]:
        headers = ["player", "wins", "draws", "losses", "time/move", "nodes/move", "pruned/move"]
        rows = [
            [name, *map(count, results), duration(seconds), count(nodes), count(pruned)]
            for name, *results, seconds, nodes, pruned in self
        ]
        return [Sheet(headers, rows)]


class _Turn(NamedTuple):
    name: str
    seconds: float
    nodes: int | None
    pruned: int | None


def tournament(
    position: Position,
    players: Mapping[str, Player],
    *,
    openings: int = 5,
    seed: int = 0,
    executor: Executor | None = None,
) -> Tournament:
    """Play a round robin from `position`: each pair plays each opening twice, changing sides.

    The openings are drawn with `seed`, and are as short as they can be while all different. An
    `executor` plays games side by side, and changes nothing but the times.

    >>> from lazytree import alphabeta_player, random_player
    >>> from lazytree.games import Nim
    >>> players = {"dice": random_player(), "search": alphabeta_player()}
    >>> tournament(Nim([2, 3, 4]), players)[0].name
    'search'
    """
    if not isinstance(players, Mapping):
        raise TypeError("the players need names: pass a mapping such as {'mine': my_player}")
    if len(players) < 2:
        raise ValueError(f"a tournament needs at least two players, not {len(players)}")
    for name, player in players.items():
        require_function(f"the player {name!r}", player)
    if not require_position(position).moves():
        raise ValueError("the game is already over, so there is nothing to play")
    starts = _openings(position, whole_number("openings", openings, 1), seed)
    pairings = [(x, o, start) for x, o in permutations(players, 2) for start in starts]
    games = list(spread(executor, partial(_play, dict(players)), pairings))

    def standing(name: str) -> Standing:
        results = [results[name] for results, _ in games if name in results]
        turns = [turn for _, turns in games for turn in turns if turn.name == name]
        return Standing(
            name,
            *(results.count(1), results.count(0), results.count(-1)),
            _mean([turn.seconds for turn in turns]) or 0,
            _mean([turn.nodes for turn in turns]),
            _mean([turn.pruned for turn in turns]),
        )

    return Tournament(tuple(sorted(map(standing, players), key=lambda row: row.losses - row.wins)))


def _openings(position: Position, wanted: int, seed: int) -> list[Position]:
    """Unfinished positions from the first depth that has enough. A tiny game repeats some."""
    level = [position]
    for _ in range(16):
        children = (each.play(move) for each in level for move in each.moves())
        if len(level) >= wanted or not (
            deeper := [c for c in dict.fromkeys(children) if c.moves()]
        ):
            break
        level = deeper
    Random(seed).shuffle(level)
    return take(wanted, ncycles(level, wanted))


def _play(
    players: Mapping[str, Player], pairing: tuple[str, str, Position]
) -> tuple[dict[str, int], list[_Turn]]:
    x, o, position = pairing
    turns = []
    while position.moves():
        name = x if position.player > 0 else o
        decision, seconds = timed(decision_of, players[name], position)
        turns.append(_Turn(name, seconds, decision.nodes, _pruned(decision, position)))
        position = position.play(decision.move)
    return {x: sign(position.score()), o: -sign(position.score())}, turns


def _pruned(decision: Decision, position: Position) -> int | None:
    if decision.method != "alphabeta" or decision.nodes is None:
        return 0 if decision.method == "minimax" else None
    whole = tree_size(position, decision.depth)
    return None if whole is None else whole - decision.nodes


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known and len(known) == len(values) else None
