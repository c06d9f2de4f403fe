"""How long a decided game lasts, when the winner hurries and the loser delays."""

from lazytree.limits import TABLE_SIZE, Memo
from lazytree.position import Position
from lazytree.solving.prover import Call, Prover, run
from lazytree.solving.solver import winner_of


class Lengths:
    """Counts plies for games whose scores do not. It shares its prover's budget.

    Equal keys promise equal values but not equal lengths, and a candidate move may be a slow way
    to win. So this uses neither, and asks the prover only who wins.
    """

    def __init__(self, prover: Prover, winner: int) -> None:
        self._prover, self._winner = prover, winner
        self._table: Memo[int] = Memo(TABLE_SIZE)

    def plies(self, position: Position) -> int:
        """The plies left in `position`, which the winner can force."""
        return run(position, self._count(position))

    def _count(self, position: Position) -> Call[int]:
        if (known := self._table.get(position)) is not None:
            return known
        hurries, lengths = position.player == self._winner, []
        for move in position.moves():
            self._prover.budget.spend()
            child = position.play(move)
            if not hurries or winner_of(self._prover, child) == self._winner:
                lengths.append(1 + (yield child, self._count(child)))
                if hurries and lengths[-1] == 1:
                    break
        length = (min if hurries else max)(lengths, default=0)
        self._table.store(position, length)
        return length
