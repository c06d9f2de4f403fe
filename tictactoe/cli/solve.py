"""`tictactoe solve`."""

from dataclasses import asdict, replace
from functools import reduce
from typing import Any

import click

import lazytree
from lazytree import Outcome, Solution
from lazytree.drawing.display import status
from lazytree.optional import offers, side_name
from lazytree.solving.analysis import Analysis
from lazytree.wording import interval, number, plural
from tictactoe.cli import console, options
from tictactoe.cli.games import Game

_LONGEST_LINE = 100


@click.command()
@options.takes_position()
@options.count(
    "--max-nodes", 1_000_000, "The solver's budget. Judging the moves may take six times as many."
)
@options.jobs
@options.as_json
def solve(game: Game, position: Any, max_nodes: int, jobs: int, as_json: bool) -> None:
    """Find the value of BOARD, its best line, and the outcome of every move.

    Values are from X's side. A turn is a move and its reply, so "wins in 2" is a win on the
    mover's second move from now.

    \b
    Examples:
      tictactoe solve "XO. .X. ..O"
      tictactoe solve --game connect4 5554224333234511764415115
      tictactoe solve --game 5,5,4 --json
      tictactoe solve --game othello --file ending.txt --jobs 2
    """
    with console.progress("solving") as report, options.processes(jobs) as executor:
        latest: list[Solution] = []

        def follow(so_far: Solution) -> None:
            latest[:] = [so_far]
            report(f"{so_far.nodes:,} nodes, {_known(so_far)}", so_far.nodes / max_nodes)

        try:
            solution = lazytree.solve(position, max_nodes=max_nodes, progress=follow)
        except KeyboardInterrupt:
            for so_far in latest:
                click.echo(f"\nStopped after {so_far.nodes:,} nodes, {_known(so_far)}.", err=True)
            raise
        report("finding the best line")
        line = Analysis(position, max_nodes).best_line() if solution.proven else []
        report("judging each move")
        each = _budget_for_a_move(position, solution, max_nodes)
        outcomes = lazytree.predict(position, max_nodes=each, executor=executor)
    if as_json:
        moves = [_move_record(position, move, outcome) for move, outcome in outcomes.items()]
        facts = {"game": game.name, "player": position.player, **asdict(solution)}
        console.show_json({**facts, "best_line": line, "moves": moves})
        return
    console.show(f"{outcomes}\n")
    console.say(f"{status(position)}.")
    if solution.proven:
        result = f"a win for {side_name(position, solution.value)}" if solution.value else "a draw"
        nodes = plural(solution.nodes, "node")
        console.say(f"Value {number(solution.value)}: {result} with best play ({nodes}).")
    else:
        console.say(_what_is_known(position, solution, max_nodes))
    if line:
        console.say(f"Best line: {_named(position, line)}")
    if not solution.proven or any(outcome.result == "unknown" for outcome in outcomes.values()):
        console.say(
            f"The search stopped at its budget. Raise it with --max-nodes {10 * max_nodes}."
        )


def _budget_for_a_move(position: Any, solution: Solution, max_nodes: int) -> int:
    """More where the position was hard, within a total. After a failure, only a glance."""
    share = max_nodes // max(1, len(position.moves()))
    return min(share + 8 * solution.nodes, 6 * share) if solution.proven else share // 4


def _move_record(position: Any, move: Any, outcome: Outcome) -> dict[str, Any]:
    return {"move": move, "name": position.move_name(move), **asdict(outcome)}


def _known(solution: Solution) -> str:
    return f"value {interval(solution.lower, solution.upper)}"


def _what_is_known(position: Any, solution: Solution, max_nodes: int) -> str:
    advice = f"Most promising move so far: {position.move_name(solution.move)}"
    if offers(position, "forcing_line") and (line := position.forcing_line(max_nodes // 20)):
        advice = f"{side_name(position, position.player)} wins by threats: {_named(position, line)}"
        score = reduce(type(position).play, line, position).score()  # A quicker win may exist.
        solution = replace(solution, lower=score) if score > 0 else replace(solution, upper=score)
    return f"Not solved in {plural(solution.nodes, 'node')}: {_known(solution)}.\n{advice}"


def _named(position: Any, line: Any) -> str:
    names = " ".join(map(position.move_name, line[:_LONGEST_LINE]))
    return names if len(line) <= _LONGEST_LINE else f"{names} … ({len(line):,} moves in all)"
