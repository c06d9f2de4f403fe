"""Read a tree of plain numbers as a game, as John Hughes's minimax does."""

from dataclasses import dataclass

from lazytree.drawing.card import Card
from lazytree.kit.wording import number
from lazytree.position_checks import require_player, require_score
from lazytree.transforms import scan_down
from lazytree.tree import Tree


@dataclass(frozen=True, slots=True)
class Turn:
    """A number, and who is to move there: all that a search asks of a label."""

    value: float
    player: int

    def score(self) -> float:
        return self.value

    def _card_(self) -> Card:
        return Card(number(self.value), player=self.player)


def alternating(tree: Tree[float], player: int = 1) -> Tree[Turn]:
    """Give a tree of numbers two sides that take turns, with `player` to move at the root.

    A search uses the numbers at the leaves. `order` can use those above, as each label's `score()`.

    >>> from lazytree import minimax, node
    >>> minimax(alternating(node(0, [node(0, [node(3), node(9)]), node(2)]))).label.value
    3
    """
    return scan_down(_next_turn, Turn(0, -require_player(player)), tree)


_set_value, _set_player = (vars(Turn)[field].__set__ for field in ("value", "player"))


def _next_turn(before: Turn, value: float) -> Turn:
    """`Turn(value, -before.player)`, without a frozen class's slow `__init__`."""
    turn = object.__new__(Turn)
    _set_value(turn, require_score(value, value))
    _set_player(turn, -before.player)
    return turn
