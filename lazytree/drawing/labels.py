"""From any label to its card.

A label may choose its own with a `_card_` method. Or its `_annotation_` gives something else to
draw, and what to change on that card. Trees, positions and calls are known by their members.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from more_itertools import first_true, take

from lazytree.drawing.card import Card, Part
from lazytree.drawing.grid import grid_of
from lazytree.drawing.marks import grid_in
from lazytree.drawing.text import brief, one_line
from lazytree.kit.wording import interval

_LETTERS = {"alpha": "α", "beta": "β"}
_MOST_PARTS = 12
_DEEPEST = 3  # How far inside a part to look for a board.
_Named = Iterable[tuple[str, Any]]


@dataclass(frozen=True)
class Noted:
    """A label that is drawn with a note under it, and in red if it is `wrong`.

    >>> card_of(Noted("XX. OO. ...".split(), "X wins", wrong=True)).line()
    'XX./OO./...  ✗ X wins'
    """

    label: Any
    note: str = ""
    wrong: bool = False

    def _annotation_(self) -> tuple[Any, dict[str, Any]]:
        return self.label, {"note": str(self.note), "is_wrong": self.wrong}


def card_of(label: Any) -> Card:
    """A board, a call, the parts of a tuple or a dataclass, or else the label's text."""
    if hasattr(type(label), "_card_"):
        card: Card = label._card_()
        return card
    if annotation := _annotation_of(label):
        subject, changes = annotation
        return card_of(subject).annotated(changes)
    if is_position(label):
        return _position_card(label)
    if _has(label, "name", "arguments", "result", "error", "line"):
        return _call_card(label)
    if grid := grid_in(label):
        return Card(grid=grid)
    if (is_dataclass(type(label)) or isinstance(label, tuple)) and not _has_own_text(label):
        card = _card_with("" if type(label) is tuple else type(label).__name__, _inside(label))
        if card.main_part or (card.title and card.parts):
            return card
    return Card(_str(label))


def _annotation_of(label: Any) -> tuple[Any, dict[str, Any]] | None:
    """An `Answer` has no hook of its own, since `reference.py` knows nothing of drawing."""
    if hasattr(type(label), "_annotation_"):
        return label._annotation_()  # type: ignore[no-any-return]
    if not _has(label, "position", "found", "pruned"):
        return None
    if label.pruned:
        return label.position, {"verdict": "pruned", "style": "pruned", "has_children": False}
    is_parent = bool(label.found.children)
    return label.position, {
        "verdict": interval(label.lower, label.upper),
        "window": label.found.window if is_parent else None,
        "best": label.move,
        "has_children": is_parent,
    }


def is_position(value: Any) -> bool:
    has_rules = all(callable(getattr(value, name, None)) for name in ("moves", "play", "score"))
    return has_rules and _has(value, "player") and value.player in (1, -1, 0)


def is_tree(value: object) -> bool:
    return all(hasattr(type(value), name) for name in ("label", "edge", "children"))


def _has(value: object, *names: str) -> bool:
    return not isinstance(value, type) and all(hasattr(value, name) for name in names)


def _has_own_text(value: object) -> bool:
    return type(value).__str__ is not object.__str__


def _str(label: object) -> str:
    is_vast = type(label) is int and label.bit_length() > 10_000
    return brief(label) if is_vast else str(label) or repr(label)


def _position_card(position: Any) -> Card:
    grid, goes_on = grid_of(position), bool(position.moves())
    if grid is None and not _has_own_text(position):
        grid = first_true(grid_in(value) for _, value in _inside(position))
    if grid and grid.style != "counters":
        text = ""
    else:
        text = str(position._caption_()) if hasattr(position, "_caption_") else _str(position)
    player = position.player if goes_on else 0
    return Card(text, grid, player, position, is_chance=goes_on and player == 0)


def _call_card(call: Any) -> Card:
    """An iterator is left off, as nothing can be told of it. A lone argument needs no name."""
    shown = (pair for pair in call.arguments.items() if not isinstance(pair[1], Iterator))
    card = _card_with(call.name, ((_LETTERS.get(name, name), value) for name, value in shown))
    if len(card.parts) == 1 and not card.main_part:
        card = replace(card, parts=(card.parts[0]._replace(name=""),))
    if call.error is None:
        return replace(card, result=tuple(_parts("", call.result, _DEEPEST)))
    error = f"{type(call.error).__name__}: {call.error}".removesuffix(": ")
    return replace(card, error=one_line(error, 100))


def _card_with(title: str, values: _Named) -> Card:
    card = Card(title=one_line(title), parts=tuple(_all_parts(values, _DEEPEST)))
    if (main := card.main_part) is None:
        return card
    own = Card(grid=main.grid) if main.position is None else _position_card(main.position)
    return replace(own, text="", title=card.title, parts=card.parts)


def _all_parts(values: _Named, depth: int) -> Iterator[Part]:
    for count, (name, value) in enumerate(take(_MOST_PARTS + 1, values)):
        yield from _parts(name, value, depth) if count < _MOST_PARTS else [Part(text="…")]


def _parts(name: str, value: Any, depth: int) -> list[Part]:
    """A value is one part, unless it holds a board: then that is a part, and so is the rest."""
    if depth == 0:
        return [Part(name, brief(value))]
    if is_tree(value):
        parts = [part._replace(move=value.edge) for part in _parts(name, value.label, depth - 1)]
    elif is_position(value) or hasattr(type(value), "_card_") or _annotation_of(value):
        card = card_of(value)
        own = card.parts or [Part(name, card.text, card.grid, card.position)]
        return [*own, *([Part(text=card.value_text)] if card.value_text else [])]
    elif grid := grid_in(value):
        return [Part(name, grid=grid)]
    else:
        parts = list(_all_parts(_inside(value), depth - 1))
        if not (is_dataclass(type(value)) or isinstance(value, tuple)):
            parts = [part for part in parts if part.is_board][:1]  # such as a method's self.board
    return parts if any(part.is_board for part in parts) else [Part(name, brief(value))]


def _inside(value: Any) -> _Named:
    """The values that an object holds, each with its name if it has one."""
    if is_dataclass(type(value)):
        shown = (field.name for field in fields(value) if field.repr)
        return [(name, getattr(value, name)) for name in shown if hasattr(value, name)]
    if isinstance(value, tuple):
        return zip(getattr(value, "_fields", [""] * len(value)), value, strict=True)
    attributes = {} if callable(value) else getattr(value, "__dict__", {})
    return [(name, each) for name, each in attributes.items() if not name.startswith("__")]
