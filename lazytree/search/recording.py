"""Turn a fold that gives a number into one that gives an evaluated tree.

Keeping every evaluated node would cost over 100 MB on the empty 3x3 board. So only the root and
its children are kept. A search is pure, so any other node can be derived again, from its subtree
and its window, when someone looks at it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from math import inf
from operator import ge
from typing import Any

from lazytree.folding import Tally, fold, out_of_stack
from lazytree.position import Move
from lazytree.search.arguments import player_of
from lazytree.search.evaluation import Closed, Evaluation, Stats, Window, proven_by
from lazytree.tree import Tree, lazy_node, require_tree

Combine = Callable[[Any, Iterator[Any]], Any]
Evaluated = Tree[Evaluation[Any]]


def recorded_fold(
    combine: Combine, tree: Tree[Any], window: Window | None = None, closed: Closed = ge
) -> Evaluated:
    """Fold `combine` over `tree`, and return the evaluated tree.

    Without a `window`, `combine` returns values. With one, it returns functions of a window.
    """
    try:
        return _Recorder(combine, closed).with_children(require_tree(tree), window)
    except RecursionError as error:
        raise out_of_stack() from error


@dataclass(frozen=True)
class _Recorder:
    combine: Combine
    closed: Closed

    def with_children(self, tree: Tree[Any], window: Window | None) -> Evaluated:
        """Search `tree`, and keep the evaluation of each child that was searched."""
        searched: list[Evaluated] = []

        def visit(child: Tree[Any], window: Window | None) -> float | None:
            searched.append(self.alone(child, window))
            return searched[-1].label.value

        def children() -> Iterator[Evaluated]:
            yield from searched
            if cut:
                yield from map(_pruned, islice(tree.children, len(searched), None))

        value, move, cut = self.step(tree, window, visit)
        work = _above([child.label._stats for child in searched], cut)
        return lazy_node(self.label(tree, window, value, move, work), children, tree.edge)

    def alone(self, tree: Tree[Any], window: Window | None) -> Evaluated:
        """Search `tree` and keep only its evaluation. To see its children is to search again."""
        tally, visited = Tally(), 0

        def visit(child: Tree[Any], window: Window | None) -> Any:
            nonlocal visited
            visited += 1
            return _apply(fold(self.combine, child, _tally=tally), window)

        value, move, cut = self.step(tree, window, visit)
        label = self.label(tree, window, value, move, _above([_summary(visited, tally)], cut))
        return lazy_node(label, lambda: self.with_children(tree, window).children, tree.edge)

    def step(
        self, tree: Tree[Any], window: Window | None, visit: Callable[[Any, Any], Any]
    ) -> tuple[float, Move, bool]:
        """Run `combine` at one node: its value, its first best move, and whether it was cut off."""
        first_move_worth: dict[float, Move] = {}
        cut = True

        def noted(move: Move, child: Tree[Any], *window: float) -> Any:
            value = visit(child, window or None)
            first_move_worth.setdefault(value, move)
            return value

        def results() -> Iterator[Any]:
            nonlocal cut
            for index, child in enumerate(tree.children):
                player_of(tree.label)
                search = partial(noted, index if child.edge is None else child.edge, child)
                yield search if window else search()
            cut = False

        value = _apply(self.combine(tree.label, results()), window)
        return value, first_move_worth.get(value), cut

    def label(
        self, tree: Tree[Any], window: Window | None, value: float, move: Move, work: Stats
    ) -> Evaluation[Any]:
        entered = window or (-inf, inf)
        lower, upper = proven_by(value, entered, self.closed) if work.nodes > 1 else (value, value)
        return Evaluation(tree.label, value, lower, upper, move, entered, False, work, bool(window))


def _apply(result: Any, window: Window | None) -> Any:
    return result(*window) if window else result


def _pruned(child: Tree[Any]) -> Evaluated:
    return lazy_node(Evaluation(child.label, pruned=True), tuple, child.edge)


def _summary(roots: int, tally: Tally) -> Stats:
    """The work of `roots` folds that shared one tally."""
    by_depth = (roots, *filter(None, tally.below)) if roots else ()
    nodes = sum(by_depth)
    return Stats(nodes, by_depth, tally.leaves, nodes - tally.leaves - tally.finished)


def _above(parts: list[Any], cut: bool) -> Stats:
    """The work at a node, given the work below it."""
    by_depth = (1, *map(sum, zip_longest(*(part.by_depth for part in parts), fillvalue=0)))
    leaves = sum(part.leaves for part in parts) or 1
    return Stats(sum(by_depth), by_depth, leaves, cut + sum(part.cutoffs for part in parts))
