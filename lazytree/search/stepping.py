"""A search as a lazy stream of small steps, each with a sentence that explains it."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from math import inf, isclose
from operator import ge, gt
from typing import Any, Literal

from lazytree._support.edges import has_moves, with_moves
from lazytree.kit.arguments import MAX_DEPTH, too_deep
from lazytree.kit.optional import move_namer, offers
from lazytree.kit.wording import interval, number
from lazytree.position import CHANCE, Move
from lazytree.search.evaluation import Closed, Window, proven_by
from lazytree.search.scoring import (
    RunningMean,
    S,
    player_of,
    require_window,
    scorer,
    weight_of,
)
from lazytree.tree import Tree, require_tree


@dataclass(frozen=True, slots=True)
class Step:
    """One moment in a search, at the node that the child indices in `path` lead to.

    A node is entered, then either scored as a leaf, or updated once for each child, perhaps cut,
    and returned from. `value` is its best so far, or where dice decide its mean so far, and
    `lower` and `upper` are what is known of it.
    """

    kind: Literal["enter", "leaf", "update", "cut", "return"]
    path: tuple[int, ...]
    position: Any
    alpha: float
    beta: float
    value: float | None = None
    move: Move = None
    lower: float = -inf
    upper: float = inf
    sentence: str = ""


def steps(
    tree: Tree[S],
    *,
    pruning: bool = True,
    score: Callable[[S], float] | None = None,
    window: Window = (-inf, inf),
    cut_on_equal: bool = True,
) -> Iterator[Step]:
    """The steps of `alphabeta`, or without `pruning` of `minimax` and `expectiminimax`.

    A step forces only what it visits.

    >>> from lazytree import from_nested
    >>> [step.sentence for step in steps(from_nested([3, [2, 9]])) if step.kind == "cut"]
    ['Cut-off, as α = 3 ≥ β = 2. The maximiser can get 3 elsewhere, and here the minimiser ...']
    """
    closed = ge if cut_on_equal else gt
    alpha, beta = require_window(window, closed) if pruning else (-inf, inf)
    narrator = _Narrator(scorer(score), closed if pruning else None)
    return narrator.visit(require_tree(tree), Step("enter", (), tree.label, alpha, beta), "")


@dataclass(frozen=True)
class _Narrator:
    leaf_value: Callable[[Any], float]
    closed: Closed | None

    def visit(self, tree: Tree[Any], entry: Step, name: str) -> Generator[Step, None, float]:
        arrival = f"Try move {name}" if entry.path else "Start at the root"
        window = f", with α = {number(entry.alpha)} and β = {number(entry.beta)}"
        yield replace(entry, sentence=f"{arrival}{window if self.closed else ''}.")
        now, outcomes = entry, RunningMean(tree.label)
        children = ((child.label, child.edge, child) for child in tree.children)
        for index, (_, edge, child) in enumerate(with_moves(tree.label, children)):
            if len(entry.path) >= MAX_DEPTH:
                raise too_deep()
            player = player_of(tree.label, dice=not self.closed)
            move = index if edge is None and not has_moves(tree.label) else edge
            child_name = str(index) if edge is None else move_namer(tree.label)(edge)
            below = Step("enter", (*entry.path, index), child.label, now.alpha, now.beta)
            value = yield from self.visit(child, below, child_name)
            if player == CHANCE:
                outcomes = outcomes.including(edge, value)
                yield (now := _averaged(now, edge, child_name, value, outcomes))
                continue
            yield (now := self._update(now, player, move, child_name, value))
            if self.closed and self.closed(now.alpha, now.beta):
                yield replace(now, kind="cut", sentence=_why_cut(now, player))
                break
        if outcomes.seen:
            now = replace(now, value=outcomes.mean())
        if now.value is None:
            value = self.leaf_value(tree.label)
            words = f"This is a leaf, and it scores {number(value)}."
            yield replace(now, kind="leaf", value=value, lower=value, upper=value, sentence=words)
            return value
        yield self._returning(now, now.value, (entry.alpha, entry.beta))
        return now.value

    def _update(self, now: Step, player: int, move: Move, name: str, value: float) -> Step:
        side = "maximiser" if player > 0 else "minimiser"
        words = f"Move {name} returned {number(value)}, "
        if now.value is not None and player * value <= player * now.value:
            words += f"no better for the {side} than {number(now.value)}."
            return replace(now, kind="update", sentence=words)
        words += f"the {side}'s best here so far."
        if self.closed and player > 0 and value > now.alpha:
            now, words = replace(now, alpha=value), f"{words} So α rises to {number(value)}."
        if self.closed and player < 0 and value < now.beta:
            now, words = replace(now, beta=value), f"{words} So β falls to {number(value)}."
        return replace(now, kind="update", value=value, move=move, sentence=words)

    def _returning(self, now: Step, value: float, window: Window) -> Step:
        lower, upper = proven_by(value, window, self.closed) if self.closed else (value, value)
        words = f"{'Return' if now.path else 'The search ends with'} {number(value)}"
        if lower == upper:
            words += ", the exact value of this node."
        else:
            words += f". This is only a bound: the true value is {interval(lower, upper)}."
        return replace(now, kind="return", lower=lower, upper=upper, sentence=words)


def _averaged(now: Step, move: Move, name: str, value: float, outcomes: RunningMean) -> Step:
    words = f"Outcome {name} returned {number(value)}, "
    if is_weighted := offers(now.position, "probability"):
        words += f"and has probability {number(weight_of(now.position, move))}."
    else:
        words += "and is as likely as any other."
    if not outcomes.weight:
        return replace(now, kind="update", sentence=words)
    words += f" The mean of the outcomes so far is {number(outcomes.mean())}"
    if is_weighted and not isclose(outcomes.weight, 1):
        words += (
            f": their weighted sum, divided by their total probability of {number(outcomes.weight)}"
        )
    return replace(now, kind="update", value=outcomes.mean(), sentence=f"{words}.")


def _why_cut(step: Step, player: int) -> str:
    alpha, beta = number(step.alpha), number(step.beta)
    if player > 0:
        elsewhere, here = f"minimiser can get {beta}", f"maximiser can get {alpha} or more"
    else:
        elsewhere, here = f"maximiser can get {alpha}", f"minimiser can get {beta} or less"
    return (
        f"Cut-off, as α = {alpha} ≥ β = {beta}. The {elsewhere} elsewhere, and here the {here}, "
        "so any other moves here cannot matter."
    )
