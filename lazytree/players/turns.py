"""Help for a person at play, in the terminal and on the clickable board alike."""

from collections.abc import Container

from lazytree.players.strongest import BUDGET
from lazytree.position import P, Position
from lazytree.solving.outcomes import Predictions
from lazytree.solving.prediction import predict


def quick_predictions(position: Position) -> Predictions:
    """The predictions that can be made in a second or two."""
    return predict(position, max_nodes=BUDGET // max(1, len(position.moves())))


def undone(history: tuple[P, ...], people: Container[int]) -> tuple[P, ...]:
    """`history` cut back to the last earlier position that waited for one of `people`.

    To stop any sooner would only have the computer play its move again.
    """
    for end in range(len(history) - 1, 0, -1):
        if history[end - 1].player in people or not history[end - 1].moves():
            return history[:end]
    return history
