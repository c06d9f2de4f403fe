"""Nim: take from one heap at a time."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import partial
from operator import index
from typing import Any, Self

from lazytree.drawing.drawable import Drawable
from lazytree.drawing.grid import Cell, Grid
from lazytree.errors import IllegalMoveError
from lazytree.games.nim_notation import read_nim
from lazytree.kit.arguments import optional_limit, whole_number
from lazytree.kit.frozen import changed, options
from lazytree.reading.turn import read_player

MAX_COUNTERS = 1_000_000
_MOST_DRAWN = 24


@dataclass(frozen=True, init=False, repr=False)
class Nim(Drawable):
    """Players take turns to remove up to `max_take` counters from one heap.

    Whoever takes the last counter wins, or in the `misere` game loses. A move is `(heap, count)`,
    with heaps counted from 0; people write it as the heap's letter and the count, such as b2.

    >>> print(Nim([3, 4]).play((1, 2)))
    a  3  | | |
    b  2  | |
    """

    heaps: tuple[int, ...]
    max_take: int | None
    misere: bool
    player: int

    def __init__(
        self,
        heaps: Iterable[int],
        max_take: int | None = None,
        misere: bool = False,
        player: int | str = 1,
    ) -> None:
        if isinstance(heaps, str) or not isinstance(heaps, Iterable):
            raise TypeError(f"heaps must be a list of sizes, such as [3, 4, 5], not {heaps!r}")
        sizes = tuple(whole_number("a heap's size", size) for size in heaps)
        if sum(sizes) > MAX_COUNTERS:
            raise ValueError(f"the heaps may hold at most {MAX_COUNTERS:,} counters in all")
        most, turn = optional_limit("max_take", max_take, 1), read_player(player)
        vars(self).update(heaps=sizes, max_take=most, misere=bool(misere), player=turn)

    @classmethod
    def parse(
        cls,
        text: object,
        max_take: int | None = None,
        misere: bool = False,
        player: int | str | None = None,
    ) -> Self:
        """Read heap sizes, such as "3 4 5", and any moves played from there: "3 4 5: b2 a1"."""
        return read_nim(partial(cls, max_take=max_take, misere=misere), text, player)

    def moves(self) -> tuple[tuple[int, int], ...]:
        """Every `(heap, count)`, ascending."""
        takes = enumerate(map(self._most, self.heaps))
        return tuple([(heap, count) for heap, most in takes for count in range(1, most + 1)])

    def _most(self, size: int) -> int:
        return size if self.max_take is None or size < self.max_take else self.max_take

    def play(self, move: tuple[int, int]) -> Self:
        """The position after `count` counters leave heap number `heap`."""
        heap, count = self._checked(move)
        heaps = [*self.heaps]
        heaps[heap] -= count
        return changed(self, heaps=tuple(heaps), player=-self.player)

    def _checked(self, move: Any) -> tuple[int, int]:
        try:
            heap, count = move[:]  # A set has no order, and no slices.
            heap, count = index(heap), index(count)
        except (TypeError, ValueError, LookupError):
            raise IllegalMoveError(f"a move is a pair (heap, count), not {move!r}") from None
        if 0 <= heap < len(self.heaps) and 0 < count <= self._most(self.heaps[heap]):
            return heap, count
        if not any(self.heaps):
            raise IllegalMoveError("the game is over: no counters are left")
        if not 0 <= heap < len(self.heaps):
            raise IllegalMoveError(f"heap {heap} is out of range: 0 to {len(self.heaps) - 1}")
        most = self._most(self.heaps[heap])
        limit = f"take from 1 to {most}" if most else "it is empty"
        raise IllegalMoveError(f"cannot take {count} from heap {heap}: {limit}")

    def score(self) -> int:
        """±1 once the heaps are empty, and until then 0."""
        return 0 if any(self.heaps) else self.player if self.misere else -self.player

    def key(self) -> tuple[int, ...]:
        """The order of the heaps does not matter."""
        return (self.player, *sorted(self.heaps))

    def bounds(self) -> tuple[int, int]:
        """Someone wins. Bouton's rule says who, but is left out, so that it can test the solver."""
        return (-1, 1) if any(self.heaps) else (self.score(), self.score())

    def candidates(self) -> Iterable[tuple[int, int]]:
        """The largest takes first, since short games are the quickest to settle."""
        if not any(heaps := self.heaps):
            return ()
        counts = range(self._most(max(heaps)), 0, -1)
        return ((heap, n) for n in counts for heap, size in enumerate(heaps) if n <= size)

    def move_name(self, move: tuple[int, int]) -> str:
        """What a person types, and reads, for `move`: b2 takes two from the second heap."""
        return f"{_letters(move[0])}{move[1]}"

    def grid(self) -> Grid | None:
        """A row of counters for each heap. To choose one takes it and those to its right."""
        if not 0 < max(self.heaps, default=0) <= _MOST_DRAWN or len(self.heaps) > _MOST_DRAWN:
            return None

        def counter(heap: int, count: int) -> Cell:
            move = (heap, count) if count <= self._most(count) else None
            return Cell("|", move, self.move_name((heap, count)))

        rows = [[counter(h, n) for n in range(size, 0, -1)] for h, size in enumerate(self.heaps)]
        return Grid([rows], "counters", row_names=[_letters(heap) for heap in range(len(rows))])

    def _caption_(self) -> str:
        return " ".join(map(str, self.heaps))

    def __str__(self) -> str:
        def row(heap: int, size: int) -> str:
            counters = " |" * min(size, _MOST_DRAWN) + " …" * (size > _MOST_DRAWN)
            return f"{_letters(heap)} {size:2} {counters}".rstrip()

        return "\n".join(row(heap, size) for heap, size in enumerate(self.heaps))

    def __repr__(self) -> str:
        return f"Nim({list(self.heaps)}{options(self, max_take=None, misere=False, player=1)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self)


def _letters(heap: int) -> str:
    """a, b, ... z, aa, ab, as a spreadsheet names its columns."""
    return (_letters(heap // 26 - 1) if heap >= 26 else "") + chr(ord("a") + heap % 26)
