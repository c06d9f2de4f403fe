"""Run the library and its peers on the same work, and print ratios and peak memory."""

import os
import platform
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from compileall import compile_dir
from importlib.metadata import PackageNotFoundError, version
from math import inf
from pathlib import Path

from benchmarks import against_release, calls, checking, intervals, plain_games, tournament
from benchmarks.cases import (
    CASES,
    COMMANDS,
    MONTE_CARLO,
    OURS,
    STYLE,
    UNIT,
    Call,
    Case,
    command_case,
)
from benchmarks.commands import timings
from benchmarks.worker import Run, cold

_ROW = "| {:32} | {:>10} | {:>10} | {:>20} | {:>6} | {:>8} | {:>8} |"
_PEERS = "open-spiel", "easyAI", "bitbully"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run the work whose name holds this")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; the fastest counts")
    options = parser.parse_args()
    cases = [case for case in CASES if options.only.lower() in case.name.lower()]
    if options.rounds < 1 or not (cases or options.only in _PARTS):
        parser.error(f"give at least one round, and a name such as solve, {', '.join(_PARTS)}")
    try:
        peers = ", ".join(f"{name} {version(name)}" for name in _PEERS)
    except PackageNotFoundError as error:
        sys.exit(f'{error.name} is not installed. Run: pip install ".[bench]"')
    if folder := os.environ.get("LAZYTREE_TEST_DATA"):
        os.environ["LAZYTREE_TEST_DATA"] = str(Path(folder).resolve())
    for package in ("lazytree", "tictactoe"):
        compile_dir(Path(__file__).parent.parent / package, quiet=1)  # as pip did for the peers
    print(f"Python {platform.python_version()} on {platform.machine()}; {peers}\n")
    print(_ROW.format("Work", "Ours", "Peer, or U", "Ratio", "Limit", "Our peak", "Peer's"))
    print("|---|--:|--:|--:|--:|--:|--:|")
    for case in cases:
        if case.needs_data and not folder:
            print(_ROW.format(case.name, "skipped", "", "no LAZYTREE_TEST_DATA", "", "", ""))
        else:
            print(_row(case, options.rounds), flush=True)
    for name, part in _PARTS.items():
        if options.only in ("", name):
            part(options.rounds)
            print(flush=True)


def _commands(rounds: int) -> None:
    _, command, game = max(timings())
    print(_row(command_case(command, game), rounds))


def _row(case: Case, rounds: int) -> str:
    ours, *rivals = _fastest([case.ours, *(case.rivals or [UNIT])], rounds)
    expected = [rival.answer for rival in rivals] if case.rivals else [case.answer]
    if any(answer != ours.answer for answer in expected):
        sys.exit(f"The answers to {case.name} DISAGREE: ours is {ours.answer}, against {expected}")
    peer, seconds = min(rivals, key=lambda run: run.seconds), ours.seconds / case.items
    ratio = seconds / peer.seconds
    return _ROW.format(
        case.name,
        f"{1000 * seconds:,.1f} ms",
        f"{1000 * peer.seconds:,.1f} ms",
        f"{ratio:.3g} {f'× {case.peer}' if case.peer else 'U'}" + " MISSED" * (ratio > case.limit),
        f"{case.limit:.3g}" if case.limit < inf else "",
        "" if case.ours[0] == COMMANDS else f"{ours.megabytes:.0f} MB",  # It ran in a child.
        f"{peer.megabytes:.0f} MB" if case.peer else "",
    )


def _fastest(calls: list[Call], rounds: int) -> list[Run]:
    """The calls take turns. Other work on the machine only ever adds time, so the least counts."""
    runs = [[cold(*call) for call in calls] for _ in range(rounds)]
    if all(run.seconds < 0.1 for run in runs[0]):  # Brief work is the most easily disturbed.
        runs += [[cold(*call) for call in calls] for _ in range(4 * rounds)]
    return [min(same, key=lambda run: run.seconds) for same in zip(*runs, strict=True)]


def _memory(_: int) -> None:
    for cells in ("....X....", "........."):
        nodes, peak = cold(OURS, "fold_memory", cells).answer
        print(f"- minimax over {nodes:,} nodes holds at most {peak / 1024:.0f} kB.")
    peak = cold(STYLE, "own_prune_memory", 9).answer
    print(f"- After a `prune` written with `node`, it holds at most {peak / 1024:.0f} kB.")
    for nodes in (1, 500_000, 2_000_000):
        megabytes = cold(OURS, "too_hard", nodes, 100_000).megabytes
        work = f"solve(ConnectFour(), max_nodes={nodes:_}, table_size=100_000)"
        print(f"- `{work}` peaks at {megabytes:.0f} MB.")


_PARTS: dict[str, Callable[[int], None]] = {
    "commands": _commands,
    "plain": plain_games.main,
    "release": against_release.main,
    "match": lambda _: print(cold(MONTE_CARLO, "duel").answer),
    "memory": _memory,
    "calls": calls.main,
    "checking": checking.main,
    "tournament": tournament.main,
    "intervals": intervals.main,
}

if __name__ == "__main__":
    main()
