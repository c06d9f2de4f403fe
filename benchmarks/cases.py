"""The work to time, with the peer or the known answer that checks it, and its limits."""

from math import inf
from typing import Any, NamedTuple

Call = tuple[Any, ...]  # a module, a function in it, and the arguments
OURS, SPIEL, EASY = "benchmarks.ours", "benchmarks.with_open_spiel", "benchmarks.with_easyai"
BULLY, COMMANDS = "benchmarks.with_bitbully", "benchmarks.commands"
MONTE_CARLO, STYLE = "benchmarks.monte_carlo", "benchmarks.style"
UNIT: Call = (SPIEL, "minimax_3x3")


class Case(NamedTuple):
    """With `rivals`, the limit is a multiple of the fastest; with none, of the unit U."""

    name: str
    ours: Call
    limit: float
    peer: str = ""
    rivals: tuple[Call, ...] = ()
    answer: Any = None  # what to expect when there is no rival to agree with
    items: int = 1  # the time is a mean over this many
    needs_data: bool = False


def _easy(side: int) -> tuple[Call, ...]:
    return tuple((EASY, "solve", side, algorithm) for algorithm in ("Negamax", "SSS", "DUAL"))


def _spiel(game: str, depth: int) -> tuple[Call, ...]:
    return ((SPIEL, "alphabeta", game, depth),)


def _style(name: str, limit: float, *call: str, search: str = "minimax") -> Case:
    return Case(f"style: {name}", (STYLE, *call), limit, search, ((STYLE, "library", search),))


def _table(name: str, game: str, depth: int | None) -> Case:
    ours, rival = ((OURS, "search", each, game, depth) for each in ("memo_alphabeta", "alphabeta"))
    return Case(f"memo_alphabeta, {name}", ours, 0.85, "alphabeta", (rival,))


CASES = [
    Case("minimax, 3x3", (OURS, "minimax_3x3"), 0.85, "OpenSpiel", (UNIT,)),
    Case("alphabeta, 3x3", (OURS, "alphabeta_3x3"), 0.9, "OpenSpiel", _spiel("tic_tac_toe", 9)),
    Case(
        "alphabeta, Connect Four, depth 8",
        (OURS, "connect_four_depth_8"),
        1.2,
        "OpenSpiel",
        _spiel("connect_four", 8),
    ),
    Case(
        "alphabeta, Othello, depth 8",
        (OURS, "othello_depth_8"),
        0.85,
        "OpenSpiel",
        _spiel("othello", 8),
    ),
    Case("alphabeta, Qubic, depth 4", (OURS, "qubic_depth_4"), 1, answer=True),
    _table("3x3", "3x3", None),
    _table("Connect Four, 8", "connect4", 8),
    _style("minimax with fold", 1.5, "public_fold"),
    _style("after one map_tree", 2, "one_map"),
    _style("Hughes's pipeline", 4, "hughes"),
    _style("after one's own prune", 5, "own_prune"),
    _style("reference.minimax", 15, "reference", "minimax"),
    _style("reference.alphabeta", 8, "reference", "alphabeta", search="alphabeta"),
    Case("solve 3x3", (OURS, "solve_3x3"), 0.005, answer=0),
    Case("solve 3x3", (OURS, "solve_3x3"), 1 / 3, "easyAI", _easy(3)),
    Case("solve 4,4,4", (OURS, "solve_mnk", 4, 4, 4), 0.03, answer=0),
    Case("solve 4,4,4", (OURS, "solve_mnk", 4, 4, 4), 1 / 100, "easyAI", _easy(4)),
    Case("solve 5,5,4", (OURS, "solve_mnk", 5, 5, 4), 4, answer=0),
    Case("solve 6,5,4", (OURS, "solve_mnk", 6, 5, 4), 12, answer=1),
    Case("Connect Four middle-easy", (OURS, "connect_four_set"), 3, answer=True, needs_data=True),
    Case(
        "Connect Four middle-easy",
        (OURS, "connect_four_set"),
        inf,
        "BitBully",
        ((BULLY, "connect_four_set"),),
        needs_data=True,
    ),
    Case("Othello FFO 1 to 7", (OURS, "ffo", 7), 2, answer=True, needs_data=True),
    Case("Othello FFO 1 to 19", (OURS, "ffo", 19), 60, answer=True, needs_data=True),
    Case(
        "Qubic forced_win, mean",
        (OURS, "forcing_lines"),
        0.1,
        answer=300,
        items=300,
        needs_data=True,
    ),
    Case(
        "Monte Carlo, 5,000 playouts",
        (MONTE_CARLO, "ours", 5000),
        1,
        "OpenSpiel",
        ((MONTE_CARLO, "theirs", 5000),),
    ),
    Case(
        "import the folds",
        ("lazytree.search.folds", None),
        1,
        "easyAI",
        (("easyAI.games", None),),
    ),
]


def command_case(command: str, game: str) -> Case:
    return Case(f"tictactoe {command} -g {game}", (COMMANDS, "run", command, game), 10, answer=0)
