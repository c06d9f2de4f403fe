"""What runs a search over a tree: quickly, counting its work, and giving an evaluated tree.

A search is a fold, written as one `combine(position, children, value_of, alpha, beta)`. It cannot
look inside a child. It can only ask for `value_of(child, alpha, beta)`, as often as it likes, and
that is how a window travels down while values travel up. At a leaf it returns `None`.

Keeping every evaluated node would cost over 100 MB on the empty 3x3 board. So only the top is kept.
A search is pure, so any other node can be derived again, from its subtree and its window, when
someone looks at it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile, zip_longest
from typing import Any, NamedTuple, TypeAlias

from more_itertools import first

from lazytree._support.edges import has_moves, with_moves
from lazytree.kit.arguments import MAX_DEPTH, too_deep
from lazytree.position import CHANCE, Move, replies
from lazytree.search.evaluation import WIDE_OPEN, Closed, Evaluation, Stats, Window, proven_by
from lazytree.search.scoring import player_of, scorer
from lazytree.transforms import Pruned
from lazytree.tree import RawNode, Tree, no_children, node, require_tree

Evaluated: TypeAlias = Tree[Evaluation[Any]]
ValueOf: TypeAlias = Callable[[Any, float, float], float]  # searches a child, within a window
Combine: TypeAlias = Callable[[Any, Iterable[Any], ValueOf, float, float], float | None]
Again: TypeAlias = Callable[..., Evaluated]  # searches a subtree, in a `window=` if it had one

_NOTHING = ()


class _Note(NamedTuple):
    """What a search found at the root, or at one of its children."""

    child: RawNode
    window: Window | None
    value: float
    move: Move
    work: Stats


class Fold:
    """One search of one tree, private to the call that made it.

    For speed it counts down `prune`'s depth by itself, and a child in a plain game tree is just its
    position. Any other child is a raw node, as every child is in a search `with_dice`.
    `closed` says when a window has closed, and is `None` for a search that has none.
    """

    def __init__(
        self,
        combine: Combine,
        tree: Tree[Any],
        score: Callable[[Any], float] | None,
        closed: Closed | None = None,
        *,
        with_dice: bool = False,
    ) -> None:
        self.combine, self.closed, self.with_dice = combine, closed, with_dice
        self.leaf_value, self.root = scorer(score), require_tree(tree)._raw
        expand = self.root[2]
        self.horizon = expand.depth if type(expand) is Pruned else None
        self.is_game = self._unpruned(self.root)[2] is replies and not with_dice
        self.made = [0] * (MAX_DEPTH + 1)  # nodes, by depth
        self.leaves = self.cutoffs = 0
        self._levels: dict[int, ValueOf] = {MAX_DEPTH + 1: _too_deep}

    def level(self, depth: int) -> ValueOf:
        """The `value_of` for nodes at `depth`."""
        if depth not in self._levels:
            self._levels[depth] = (self.scoring if depth == self.horizon else self.searching)(depth)
        return self._levels[depth]

    def searching(self, depth: int) -> ValueOf:
        """One level of the recursion. This is the hottest code in the library."""
        combine, closed, made, is_game = self.combine, self.closed, self.made, self.is_game
        leaf_value, below = self.leaf_value, None

        def value_of(child: Any, alpha: float, beta: float) -> float:
            nonlocal below
            made[depth] += 1
            label, value = child if is_game else child[0], None
            ahead = label.moves() if is_game else child[2](label)
            if ahead is not _NOTHING:  # This saves a finished game a call.
                below = below or self.level(depth + 1)
                children = map(label.play, ahead) if is_game else ahead
                value = combine(label, children, below, alpha, beta)
            if value is None:
                self.leaves += 1
                return leaf_value(label)
            if closed and (closed(value, beta) if label.player > 0 else closed(alpha, value)):
                self.cutoffs += 1
            return value

        return value_of

    def scoring(self, depth: int) -> ValueOf:
        """The last level of a pruned tree, where every node is a leaf."""
        leaf_value, made, is_game = self.leaf_value, self.made, self.is_game

        def value_of(child: Any, alpha: float, beta: float) -> float:
            made[depth] += 1
            self.leaves += 1
            return leaf_value(child if is_game else child[0])

        return value_of

    def value_at(self, depth: int, raw: RawNode, alpha: float, beta: float) -> float:
        """The value of a node as the tree gives it."""
        return self.level(depth)(raw[0] if self.is_game else self._unpruned(raw), alpha, beta)

    def _unpruned(self, raw: RawNode) -> RawNode:
        label, edge, expand = raw
        return (label, edge, expand.whole) if self.horizon and type(expand) is Pruned else raw

    def evaluated(self, again: Again, window: Window = WIDE_OPEN) -> Evaluated:
        """Search the tree, taking notes on the root and its children. `again` finds the rest."""
        notes: dict[int, _Note] = {}  # by place: a child that is searched twice keeps the last

        def at_child(place: int, child: RawNode, alpha: float, beta: float) -> float:
            made, leaves, cutoffs = self._work_so_far()
            value, move = self._with_best_move(1, child, at_grandchild, alpha, beta)
            counts = zip_longest(self._work_so_far()[0], made, fillvalue=0)
            by_depth = [now - before for now, before in counts][1:]
            work = _stats(by_depth, self.leaves - leaves, self.cutoffs - cutoffs)
            notes[place] = _Note(child, (alpha, beta) if self.closed else None, value, move, work)
            return value

        def at_grandchild(_: int, grandchild: RawNode, alpha: float, beta: float) -> float:
            return self.value_at(2, grandchild, alpha, beta)

        value, move = self._with_best_move(0, self.root, at_child, *window)
        self._levels.clear()  # They refer back to this fold, and would keep any table alive.
        work = _stats(*self._work_so_far())
        root = _Note(self.root, window if self.closed else None, value, move, work)
        whole = self.root if notes and self._closes(self.root[0], value, *window) else None
        expand = partial(_from_notes, again, self.closed, list(notes.values()), whole)
        return Tree(_label(root, self.closed), self.root[1], expand)

    def _with_best_move(
        self, depth: int, parent: RawNode, search: Callable[..., float], alpha: float, beta: float
    ) -> tuple[float, Move]:
        """A level of `searching` at a slower pace, at which it can see which move is the best."""
        label, _, expand = parent
        tried: list[tuple[RawNode, float]] = []

        def value_of(child: RawNode, alpha: float, beta: float) -> float:
            player_of(label, dice=self.with_dice)
            if tried and tried[-1][0] is child:
                tried.pop()
            tried.append((child, search(len(tried), child, alpha, beta)))
            return tried[-1][1]

        self.made[depth] += 1
        value = self.combine(label, with_moves(label, expand(label)), value_of, alpha, beta)
        if value is None:
            self.leaves += 1
            return self.leaf_value(label), None
        self.cutoffs += self._closes(label, value, alpha, beta)
        if label.player == CHANCE:
            return value, None
        index, edge = first((n, raw[1]) for n, (raw, worth) in enumerate(tried) if worth == value)
        return value, index if edge is None and not has_moves(label) else edge

    def _closes(self, position: Any, value: float, alpha: float, beta: float) -> bool:
        if self.closed is None:
            return False
        return self.closed(value, beta) if position.player > 0 else self.closed(alpha, value)

    def _work_so_far(self) -> tuple[list[int], int, int]:
        return list(takewhile(bool, self.made)), self.leaves, self.cutoffs


def _too_deep(*_: object) -> float:
    raise too_deep()


def _stats(by_depth: Iterable[int], leaves: int, cutoffs: int) -> Stats:
    reached = tuple(takewhile(bool, by_depth))
    return Stats(sum(reached), reached, leaves, cutoffs)


def _label(note: _Note, closed: Closed | None, place: int | None = None) -> Evaluation[Any]:
    """The label of a node that was searched. A leaf's value is exact, whatever its window."""
    (position, _, _), window, value, move, work = note
    bounds = proven_by(value, window, closed) if window and closed and work.nodes > 1 else None
    known = value, *(bounds or (value, value)), move, window or WIDE_OPEN
    return Evaluation(position, *known, _stats=work, _index=place, _windowed=bool(bounds))


def _from_notes(
    again: Again, closed: Closed | None, notes: Sequence[_Note], whole: RawNode | None, _: object
) -> Iterator[RawNode]:
    """The children that were searched; and then any others of the `whole` node, as pruned."""
    for place, note in enumerate(notes):
        below = partial(_searched_again, again, Tree(*note.child), note.window)
        yield node(_label(note, closed, place), below, edge=note.child[1])._raw
    children = with_moves(whole[0], whole[2](whole[0])) if whole else ()
    for place, child in islice(enumerate(children), len(notes), None):
        label = Evaluation(child[0], pruned=True, _index=place, _unsearched=Tree(*child))
        yield label, child[1], no_children


def _searched_again(again: Again, tree: Tree[Any], window: Window | None) -> Iterable[Evaluated]:
    return (again(tree) if window is None else again(tree, window=window)).children
