"""A fair tournament: every pair plays the same openings from both sides."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, islice, permutations
from math import isnan
from random import Random
from typing import NamedTuple

from more_itertools import map_reduce

from lazytree.drawing.table import Sheet, Table, count, duration
from lazytree.kit.arguments import optional_limit, require_function, whole_number
from lazytree.kit.optional import probability
from lazytree.kit.parallel import spread
from lazytree.kit.wording import plural
from lazytree.measure.referee import Forfeit, Pairing, PlayedGame, Record, Referee, Totals
from lazytree.players.basic import Player
from lazytree.players.clock import optional_seconds
from lazytree.position import CHANCE, Move, Position
from lazytree.position_checks import require_position

MAX_OPENINGS = 10_000


class Standing(NamedTuple):
    """One player's results, and its means for a move.

    `pruned` is how many fewer nodes it visited than minimax would have at the same depth. It is
    `None` for a player that is not one of the folds, or if there were too many to count.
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
    """What `tournament` found: a `Standing` for each player, the leader first.

    The `forfeits` are among the losses, and the `unfinished` games among the draws.
    """

    forfeits: tuple[Forfeit, ...] = ()
    unfinished: int = 0
    games: tuple[PlayedGame, ...] = ()

    def lost_by(self, name: str) -> list[PlayedGame]:
        """The games that a player lost, the shortest first."""
        if name not in (names := [row.name for row in self]):
            raise ValueError(f"there is no player {name!r}: choose from {names}")
        lost = (game for game in self.games if game.loser == name)
        return sorted(lost, key=lambda game: len(game.moves))

    def _sheets_(self) -> list[Sheet]:
        def cells(row: Standing) -> list[str]:
            name, *results, seconds, nodes, pruned = row
            time = duration(seconds) if seconds else "-"
            return [name, *map(count, results), time, count(nodes), count(pruned)]

        headers = ["player", "wins", "draws", "losses", "time/move", "nodes/move", "pruned/move"]
        return [Sheet(headers, list(map(cells, self)), list(self._notes()))]

    def _notes(self) -> Iterator[str]:
        for name, lost in map_reduce(self.forfeits, lambda forfeit: forfeit.name).items():
            which = "it" if len({forfeit.reason for forfeit in lost}) == 1 else "in the first it"
            yield f"{name} forfeited {plural(len(lost), 'game')}: {which} {lost[0].reason}"
        if self.unfinished:
            yield f"Drawn at the limit on plies: {plural(self.unfinished, 'game')}."


def tournament(
    position: Position,
    players: Mapping[str, Player],
    *,
    openings: int = 5,
    seed: int = 0,
    executor: Executor | None = None,
    seconds: float | None = None,
    max_plies: int | None = 1000,
    progress: Callable[[int, int], object] | None = None,
) -> Tournament:
    """Play a round robin from `position`: each pair plays each opening twice, changing sides.

    The openings, at most 10,000, are as short as they can be while all different. `seed` draws
    them, and rolls any dice. An `executor` plays games side by side, and changes only the times.

    A player that crashes, moves illegally or takes over `seconds` for a move forfeits that game.
    A game that is not over `max_plies` after its opening is a draw. After each game, `progress`
    is called with the number played and the number in all.

    >>> from lazytree import alphabeta_player, random_player
    >>> from lazytree.games import Nim
    >>> players = {"random": random_player(), "search": alphabeta_player()}
    >>> table = tournament(Nim([2, 3, 4]), players)
    >>> table[0].name, table.lost_by("random")[0].positions()[-1].heaps
    ('search', (0, 0, 0))
    """
    _require_entries(position, players)
    if progress is not None:
        require_function("progress", progress)
    referee = Referee(optional_seconds(seconds), optional_limit("max_plies", max_plies, 1))
    games, records = pairings(position, players, openings, seed), []
    for record in spread(executor, referee, games):
        records.append(record)
        if progress:
            progress(len(records), len(games))
    return standings(players, records)


def pairings(
    position: Position, players: Mapping[str, Player], openings: int, seed: int
) -> list[Pairing]:
    """Every game of the round robin: for each X and each O, one for each opening."""
    starts = _openings(position, whole_number("openings", openings, 1, MAX_OPENINGS), Random(seed))
    pairs = permutations(players.items(), 2)
    return [Pairing(x, o, position, *start) for x, o in pairs for start in starts]


def standings(names: Iterable[str], records: Sequence[Record]) -> Tournament:
    """The table after these games."""
    totals: dict[str, Totals] = {name: Counter() for name in names}
    for record in records:
        for name, more in record.totals.items():
            totals[name].update(more)
    rows = sorted(map(_standing, totals, totals.values()), key=lambda row: row.losses - row.wins)
    games = tuple(record.game for record in records)
    forfeits = tuple(game.forfeit for game in games if game.forfeit)
    return Tournament(tuple(rows), forfeits, sum(record.unfinished for record in records), games)


def _require_entries(position: Position, players: Mapping[str, Player]) -> None:
    if not isinstance(players, Mapping):
        raise TypeError("the players need names: pass a mapping such as {'mine': my_player}")
    if len(players) < 2:
        raise ValueError(f"a tournament needs at least two players, not {len(players)}")
    for name, player in players.items():
        require_function(f"the player {name!r}", player)
    if not require_position(position).moves():
        raise ValueError("the game is already over, so there is nothing to play")


def _openings(position: Position, wanted: int, rng: Random) -> list[tuple[tuple[Move, ...], int]]:
    """Ways to unfinished positions at the first depth that has enough, each with a seed for dice.

    A tiny game repeats some.
    """
    level: dict[Position, tuple[Move, ...]] = {position: ()}
    for _ in range(16):
        if len(level) >= wanted or not (deeper := dict(_one_ply_on(level))):
            break
        level = deeper
    ways = list(level.values())
    rng.shuffle(ways)
    return [(way, rng.getrandbits(64)) for way in islice(cycle(ways), wanted)]


def _one_ply_on(
    level: dict[Position, tuple[Move, ...]],
) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    for position, way in level.items():
        for move in position.moves():
            is_possible = position.player != CHANCE or probability(position, move) > 0
            if is_possible and (child := position.play(move)).moves():
                yield child, (*way, move)


def _standing(name: str, totals: Totals) -> Standing:
    def mean(of: str) -> float | None:
        return totals[of] / totals["moves"] if totals["moves"] and not isnan(totals[of]) else None

    results = totals["wins"], totals["draws"], totals["losses"]
    return Standing(name, *results, mean("seconds") or 0, mean("nodes"), mean("pruned"))
