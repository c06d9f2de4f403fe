"""`tictactoe solve`."""

from collections.abc import Sequence
from typing import Any

import click

from lazytree import Outcome, Solution
from lazytree.drawing.display import status
from lazytree.kit.optional import move_namer, side_name
from lazytree.kit.wording import interval, number, plural
from lazytree.solving.analysis import Analysis
from tictactoe.cli import budgets, console, options
from tictactoe.cli.games import Game
from tictactoe.cli.progress import progress
from tictactoe.cli.workers import processes
from tictactoe.proof.unfolding import stored_move

_LONGEST_LINE = 100
_FROM_THE_PROOF = (
    "{} wins with best play, starting at {}. This comes from the stored proof, which you can check "
    "with: tictactoe proof check"
)


@click.command()
@options.takes_position(dice=False)
@options.count("--max-nodes", None, "The budget. By default, a few seconds' work.")
@options.jobs
@options.as_json
def solve(game: Game, position: Any, max_nodes: int | None, jobs: int, as_json: bool) -> None:
    """Find the value of BOARD, its best line, and the outcome of every move.

    Values are from X's side. "Wins in 2" is a win on the mover's second move from now.

    \b
    Examples:
      tictactoe solve "XO. .X. ..O"
      tictactoe solve --game connect4 5554224333234511764415115
      tictactoe solve --game 5,5,4 "c3 b2 d3" --json
      tictactoe solve --game othello --file ending.txt --jobs 2
    """
    say = (lambda _: None) if as_json else console.say
    stored = stored_move(position)  # The solver has no hope there, but may still judge some moves.
    budget = max_nodes or budgets.for_solver(position, 400_000 if stored is None else 10_000)
    latest: list[Solution] = []

    def follow(so_far: Solution, share: float) -> None:
        latest[:] = [so_far]
        report(f"{so_far.nodes:,} nodes, {_known(so_far)}", share)

    analysis = Analysis(position, budget, follow)
    say(f"{status(position)}.")
    if stored is not None:
        say(_FROM_THE_PROOF.format(side_name(position, position.player), stored))
    try:
        with progress("solving") as report:
            solution = analysis.solution()
    except KeyboardInterrupt:
        for so_far in latest:
            console.complain(f"Stopped after {so_far.nodes:,} nodes, {_known(so_far)}.")
        raise
    say(_verdict(position, solution, analysis.win, stored))
    with progress("finding the best line") as report:
        line = analysis.best_line()
    if line:
        say(f"Best line: {_named(position, line)}")
    with progress("judging each move") as report, processes(jobs) as executor:
        outcomes = analysis.predictions(executor)
    if as_json:
        moves = [_move_record(position, move, outcome) for move, outcome in outcomes.items()]
        facts = {"game": game.name, "player": position.player, **_fields(solution)}
        console.show_json({**facts, "best_line": line, "moves": moves, "stored_move": stored})
        return
    console.show(f"\n{console.outcomes(outcomes)}")
    unknown = any(outcome.result == "unknown" for outcome in outcomes.values())
    if stored is None and (unknown or not solution.proven):
        say(f"\nThe search stopped at its budget. Raise it with --max-nodes {_next(budget)}.")


def _verdict(position: Any, solution: Solution, win: Sequence[Any], stored: int | None) -> str:
    nodes = plural(solution.nodes, "node")
    if solution.proven:
        result = f"a win for {side_name(position, solution.value)}" if solution.value else "a draw"
        return f"Value {number(solution.value)}: {result} with best play ({nodes})."
    if stored is not None:
        return f"The proof does not say how soon: {_known(solution)}."
    advice = f"Most promising move so far: {_named(position, [solution.move])}"
    if win:
        mover, how = side_name(position, position.player), "by threats" if win[1:] else "with"
        advice = f"{mover} wins {how}: {_named(position, win)}"
    return f"Not solved in {nodes}: {_known(solution)}.\n{advice}"


def _known(solution: Solution) -> str:
    return f"value {interval(solution.lower, solution.upper)}"


def _named(position: Any, line: Any) -> str:
    names = " ".join(map(move_namer(position), line[:_LONGEST_LINE]))
    return names if len(line) <= _LONGEST_LINE else f"{names} … ({len(line):,} moves in all)"


def _next(budget: int) -> int:
    """About ten times as much, as a round number."""
    return 10 * round(budget, 1 - len(str(budget)))


def _fields(solution: Solution) -> dict[str, Any]:
    names = "value", "move", "lower", "upper", "proven", "nodes"
    return {name: getattr(solution, name) for name in names}


def _move_record(position: Any, move: Any, outcome: Outcome) -> dict[str, Any]:
    facts = {name: getattr(outcome, name) for name in ("result", "plies", "margin")}
    return {"move": move, "name": move_namer(position)(move), **facts}
