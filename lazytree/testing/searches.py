"""Check a search function against the textbook's on many small trees, and explain a failure."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from numbers import Real
from random import Random
from typing import Any

from lazytree._support.functions import name_of
from lazytree.calling import Call, calls, shown
from lazytree.drawing.display import draw
from lazytree.drawing.labels import Noted
from lazytree.drawing.picture import Picture
from lazytree.games.textbook import Nested
from lazytree.kit.arguments import require_function
from lazytree.kit.optional import chances
from lazytree.measure.race import value_in
from lazytree.position import CHANCE, game_tree
from lazytree.search.folds import alphabeta, expectiminimax
from lazytree.testing.contract import is_same_value
from lazytree.testing.hints import (
    FAILURES,
    explain_error,
    joined,
    result_hint,
    source_hint,
    unsolved,
    whose_turn,
)
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.mistakes import MISTAKES, alphabeta_with
from lazytree.testing.report import Report
from lazytree.testing.samples import (
    Path,
    SamplePosition,
    alternated,
    every_game,
    outsized_games,
    ragged_game,
    score_or_estimate,
    shrink,
    size,
)
from lazytree.tracing import limited
from lazytree.transforms import map_tree, prune
from lazytree.traversals import leaves
from lazytree.tree import Tree

Fault = tuple[str, str] | Report  # What is wrong, and a hint; or that there is no answer yet.

_ALL_UP_TO, _RANDOM, _PRUNED, _PROBES, _DEPTHS = 5, 400, 40, 60, (1, 2, 3)
_MAX_STEPS = 300_000  # The largest sample has a few hundred nodes.
# A search may have any of these traits beside its mistake, and still resemble that mistake.
_STYLES = (), ("strict",), ("fail-hard",), ("strict", "fail-hard"), ("no cut-off",)
_FORCED = (
    "Hand both α and β down to each child, and stop as soon as the window closes. A list of the "
    "children, or of their values, forces them all: ask for them one at a time."
)
_TURNS = (
    "It works when the maximiser starts and the players alternate, so it may be assuming that. "
    "Read whose turn it is from position.player."
)
_CALLS = "The picture shows what each call returned, and what its node is worth to the maximiser."
_LEAVES = (
    "It works on whole trees. In a pruned one, a leaf is a node with no children, though its "
    "position may still have moves; it is worth position.score()."
)


def check_search(
    function: Callable[[Tree[Any]], Any],
    *,
    pruning: bool,
    alternating: bool = False,
    cut_on_equal: bool | None = None,
    chance: bool = False,
    seed: int = 0,
) -> Report:
    """Try a function that takes a tree of positions and returns its value, or an evaluated tree.

    It may return `(value, move)`, and a move that it names must be a best one. Some of the trees
    are cut short by `prune`, so a leaf need not be a finished game. A failure draws the function's
    calls on the smallest tree that it gets wrong. If it acts like just one of the
    `faulty_searches`, the hint names it.

    With `pruning`, it must also force nothing that alpha-beta would skip. It may cut when α = β or
    only when α > β, unless `cut_on_equal` says which. With `alternating`, it may assume that the
    maximiser starts and the players take turns.

    With `chance`, the trees have nodes where `player` is `CHANCE` and `probability(move)` is a
    `Fraction`; a float that is right but for rounding passes. Another `seed` gives other trees.

    >>> from lazytree import minimax
    >>> check_search(minimax, pruning=True, alternating=True).counterexample
    max[1, min[0, 0]]
    """
    require_function("the search to check", function)
    if chance and pruning:
        raise ValueError("alpha-beta cannot prune below a throw of the dice: pass pruning=False")
    trial, rng = _Trial(function, pruning, cut_on_equal), Random(seed)
    players, most = ((1, -1, CHANCE), _ALL_UP_TO - 1) if chance else ((1, -1), _ALL_UP_TO)
    small = [game for nodes in range(1, most + 1) for game in every_game(nodes, players)]
    larger = [ragged_game(rng, players) for _ in range(_RANDOM)]
    batches: dict[float, list[Nested]] = {inf: [*small, *larger, *outsized_games()]}
    batches |= {depth: rng.sample(larger, _PRUNED) for depth in _DEPTHS}
    tried = 0
    with capped_printing():
        for depth, games in batches.items():
            in_turns = dict.fromkeys(map(alternated, games))
            others = [] if alternating else [game for game in games if game not in in_turns]
            at_depth = replace(trial, depth=depth)
            failures = (
                at_depth.smallest_failure(in_turns, alternated),
                at_depth.smallest_failure(others, lambda game: game),
            )
            if any(failures):
                game = min(filter(None, failures), key=size)
                probes = [game, *map(alternated, larger[:_PROBES])]
                mistake = "" if chance else at_depth.resemblance(probes)
                return at_depth.report(game, mistake, assumes_turns=failures[0] is None)
            tried += len(in_turns) + len(others)
    return Report(True, f"right on all {tried:,} trees.")


def _textbook_search(
    game: Nested, depth: float, *, cut_on_equal: bool = False, fail_hard: bool = False
) -> tuple[float, set[Path]]:
    """The value of `game`, and the paths to the nodes that alpha-beta makes to find it.

    A check runs this thousands of times, so it is a bare recursion, with no tree.
    """
    made: set[Path] = set()

    def search(game: Nested, path: Path, alpha: float, beta: float) -> float:
        if len(path) >= depth or not game.moves():
            return score_or_estimate(game)
        if game.player == CHANCE:
            return sum(
                chance * search(game.play(face), (*path, face), -inf, inf)
                for face, chance in chances(game)
            )
        values = []
        for move, child in enumerate(game.future):
            made.add((*path, move))
            values.append(search(child, (*path, move), alpha, beta))
            if game.player > 0:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if alpha > beta or (cut_on_equal and alpha == beta):
                break
        if fail_hard:
            return min(alpha, beta) if game.player > 0 else max(alpha, beta)
        return max(values) if game.player > 0 else min(values)

    return search(game, (), -inf, inf), made


@dataclass(frozen=True)
class _Trial:
    """Tries a search on one small game at a time."""

    function: Callable[[Tree[Any]], Any]
    pruning: bool
    cut_on_equal: bool | None
    depth: float = inf  # To prune each tree to.

    def smallest_failure(
        self, games: Iterable[Nested], tidy: Callable[[Nested], Nested]
    ) -> Nested | None:
        failing = next(filter(self._fails, games), None)
        return failing and tidy(shrink(failing, lambda game: self._fails(tidy(game))))

    def _fails(self, game: Nested) -> bool:
        return self.fault(game) is not None

    def fault(self, game: Nested) -> Fault | None:
        """What the function does wrong on `game`, if anything."""
        # Cutting only past equality visits all that cutting on equality does, so it allows both.
        right, needed = _textbook_search(game, self.depth, cut_on_equal=bool(self.cut_on_equal))
        try:
            result, made = self._run(self.function, game)
        except FAILURES as error:
            if (blank := unsolved(error, self.function)) is not None:
                return blank
            happened, hint = explain_error(error, self.function)
            return f"the value is {right}, but the function {happened}", hint
        value = _value_in(result)
        if not _is_right(value, right):
            given = value if isinstance(value, Real) else shown(value)
            words = f"the value is {right}, but the function returned {given}"
            return words, result_hint(value, right)
        move = _move_in(result, game)
        if move is not None and move not in (best := self._best_moves(game, right)):
            return f"the best moves are {best}, but the function chose {move!r}", ""
        return self._pruning_fault(game, made, needed) if self.pruning else None

    def _run(self, search: Callable[[Tree[Any]], Any], game: Nested) -> tuple[Any, set[Path]]:
        """What `search` returns, and the paths to the nodes that it makes."""
        made: set[Path] = set()
        return limited(partial(search, self._tree(SamplePosition(game, made))), _MAX_STEPS), made

    def _best_moves(self, game: Nested, value: float) -> list[int]:
        worths = {m: _textbook_search(game.play(m), self.depth - 1)[0] for m in game.moves()}
        return [move for move, worth in worths.items() if is_same_value(worth, value)]

    def _pruning_fault(self, game: Nested, made: set[Path], needed: set[Path]) -> Fault | None:
        if not made <= needed and (extra := self._skipped_among(made, game)):
            return f"the function forced {_place(min(extra))}, which alpha-beta skips", _FORCED
        if self.cut_on_equal is False and (skipped := needed - made):
            return f"the function skipped {_place(min(skipped))}, but may cut only if α > β", ""
        return None

    def _skipped_among(self, made: set[Path], game: Nested) -> set[Path]:
        """The nodes that alpha-beta would not make, unless some allowed kind of it makes all."""
        search = partial(_textbook_search, game, self.depth, cut_on_equal=bool(self.cut_on_equal))
        extra = made - search()[1]
        # A search that returns α or β, and cuts only past equality, sees fewer chances to cut.
        is_allowed = extra and not self.cut_on_equal and made <= search(fail_hard=True)[1]
        return set() if is_allowed else extra

    def resemblance(self, games: Sequence[Nested]) -> str:
        """The one mistake that acts as the function does on all `games`. It fails on the first."""

        def conduct(search: Callable[[Tree[Any]], Any], game: Nested) -> tuple[Any, set[Path]]:
            result, made = self._run(search, game)
            return _value_in(result), made

        try:
            seen = {game: conduct(self.function, game) for game in games}
        except FAILURES:
            return ""
        # Where the value is wrong, the values alone must match. Otherwise, so must the work.
        is_wrong = seen[games[0]][0] != _textbook_search(games[0], self.depth)[0]
        parts = 1 if is_wrong else 2

        def fits(*traits: str) -> bool:
            search = alphabeta_with(*traits)
            return all(conduct(search, game)[:parts] == seen[game][:parts] for game in seen)

        if any(fits(*style) for style in _STYLES[: -1 if self.pruning else None]):
            return ""  # Its fault is none of these: it may be in its move.
        styles = _STYLES if is_wrong else _STYLES[:-1]
        names = [name for name in MISTAKES if any(fits(name, *style) for style in styles)]
        return names[0] if len(names) == 1 else ""

    def report(self, game: Nested, mistake: str, *, assumes_turns: bool) -> Report:
        fault = self.fault(game)
        if isinstance(fault, Report):
            return fault
        words, hint = fault or ("it failed once but not again, so it is not pure", "")
        cause = _TURNS if assumes_turns else _LEAVES if self.depth < inf else hint
        like = mistake and f'It resembles the mistake "{mistake}". {MISTAKES[mistake]}'
        picture, caption = self._picture(game)
        hint = joined(source_hint(self.function), like, cause, caption)
        message = f"{name_of(self.function)} fails on {self._description(game)}: {words}."
        return Report(False, message, game, hint=hint, picture=picture)

    def _picture(self, game: Nested) -> tuple[Picture, str]:
        """The function's own calls; or the right search, if it made none below the root."""
        with suppress(*FAILURES):
            run, _ = self._run(partial(calls, self.function), game)
            if run.children and not isinstance(run.label.error, RecursionError):
                noted = map_tree(partial(self._noted, game, run.label), run)
                return draw(noted, budget=2 * size(game) + 1), _CALLS
        right = draw(self._right_search(game), budget=size(game) + 1)
        return right, "The picture shows the right search."

    def _noted(self, game: Nested, root: Call, call: Call) -> Noted:
        """A call, with the truth about its node. Only the root must return that very value."""
        labels = (
            each.label if isinstance(each, Tree) else each for each in call.arguments.values()
        )
        here = next((each for each in labels if isinstance(each, SamplePosition)), None)
        if here is None:
            return Noted(call)
        worth, _ = _textbook_search(here.game, self.depth - len(here.path))
        if self.pruning and here.path and self._skipped_among({here.path}, game):
            return Noted(call, "alpha-beta skips this", wrong=True)
        is_wrong = call is root and not _is_right(_value_in(call.result), worth)
        return Noted(call, f"worth {worth}", wrong=is_wrong)

    def _description(self, game: Nested) -> str:
        if not game.moves():
            return f"a lone leaf that scores {game!r}, where {whose_turn(game)}"
        pruned = f" pruned to depth {self.depth}" if self.depth < inf else ""
        players = ", ".join(f"{leaf.player:+}" for leaf in leaves(self._tree(game)))
        at_leaves = "" if game == alternated(game) else f" and at the leaves player is {players}"
        return f"the tree {game!r}{pruned}, where {whose_turn(game)}{at_leaves}"

    def _tree(self, position: Any) -> Tree[Any]:
        tree = game_tree(position)
        return prune(int(self.depth), tree) if self.depth < inf else tree

    def _right_search(self, game: Nested) -> Tree[Any]:
        tree, score = self._tree(game), score_or_estimate
        if self.pruning:
            return alphabeta(tree, score=score, cut_on_equal=bool(self.cut_on_equal))
        return expectiminimax(tree, score=score)  # Where there are no dice, that is minimax.


def _is_right(value: Any, right: float) -> bool:
    return isinstance(value, Real) and is_same_value(value, right)


def _value_in(result: Any) -> Any:
    """The number in a result, or else the whole of it."""
    with suppress(TypeError):
        return value_in(result, "")
    return result


def _move_in(result: Any, game: Nested) -> Any:
    """The move that a result names, or `None`."""
    match result.label if isinstance(result, Tree) else result:
        # Where nobody chooses, a pair may hold a filler such as -1. A line of play is no move.
        case (_, Real() | str() as move) if game.moves() and game.player != CHANCE:
            return move
        case label:
            return getattr(label, "move", None)


def _place(path: Path) -> str:
    return f"the node at the end of the moves {list(path)}"
