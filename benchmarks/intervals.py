"""Race alpha-beta against itself while every core is busy: its speed-up should come out as 1."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from typing import Any

from more_itertools import take

from lazytree import alphabeta, compare, compare_many, game_tree, random_positions
from tictactoe import Board, ConnectFour

_RUNS_IN_A_ROUND, _LEAST_SHARE, _WIDEST = 20, 0.9, 1.5
# It ends with its parent's end of the pipe, so that it cannot be left spinning.
_SPIN = """
import sys, threading
def spin():
    while True: pass
threading.Thread(target=spin, daemon=True).start()
sys.stdin.read()
"""


def races() -> dict[str, Callable[..., Any]]:
    sample = [*map(game_tree, take(20, random_positions(ConnectFour(), 6)))]
    return {
        "3x3, four moves in": partial(compare, game_tree(Board.parse("XO. X.O ..."))),
        "3x3, one move in": partial(compare, game_tree(Board().play(0))),
        "20 Connect Four positions": partial(compare_many, sample, depths=[2]),
    }


@contextmanager
def busy_cores() -> Iterator[None]:
    command = [sys.executable, "-c", _SPIN]
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 2):
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE))
        yield


def main(rounds: int) -> None:
    runs = _RUNS_IN_A_ROUND * rounds
    print(f"\nAlpha-beta against itself, {runs} times, with every core busy:")
    with busy_cores():
        for name, race in races().items():
            rows = [race(first=alphabeta, again=alphabeta)[1] for _ in range(runs)]
            share = sum(row.speedup_low <= 1 <= row.speedup_high for row in rows) / runs
            width = median(row.speedup_high / row.speedup_low for row in rows)
            print(
                f"{name:26} 1 is in {share:.0%} of the intervals (at least {_LEAST_SHARE:.0%}); "
                f"median top / bottom {width:.2f} (under {_WIDEST})"
                + " MISSED"
                * (share < _LEAST_SHARE or width >= _WIDEST),
                flush=True,
            )


if __name__ == "__main__":
    main(5)
