"""`tictactoe analyze`."""

from collections.abc import Iterator
from random import Random
from typing import Any

import click
from more_itertools import take

from lazytree import Solution, census
from lazytree.drawing.labels import card_of
from lazytree.drawing.table import Sheet
from lazytree.kit.optional import move_namer, side_name
from lazytree.kit.wording import interval, number
from lazytree.random_play import random_moves
from lazytree.solving.analysis import Analysis
from tictactoe.cli import budgets, console, options
from tictactoe.cli.games import Game
from tictactoe.cli.progress import progress


@click.command()
@options.takes_position(dice=False)
@options.count("--depth", None, "Count positions only N plies deep.", least=0)
@click.option("--symmetry", is_flag=True, help="Count turns and reflections as one position.")
@options.count("--sample", 5, "How many positions to show with their best move.", least=0)
@click.option("--seed", type=int, default=0, metavar="N", help="Choose another sample.")
@options.count("--max-positions", None, "Stop before a depth that would pass N positions.")
@options.count("--max-nodes", None, "The solver's budget for the census, and again for the sample.")
@options.as_json
def analyze(
    game: Game,
    position: Any,
    depth: int | None,
    symmetry: bool,
    sample: int,
    seed: int,
    max_positions: int | None,
    max_nodes: int | None,
    as_json: bool,
) -> None:
    """Count the positions that follow from BOARD and who wins them, and solve a sample.

    By default, the budgets allow a few seconds' work.

    \b
    Examples:
      tictactoe analyze
      tictactoe analyze --symmetry --sample 10
      tictactoe analyze --game connect4:4x4 --depth 6 --json
    """
    max_nodes = max_nodes or budgets.for_solver(position, 110_000)
    with progress("counting") as report:
        table = census(
            position,
            depth=depth,
            symmetry=symmetry,
            max_positions=max_positions or budgets.for_solver(position, 100_000),
            max_nodes=max_nodes,
            progress=lambda share: report("", share),
        )
    if not as_json:
        kind = f"Distinct positions{' up to symmetry' * symmetry}"
        console.say(f"{kind}, by their result with best play:")
        console.show_sheets(table._sheets_())
        if not table.complete and table[-1].depth != depth:
            console.say("The count stopped at its budget. Raise it with --max-positions.")
    lines, solutions = _sample(position, sample, table[-1].depth, Random(seed)), {}
    with progress("solving the sample") as report:
        for done, each in enumerate(lines):
            report(f"{done} of {len(lines)}", done / len(lines))
            solutions[each] = Analysis(each, max_nodes // len(lines)).solution()
    if as_json:
        facts = {"game": game.name, "positions": table.total, "complete": table.complete}
        solved = [_record(each, lines[each], solutions[each]) for each in lines]
        console.show_json({**facts, "census": table.records(), "sample": solved})
        return
    if lines:
        rows = [_row(position, each, lines[each], solutions[each]) for each in lines]
        console.say("\nA sample, with values from X's side:")
        console.show_sheets([Sheet(["position", "to move", "best move", "value"], rows)])
    if any(row.unknown for row in table) or not all(each.proven for each in solutions.values()):
        console.say("\nThe solver stopped at its budget. Raise it with --max-nodes.")


def _sample(start: Any, wanted: int, deepest: int, rng: Random) -> dict[Any, list[Any]]:
    """Different unfinished positions from random play, each with the moves that led to it."""
    found: dict[Any, list[Any]] = {}
    for _ in range(20 * min(wanted, 10_000)):
        played = take(rng.randint(0, deepest), random_moves(start, rng))
        position = played[-1][1] if played else start
        if position.moves():
            found.setdefault(position, [move for move, _ in played])
        if len(found) == wanted:
            break
    return dict(sorted(found.items(), key=lambda item: len(item[1])))


def _record(position: Any, line: list[Any], solution: Solution) -> dict[str, Any]:
    facts = {"position": repr(position), "moves_played": line, "player": position.player}
    return {**facts, "value": solution.value, "move": solution.move, "proven": solution.proven}


def _names(position: Any, line: list[Any]) -> Iterator[str]:
    for move in line:
        yield move_namer(position)(move)
        position = position.play(move)


def _row(start: Any, position: Any, line: list[Any], solution: Solution) -> list[str]:
    played = f"after {' '.join(_names(start, line))}" if line else "the start"
    face, side = card_of(position).face() or played, side_name(position, position.player)
    if solution.proven:
        return [face, side, move_namer(position)(solution.move), number(solution.value)]
    return [face, side, "unknown", interval(solution.lower, solution.upper)]
