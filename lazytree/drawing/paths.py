"""Follow `draw`'s `path` down a tree, by moves or by the names that the picture gives them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from lazytree._support.edges import TreeLike, child_after, moves_and_children
from lazytree.drawing.labels import card_of
from lazytree.drawing.sketch import branch
from lazytree.drawing.text import one_line

_AMONG = 100_000  # The children may have no end.
_LISTED = 12


def follow(path: Iterable[Any], tree: TreeLike, *, show_pruned: bool) -> tuple[TreeLike, list[str]]:
    """The subtree at the end of `path`, and the names of the moves to it.

    A string is one name, or names with spaces or commas between.
    """
    if not isinstance(path, Iterable):
        raise TypeError(f"path must be a list of moves or of their names, such as [{path!r}]")
    if isinstance(path, str):
        path = [path] if path and _find(path, tree) else path.replace(",", " ").split()
    names = []
    for index, step in enumerate(path):
        if show_pruned and (whole := card_of(tree.label).unsearched) is not None:
            tree = whole
        if (found := _find(step, tree)) is None:
            raise ValueError(f"path[{index}] is {step!r}, but {_choices(tree)}")
        name, tree = found
        names.append(one_line(name, 16))
    return tree, names


def _named(tree: TreeLike) -> Iterator[tuple[str, TreeLike]]:
    card = card_of(tree.label)
    for move, child in islice(moves_and_children(tree), _AMONG):
        yield branch(card, child).edge or str(move), child


def _find(step: Any, tree: TreeLike) -> tuple[str, TreeLike] | None:
    """The child for a move, or failing that for a name, with the name as the picture writes it."""
    if (child := child_after(step, tree, _AMONG)) is not None:
        return branch(card_of(tree.label), child).edge or str(step), child
    if not isinstance(step, str):
        return None
    return next((at for at in _named(tree) if at[0].casefold() == step.strip().casefold()), None)


def _choices(tree: TreeLike) -> str:
    names = [repr(name) for name, _ in islice(_named(tree), _LISTED + 1)]
    if not names and card_of(tree.label).style == "pruned":
        return "the search never went on from there: add show_pruned=True"
    listed = ", ".join(names[:_LISTED] + ["…"] * (len(names) > _LISTED))
    return "no such move leads on from there" + (f": the moves are named {listed}" if names else "")
