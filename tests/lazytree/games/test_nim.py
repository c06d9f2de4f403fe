from functools import reduce
from itertools import product
from operator import xor

import pytest

from lazytree import solve
from lazytree.games import Nim


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("max_take", [None, 2])
def test_boutons_rule(misere, max_take):
    for heaps in product(range(6), repeat=3):
        sizes = [heap % (max_take + 1) if max_take else heap for heap in heaps]
        wins = bool(reduce(xor, sizes)) != (misere and max(sizes) <= 1)
        assert solve(Nim(heaps, max_take, misere)).value == (1 if wins else -1)


def test_moves_and_their_names():
    nim = Nim.parse("[3, 0, 1]", max_take=2)
    assert nim.moves() == ((0, 1), (0, 2), (2, 1))
    assert list(map(nim.move_name, [*nim.moves(), (26, 4)])) == ["a1", "a2", "c1", "aa4"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Nim([-1]), "at least 0"),
        (lambda: Nim([10**9]), "at most"),
        (lambda: Nim([3], max_take=0), "max_take"),
        (lambda: Nim([3], 2).play((0, 3)), "from 1 to 2"),
        (lambda: Nim([3, 0]).play((1, 1)), "empty"),
        (lambda: Nim([3]).play((-1, 1)), "out of range"),
        (lambda: Nim([3]).play(1), "a pair"),
        (lambda: Nim([0]).play((0, 1)), "game is over"),
        (lambda: Nim.parse("3 x"), "'x' is not a heap"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ValueError, match=words):
        call()
