"""What the stepper shows and asks as it goes through a search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import Any

from lazytree._support.wording import interval, number
from lazytree.drawing.card import Card
from lazytree.drawing.labels import card_of
from lazytree.position import CHANCE
from lazytree.search.scoring import weight_of
from lazytree.search.stepping import Step, steps
from lazytree.traversals import walk
from lazytree.tree import Tree
from lazytree.widgets.quiz import LARGE, Question, read_number

_ASKED = {
    1: "the maximiser's best value there now",
    -1: "the minimiser's best value there now",
    CHANCE: "the mean of the outcomes so far, as if there were no others",
}


class SearchSteps:
    """Alpha-beta, minimax or expectiminimax, step by step."""

    def __init__(self, tree: Tree[Any], pruning: bool | None = None, **options: Any) -> None:
        if pruning is None:
            pruning = not any(card_of(label).is_chance for label in walk(tree))
        self._tree, self._pruning = tree, pruning
        self.steps = tuple(steps(tree, pruning=pruning, **options))

    def card(self, card: Card, step: Step | None) -> Card:
        """A node's card, with what is known of it after its latest step."""
        if step is None:
            return card
        if step.kind in ("leaf", "return"):
            card = replace(card, verdict=interval(step.lower, step.upper))
        elif step.value is not None:
            card = replace(card, verdict=f"{number(step.value)}?")
        if step.kind == "leaf" and card.text == number(step.lower):
            card = replace(card, text="")
        has_window = self._pruning and card.player
        return replace(card, window=(step.alpha, step.beta)) if has_window else card

    def heading(self, step: Step) -> str:
        return f"α = {number(step.alpha)}, β = {number(step.beta)}" if self._pruning else ""

    def question(self, now: Step, then: Step) -> Question | None:
        """Ask for the next value, or whether a cut-off comes."""
        if then.kind == "update" and then.value is not None and now.value is not None:
            player = then.position.player
            prompt = f"{number(now.value)} goes up to the parent. What is {_ASKED[player]}?"
            slack = _slack(then, self.steps, self._tree) if player == CHANCE else 0
            return Question(prompt, then.value, f"it is {number(then.value)}", slack=slack)
        if self._pruning and now.kind == "update" and now.position.player != CHANCE:
            alpha, beta = f"α = {number(now.alpha)}", f"β = {number(now.beta)}"
            if then.kind == "cut":
                answer, reason = "Cut-off", f"{alpha} ≥ {beta}, so there is a cut-off"
            else:
                sign = "<" if now.alpha < now.beta else "only equals"
                answer, reason = "No cut-off", f"{alpha} {sign} {beta}, so there is no cut-off"
            return Question("Is there a cut-off now?", answer, reason, ("Cut-off", "No cut-off"))
        return None


def _slack(mean: Step, all_steps: Sequence[Step], tree: Tree[Any]) -> float:
    """The most that rounding the values and probabilities on show can change their mean by."""
    past = takewhile(lambda step: step is not mean, all_steps)
    ends = (step for step in past if step.kind in ("leaf", "return"))
    values = [step.lower for step in ends if step.path[:-1] == mean.path]
    if max(map(abs, values)) > LARGE:
        return 0
    children = reduce(lambda above, at: above.children[at], mean.path, tree).children
    weights = [weight_of(mean.position, child.edge) for child in children][: len(values)]
    errors = (
        weight * _rounding(value) + _rounding(weight) * (abs(value) + abs(mean.value or 0))
        for weight, value in zip(weights, values, strict=True)
    )
    return sum(errors) / sum(weights)


def _rounding(value: float) -> float:
    return abs(read_number(number(value)) - value)
