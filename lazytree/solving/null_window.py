"""The exact search. It asks one kind of question: is this position worth at least `goal`?

That is alpha-beta with a null window, which cuts off as early as anything can. An answer is only
ever a bound, so the table stores bounds, and a few well-chosen questions pin a value down.

The order of the moves decides how much is cut off. A game may give one in `candidates`. For any
other game the search finds its own, from the table, the number of replies, and each move's history.
"""

from collections.abc import Generator, Hashable, Iterable, Iterator
from functools import partial
from math import inf
from operator import itemgetter
from typing import TypeAlias, TypeVar

from lazytree._support.limits import TABLE_SIZE, Budget, Memo
from lazytree.errors import TooDeepError
from lazytree.kit.arguments import is_hashable, require_hashable
from lazytree.kit.optional import hints_for, orders_moves
from lazytree.position import Move, Position
from lazytree.position_checks import require_player, require_score

MAX_PLIES = 2**17
_WIDE = 64  # To keep so many replies for each of so many moves would take too much memory.
_FAVOURITES = 3
_RANK = itemgetter(0)

A = TypeVar("A")
Bounds: TypeAlias = tuple[float, float]
Recursion: TypeAlias = Generator[tuple[Position, "Recursion[A]"], A, A]


def run(position: Position, call: Recursion[A]) -> A:
    """Run a recursion that is written as generators, on a stack that Python does not limit.

    Where a plain function would call itself, a generator yields the position and the inner
    generator, and is sent the result.
    """
    line, calls, result, next_check = [position], [call], None, 64
    while True:
        try:
            position, call = calls[-1].send(result)  # type: ignore[arg-type]
        except StopIteration as returned:
            line.pop()
            calls.pop()
            result = returned.value
            if not calls:
                return result  # type: ignore[no-any-return]
        else:
            line.append(position)
            calls.append(call)
            result = None
            if len(line) == next_check:  # A search that meets a cycle goes round it for ever,
                _require_an_end(line)  # so an occasional look is enough to catch it.
                next_check *= 2


def _require_an_end(line: list[Position]) -> None:
    seen = set()
    for position in line:
        if position in seen:
            raise TooDeepError(
                f"The position {position!r} repeats along a line of play, so the game need never "
                "end. retrograde(position) solves such a game, and predict and computer can too."
            )
        seen.add(position)
    if len(line) >= MAX_PLIES:
        raise TooDeepError(
            f"A line of play ran to {MAX_PLIES:,} plies. If the game has no end, "
            "search prune(depth, game_tree(...))."
        )


def score_of(position: Position) -> float:
    return require_score(position.score(), position)


class _History(Memo[int]):
    """For each move of one side, the nodes of all the searches that the move has settled."""

    def __missing__(self, move: Move) -> int:
        return 0


class NullWindowSearch:
    """The table and the node count of one search, private to the call that made it."""

    def __init__(
        self, game: Position, budget: Budget | int | None = None, table_size: int = TABLE_SIZE
    ) -> None:
        self.key, self.bounds, self.candidates = hints_for(game)
        self._learns = not orders_moves(game) and all(map(is_hashable, game.moves()))
        self.table: Memo[Bounds] = Memo(table_size)
        self._history = {1: _History(table_size), -1: _History(table_size)}
        self.budget = budget if isinstance(budget, Budget) else Budget(budget)
        if self.budget.left:
            self.budget.spend()  # the root
        require_hashable(self.key(game))

    def known(self, position: Position) -> Bounds:
        """What can be said of the value without searching."""
        if not position.moves():
            return (final := score_of(position)), final
        require_player(position.player)
        return self.noted(position)

    def noted(self, position: Position) -> Bounds:
        """What the table or the game's hints say. Unlike `known`, this does not list the moves."""
        lower, upper = self.table.get(self.key(position)) or self.bounds(position)
        return require_score(lower, position), require_score(upper, position)

    def assured(self, position: Position, move: Move) -> float:
        """The least that `move` is `noted` to be worth to its player, unless it changes nothing."""
        lower, upper = self.noted(child := position.play(move))
        return -inf if child == position else lower if position.player > 0 else -upper

    def choices(self, position: Position) -> Iterable[Move]:
        """The moves worth trying, the most promising first; none when the game is over."""
        if self._learns:
            return sorted(position.moves(), key=partial(self.assured, position), reverse=True)
        return self.candidates(position) or position.moves()

    def test(self, position: Position, goal: float) -> float:
        """A lower bound of at least `goal` if the value reaches it, or else an upper bound."""
        lower, upper = self.noted(position)
        if lower >= goal or upper < goal:
            return lower if lower >= goal else upper
        if not self._learns:
            search = self._in_given_order(position, self.key(position), lower, upper, goal)
        elif moves := position.moves():
            search = self._in_learned_order(position, moves, lower, upper, goal)
        else:
            return score_of(position)
        return require_score(run(position, search), position)  # A hint may be a NumPy number.

    def _in_given_order(
        self, position: Position, key: Hashable, lower: float, upper: float, goal: float
    ) -> Recursion[float]:
        """`test`, where the bounds leave the question open and the game has `candidates`."""
        if not (moves := self.candidates(position) or position.moves()):
            return score_of(position)
        maximising = require_player(position.player) > 0
        best = -inf if maximising else inf
        for move in moves:
            self.budget.spend()
            child = position.play(move)
            low, high = self.bounds(child)
            if low < goal <= high:  # Try the cheapest answer first: bounds, the table, a search.
                child_key = self.key(child)
                low, high = self.table.get(child_key) or (low, high)
                if low < goal <= high:
                    search = self._in_given_order(child, child_key, low, high, goal)
                    low = high = yield child, search
            value = low if low >= goal else high
            if value > best if maximising else value < best:
                best = value
            if (value >= goal) == maximising:
                break  # The player to move has found a move that settles it.
        self.table.store(key, (best, upper) if best >= goal else (lower, best))
        return best

    def _in_learned_order(
        self, position: Position, moves: Iterable[Move], lower: float, upper: float, goal: float
    ) -> Recursion[float]:
        """The same for a game with no `candidates`. Moves that did well elsewhere go first."""
        player, start = require_player(position.player), self.budget.used
        history, maximising = self._history[player], player > 0
        best = -inf if maximising else inf
        moves = sorted(moves, key=history.__getitem__, reverse=True)
        for move, child, replies, (low, high) in self._cheapest_first(position, moves, goal):
            if low < goal <= high:
                search = self._in_learned_order(child, replies or child.moves(), low, high, goal)
                low = high = yield child, search
            value = low if low >= goal else high
            if value > best if maximising else value < best:
                best = value
            if (value >= goal) == maximising:
                history.store(move, history[move] + self.budget.used - start)
                break
        self.table.store(self.key(position), (best, upper) if best >= goal else (lower, best))
        return best

    def _cheapest_first(
        self, position: Position, moves: Iterable[Move], goal: float
    ) -> Iterator[tuple[Move, Position, Iterable[Move], Bounds]]:
        """Each move with its child, the child's moves if they are at hand, and its bounds.

        First come the children that the table answers for, then the finished games, and then those
        with the fewest replies: that is the smallest search, and often the best move too. A move
        that earns another turn counts as leaving fewer than none.

        The first few `moves` have the best history, and count as leaving a fifth fewer. To try the
        same moves everywhere leads to the same positions, which the table then answers for.
        """
        unknown, unfinished, noted, spend = [], [], self.table.get, self.budget.spend
        key_of, bounds_of = self.key, self.bounds
        for move in moves:
            spend()
            child = position.play(move)
            bounds = noted(key := key_of(child)) or bounds_of(child)
            if bounds[0] < goal <= bounds[1]:
                unknown.append((move, child, key, bounds))
            else:
                yield move, child, (), bounds
        for place, (move, child, key, bounds) in enumerate(unknown):
            if width := len(replies := child.moves()):
                size = 0.8 * width if place < _FAVOURITES else width
                rank = -width if child.player == position.player else size
                kept = replies if width < _WIDE else ()
                unfinished.append((rank, move, child, kept, key, bounds))
            else:
                self.table.store(key, final := (score_of(child),) * 2)
                yield move, child, (), final
        for _, move, child, replies, key, bounds in sorted(unfinished, key=_RANK):
            yield move, child, replies, noted(key) or bounds  # A sibling may have met it.
