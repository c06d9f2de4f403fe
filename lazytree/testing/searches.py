"""Check a search function against the library's own, on many small trees."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from math import inf
from random import Random
from typing import Any

from lazytree.drawing.display import draw
from lazytree.drawing.text import one_line
from lazytree.measure.comparison import value_in
from lazytree.nested import Nested
from lazytree.position import game_tree
from lazytree.search.folds import alphabeta, minimax
from lazytree.testing.report import UNWRITTEN, Report, crash
from lazytree.testing.samples import (
    alternated,
    every_game,
    outsized_games,
    random_game,
    shrink,
    size,
)
from lazytree.tree import Tree, require_function

Path = tuple[int, ...]
_ALL_UP_TO, _RANDOM = 5, 400


def check_search(
    function: Callable[[Tree[Any]], Any],
    *,
    pruning: bool,
    alternating: bool = False,
    cut_on_equal: bool | None = None,
) -> Report:
    """Try a function that takes a tree of positions and returns its value, or an evaluated tree.

    With `pruning`, it must also force nothing that alpha-beta would skip. It may cut when α = β or
    only when α > β, unless `cut_on_equal` says which. With `alternating`, it may assume that the
    maximiser starts and the players take turns.

    >>> from lazytree import minimax
    >>> check_search(minimax, pruning=False)
    ✓ Passed: right on all ... trees.
    >>> check_search(minimax, pruning=True).counterexample
    max[1, min[0, 0]]
    """
    require_function("the search to check", function)
    trial = _Trial(function, pruning, cut_on_equal)
    dice = Random(0)
    small = chain.from_iterable(map(every_game, range(1, _ALL_UP_TO + 1)))
    games = [*small, *(random_game(dice) for _ in range(_RANDOM)), *outsized_games()]
    in_turns = list(dict.fromkeys(map(alternated, games)))
    failures = [trial.smallest_failure(in_turns, alternated)]
    if not alternating:
        failures.append(trial.smallest_failure(games, lambda game: game))
    if not any(failures):
        tried = len({*in_turns, *(() if alternating else games)})
        return Report(True, f"right on all {tried:,} trees.")
    game = min(filter(None, failures), key=size)
    return trial.report(game, assumes_turns=failures[0] is None)


@dataclass(frozen=True)
class SamplePosition:
    """A position that notes the path to each position made from it."""

    game: Nested
    made: set[Path] = field(compare=False, repr=False)
    path: Path = ()

    @property
    def player(self) -> int:
        return self.game.player

    def moves(self) -> list[int]:
        return list(self.game.moves())

    def play(self, move: int) -> "SamplePosition":
        self.made.add(path := (*self.path, move))
        return SamplePosition(self.game.play(move), self.made, path)

    def score(self) -> float:
        return self.game.score()


def _run(search: Callable[..., Any], game: Nested, **options: bool) -> tuple[Any, set[Path]]:
    made: set[Path] = set()
    return search(game_tree(SamplePosition(game, made)), **options), made


@dataclass(frozen=True)
class _Trial:
    function: Callable[[Tree[Any]], Any]
    pruning: bool
    cut_on_equal: bool | None

    def smallest_failure(
        self, games: Iterable[Nested], tidy: Callable[[Nested], Nested]
    ) -> Nested | None:
        failing = next(filter(self.fault, games), None)
        return failing and tidy(shrink(failing, lambda game: self.fault(tidy(game))))

    def fault(self, game: Nested) -> str:
        """What the function does wrong on `game`, if anything."""
        # Cutting only past equality visits all that cutting on equality does, so it allows both.
        reference, needed = _run(alphabeta, game, cut_on_equal=bool(self.cut_on_equal))
        expected = f"the value is {reference.label.value}"
        try:
            result, made = _run(self.function, game)
        except NotImplementedError:
            return UNWRITTEN
        except Exception as error:
            return f"{expected}, but the function {crash(error)}"
        try:
            value = value_in(result, "")
        except TypeError:
            return f"{expected}, but the function returned {one_line(repr(result))}"
        if value != reference.label.value:
            return f"{expected}, but the function returned {value}"
        move = getattr(result.label, "move", None) if isinstance(result, Tree) else None
        if move is not None and move not in _best_moves(game):
            return f"the best moves are {_best_moves(game)}, but the function chose {move!r}"
        if self.pruning and (extra := made - needed) and not self._is_fail_hard(game, made):
            return f"the function forced {_place(min(extra))}, which alpha-beta skips"
        if self.pruning and self.cut_on_equal is False and needed - made:
            return f"the function skipped {_place(min(needed - made))}, but may cut only if α > β"
        return ""

    def _is_fail_hard(self, game: Nested, made: set[Path]) -> bool:
        """A search that returns α or β, and cuts only past equality, sees fewer chances to cut."""
        return not self.cut_on_equal and made <= _run(_fail_hard, game)[1]

    def report(self, game: Nested, *, assumes_turns: bool) -> Report:
        fault, tree = self.fault(game), game_tree(game)
        if fault == UNWRITTEN:
            return Report(False, f"{fault}.")
        right = (
            alphabeta(tree, cut_on_equal=bool(self.cut_on_equal)) if self.pruning else minimax(tree)
        )
        hint = "The picture shows the right search."
        if assumes_turns:
            hint += (
                " The function works when the maximiser starts and the players alternate, so it may"
                " be assuming that. Read whose turn it is from position.player."
            )
        elif "forced" in fault:
            hint += (
                " Hand both α and β down to each child, and stop as soon as the window closes."
                " Note that list(tree.children) forces every child."
            )
        picture = draw(right, budget=size(game) + 1)
        where = f"the tree {game!r}" if game.moves() else f"a lone leaf that scores {game!r}"
        return Report(False, f"on {where}, {fault}.", game, hint=hint, picture=picture)


def _fail_hard(tree: Tree[Any], alpha: float = -inf, beta: float = inf) -> Any:
    position = tree.label
    for child in tree.children:
        value = _fail_hard(child, alpha, beta)
        alpha, beta = (
            (max(alpha, value), beta) if position.player > 0 else (alpha, min(beta, value))
        )
        if alpha > beta:
            return beta if position.player > 0 else alpha
    return position.score() if not position.moves() else alpha if position.player > 0 else beta


def _best_moves(game: Nested) -> list[int]:
    result = minimax(game_tree(game))
    return [child.edge for child in result.children if child.label.value == result.label.value]


def _place(path: Path) -> str:
    return f"the node at the end of the moves {list(path)}"
