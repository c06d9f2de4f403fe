"""Check a player against the exact solver, from the end of the game backward."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from lazytree._support.functions import name_of
from lazytree._support.limits import Budget
from lazytree.calling import shown
from lazytree.drawing.display import draw
from lazytree.errors import ChanceError, IllegalMoveError
from lazytree.kit.arguments import require_function, require_hashable
from lazytree.kit.optional import move_namer
from lazytree.kit.wording import plural
from lazytree.players.basic import Player
from lazytree.players.choices import legal_move
from lazytree.position import CHANCE, Move
from lazytree.position_checks import require_position
from lazytree.random_play import LONGEST_ROLLOUT, random_moves
from lazytree.solving.outcomes import UNKNOWN, Outcome, Predictions
from lazytree.solving.prediction import predict
from lazytree.solving.retrograde import Backward
from lazytree.testing.faults import FaultError, Line
from lazytree.testing.hints import FAILURES, NO_RETURN, explain_error, unsolved
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.report import Report
from lazytree.testing.samples import shortest_lines
from lazytree.tracing import Runaway, counted

STEPS_A_MOVE, _STEPS_IN_ALL = 10_000_000, 40_000_000
_MAX_PLAYS = 50_000  # A game with more moves than this in all is sampled,
_GAMES, _FURTHEST, _NODES = 20, 30, 10_000  # back from the ends of games, while it can be solved.
_ENDLESS = (
    "A loop never ends, a recursion has no base case, or a search is far too slow. Each time "
    "round, something must bring it nearer to the end."
)
_RANKS = {"loss": -1, "draw": 0, "win": 1}


def check_player(choose: Player, start: Any, *, quickest: bool = False) -> Report:
    """Try a player on the positions of a game, nearest the end first, against the exact solver.

    Any move passes that keeps the result: a win, or else a draw. With `quickest`, a win must be
    the soonest, or in a game that is played for a margin, the largest. The `counterexample` is the
    simplest position where the player goes wrong, and the picture has each move's outcome.

    A small game is tried whole, and a large one near the ends of seeded random games. A slow player
    is tried for a fixed number of steps. The message says how many positions that came to.

    >>> from lazytree.games import Nim
    >>> def take_one(nim):
    ...     return nim.moves()[0]
    >>> check_player(take_one, Nim([3])).counterexample.heaps
    (2,)
    """
    require_function("the player to check", choose)
    questions, total = questions_from(start)
    tried, left, most = 0, _STEPS_IN_ALL, 0
    with capped_printing():
        for question in questions:
            # A search grows gradually as the end gets further off. An endless loop does not.
            patience = max(STEPS_A_MOVE, 100 * most)
            try:
                move, steps = counted(partial(choose, question.position), min(patience, left))
            except FAILURES as error:
                if (blank := unsolved(error, choose)) is not None:
                    return blank
                if isinstance(error, Runaway) and left < patience:
                    return Report(True, f"{right_in(tried, total)}. It is too slow for the rest.")
                return question.report(name_of(choose), *explain_call(error, choose))
            if question.move_meant(move) not in question.right_moves(quickest):
                given, wanted = question.described(move), question.wanted(quickest)
                words = f"returned {given}, but should return {wanted}"
                return question.report(name_of(choose), words, NO_RETURN * (move is None))
            tried, left, most = tried + 1, max(0, left - steps), max(most, steps)
    return Report(True, f"{right_in(tried, total)}.")


def explain_call(error: BaseException, function: Any) -> tuple[str, str]:
    """`explain_error`, for a function that is given no lazy tree."""
    happened, hint = explain_error(error, function)
    if isinstance(error, Runaway | RecursionError):
        return happened.partition(", so ")[0], _ENDLESS
    return happened, hint


def right_in(tried: int, total: int | None) -> str:
    """How much of a game a player was right in. A `total` of `None` stands for a large game."""
    positions = plural(tried, "position")
    if total is None:
        return f"right in {positions} near the ends of random games; the whole game is too large"
    if tried < total:
        return f"right in the {positions} nearest the end, of {total:,}"
    which = f"all {positions} that have" if tried > 1 else "the one position that has"
    return f"right in {which} a move to choose"


class Question(NamedTuple):
    """A position in which to ask for a move, the moves that lead there, and each move's outcome."""

    position: Any
    line: Line
    outcomes: Mapping[Move, Outcome]

    def right_moves(self, quickest: bool) -> list[Move]:
        def merit(outcome: Outcome) -> tuple[int, float]:
            is_raced = quickest and outcome.result == "win"
            return _RANKS[outcome.result], is_raced and (outcome.margin or -(outcome.plies or 0))

        best = max(map(merit, self.outcomes.values()))
        return [move for move, outcome in self.outcomes.items() if merit(outcome) == best]

    def wanted(self, quickest: bool) -> str:
        """The right moves, in words."""
        return " or ".join(map(self.described, self.right_moves(quickest)[:3]))

    def move_meant(self, choice: Any) -> Move | None:
        """The legal move that a player means by `choice`, if there is one."""
        with suppress(IllegalMoveError):
            return legal_move(self.position, choice)
        return None

    def described(self, choice: Any) -> str:
        """What a player returned, and how that turns out."""
        if (move := self.move_meant(choice)) is None:
            return f"{shown(choice)} (not a legal move)"
        outcome = self.outcomes[move]
        words = "draws" if outcome.result == "draw" else str(outcome)
        # The code counts cells and columns from 0, but a picture counts them from 1.
        if isinstance(move, int) and (name := move_namer(self.position)(move)) != str(move):
            return f"{shown(choice)} ({name} in the picture; {words})"
        return f"{shown(choice)} ({words})"

    def report(self, name: str, words: str, hint: str) -> Report:
        report = FaultError(self.position, self.line, f"{name} {words}", hint).report()
        return replace(report, picture=draw(Predictions(self.position, self.outcomes)))


def questions_from(start: Any) -> tuple[Iterator[Question], int | None]:
    """Questions, nearest the end first; and if they are the whole game, how many there are."""
    if not require_hashable(require_position(start)).moves():
        raise ValueError("the game is over, so there is no move to choose")
    lines, is_whole = shortest_lines(start, _MAX_PLAYS)
    if any(position.player == CHANCE and position.moves() for position in lines):
        raise ChanceError("a player cannot be checked in a game with dice: try a tournament")
    if not is_whole:
        return _near_the_ends(start), None
    game = Backward(start, Budget())
    children = {at: list(map(at.play, at.moves())) for at in lines}

    def question(at: Any) -> Question:
        outcomes = (game.outcome(at.player, child) for child in children[at])
        return Question(at, lines[at], dict(zip(at.moves(), outcomes, strict=True)))

    positions = [at for at in _nearest_the_end(children) if children[at]]
    return map(question, positions), len(positions)


def _nearest_the_end(children: dict[Any, list[Any]]) -> list[Any]:
    """Each position after all that can follow it. Last come those from which play can repeat."""
    sorter, ordered = TopologicalSorter(children), []
    with suppress(CycleError):
        sorter.prepare()
    while layer := sorter.get_ready():
        ordered += sorted(layer, key=lambda position: len(children[position]))
        sorter.done(*layer)
    return list(dict.fromkeys([*ordered, *reversed(children)]))


class _Prolonged(NamedTuple):
    """A game that ends only when it must. Its last positions are small enough to solve."""

    position: Any
    line: Line = ()

    def moves(self) -> list[Move]:
        moves = list(self.position.moves())
        return [move for move in moves if self.position.play(move).moves()] or moves

    def play(self, move: Move) -> "_Prolonged":
        return _Prolonged(self.position.play(move), (*self.line, move))


def _near_the_ends(start: Any) -> Iterator[Question]:
    first: Any = _Prolonged(start)
    played = (islice(random_moves(first, Random(seed)), LONGEST_ROLLOUT) for seed in range(_GAMES))
    games = [[first, *(after for _, after in game)][-_FURTHEST - 1 : -1] for game in played]
    asked = set()
    while games := [game for game in games if game]:
        for game in sorted(games, key=lambda game: len(game[-1].position.moves())):
            position, line = game.pop()
            outcomes = predict(position, max_nodes=_NODES // len(position.moves()) + 1)
            if UNKNOWN in outcomes.values():
                game.clear()
            elif position not in asked:
                asked.add(position)
                yield Question(position, line, outcomes)
    if not asked:
        raise ValueError("no position of this game was small enough to solve: start nearer its end")
