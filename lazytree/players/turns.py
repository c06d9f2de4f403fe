"""Taking a turn back, for the terminal and the clickable board alike."""

from collections.abc import Container

from lazytree.position import P


def undone(history: tuple[P, ...], people: Container[int]) -> tuple[P, ...]:
    """`history` cut back to the last earlier position that waited for one of `people`.

    To stop any sooner would only have the computer play its move again.
    """
    for end in range(len(history) - 1, 0, -1):
        if history[end - 1].player in people or not history[end - 1].moves():
            return history[:end]
    return history
