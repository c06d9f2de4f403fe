"""`solve` on games with no hints, against the few lines with `@cache` that a student would write.

Four of the games are in `../cases/plain_games.py` beside the published results.
"""

import os
import sys
from functools import cache
from math import inf
from pathlib import Path
from runpy import run_path
from statistics import geometric_mean
from typing import Any

from benchmarks.plain_games_own import FOR_A_MARGIN, FOR_A_WIN
from benchmarks.worker import cold
from lazytree import solve

_MODULE, _ROW = "benchmarks.plain_games", "| {:28} | {:>10} | {:>10} | {:>12} | {:>5} |"
_MEAN_LIMIT, _LIMIT, _OTHERS_LIMIT = 0.4, 1.25, 2
_SLOW = 10  # seconds, after which a game gets no more rounds


def _shared() -> dict[str, Any]:
    """What the file of four games defines, or nothing without it."""
    folder = os.environ.get("LAZYTREE_TEST_DATA")
    path = Path(folder or "", "../cases/plain_games.py")
    return run_path(str(path)) if folder and path.exists() else {"BENCHMARK": {}}


SHARED = _shared()
GAMES: dict[str, Any] = SHARED["BENCHMARK"] | FOR_A_WIN | FOR_A_MARGIN


def cached_value(start: Any, top: float) -> Any:
    """Minimax with a cache. It tries no more moves after one that is worth `top` to its player."""

    @cache
    def value(position: Any) -> Any:
        best = None
        for move in position.moves():
            found = position.player * value(position.play(move))
            if found >= top:
                return position.player * found
            best = found if best is None else max(best, found)
        return position.score() if best is None else position.player * best

    return value(start)


def ours(name: str) -> float:
    return solve(GAMES[name]).value


def baseline(name: str) -> Any:
    if name in SHARED["BENCHMARK"]:
        return SHARED["cached_winner"](GAMES[name])
    return cached_value(GAMES[name], 1 if name in FOR_A_WIN else inf)


def main(rounds: int = 3) -> None:
    print("\n" + _ROW.format("solve, with no hints", "Ours", "@cache", "Ratio", "Limit"))
    print("|---|--:|--:|--:|--:|")
    if names := SHARED["BENCHMARK"]:
        _show("Geometric mean", geometric_mean(_row(n, rounds, _LIMIT) for n in names), _MEAN_LIMIT)
    else:
        print(_ROW.format("The first four games", "skipped", "", "no data", ""))
    ratios = [_row(name, rounds, _OTHERS_LIMIT) for name in GAMES if name not in names]
    _show("Geometric mean of the others", geometric_mean(ratios), inf)


def _row(name: str, rounds: int, limit: float) -> float:
    """Show the fastest round of each side, and return their ratio."""
    mine = theirs = inf
    for _ in range(rounds):
        run, rival = cold(_MODULE, "ours", name), cold(_MODULE, "baseline", name)
        if run.answer != rival.answer:
            sys.exit(f"The answers to {name} DISAGREE: ours is {run.answer}, not {rival.answer}")
        mine, theirs = min(mine, run.seconds), min(theirs, rival.seconds)
        if theirs > _SLOW:
            break
    _show(name, mine / theirs, limit, f"{1000 * mine:,.0f} ms", f"{1000 * theirs:,.0f} ms")
    return mine / theirs


def _show(name: str, ratio: float, limit: float, mine: str = "", theirs: str = "") -> None:
    verdict = f"{ratio:.2g}" + " MISSED" * (ratio > limit)
    print(_ROW.format(name, mine, theirs, verdict, limit if limit < inf else ""), flush=True)


if __name__ == "__main__":
    main()
