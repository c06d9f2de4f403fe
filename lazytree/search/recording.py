"""Turn a fold that gives a number into one that gives an evaluated tree.

Keeping every evaluated node would cost over 100 MB on the empty 3x3 board. So only the root and
its children are kept. A search is pure, so any other node can be derived again, from its subtree
and its window, when someone looks at it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from math import inf
from operator import ge
from typing import Any

from lazytree.folding import Tally, fold, out_of_stack
from lazytree.position import Move
from lazytree.search.arguments import player_of
from lazytree.search.evaluation import Closed, Evaluation, Stats, Window, proven_by, stats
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
        return _Recorder(combine, closed).root(require_tree(tree), window)
    except RecursionError as error:
        raise out_of_stack() from error


@dataclass(frozen=True)
class _Recorder:
    """Runs a fold's top two levels by hand, to see what `combine` sees. `fold` does the rest."""

    combine: Combine
    closed: Closed

    def root(self, tree: Tree[Any], window: Window | None) -> Evaluated:
        """Search `tree`, and keep the evaluation of each child that was searched."""
        searched: list[Evaluated] = []

        def visit(child: Tree[Any], window: Window | None) -> float | None:
            searched.append(self.child(child, window, len(searched)))
            return searched[-1].label.value

        def children() -> Iterator[Evaluated]:
            yield from searched
            if cut:
                for index, child in islice(enumerate(tree.children), len(searched), None):
                    label = Evaluation(child.label, pruned=True, _index=index)
                    yield lazy_node(label, tuple, child.edge)

        value, move, cut = self.combine_at(tree, window, visit)
        work = _above([stats(child) for child in searched], cut)
        return lazy_node(self.label(tree, window, value, move, work), children, tree.edge)

    def child(self, tree: Tree[Any], window: Window | None, index: int) -> Evaluated:
        """Search `tree` and keep only its evaluation. To see its children is to search again."""
        tally, folds = Tally(), 0

        def visit(child: Tree[Any], window: Window | None) -> Any:
            nonlocal folds
            folds += 1
            return _value(fold(self.combine, child, _tally=tally), window)

        value, move, cut = self.combine_at(tree, window, visit)
        label = self.label(tree, window, value, move, _above([_summary(folds, tally)], cut), index)
        return lazy_node(label, lambda: self.root(tree, window).children, tree.edge)

    def combine_at(
        self, tree: Tree[Any], window: Window | None, visit: Callable[[Any, Any], Any]
    ) -> tuple[float, Move, bool]:
        """Run `combine` at one node: its value, its first best move, and whether it was cut off."""
        first_move_worth: dict[float, Move] = {}
        cut = True

        def noted(move: Move, child: Tree[Any], child_window: Window | None) -> Any:
            value = visit(child, child_window)
            first_move_worth.setdefault(value, move)
            return value

        def result_of(move: Move, child: Tree[Any]) -> Any:
            if window is None:
                return noted(move, child, None)
            return lambda alpha, beta: noted(move, child, (alpha, beta))

        def results() -> Iterator[Any]:
            nonlocal cut
            for index, child in enumerate(tree.children):
                player_of(tree.label)
                yield result_of(index if child.edge is None else child.edge, child)
            cut = False

        value = _value(self.combine(tree.label, results()), window)
        return value, first_move_worth.get(value), cut

    def label(
        self,
        tree: Tree[Any],
        window: Window | None,
        value: float,
        move: Move,
        work: Stats,
        index: int | None = None,
    ) -> Evaluation[Any]:
        entered = window or (-inf, inf)
        lower, upper = proven_by(value, entered, self.closed) if work.nodes > 1 else (value, value)
        return Evaluation(
            tree.label,
            value,
            lower,
            upper,
            move,
            window=entered,
            _stats=work,
            _windowed=window is not None,
            _index=index,
        )


def _value(result: Any, window: Window | None) -> Any:
    """Minimax's result is a value already. Alpha-beta's is waiting for its window."""
    return result if window is None else result(*window)


def _summary(roots: int, tally: Tally) -> Stats:
    """The work of `roots` folds that shared one tally."""
    by_depth = (roots, *filter(None, tally.below)) if roots else ()
    nodes = sum(by_depth)
    return Stats(nodes, by_depth, tally.leaves, nodes - tally.leaves - tally.finished)


def _above(parts: list[Stats], cut: bool) -> Stats:
    """The work at a node, given the work below it."""
    by_depth = (1, *map(sum, zip_longest(*(part.by_depth for part in parts), fillvalue=0)))
    leaves = sum(part.leaves for part in parts) or 1
    return Stats(sum(by_depth), by_depth, leaves, cut + sum(part.cutoffs for part in parts))
