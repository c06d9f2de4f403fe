"""`alphabeta` on Connect Four, against the same call in an earlier release.

Both are loaded in one process and take turns, so that whatever slows the machine slows both.
"""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks.release import RELEASE, ROOT, unpack_release

LIMIT, _PACKAGES = 0.8, ("lazytree", "tictactoe")


def main(rounds: int = 5) -> None:
    """Run the race in a process of its own, since it loads the packages twice."""
    subprocess.run([sys.executable, "-m", __spec__.name, str(rounds)], cwd=ROOT, check=True)


def _search_in(folder: Path) -> Callable[[], Any]:
    """The search, by the packages in `folder`."""
    for name in [name for name in sys.modules if name.startswith(_PACKAGES)]:
        del sys.modules[name]
    sys.path.insert(0, str(folder))
    from lazytree import alphabeta, game_tree, prune, stats
    from tictactoe import ConnectFour

    def search() -> Any:
        result = alphabeta(prune(8, game_tree(ConnectFour())), score=lambda end: end.winner or 0)
        return result.label.value, result.label.move, stats(result).by_depth

    return search


def _seconds(work: Callable[[], Any]) -> float:
    start = process_time()
    work()
    return process_time() - start


def _race(rounds: int, folder: Path) -> str:
    unpack_release(folder)
    theirs, ours = _search_in(folder), _search_in(ROOT)
    if ours() != theirs():
        sys.exit(f"The answers DISAGREE: ours is {ours()}, against {theirs()}")
    ratio = median(_seconds(ours) / _seconds(theirs) for _ in range(10 * rounds))
    return f"{ratio:.2f}{' MISSED' * (ratio > LIMIT)} (limit {LIMIT})"


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        verdict = _race(int(sys.argv[1]) if sys.argv[1:] else 5, Path(temporary))
    print(f"\nalphabeta, Connect Four, depth 8, over the time of {RELEASE}: {verdict}")
