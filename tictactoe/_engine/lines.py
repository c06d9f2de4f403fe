"""The winning lines of a board, and the tables that make questions about them cheap.

Besides its marks, each side keeps its *line counts*: one integer that says, for every line the
other side has not spoiled, how many marks this side has on it. The integer is cut into tiers 0 to
k, of one bit a line, and an open line's bit stands in the tier of its count. So a move lifts the
mover's lines through that cell by one tier (a shift) and strikes them from the opponent's (a mask).
Wins, threats and estimates are then read off the tiers, and no line is ever scanned.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, pairwise, permutations, product
from math import prod
from operator import and_, getitem
from typing import TypeAlias

from more_itertools import chunked

from lazytree.kit.bits import Symmetries, mask, members, subset_sums

MAX_SIDE = 19
Point: TypeAlias = tuple[int, ...]


class Lines:
    """The lines of `k` cells in a box of the given `shape`. Get one from `lines_of`."""

    def __init__(self, shape: Point, k: int, gravity: bool) -> None:
        self.shape, self.k, self.gravity = shape, k, gravity
        self.size, self.width = prod(shape), shape[-1]
        self.board = (1 << self.size) - 1
        self.points = tuple(product(*map(range, shape)))
        self.every_column = tuple(range(self.width))
        self.column_masks = {x: mask(range(x, self.size, self.width)) for x in range(self.width)}
        self.masks = tuple(dict.fromkeys(self._straight_runs()))
        self.count = count = len(self.masks)

        self.tier = (1 << count) - 1  # Tier 0, which is also a side's line counts before any move.
        self.threat_shift = (k - 1) * count
        self.pair_shift = (k - 2) * count  # A pair is a line that lacks two marks.
        self.won = 1 << k * count  # Line counts are at least this exactly when a line is complete.
        self.crossing = tuple(
            mask(line for line, cells in enumerate(self.masks) if cells >> cell & 1)
            for cell in range(self.size)
        )
        self.every_tier = every_tier = mask(range(0, (k + 1) * count, count))
        self.through = tuple(lines * every_tier for lines in self.crossing)
        everything = every_tier * self.tier
        self.effects = [(1 << cell, hit, everything ^ hit) for cell, hit in enumerate(self.through)]
        # The same under gravity, by the cell's bit, with the cells that close and open.
        self.drops = {bit: (*rest, bit | bit >> self.width) for bit, *rest in self.effects}
        self._listing = [
            subset_sums([(cell,) for cell in cells], ()) for cells in chunked(range(self.size), 8)
        ]

        # A search asks about the same few sets of lines again and again.
        self.shared_cells = lru_cache(maxsize=4096)(self._cells_on_all)
        self.threat_cells = lru_cache(maxsize=4096)(self.cells_on)

        # Write tier t out 2 ** t times over (the lowest tiers of a long line just once), and a
        # single count of bits weighs all the lines through a cell by how full they are.
        copies = [2 ** max(0, tier - max(0, k - 4)) for tier in range(k)]
        ends = [count * end for end in accumulate(copies, initial=0)]
        self.tier_multipliers = tuple(
            mask(range(start, end, count)) for start, end in pairwise(ends)
        )
        self.cell_weight_masks = tuple(
            lines * sum(self.tier_multipliers) for lines in self.crossing
        )

    def _straight_runs(self) -> Iterator[int]:
        cell_at = {point: cell for cell, point in enumerate(self.points)}
        still = (0,) * len(self.shape)
        steps = [step for step in product((0, 1, -1), repeat=len(self.shape)) if step > still]
        for step, start in product(steps, self.points):
            run = [
                tuple(x + n * dx for x, dx in zip(start, step, strict=True)) for n in range(self.k)
            ]
            if run[-1] in cell_at:
                yield mask(cell_at[point] for point in run)

    def line_counts(self, own: int, other: int) -> int:
        """A side's line counts, worked out from nothing. `play` updates them more cheaply."""
        lines = self.tier
        for cell in self.listed(other):
            lines &= ~self.crossing[cell]
        for cell in self.listed(own):
            lines += (lines & self.through[cell]) * self.tier  # as in `InARow.play`
        return lines

    def has_line(self, own: int) -> bool:
        return self.line_counts(own, 0) >= self.won

    def cells_on(self, lines: int) -> int:
        """Every cell of a set of lines."""
        cells = 0
        while lines:  # `members`, written out for speed
            line = lines.bit_length() - 1
            cells |= self.masks[line]
            lines ^= 1 << line
        return cells

    def _cells_on_all(self, lines: int) -> int:
        return reduce(and_, (self.masks[line] for line in members(lines)), self.board)

    def forks(self, line_counts: int, own: int, cells: int) -> Iterator[int]:
        """For each move among `cells` that makes two threats at once: it and their gaps."""
        pairs = rest = line_counts >> self.pair_shift & self.tier
        once = twice = 0
        while rest:
            line = rest.bit_length() - 1
            twice |= once & self.masks[line]
            once |= self.masks[line]
            rest ^= 1 << line
        for cell in members(twice & cells):
            needed = self.threat_cells(pairs & self.crossing[cell]) & ~own
            if needed.bit_count() > 2:  # Two lines that overlap may share their gap.
                yield needed

    def listed(self, cells: int) -> tuple[int, ...]:
        """A set of cells as an ascending tuple, looked up a byte at a time."""
        return sum(map(getitem, self._listing, cells.to_bytes(len(self._listing), "little")), ())

    def playable(self, taken: int) -> int:
        """The free cells; under gravity, only those on the floor or on a mark."""
        free = self.board ^ taken
        return free & ~(free >> self.width) if self.gravity else free

    @cached_property
    def symmetries(self) -> Symmetries:
        return Symmetries(self.rearrangements())

    def rearrangements(self) -> list[Sequence[int]]:
        """The ways to move every cell that keep the lines as lines, and down as down."""
        cell_at = {point: cell for cell, point in enumerate(self.points)}
        axes = range(len(self.shape))
        turns = [t for t in permutations(axes) if tuple(self.shape[a] for a in t) == self.shape]
        flips = list(product((False, True), repeat=len(axes)))
        if self.gravity:
            turns, flips = turns[:1], flips[:2]
        # The 4x4x4 cube can also be turned inside out, or have its middle planes exchanged.
        warps: list[Sequence[int]] = [range(max(self.shape))]
        if (self.shape, self.k) == ((4, 4, 4), 4):
            warps += [(1, 0, 3, 2), (0, 2, 1, 3), (1, 3, 0, 2)]

        def image(point: Point, turn: Point, flip: Point, warp: Sequence[int]) -> int:
            moved = zip((warp[point[axis]] for axis in turn), flip, self.shape, strict=True)
            return cell_at[tuple(side - 1 - x if flipped else x for x, flipped, side in moved)]

        ways = product(turns, flips, warps)
        return [[image(point, *way) for point in self.points] for way in ways]


@lru_cache(maxsize=32)
def lines_of(shape: Point, k: int, *, gravity: bool = False) -> Lines:
    """The tables for one set of rules. They never change, so all its positions share them."""
    return Lines(shape, k, gravity)
