"""The command line with its default options: `python -m benchmarks.commands` times every one."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import product

from benchmarks.worker import cold

GAMES = "tictactoe", "4,4,4", "5,5,4", "6,5,4", "19,19,5", "qubic", "connect4", "othello", "nim"
COMMANDS = [*product(("solve", "compare", "analyze"), GAMES), ("compare", "pig")]


def run(command: str, game: str) -> int:
    """The exit code of a whole command, from the start of its process."""
    arguments = [sys.executable, "-m", "tictactoe", command, "--game", game]
    return subprocess.run(arguments, capture_output=True).returncode


def timings() -> Iterator[tuple[float, str, str]]:
    """The seconds that each command takes on each game, in a single run."""
    return ((cold(__spec__.name, "run", *each).seconds, *each) for each in COMMANDS)


if __name__ == "__main__":
    for seconds, command, game in timings():
        print(f"{seconds:4.1f} s  tictactoe {command} --game {game}", flush=True)
