"""What the stepper shows and asks as it goes through a function's calls."""

from collections.abc import Iterator
from dataclasses import replace
from numbers import Real
from typing import Any, Literal, NamedTuple

from lazytree.calling import Call
from lazytree.drawing.card import Card, Part
from lazytree.drawing.labels import card_of
from lazytree.drawing.text import one_line, plain
from lazytree.tree import Tree
from lazytree.widgets.frames import Path
from lazytree.widgets.quiz import Question

_LONGEST_ANSWER = 40


class CallStep(NamedTuple):
    """The start or the end of the call that the child indices in `path` lead to."""

    kind: Literal["call", "return"]
    path: Path
    call: Call
    sentence: str


class CallSteps:
    """A run, call by call and return by return."""

    def __init__(self, tree: Tree[Call]) -> None:
        self.steps = tuple(_steps(tree, (), ""))

    def card(self, card: Card, step: CallStep | None) -> Card:
        """A call has no result before it returns, and only its name and board before it starts."""
        if step is None:
            boards = tuple(part for part in card.parts if part.is_board)
            return replace(card, parts=boards, result=(), error="") if boards else Card(card.title)
        return card if step.kind == "return" else replace(card, result=(Part(text="?"),), error="")

    def heading(self, step: CallStep) -> str:
        return f"Depth {len(step.path)}."

    def question(self, _: CallStep, then: CallStep) -> Question | None:
        """Ask for each result that can be typed."""
        card, result = card_of(then.call), plain(then.call.result)
        text = card.result_text
        if then.kind == "call" or card.error or any(part.is_board for part in card.result):
            return None
        prompt, reason = f"What does {card.face()} return?", f"it returns {text}"
        if isinstance(result, bool):
            return Question(prompt, text, reason, ("True", "False"))
        if isinstance(result, Real) and result == result:  # NaN != NaN
            return Question(prompt, result, reason)  # type: ignore[arg-type]
        can_be_typed = len(text) <= _LONGEST_ANSWER and not {"…", "<"} & set(text)
        return Question(prompt, text, reason) if can_be_typed else None


def _steps(tree: Tree[Any], path: Path, caller: str) -> Iterator[CallStep]:
    call, card = tree.label, card_of(tree.label)
    name = card.face()
    yield CallStep("call", path, call, f"{caller} calls {name}." if path else f"Call {name}.")
    for index, child in enumerate(tree.children):
        yield from _steps(child, (*path, index), name)
    ending = f"raises {card.error}" if card.error else f"returns {card.result_text}"
    where = f", at line {call.line}: {one_line(call.source, 80)}" if call.source else "."
    yield CallStep("return", path, call, f"{name} {ending}{where}")
