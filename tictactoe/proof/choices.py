"""What X might play in one position, and which of O's replies would then still need an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from more_itertools import unique_everseen

from lazytree.kit.bits import members
from tictactoe.proof.cube import CUBE, ONES, TWOS, Marks, gaps, standard_form
from tictactoe.proof.forcing import quick_line, zone

WIDTH = 6  # how many of X's moves to try, as a rule
FEW, TOO_MANY = 8, 200  # defences to one move
PATIENCE = 5_000  # nodes for one search for a forcing line; nearly all end far sooner


class Choice(NamedTuple):
    """A move of X's, and the boards that O can then reach where X found no win by threats."""

    move: int
    defences: tuple[Marks, ...]


def choices(board: Marks) -> list[Choice]:
    """X's good moves: one that leaves no defence, or else those that leave few."""
    x, o = board
    if block := gaps(o, x):  # What follows a block is listed with the move that allowed the threat.
        return [Choice(block.bit_length() - 1, ())]
    found, fewest = [], TOO_MANY
    in_danger = CUBE.line_counts(o, x) >> TWOS
    for tried, move in enumerate(likely_moves(x, o)):
        if tried < WIDTH:  # In the opening, the move with fewest defences is often not the easiest.
            most = TOO_MANY if x.bit_count() <= 3 else min(2 * fewest + 2, TOO_MANY)
        elif in_danger and fewest > FEW:  # When O can make threats, the best move may look poor.
            most = fewest
        else:
            break
        if (left := defences(x | 1 << move, o, most)) == ():
            return [Choice(move, ())]
        if left is not None:
            found.append(Choice(move, left))
            fewest = min(fewest, len(left))
    return found


def guess(board: Marks) -> float:
    """How many entries a board will need. What counts is the threats that each side can make."""
    x, o = board
    if gaps(o, x):
        return 1
    mine, theirs = ((CUBE.line_counts(*sides) >> TWOS).bit_count() for sides in ((x, o), (o, x)))
    by_marks = {1: 100, 2: 25}.get(x.bit_count(), 2)
    return float(by_marks * (1 if mine else 8) * 3**theirs)


def likely_moves(x: int, o: int) -> Iterator[int]:
    """The moves that make no threat, the best first, without their images.

    A threat that starts no forcing win only uses up a line.
    """
    mine, theirs = CUBE.line_counts(x, o), CUBE.line_counts(o, x)
    # These weights were fitted to Patashnik's moves: see docs/qubic.md.
    weighted = (1, mine), (3, mine >> ONES), (1, theirs >> ONES), (5, theirs >> TWOS)

    def worth(cell: int) -> int:
        return sum(weight * (lines & CUBE.crossing[cell]).bit_count() for weight, lines in weighted)

    quiet = members(CUBE.board & ~(x | o | CUBE.cells_on(mine >> TWOS)))
    ranked = sorted(quiet, key=worth, reverse=True)
    return unique_everseen(ranked, key=lambda cell: standard_form(x | 1 << cell, o))


def defences(x: int, o: int, most: int) -> tuple[Marks, ...] | None:
    """The different boards where X finds no win by threats, after O's reply and any more threats.

    It gives up, with `None`, if there are more than `most` of them or if O's threats win.
    """
    found: dict[Marks, None] = {}
    turns = [(x, o)]
    for x, o in turns:
        for reply in _unanswered(x, o):
            board = standard_form(x, o | reply)
            if board not in found and (block := gaps(o | reply, x)):
                if block.bit_count() > 1:
                    return None
                turns.append((x | block, o | reply))
            found[board] = None
            if len(found) > most:
                return None
    return tuple(found)


def _unanswered(x: int, o: int) -> Iterator[int]:
    """A line that beats one reply beats all those outside its zone, so most need no search."""
    replies = gaps(x, o) or CUBE.board ^ x ^ o
    if line := quick_line(x, o, PATIENCE):  # What if O were to pass?
        replies &= zone(x, o, line)
    while replies:
        reply = replies & -replies
        replies ^= reply
        if line := quick_line(x, o | reply, PATIENCE):
            replies &= zone(x, o, line)
        else:
            yield reply
