"""Choose the finite part of a lazy tree that a drawing will show.

A sketch forces the nodes that it shows, and one more for each mark that says "there is more
here", because only a look can tell. To show a best move it also passes over the moves before it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, TypeAlias

from lazytree._support.edges import TreeLike, moves_and_children
from lazytree._support.optional import move_namer, probability
from lazytree._support.wording import number
from lazytree.drawing.card import Card
from lazytree.drawing.labels import card_of
from lazytree.drawing.text import one_line


@dataclass(eq=False)
class Sketch:
    """A node to draw. With no card it is a gap, which stands for siblings that were left out."""

    card: Card | None = None
    edge: str = ""
    on_best_line: bool = False
    children: list["Sketch"] = field(default_factory=list)
    more_below: bool = False
    odds: str = ""  # the probability of the edge, if the dice chose it
    continued_in: int | None = None  # the part of the picture that shows its children

    @property
    def tag(self) -> str:
        """What is written on the edge."""
        return f"{self.edge} ({self.odds})" if self.odds else self.edge

    @property
    def is_cut_short(self) -> bool:
        """Were any of this node's children left out?"""
        return self.more_below or any(child.card is None for child in self.children)

    def nodes(self) -> Iterator["Sketch"]:
        """This node and all below it, parents first."""
        waiting = [self]
        while waiting:
            yield (here := waiting.pop())
            waiting.extend(reversed(here.children))


Size: TypeAlias = Callable[[Sketch], float]
_Shown: TypeAlias = tuple[Sketch, Card, TreeLike]


@dataclass(frozen=True)
class Limits:
    """How much to show: levels, children a node, nodes in all, and the summed `size` of a level."""

    depth: float
    width: float
    budget: float
    room: float = inf
    size: Size = field(default=lambda _: 0)
    show_pruned: bool = False


def sketch(tree: TreeLike, limits: Limits) -> Sketch:
    """Take `tree` level by level, the best line first, until a limit is reached.

    Below a level that ran out of room it follows just one node: more would tangle the edges.
    """
    card = card_of(tree.label)
    root = Sketch(card, on_best_line=card.best is not None)
    level, depth, budget, is_crowded = [(root, card, tree)], 0, limits.budget - 1, False
    while level:
        below: list[_Shown] = []
        room = limits.room
        for parent, card, subtree in sorted(level, key=lambda shown: not shown[0].on_best_line):
            most, fits = min(limits.width, budget), room >= 3 * limits.size(parent)
            if limits.show_pruned and card.unsearched is not None:
                card, subtree = replace(card, has_children=None), card.unsearched
            if card.has_children is False:
                continue
            if depth < limits.depth and most > 0 and (not below or (fits and not is_crowded)):
                family = _add_children(parent, card, subtree, most, room, limits.size)
                below += family
                budget -= len(family)
                room -= sum(map(limits.size, parent.children))
            else:
                parent.more_below = card.has_children or any(True for _ in subtree.children)
        is_crowded |= limits.room < inf and any(parent.is_cut_short for parent, _, _ in level)
        level, depth = below, depth + 1
    return root


def _add_children(
    parent: Sketch, card: Card, tree: TreeLike, most: float, room: float, size: Size
) -> list[_Shown]:
    """Give `parent` the first children that fit, keeping a place for one on the best line."""
    shown: list[_Shown] = []
    wanted = card.best if parent.on_best_line else None
    is_full = False
    for move, child in moves_and_children(tree):
        is_wanted = wanted is not None and move == wanted
        wanted = None if is_wanted else wanted
        places = 1 if wanted is None else 2
        is_full |= len(shown) + places > most
        if is_wanted or not is_full:
            name, face = branch(card, child)
            drawn = Sketch(face, one_line(name, 16), on_best_line=is_wanted)
            if card.is_chance and child.edge is not None:
                drawn.odds = number(probability(card.position, move))
            is_full |= bool(shown) and places * size(drawn) > room
            if is_wanted or not is_full:
                parent.children.append(drawn)
                shown.append((drawn, face, child))
                room -= size(drawn)
                continue
        if not parent.children or parent.children[-1].card:
            parent.children.append(Sketch())
        if wanted is None:
            break
    return shown


def branch(parent: Card, child: TreeLike) -> tuple[str, Card]:
    """The name of the move to a child, and its card, with that move marked on the board.

    Where the move is not known, a board shows its new marks, and a single one gives the name.
    """
    card, name = card_of(child.label), ""
    move = _move_between(parent, card) if child.edge is None else child.edge
    if move is not None:
        name = str(move_namer(parent.position)(move))
        card = replace(card, grid=card.grid and card.grid.after(move, parent.grid))
    elif card.grid:
        card = replace(card, grid=(grid := card.grid.since(parent.grid)))
        new = [cell.name for cell in grid.cells() if cell.last]
        name = new[0] if len(new) == 1 else ""
    return name, replace(card, style="below pruned") if "pruned" in parent.style else card


def _move_between(parent: Card, child: Card) -> Any:
    """The edge of a tree among the child's parts, or the one move that gives its position."""
    before, after = parent.position, child.position
    if after is not None and after is before:
        return None
    if child.main_part and child.main_part.move is not None:
        return child.main_part.move
    # Only a position that is a value is safe to play: any other may change in place.
    if after is None or type(before).__hash__ in (None, object.__hash__, type(None).__hash__):
        return None
    moves = [move for move in before.moves() if before.play(move) == after]
    return moves[0] if len(moves) == 1 else None
