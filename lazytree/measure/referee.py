"""One game of a tournament, in which a player's fault loses that game and nothing more."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate
from math import nan
from pathlib import Path
from reprlib import repr as short_repr
from time import perf_counter
from traceback import extract_tb, format_exception_only, format_list
from typing import NamedTuple, TypeAlias

from lazytree._support.functions import LIBRARY
from lazytree.drawing.text import printable
from lazytree.errors import IllegalMoveError
from lazytree.kit.loading import why_undefined
from lazytree.kit.optional import move_namer
from lazytree.measure.sizes import tree_size
from lazytree.players.basic import Decision, Player, Searcher, decision_of
from lazytree.players.choices import legal_move
from lazytree.position import CHANCE, Move, Position, sign
from lazytree.random_play import roll
from lazytree.tracing import OutOfTime, within

Entrant: TypeAlias = tuple[str, Player]
Totals: TypeAlias = Counter[str]  # of wins, moves, seconds and so on; NaN for what is not known


class Pairing(NamedTuple):
    """Who plays a game, the moves from `start` that open it, and the seed of its dice."""

    x: Entrant
    o: Entrant
    start: Position
    opening: tuple[Move, ...]
    seed: int


class Answer(NamedTuple):
    """A legal move, and the time that it took."""

    decision: Decision
    seconds: float


class Forfeit(NamedTuple):
    """A game that `name` lost by a fault at `position`. Only a crash has a `traceback`."""

    name: str
    opponent: str
    position: Position
    reason: str
    traceback: str = ""


@dataclass(frozen=True, repr=False)
class PlayedGame:
    """Who played, and all the `moves` from `start`, with any dice. A draw has no `winner`.

    The first `opening` moves were drawn by the tournament, and not chosen by the players.
    """

    x: str
    o: str
    start: Position
    moves: tuple[Move, ...]
    opening: int
    winner: str | None
    forfeit: Forfeit | None = None

    @property
    def loser(self) -> str | None:
        return None if self.winner is None else self.o if self.winner == self.x else self.x

    def positions(self) -> list[Position]:
        """The start, and then the position after each move."""
        return _positions(self.start, self.moves)

    def __repr__(self) -> str:
        *before, end = self.positions()
        names = [move_namer(at)(move) for at, move in zip(before, self.moves, strict=True)]
        parts = {"Opening": names[: self.opening], "Moves": names[self.opening :]}
        result = "a draw" if self.winner is None else f"{self.winner} won"
        fault = f", as {self.forfeit.name} {self.forfeit.reason}" if self.forfeit else ""
        lines = [f"{self.x} (X) against {self.o} (O): {result}{fault}"]
        lines += [f"{title}: {', '.join(some)}" for title, some in parts.items() if some]
        return printable("\n".join([*lines, str(end)]))


class Record(NamedTuple):
    """A game, what it adds to each player's totals, and whether it reached the limit on plies."""

    game: PlayedGame
    totals: dict[str, Totals]
    unfinished: bool


class FaultError(Exception):
    """A player forfeits. The arguments are the reason, and any traceback."""


class Isolated(ABC):
    """A player in another process, which times itself and can be killed when it is late."""

    @property
    @abstractmethod
    def is_pure(self) -> bool:
        """Is it one of the library's own players, which need not be asked the same thing twice?"""

    @abstractmethod
    def answer(self, position: Position) -> Answer:
        """`ask` in that process."""

    def __call__(self, position: Position) -> Move:
        return self.answer(position).decision.move


@dataclass(frozen=True)
class Referee:
    """Plays games, with `seconds` for each move and `max_plies` for each game."""

    seconds: float | None
    max_plies: int | None

    def __call__(self, pairing: Pairing) -> Record:
        (x, x_player), (o, o_player), start, opening, seed = pairing
        names = {1: x, -1: o}
        totals: dict[str, Totals] = {x: Counter(), o: Counter()}
        players = {1: self._watched(x_player, totals[x]), -1: self._watched(o_player, totals[o])}
        position, forfeit = _positions(start, opening)[-1], None
        moves: list[Move] = []
        try:
            while position.moves() and len(moves) != self.max_plies:
                if position.player == CHANCE:
                    moves.append(roll(position, seed, len(moves)))
                else:
                    moves.append(players[sign(position.player)](position))
                position = position.play(moves[-1])
            winner = 0 if position.moves() else sign(position.score())
        except FaultError as fault:
            winner = -sign(position.player)
            forfeit = Forfeit(names[-winner], names[winner], position, *fault.args)
        for side, name in names.items():
            totals[name][{1: "wins", 0: "draws", -1: "losses"}[side * winner]] += 1
        game = PlayedGame(x, o, start, (*opening, *moves), len(opening), names.get(winner), forfeit)
        return Record(game, totals, bool(position.moves()) and not forfeit)

    def _watched(self, player: Player, totals: Totals) -> Player:
        """`player`, with its moves checked and its work added to `totals`."""

        def choose(position: Position) -> Move:
            decision, seconds = self._ask(player, position)
            work = {"seconds": seconds, "nodes": nan if decision.nodes is None else decision.nodes}
            totals.update({"moves": 1, **work, "pruned": _pruned(decision, position)})
            return decision.move

        # Where a game goes round in circles, our own players would only repeat their searches.
        is_pure = player.is_pure if isinstance(player, Isolated) else isinstance(player, Searcher)
        return cache(choose) if is_pure else choose

    def _ask(self, player: Player, position: Position) -> Answer:
        if isinstance(player, Isolated):
            return player.answer(position)
        try:
            return within(self.seconds, partial(ask, player, position))
        except OutOfTime:
            raise FaultError(overran(self.seconds)) from None


def overran(seconds: float | None) -> str:
    return f"overran the time limit of {seconds:g} s"


def ask(player: Player, position: Position) -> Answer:
    """Ask for a move, and time it. A crash or an illegal move raises `FaultError`."""
    started = perf_counter()
    try:
        decision = decision_of(player, position)
    except (Exception, SystemExit, GeneratorExit) as error:  # Not a signal, or the end of a limit.
        raise crashed(error) from None
    seconds = perf_counter() - started
    try:
        return Answer(replace(decision, move=legal_move(position, decision.move)), seconds)
    except IllegalMoveError:
        raise FaultError(f"chose the illegal move {short_repr(decision.move)}") from None


def crashed(error: BaseException) -> FaultError:
    """The error in a line, and in full. Frames of this library would only hide the player's."""
    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARY)]
    said = "".join(format_exception_only(error))
    reason = "crashed: " + " ".join(said.split())[:300]
    if own:
        reason += f" (in {own[-1].name}, {Path(own[-1].filename).name}, line {own[-1].lineno})"
    if cause := why_undefined(error):
        reason += f". {cause}"
    return FaultError(reason, "".join(format_list(own[-20:])) + said)


def _positions(start: Position, moves: tuple[Move, ...]) -> list[Position]:
    return list(accumulate(moves, lambda position, move: position.play(move), initial=start))


def _pruned(decision: Decision, position: Position) -> float:
    if decision.method != "alphabeta" or decision.nodes is None:
        return 0 if decision.method in ("minimax", "expectiminimax") else nan
    whole = tree_size(position, decision.depth)
    return nan if whole is None else whole - decision.nodes
