"""The whole check of a right program, beside release b1d2b6f's: `python -m benchmarks.checking`.

The program is plain minimax with `deepcopy`, as most are: the sample `cs50_right.py` if
LAZYTREE_TEST_DATA is set, and otherwise the tests' own. Each time is a whole process's CPU time.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.release import RELEASE, ROOT, unpack_release
from tests.tictactoe.cli.students import RIGHT, SLOW

LIMIT = 1 / 3


def seconds_to_check(program: Path, source: Path, *options: str) -> float:
    command = [sys.executable, "-m", "tictactoe", "check", str(program), "--json", *options]
    before = os.times()
    done = subprocess.run(command, cwd=source, capture_output=True, check=True)
    after = os.times()
    if not json.loads(done.stdout)["complete"]:
        raise RuntimeError(f"the check in {source} did not reach the end")
    return sum(after[2:4]) - sum(before[2:4])


def main(rounds: int) -> None:
    with TemporaryDirectory() as name:
        old, program = Path(name, "old"), Path(name, "right.py")
        unpack_release(old)
        program.write_text(RIGHT + SLOW, encoding="utf-8")
        if data := os.environ.get("LAZYTREE_TEST_DATA"):
            program = Path(data).resolve().parent / "cases" / "programs" / "cs50_right.py"
        before = seconds_to_check(program, old, "--seconds", "3600")  # Once, since it is slow.
        now = min(seconds_to_check(program, ROOT) for _ in range(rounds))
    print(
        f"Checking {program.name} to the end: {now:.1f} s, against {before:.1f} s for {RELEASE}: "
        f"{now / before:.2f} of the time (limit {LIMIT:.2f})"
    )


if __name__ == "__main__":
    main(rounds=3)
