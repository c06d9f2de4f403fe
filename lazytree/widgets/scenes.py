"""What the stepper shows, says and asks at each step of a search, or of a function's calls."""

from collections.abc import Iterator, Sequence
from functools import reduce
from numbers import Real
from typing import Any, NamedTuple

from lazytree.calling import Call
from lazytree.drawing.card import Card, Part
from lazytree.drawing.labels import card_of
from lazytree.drawing.text import one_line, plain
from lazytree.kit.wording import interval, number
from lazytree.position import CHANCE
from lazytree.search.scoring import weight_of
from lazytree.search.stepping import Step
from lazytree.tree import Tree
from lazytree.widgets.quiz import LARGE, Question, read_number

Path = tuple[int, ...]
_LONGEST_ANSWER = 40
_ASKED = {
    1: "the maximiser's best value there now",
    -1: "the minimiser's best value there now",
    CHANCE: "the mean of the outcomes so far, as if there were no others",
}


class Scene(NamedTuple):
    """One step, at the node that the child indices in `path` lead to."""

    kind: str
    path: Path
    sentence: str
    heading: str
    changes: dict[str, Any]  # to that node's card
    question: Question | None = None  # what the quiz asks before it shows this step


def call_scenes(tree: Tree[Call], path: Path = (), caller: str = "") -> Iterator[Scene]:
    """A run, call by call and return by return."""
    call, card = tree.label, card_of(tree.label)
    name, heading = card.face(), f"Depth {len(path)}."
    opening = f"{caller} calls {name}." if path else f"Call {name}."
    yield Scene("call", path, opening, heading, {"result": (Part(text="?"),), "error": ""})
    for index, child in enumerate(tree.children):
        yield from call_scenes(child, (*path, index), name)
    ending = f"raises {card.error}" if card.error else f"returns {card.result_text}"
    where = f", at line {call.line}: {one_line(call.source, 80)}" if call.source else "."
    question = _ask_for_result(card, plain(call.result))
    yield Scene("return", path, f"{name} {ending}{where}", heading, {}, question)


def _ask_for_result(card: Card, result: Any) -> Question | None:
    """There is a question only if the result can be typed."""
    if card.error or any(part.is_board for part in card.result):
        return None
    text = card.result_text
    prompt, reason = f"What does {card.face()} return?", f"it returns {text}"
    if isinstance(result, bool):
        return Question(prompt, text, reason, ("True", "False"))
    if isinstance(result, Real) and result == result:  # NaN != NaN
        return Question(prompt, result, reason)  # type: ignore[arg-type]
    can_be_typed = len(text) <= _LONGEST_ANSWER and not {"…", "<"} & set(text)
    return Question(prompt, text, reason) if can_be_typed else None


def search_scenes(tree: Tree[Any], steps: Sequence[Step], *, pruning: bool) -> Iterator[Scene]:
    """Alpha-beta, minimax or expectiminimax, step by step."""
    for index, step in enumerate(steps):
        changes: dict[str, Any] = {}
        if step.kind in ("leaf", "return"):
            changes["verdict"] = interval(step.lower, step.upper)
        elif step.value is not None:
            changes["verdict"] = f"{number(step.value)}?"
        if pruning and card_of(step.position).player:
            changes["window"] = step.alpha, step.beta
        question = None
        if step.kind == "update":
            question = _ask_for_value(step, steps[:index], tree)
        elif pruning and index and steps[index - 1].kind == "update":
            question = _ask_about_cut(steps[index - 1], is_cut=step.kind == "cut")
        heading = f"α = {number(step.alpha)}, β = {number(step.beta)}" if pruning else ""
        yield Scene(step.kind, step.path, step.sentence, heading, changes, question)


def _ask_about_cut(update: Step, *, is_cut: bool) -> Question:
    sign = "≥" if is_cut else "<" if update.alpha < update.beta else "only equals"
    test = f"α = {number(update.alpha)} {sign} β = {number(update.beta)}"
    answer, cut = ("Cut-off", "a cut-off") if is_cut else ("No cut-off", "no cut-off")
    reason = f"{test}, so there is {cut}"
    return Question("Is there a cut-off now?", answer, reason, ("Cut-off", "No cut-off"))


def _ask_for_value(update: Step, past: Sequence[Step], tree: Tree[Any]) -> Question | None:
    value, returned, player = update.value, past[-1].value, update.position.player
    if value is None or returned is None:
        return None
    prompt = f"{number(returned)} goes up to the parent. What is {_ASKED[player]}?"
    slack = _slack(update, past, tree) if player == CHANCE else 0
    return Question(prompt, value, f"it is {number(value)}", slack=slack)


def _slack(mean: Step, past: Sequence[Step], tree: Tree[Any]) -> float:
    """The most that rounding the values and probabilities on show can change their mean by."""
    ends = (step for step in past if step.kind in ("leaf", "return"))
    values = [step.lower for step in ends if step.path[:-1] == mean.path]
    children = reduce(lambda above, at: above.children[at], mean.path, tree).children
    weights = [weight_of(mean.position, child.edge) for child in children][: len(values)]
    if max(map(abs, values)) > LARGE or not any(weights):
        return 0
    errors = (
        weight * _rounding(value) + _rounding(weight) * (abs(value) + abs(mean.value or 0))
        for weight, value in zip(weights, values, strict=True)
    )
    return sum(errors) / sum(weights)


def _rounding(value: float) -> float:
    return abs(read_number(number(value)) - value)
