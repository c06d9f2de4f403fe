"""Turn a fold that gives a number into one that gives an evaluated tree.

Keeping every evaluated node would cost over 100 MB on the empty 3x3 board. So only the root and
its children are kept. A search is pure, so any other node can be derived again, from its subtree
and its window, when someone looks at it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import ge
from typing import Any

from lazytree.folding import within_stack
from lazytree.position import Move
from lazytree.search.arguments import player_of
from lazytree.search.counting import Combine, counted_fold
from lazytree.search.evaluated import Evaluated, evaluated, evaluation, move_to
from lazytree.search.evaluation import Closed, Window
from lazytree.tree import Bud, Grow, Tree, lazy_node, require_tree

Visit = Callable[[int, Tree[Any], Window | None], float]  # a child's index, subtree and window


def recorded_fold(
    combine: Combine,
    tree: Tree[Any],
    again: Callable[..., Evaluated],
    *,
    window: Window | None = None,
    closed: Closed = ge,
    with_edges: bool = False,
) -> Evaluated:
    """Fold `combine` over `tree`, and return the evaluated tree. `again` searches a subtree.

    Without a `window`, `combine` returns values. With one, it returns functions of a window.
    `with_edges`, it is given each child's result in a pair, after the child's edge.
    """
    with within_stack():
        return _Recorder(combine, again, closed, with_edges).root(require_tree(tree), window)


@dataclass(frozen=True)
class _Recorder:
    """Runs a fold's top two levels by hand, to see what `combine` sees, and counts the rest."""

    combine: Combine
    again: Callable[..., Evaluated]
    closed: Closed
    with_edges: bool

    def root(self, tree: Tree[Any], window: Window | None) -> Evaluated:
        """Search `tree`, and keep the evaluation of each child that was searched."""
        searched: list[Evaluated] = []

        def visit(index: int, child: Tree[Any], window: Window | None) -> float:
            searched.append(self.child(child, window))
            return searched[-1].label.value

        return evaluated(tree, self.combine_at(tree, window, visit), searched, window, self.closed)

    def child(self, tree: Tree[Any], window: Window | None) -> Evaluated:
        """Search `tree` and keep only its evaluation. To see its children is to search again."""
        fold, work = counted_fold(
            partial(_paired, self.combine) if self.with_edges else self.combine
        )
        tried: list[tuple[Move, float]] = []

        def visit(index: int, child: Tree[Any], window: Window | None) -> float:
            result = fold(_edges_in_labels(child))[1] if self.with_edges else fold(child)
            tried.append((move_to(index, child), value := _value(result, window)))
            return value

        value = self.combine_at(tree, window, visit)
        label = evaluation(tree.label, value, tried, [work()], window, self.closed)
        return lazy_node(label, partial(_searched_again, self.again, tree, window), tree.edge)

    def combine_at(self, tree: Tree[Any], window: Window | None, visit: Visit) -> float:
        """Run `combine` at one node, with `visit` giving the value of each child."""

        def result_of(index: int, child: Tree[Any]) -> Any:
            if window is None:
                return visit(index, child, None)
            return lambda alpha, beta: visit(index, child, (alpha, beta))

        def results() -> Iterator[Any]:
            for index, child in enumerate(tree.children):
                player_of(tree.label, dice=self.with_edges)
                result = result_of(index, child)
                yield (child.edge, result) if self.with_edges else result

        return _value(self.combine(tree.label, results()), window)


def _value(result: Any, window: Window | None) -> float:
    """Minimax's result is a value already. Alpha-beta's is waiting for its window."""
    value: float = result if window is None else result(*window)
    return value


def _searched_again(
    again: Callable[..., Evaluated], tree: Tree[Any], window: Window | None
) -> Iterable[Evaluated]:
    return (again(tree) if window is None else again(tree, window=window)).children


def _edges_in_labels(tree: Tree[Any]) -> Tree[tuple[Move, Any]]:
    """A fold sees only labels, so each edge is put into one."""

    def paired(grow: Grow, here: tuple[Move, Any]) -> Iterator[Bud]:
        return (((edge, child), edge, partial(paired, more)) for child, edge, more in grow(here[1]))

    label, edge, grow = tree._bud
    return Tree((edge, label), edge, partial(paired, grow))


def _paired(combine: Combine, here: tuple[Move, Any], results: Iterator[Any]) -> tuple[Move, Any]:
    edge, label = here
    return edge, combine(label, results)
