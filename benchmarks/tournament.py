"""A tournament of a hundred files against one of ten, with as few open files as macOS allows."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

LIMIT = 2
ENTRY = "def choose(board):\n    return board.moves()[{} % len(board.moves())]\n"
COMMAND = """
import sys
if sys.platform != "win32":
    from resource import RLIMIT_NOFILE, getrlimit, setrlimit
    setrlimit(RLIMIT_NOFILE, (256, getrlimit(RLIMIT_NOFILE)[1]))
from tictactoe.cli.main import main
main()
"""


def seconds_a_game(entries: int) -> float:
    """The time of the whole command, with one opening, over the games that it plays."""
    with TemporaryDirectory() as folder:
        for number in range(entries):
            Path(folder, f"entry{number}.py").write_text(ENTRY.format(number))
        options = "--jobs", "2", "--openings", "1", "--json"
        command = [sys.executable, "-c", COMMAND, "tournament", f"{folder}/*.py", *options]
        started = perf_counter()
        done = subprocess.run(command, capture_output=True, check=True)
        seconds = perf_counter() - started
    table = json.loads(done.stdout)
    assert (len(table["games"]), table["forfeits"]) == (entries * (entries - 1), [])
    return seconds / len(table["games"])


def main(rounds: int) -> None:
    ten, hundred = (min(seconds_a_game(entries) for _ in range(rounds)) for entries in (10, 100))
    print(
        f"A game among 100 entries takes {hundred / ten:.2f} times as long as among 10 "
        f"(limit {LIMIT}): {1000 * hundred:.1f} ms against {1000 * ten:.1f} ms"
    )


if __name__ == "__main__":
    main(1)
