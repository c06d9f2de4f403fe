"""What there is to show about one label, as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from lazytree.drawing.grid import Grid
from lazytree.drawing.text import one_line
from lazytree.kit.wording import number, plural

Style = Literal["plain", "current", "pruned", "below pruned", "unseen", "gap"]


class Part(NamedTuple):
    """An item of a tuple, a field of a dataclass, or an argument or result of a call."""

    name: str = ""
    text: str = ""
    grid: Grid | None = None
    position: Any = None
    move: Any = None  # the edge of the tree that held it

    @property
    def is_board(self) -> bool:
        return self.grid is not None or self.position is not None

    def __str__(self) -> str:
        value = one_line(self.text or (self.grid.marks() if self.grid else ""), 80)
        if self.is_board:
            return value or self.name
        return f"{self.name}={value}" if self.name else value


@dataclass(frozen=True, slots=True)
class Card:
    """One node's face. `labels.py` makes it, and text, SVG and DOT each show it in their way."""

    text: str = ""
    grid: Grid | None = None
    player: int = 0  # who is to move: 0 if nobody is, or if the dice are
    position: Any = None  # the game that names the moves from here
    is_chance: bool = False
    style: Style = "plain"
    has_children: bool | None = None  # None if only looking will tell
    note: str = ""
    is_wrong: bool = False

    # A label with parts. The first board among them is the card's own `grid` and `position`.
    title: str = ""
    parts: tuple[Part, ...] = ()
    result: tuple[Part, ...] = ()
    error: str = ""

    # What a search found.
    verdict: str = ""
    window: tuple[float, float] | None = None
    best: Any = None  # the move that continues the best line
    unsearched: Any = None  # the whole of a pruned subtree
    visits: int | None = None  # by a Monte Carlo search
    mean: float | None = None  # of the results of those visits

    @property
    def is_faint(self) -> bool:
        return self.style not in ("plain", "current")

    @property
    def role(self) -> str:
        return "chance" if self.is_chance else {1: "max", -1: "min"}.get(self.player, "")

    @property
    def value_text(self) -> str:
        return self.verdict if self.mean is None else f"mean {number(round(self.mean, 2))}"

    @property
    def visits_text(self) -> str:
        return "" if self.visits is None else plural(self.visits, "visit")

    @property
    def result_text(self) -> str:
        return _listed(self.result) if len(self.result) > 1 else "".join(map(str, self.result))

    @property
    def ending_text(self) -> str:
        """How a call ended."""
        return f"→ {self.result_text}" if self.result else self.error and f"raised {self.error}"

    @property
    def note_text(self) -> str:
        return f"✗ {self.note}".strip() if self.is_wrong else self.note

    @property
    def main_part(self) -> Part | None:
        return next((part for part in self.parts if part.is_board), None)

    def annotated(self, changes: dict[str, Any]) -> "Card":
        """This card with `changes`. A leaf that is just its value does not say so twice."""
        card = replace(self, **changes)
        return replace(card, text="") if card.verdict == f"= {card.text}" else card

    def face(self) -> str:
        """The label on one line. A game's large board is left to the moves that led to it."""
        if self.title or self.parts:
            return self.title + _listed(self.parts)
        marks = self.grid.marks() if self.grid else ""
        return one_line(self.text or (marks if len(marks) <= 30 or self.position is None else ""))

    def facts(self) -> list[str]:
        """All that is known of the label, in words."""
        value = f"{self.role}  {self.value_text}".strip()
        window = "α={} β={}".format(*map(number, self.window)) if self.window else ""
        facts = value, self.visits_text, window, self.ending_text, self.note_text
        return [fact for fact in facts if fact]

    def line(self) -> str:
        """The whole card on one line."""
        line = "  ".join(filter(None, [self.face(), *self.facts()])).replace("\n", " ")
        return line or ("game over" if self.grid else "")


def _listed(parts: tuple[Part, ...]) -> str:
    return f"({', '.join(filter(None, map(str, parts)))})"
