"""The whole idea, defined plainly: with no loop, no rebinding and no mutation. Read this first.

Of this library it needs only `node(label, children)`, where `children` is a function that makes
the subtrees when they are wanted. With the rules in `tictactoe/reference.py`, it is a whole
program:

>>> from toolz import pipe
>>> from tictactoe.reference import TicTacToe
>>> result = pipe(TicTacToe("XO.X.O..."), game_tree, prune(2), alphabeta)
>>> result.label.move, result.label.value
(6, 5)

These definitions are the specification. Tests hold the library's fast versions to them, node for
node.
"""

from __future__ import annotations  # Or an inner function's would be worked out at every node.

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import accumulate, zip_longest
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from more_itertools import peekable, takewhile_inclusive
from toolz import curry

from lazytree.tree import Tree, node

__all__ = ["alphabeta", "expectiminimax", "fold", "game_tree", "map_tree", "minimax", "prune"]

A = TypeVar("A")
B = TypeVar("B")


def game_tree(position: Any, edge: Any = None) -> Tree[Any]:
    """Every way to play on. Each node's edge is the move that led to it."""

    def children() -> Iterator[Tree[Any]]:
        return (game_tree(position.play(move), move) for move in position.moves())

    return node(position, children, edge=edge)


# `curry` lets the next three wait for their tree, as in `prune(2)`. It is slow, so each is called
# through it once, and an inner function does the recursion.


@curry
def map_tree(f: Callable[[A], B], tree: Tree[A]) -> Tree[B]:
    """The same tree, with `f` applied to every label."""

    def mapped(here: Tree[A]) -> Tree[B]:
        return node(f(here.label), lambda: map(mapped, here.children), edge=here.edge)

    return mapped(tree)


@curry
def prune(depth: int, tree: Tree[A]) -> Tree[A]:
    """The root, and `depth` levels below it."""

    def top(levels: int, here: Tree[A]) -> Tree[A]:
        def children() -> Iterator[Tree[A]]:
            return (top(levels - 1, child) for child in (here.children if levels > 0 else ()))

        return node(here.label, children, edge=here.edge)

    return top(depth, tree)


@curry
def fold(combine: Callable[[A, Iterator[B]], B], tree: Tree[A]) -> B:
    """Combine each label with its children's results. A result is worked out only if it is read.

    `peekable` makes the results false at a leaf. A bare generator would always be true.
    """

    def result(here: Tree[A]) -> B:
        return combine(here.label, peekable(result(child) for child in here.children))

    return result(tree)


# Each search is a fold, which keeps what it has `Found` at every node that it reads.


class Found(NamedTuple):
    """A node's `value`, and what was found at each of the children that the search read."""

    value: float
    children: Sequence[Found] = ()
    window: tuple[float, float] | None = None  # alpha and beta, when the node was entered
    is_cut: bool = False  # Did the window close here?


def _best(position: Any, searched: Sequence[Found]) -> float:
    """The best of the children's values for the player to move. A leaf is worth its score."""
    if searched and position.player not in (1, -1):
        raise ValueError(f"player is +1 or -1, not {position.player!r}; dice need expectiminimax")
    values = [child.value for child in searched]
    return (max if position.player == 1 else min)(values) if values else position.score()


def minimax(tree: Tree[Any]) -> Tree[Answer]:
    """Evaluate every child, and take the one that suits the player to move.

    >>> from lazytree import from_nested
    >>> minimax(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
    3
    """

    def combine(position: Any, children: Iterator[Found]) -> Found:
        searched = tuple(children)
        return Found(_best(position, searched), searched)

    return answers(tree, fold(combine, tree))


Search: TypeAlias = Callable[[float, float], Found]  # a search that is waiting for its window
Progress: TypeAlias = tuple[float, float, Any]  # alpha and beta, and what the last child found


def _is_open(progress: Progress) -> bool:
    alpha, beta, _ = progress
    return alpha < beta


def alphabeta(tree: Tree[Any]) -> Tree[Answer]:
    """Evaluate children from left to right, each narrowing the window, until it closes.

    `accumulate` does a loop's work of carrying the window along, and `takewhile_inclusive` does the
    work of `break`. Both are lazy, so a child after the cut-off is never made.

    >>> from lazytree import from_nested
    >>> result = alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> [child.label.pruned for child in result.children[1].children]
    [False, True, True]
    """

    def combine(position: Any, children: Iterator[Search]) -> Search:
        def visit(before: Progress, search_child: Search) -> Progress:
            alpha, beta, _ = before
            child = search_child(alpha, beta)
            if position.player == 1:
                return max(alpha, child.value), beta, child
            return alpha, min(beta, child.value), child

        def search(alpha: float, beta: float) -> Found:
            start: Progress = alpha, beta, None
            steps = tuple(takewhile_inclusive(_is_open, accumulate(children, visit, initial=start)))
            searched = tuple([child for _, _, child in steps[1:]])
            is_cut = not _is_open(steps[-1])
            return Found(_best(position, searched), searched, (alpha, beta), is_cut)

        return search

    return answers(tree, fold(combine, tree)(-inf, inf))


def expectiminimax(tree: Tree[Any]) -> Tree[Answer]:
    """`minimax`, but where dice decide, take the mean of the children by their probabilities.

    >>> from lazytree import chance, from_nested
    >>> expectiminimax(from_nested([3, chance([0, 8], [0.25, 0.75])])).label.value
    6.0
    """

    def subtrees(here: Tree[Any]) -> Tree[Tree[Any]]:
        return node(here, lambda: map(subtrees, here.children))

    def combine(here: Tree[Any], children: Iterator[Found]) -> Found:
        searched = tuple(children)
        if not searched or here.label.player != 0:
            return Found(_best(here.label, searched), searched)
        odds = [*map(getattr(here.label, "probability", lambda _: 1), _moves(here))]
        total: Any = sum(p * child.value for p, child in zip(odds, searched, strict=True) if p)
        return Found(total / Fraction(sum(odds)), searched)

    # A probability goes by its move, which only a subtree can tell. So each label becomes its own.
    return answers(tree, fold(combine, subtrees(tree)))


# What was found is then written on the tree, beside the positions and the moves.


@dataclass(frozen=True, slots=True)
class Answer:
    """What a search says of one position. The true value lies from `lower` to `upper`."""

    position: Any
    value: Any = None
    lower: float = -inf
    upper: float = inf
    move: Any = None
    window: tuple[float, float] | None = None
    pruned: bool = False
    found: Found | None = field(default=None, repr=False, compare=False)


def answers(tree: Tree[Any], found: Found | None, edge: Any = None) -> Tree[Answer]:
    """The tree with an `Answer` for each label. A node where nothing was found was pruned."""
    if found is None:
        return node(Answer(tree.label, pruned=True), edge=edge)
    value, (alpha, beta) = found.value, found.window or (-inf, inf)
    lower = -inf if found.children and value <= alpha else value
    upper = inf if found.children and value >= beta else value
    tried = zip(found.children, _moves(tree), strict=False)
    best = (move for child, move in tried if child.value == value and tree.label.player != 0)
    label = Answer(tree.label, value, lower, upper, next(best, None), (alpha, beta), False, found)
    children = partial(_answers_below, tree, found)
    return node(label, children, edge=tree.edge if edge is None else edge)


def _answers_below(tree: Tree[Any], found: Found) -> Iterator[Tree[Answer]]:
    pairs = enumerate(zip_longest(tree.children, found.children))
    return (answers(child, each, _edge(tree.label, n, child)) for n, (child, each) in pairs)


def _moves(tree: Tree[Any]) -> Iterator[Any]:
    """The move to each child. Where the labels are not positions, it may be only an index."""
    edges = (_edge(tree.label, n, child) for n, child in enumerate(tree.children))
    is_game = hasattr(tree.label, "play")
    return (n if edge is None and not is_game else edge for n, edge in enumerate(edges))


def _edge(position: Any, index: int, child: Tree[Any]) -> Any:
    """The child's own edge, or else the move that gives its label, looking first at its `index`."""
    if child.edge is not None or not hasattr(position, "play"):
        return child.edge
    moves = [*position.moves()]
    likeliest_first = moves[index:] + moves[:index]
    return next((move for move in likeliest_first if position.play(move) == child.label), None)


# mypy: allow-untyped-decorators
