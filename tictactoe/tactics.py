"""What a solver can be told about any k-in-a-row game: the optional members of a position."""

from collections import deque

from lazytree.bits import members
from tictactoe.in_a_row import InARow


class Tactics(InARow):
    """A k-in-a-row position that knows its symmetries, its bounds and its sensible moves."""

    __slots__ = ()

    def key(self) -> bytes:
        """The same for boards that are turns or reflections of each other."""
        return self._lines.symmetries.key(self._mine, self._theirs, self._player)

    def plies_to_score(self, score: float) -> int:
        """How many more plies a game lasts if it ends with `score`."""
        free = self._lines.size - (self._mine | self._theirs).bit_count()
        return free + 1 - abs(int(score)) if score else free

    def bounds(self) -> tuple[float, float]:
        """The least and the most that this position can be worth."""
        if not self._open:
            return (final := self.score()), final
        lines = self._lines
        free = lines.size - (self._mine | self._theirs).bit_count()  # what a win now would score
        if self._wins():
            worst = best = free
        elif not self._safe():
            worst = best = 1 - free
        else:
            best = self._best_case(self._my_lines, free, moves_first=True)
            worst = -self._best_case(self._their_lines, free - 1, moves_first=False)
        return (worst, best) if self._player > 0 else (-best, -worst)

    def _wins(self) -> int:
        """The cells that win at once."""
        threats = self._my_lines >> self._lines.threat_shift
        return threats and self._lines.cells_on(threats) & self._open

    def _safe(self) -> int:
        """The cells after which the opponent cannot win at once."""
        lines = self._lines
        if not (threats := self._their_lines >> lines.threat_shift):
            return self._open
        gaps = lines.cells_on(threats) & ~self._theirs
        forced = gaps & self._open
        cells = self._open if not forced else 0 if forced & forced - 1 else forced
        return cells & ~(gaps << lines.width) if lines.gravity else cells

    def _best_case(self, progress: int, free: int, *, moves_first: bool) -> int:
        """The best score of a side that has `free` cells at its next turn, but no win there."""
        lines = self._lines
        missing = lines.k - (progress.bit_length() - 1) // lines.count
        quickest = free - 2 * (missing - 1 if missing > 2 else 1)
        if not progress or quickest <= 0:
            return 0
        if lines.gravity:
            return quickest
        # Erdős and Selfridge: give each open line the weight 2 ** marks. A defender who takes the
        # heaviest cell keeps the total from rising, and a full line alone would weigh 2 ** k. One
        # move, made before the defender starts, can at most double the total.
        enough = 1 << lines.k - moves_first
        total, weight = progress.bit_count(), 1
        while total < enough and (progress := progress >> lines.count):
            total += weight * progress.bit_count()
            weight *= 2
        return quickest if total >= enough else 0

    def candidates(self) -> list[int]:
        """A win; else a forced block; else the cells on open lines, the heaviest first.

        Another mark never harms its owner, so a cell on no open line is never the only best move.
        """
        lines = self._lines
        cells = self._open and (self._wins() or self._safe())
        if not cells & cells - 1:
            return list(members(cells or self._open))[:1]
        weighed, either = 0, self._my_lines | self._their_lines
        for copier in lines.copiers:
            weighed |= (either & lines.tier) * copier
            either >>= lines.count
        weighers = lines.weighers
        ranked = [(-(weighed & weighers[cell]).bit_count(), cell) for cell in lines.listed(cells)]
        ranked.sort()
        return [cell for weight, cell in ranked if weight] or [ranked[0][1]]

    def forcing_line(self, max_nodes: int | None = None) -> tuple[int, ...] | None:
        """`forced_win`, giving up after `max_nodes` positions."""
        if not self._open:
            return None
        if wins := self._wins():
            return (self._first_move_in(wins),)
        # Breadth first, so the first line found is a shortest. The same threats played in another
        # order lead to the same position, which need be followed only once.
        queue: deque[tuple[Tactics, tuple[int, ...]]] = deque([(self, ())])
        seen: set[tuple[int, int]] = set()
        while queue and (max_nodes is None or len(seen) < max_nodes):
            position, line = queue.popleft()
            for move in map(self._move_at, members(position._threat_makers())):
                threatened = position.play(move)
                gaps = self._lines.cells_on(threatened._their_lines >> self._lines.threat_shift)
                if not gaps & threatened._open or threatened._wins():
                    continue
                block = self._first_move_in(gaps & threatened._open)
                blocked = threatened.play(block)
                if wins := blocked._wins():
                    return (*line, move, block, self._first_move_in(wins))
                if (marks := (blocked._mine, blocked._theirs)) not in seen:
                    seen.add(marks)
                    queue.append((blocked, (*line, move, block)))
        return None

    def _threat_makers(self) -> int:
        """The cells that may make a threat, and that answer any threat of the defender's."""
        lines = self._lines
        if lines.gravity:  # Any disc may do, by making playable the cell above it.
            return self._safe()
        return self._safe() & lines.cells_on(self._my_lines >> lines.threat_shift - lines.count)

    def _first_move_in(self, cells: int) -> int:
        return self._move_at((cells & -cells).bit_length() - 1)


def forced_win(position: Tactics) -> tuple[int, ...] | None:
    """A shortest line in which the player to move wins by threats alone, or `None`.

    Each of the attacker's moves threatens to win at once, and each reply is the forced block. The
    line ends with the winning move. If a block makes a threat of its own, the attacker has to
    answer it with a move that also threatens.

    >>> from tictactoe import Board
    >>> forced_win(Board.parse("XO. ... ..."))
    (3, 6, 4, 5, 8)
    """
    if not isinstance(position, Tactics):
        kind = type(position).__name__
        raise TypeError(f"forced_win needs a k-in-a-row position, not a value of type {kind}")
    return position.forcing_line()
