"""Pig: roll a die as often as you dare."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from fractions import Fraction
from typing import Any, Self

from lazytree.drawing.drawable import Drawable
from lazytree.errors import IllegalMoveError
from lazytree.games.pig_notation import read_pig
from lazytree.kit.arguments import whole_number
from lazytree.kit.frozen import changed, options
from lazytree.position import CHANCE
from lazytree.reading.turn import read_player

_FACES, _SIXTH = (1, 2, 3, 4, 5, 6), Fraction(1, 6)


@dataclass(frozen=True, init=False, repr=False)
class Pig(Drawable):
    """A player rolls a die until they hold, which adds the rolls to their score, or roll a 1.

    A 1 loses all that is `at_stake`, and ends the turn. Whoever's score and stake reach `target`
    wins at once. The moves are "roll" and "hold". After "roll" the `player` is `CHANCE`, and the
    moves are the faces of the die.

    >>> print(Pig(20).play("roll").play(5))
    X 0, O 0, first to 20
    X has 5 at stake
    """

    target: int
    scores: tuple[int, int]  # what X and O have made safe
    at_stake: int  # the sum of this turn's rolls
    turn: int  # whose turn it is, even while the die is rolling
    rolling: bool

    def __init__(
        self,
        target: int = 100,
        scores: Iterable[int] = (0, 0),
        at_stake: int = 0,
        player: int | str = 1,
        rolling: bool = False,
    ) -> None:
        if not isinstance(scores, Iterable) or len(scores := tuple(scores)) != 2:
            raise TypeError(f"scores must be a pair, X's and then O's, not {scores!r}")
        target, stake = whole_number("target", target, 1), whole_number("at_stake", at_stake)
        x, o = (whole_number("a score", score, 0, target - 1) for score in scores)
        vars(self).update(target=target, scores=(x, o), at_stake=stake)
        vars(self).update(turn=read_player(player), rolling=bool(rolling))
        if rolling and self._is_won():
            raise ValueError("the game is over, so the die cannot be rolling")

    @classmethod
    def parse(cls, text: Any, target: int = 100, player: int | str | None = None) -> Self:
        """Read X's score, O's and any stake, as in "40 35 12"; or moves, as in "roll 5 hold"."""
        return read_pig(cls, text, target, player)

    @property
    def player(self) -> int:
        return CHANCE if self.rolling else self.turn

    def moves(self) -> tuple[Any, ...]:
        """A turn starts with a roll, so two timid players cannot hold for ever."""
        if self.rolling:
            return _FACES
        return () if self._is_won() else ("roll", "hold") if self.at_stake else ("roll",)

    def play(self, move: Any) -> Self:
        """The position after a choice, or after the die shows a face."""
        if move not in (moves := self.moves()):
            choices = f"the moves here are {moves}" if moves else "the game is over"
            raise IllegalMoveError(f"cannot play {move!r}: {choices}")
        if move == "roll":
            return changed(self, rolling=True)
        if move == "hold":
            (x, o), stake = self.scores, self.at_stake
            scores = (x + stake, o) if self.turn > 0 else (x, o + stake)
            return changed(self, scores=scores, at_stake=0, turn=-self.turn)
        if move == 1:
            return changed(self, at_stake=0, turn=-self.turn, rolling=False)
        return changed(self, at_stake=self.at_stake + int(move), rolling=False)

    def score(self) -> float:
        """±1 once the game is won. Until then, a guess from the scores, stake and turn."""
        if self._is_won():
            return self.turn
        # Rolling until 20 makes about 8 points from nothing, and 20 from 20. Without this, a
        # search would always roll, since that puts the opponent's turn beyond its last ply.
        by_rolling = 8 + 0.6 * self.at_stake
        this_turn = by_rolling if self.rolling else max(by_rolling, self.at_stake)
        x, o = self.scores
        return (x - o + self.turn * (this_turn - 4)) / (self.target + 4)  # 4 is half a turn.

    def probability(self, face: int) -> Fraction:
        """The die is fair."""
        return _SIXTH

    def _is_won(self) -> bool:
        return self.scores[self.turn < 0] + self.at_stake >= self.target

    def _caption_(self) -> str:
        """The two scores, with the stake beside its owner's, as in "40+12 : 35"."""
        x, o = self.scores
        stake = f"+{self.at_stake}"
        return f"{x}{stake} : {o}" if self.turn > 0 else f"{x} : {o}{stake}"

    def __str__(self) -> str:
        (x, o), side = self.scores, "X" if self.turn > 0 else "O"
        news = ", and is rolling" if self.rolling else ", and has won" if self._is_won() else ""
        return f"X {x}, O {o}, first to {self.target}\n{side} has {self.at_stake} at stake{news}"

    def __repr__(self) -> str:
        given = options(self, scores=(0, 0), at_stake=0, turn=1, rolling=False)
        return f"Pig({self.target}{given.replace('turn', 'player')})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self)
