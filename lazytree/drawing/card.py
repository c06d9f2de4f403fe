"""What there is to show about one label, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from lazytree.drawing.grid import Grid, grid_of
from lazytree.drawing.text import one_line
from lazytree.optional import move_namer
from lazytree.wording import number

Style = Literal["plain", "pruned", "unseen", "current"]


@dataclass(frozen=True, slots=True)
class Card:
    """One node's face. A label chooses its own with a `_card_` method; see `card_of`."""

    text: str = ""
    grid: Grid | None = None
    player: int = 0  # who is to move: 0 if nobody is
    verdict: str = ""
    window: tuple[float, float] | None = None
    best: Any = None  # the move that continues the best line
    has_children: bool | None = None  # None if only looking will tell
    style: Style = "plain"
    move_name: Callable[[Any], str] = str
    unsearched: Any = None  # the whole of a pruned subtree

    @property
    def role(self) -> str:
        return {1: "max", -1: "min"}.get(self.player, "")

    @property
    def window_text(self) -> str:
        return f"α={number(self.window[0])} β={number(self.window[1])}" if self.window else ""

    def face(self) -> str:
        """The label on one line. A large board is left to the moves that led to it."""
        marks = self.grid.marks() if self.grid else ""
        return one_line(self.text) or (one_line(marks) if len(marks) <= 30 else "")

    def line(self) -> str:
        """The whole card on one line."""
        parts = (self.face(), self.role, self.verdict, self.window_text)
        return "  ".join(filter(None, parts)) or ("game over" if self.grid else "")


def card_of(label: Any) -> Card:
    """The label's own card; else, for a position, its grid or text; else the label as text."""
    if hasattr(type(label), "_card_"):
        card: Card = label._card_()
        return card
    if hasattr(type(label), "_annotation_"):  # something else to draw, and what to add to its card
        subject, changes = label._annotation_()
        card = replace(card_of(subject), **changes)
        return replace(card, text="") if card.verdict == f"= {card.text}" else card
    if not (hasattr(label, "player") and callable(getattr(label, "moves", None))):
        return Card(_as_text(label))
    grid = grid_of(label)
    return Card(
        text="" if grid and grid.style != "counters" else _as_text(label, brief=True),
        grid=grid,
        player=label.player if label.moves() else 0,
        move_name=move_namer(label),
    )


def _as_text(label: Any, *, brief: bool = False) -> str:
    if brief and hasattr(label, "_caption_"):
        return str(label._caption_())
    if isinstance(label, int) and label.bit_length() > 10_000:  # Python refuses to print these.
        return f"<a number of {label.bit_length():,} bits>"
    return str(label) or repr(label)
