from dataclasses import dataclass
from math import inf

import pytest

from lazytree import TooDeepError, chance, deepen, expectiminimax, from_nested, prune
from lazytree.search.estimates import averaging_scorer
from tests.support import Countdown
from tictactoe import Board


@dataclass(frozen=True)
class Race:
    """A running margin. To stop ends the game `prize` ahead; to grab leads far, and then loses."""

    prize: float
    moves_made: tuple = ()
    player: int = 1

    def moves(self):
        return {(): ["grab", "stop"], ("grab",): ["take back"]}.get(self.moves_made, [])

    def play(self, move):
        return Race(self.prize, (*self.moves_made, move), -self.player)

    def score(self):
        return {(): 0, ("grab",): 30, ("stop",): self.prize}.get(self.moves_made, -5)


def test_a_real_win_outranks_a_running_margin():
    first = next(deepen(Race(2)))
    assert (first.move, first.value) == ("stop", 2)


@pytest.mark.parametrize("prize", [0.25, 2, 2.5, 10**500, inf])
@pytest.mark.parametrize("guess", [0.5, 1e308, 10**600, inf])
def test_a_real_win_outranks_every_estimate(prize, guess):
    first = next(deepen(Race(prize), estimate=lambda _: guess))
    assert (first.move, first.value) == ("stop", prize)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_an_estimate_keeps_its_own_scale(scale):
    first = next(deepen(Board(), estimate=lambda board: scale * board.cells.index("X")))
    assert (first.move, first.value, first.proven) == (8, 8 * scale, False)


@pytest.mark.parametrize("scale", [0.001, 1, 1e9])
def test_averaged_estimates_keep_their_proportions(scale):
    def best(lists):
        tree = prune(2, from_nested(lists))
        score = averaging_scorer(lambda position: scale * position.play(0).score(), tree)
        return expectiminimax(tree, score=score).label.move

    assert best([chance([[1], [100]]), chance([[40], [40]])]) == 0
    assert best([chance([[100], [100]]), 0.5]) == 1


@pytest.mark.slow
def test_deepen_gives_its_own_advice_at_its_last_depth():
    results = []
    with pytest.raises(TooDeepError, match="solve") as caught:
        results.extend(deepen(Countdown(300)))
    assert (results[-1].depth, "prune" in str(caught.value)) == (250, False)


def test_deepen_refuses_dice_at_any_depth():
    with pytest.raises(ValueError, match="expectiminimax"):
        list(deepen(from_nested([[[chance([1, 2])]]]).label))
