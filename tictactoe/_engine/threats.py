"""Wins by threats alone, in any k-in-a-row game."""

from collections import deque
from typing import Any

from lazytree.kit.bits import members
from lazytree.position import Position


def forced_win(position: Position) -> tuple[int, ...] | None:
    """A shortest line in which the player to move wins by threats alone, or `None`.

    Each of the attacker's moves threatens to win at once, and each reply is the forced block. The
    line ends with the winning move. If a block makes a threat of its own, the attacker has to
    answer it with a move that also threatens.

    >>> from tictactoe import Board
    >>> forced_win(Board.parse("XO. ... ..."))
    (3, 6, 4, 5, 8)
    """
    if not hasattr(position, "_my_lines"):
        kind = type(position).__name__
        raise TypeError(f"forced_win needs a k-in-a-row position, not a value of type {kind}")
    return forcing_line(position)


def forcing_line(start: Any, max_nodes: int | None = None) -> tuple[int, ...] | None:
    """`forced_win`, giving up after `max_nodes` positions."""
    if not start._open:
        return None
    if wins := start._wins():
        return (_first_move_in(start, wins),)
    # Breadth first, so the first line found is a shortest. The same threats played in another
    # order lead to the same position, which need be followed only once.
    queue: deque[tuple[Any, tuple[int, ...]]] = deque([(start, ())])
    seen: set[tuple[int, int]] = set()
    while queue and (max_nodes is None or len(seen) < max_nodes):
        position, line = queue.popleft()
        for move in map(start._move_onto, members(_threat_makers(position))):
            threatened = position.play(move)
            gaps = start._lines.cells_on(threatened._their_lines >> start._lines.threat_shift)
            if not gaps & threatened._open or threatened._wins():
                continue
            block = _first_move_in(start, gaps & threatened._open)
            blocked = threatened.play(block)
            if wins := blocked._wins():
                return (*line, move, block, _first_move_in(start, wins))
            if (marks := (blocked._mine, blocked._theirs)) not in seen:
                seen.add(marks)
                queue.append((blocked, (*line, move, block)))
    return None


def _threat_makers(start: Any) -> int:
    """The cells that may make a threat, and that answer any threat of the defender's."""
    lines = start._lines
    if lines.gravity:  # Any disc may do, by making playable the cell above it.
        return int(start._safe())
    return int(start._safe() & lines.cells_on(start._my_lines >> lines.threat_shift - lines.count))


def _first_move_in(start: Any, cells: int) -> int:
    return int(start._move_onto((cells & -cells).bit_length() - 1))
