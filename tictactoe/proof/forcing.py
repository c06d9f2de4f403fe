"""A quick search for wins by threats alone, and which replies could spoil one.

`forced_win` looks breadth first, for a shortest line. The proof needs any line, some hundred
thousand times, so this search goes first where the attacker has most ways to go on. It takes
about a tenth of the nodes, for a line that is one threat longer.
"""

from heapq import heappop, heappush
from math import inf

from more_itertools import chunked

from lazytree.kit.bits import mask
from tictactoe.proof.cube import CUBE, ONES, THREES, TWOS


def quick_line(x: int, o: int, max_nodes: float = inf) -> tuple[int, ...] | None:
    """Threats by X and blocks by O, ending with X's winning move, or `None`. X is to move.

    With no limit on nodes, it finds a line exactly when `forced_win` does.
    """
    mine, theirs = CUBE.line_counts(x, o), CUBE.line_counts(o, x)
    if wins := CUBE.cells_on(mine >> THREES) & ~x:
        return (wins.bit_length() - 1,)
    effects, tier = CUBE.effects, CUBE.tier
    queue: list[tuple[int, int, int, int, int, tuple[int, ...]]] = [(0, x, o, mine, theirs, ())]
    seen = set()
    while queue and (max_nodes := max_nodes - 1) >= 0:
        _, x, o, mine, theirs, line = heappop(queue)
        must = CUBE.cells_on(theirs >> THREES) & ~o  # O's own threats, which X has to block
        if must & must - 1:
            continue
        pairs, forks = _pairs(mine >> TWOS, x)
        if forks := forks & (must or -1):
            fork = forks.bit_length() - 1
            first, second, *_ = (gap for threat, gap in pairs if threat == fork)
            return (*line, fork, first, second)
        for threat, gap in pairs:
            my_bit, my_lines, not_mine = effects[threat]
            their_bit, their_lines, not_theirs = effects[gap]
            if (must and must != my_bit) or (marks := (x | my_bit, o | their_bit)) in seen:
                continue
            seen.add(marks)
            attack = (mine + (mine & my_lines) * tier) & not_theirs  # as in `InARow.play`
            if twos := (attack >> TWOS).bit_count():
                defence = (theirs + (theirs & their_lines) * tier) & not_mine
                promise = 4 * twos + (attack >> ONES).bit_count()
                heappush(queue, (-promise, *marks, attack, defence, (*line, threat, gap)))
    return None


def _pairs(twos: int, x: int) -> tuple[list[tuple[int, int]], int]:
    """Each threat on these lines of two marks, with its block; and the cells on two such lines."""
    pairs: list[tuple[int, int]] = []
    covered = forks = 0
    while twos:
        line = twos.bit_length() - 1
        twos ^= 1 << line
        free = CUBE.masks[line] & ~x
        forks |= covered & free
        covered |= free
        low, high = (free & -free).bit_length() - 1, free.bit_length() - 1
        pairs += (low, high), (high, low)
    return pairs, forks


def zone(x: int, o: int, line: tuple[int, ...]) -> int:
    """The cells where one more mark of O's might spoil a line that wins from this board.

    A mark can do so only by standing in the way, or by making a threat or a line for O.
    """
    cells, theirs = mask(line), CUBE.line_counts(o, x)
    dangers = theirs >> TWOS & CUBE.tier | theirs >> THREES
    for threat, gap in chunked(line[:-3], 2):  # The last block comes too late to matter.
        theirs = (theirs + (theirs & CUBE.through[gap]) * CUBE.tier) & ~CUBE.through[threat]
        dangers |= theirs >> TWOS & CUBE.tier
    return cells | CUBE.cells_on(dangers)
