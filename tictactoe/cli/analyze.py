"""`tictactoe analyze`."""

from random import Random
from typing import Any

import click

from lazytree import Solution, census, solve
from lazytree.drawing.card import card_of
from lazytree.drawing.table import Sheet
from lazytree.optional import side_name
from lazytree.wording import interval, number
from tictactoe.cli import console, options
from tictactoe.cli.games import Game


@click.command()
@options.takes_position()
@options.count("--depth", None, "Count positions only N plies deep.", least=0)
@click.option("--symmetry", is_flag=True, help="Count turns and reflections as one position.")
@options.count("--sample", 5, "How many positions to show with their best move.", least=0)
@click.option("--seed", type=int, default=0, metavar="N", help="Choose another sample.")
@options.count("--max-positions", 200_000, "Stop before a depth that would pass N positions.")
@options.count("--max-nodes", 300_000, "The solver's budget for the census, and for the sample.")
@options.as_json
def analyze(
    game: Game,
    position: Any,
    depth: int | None,
    symmetry: bool,
    sample: int,
    seed: int,
    max_positions: int,
    max_nodes: int,
    as_json: bool,
) -> None:
    """Count the positions that follow from BOARD and who wins them, and solve a sample.

    \b
    Examples:
      tictactoe analyze
      tictactoe analyze --symmetry --sample 10
      tictactoe analyze --game connect4:4x4 --depth 6 --json
    """
    with console.progress("analysing") as report:
        table = census(
            position,
            depth=depth,
            symmetry=symmetry,
            max_positions=max_positions,
            max_nodes=max_nodes,
        )
        report("solving the sample")
        lines = _sample(position, sample, table[-1].depth, Random(seed))
        solutions = {each: solve(each, max_nodes=max_nodes // len(lines)) for each in lines}
    if as_json:
        facts = {"game": game.name, "positions": table.total, "complete": table.complete}
        solved = [_record(each, lines[each], solutions[each]) for each in lines]
        console.show_json({**facts, "census": [row._asdict() for row in table], "sample": solved})
        return
    console.say(
        f"Distinct positions{' up to symmetry' * symmetry}, by their result with best play:"
    )
    console.show_sheets(table._sheets_())
    if not table.complete and table[-1].depth != depth:
        console.say("The count stopped at its budget. Raise it with --max-positions.")
    if lines:
        rows = [_row(each, lines[each], solutions[each]) for each in lines]
        console.say("\nA sample, with values from X's side:")
        console.show_sheets([Sheet(["position", "to move", "best move", "value"], rows)])
    if any(row.unknown for row in table) or not all(each.proven for each in solutions.values()):
        console.say("\nThe solver stopped at its budget. Raise it with --max-nodes.")


def _sample(start: Any, wanted: int, deepest: int, dice: Random) -> dict[Any, list[Any]]:
    """Different unfinished positions from random play, each with the moves that led to it."""
    found: dict[Any, list[Any]] = {}
    for _ in range(20 * min(wanted, 10_000)):
        position, length = start, dice.randint(0, deepest)
        line: list[Any] = []
        while len(line) < length and position.moves():
            line.append(dice.choice(position.moves()))
            position = position.play(line[-1])
        if position.moves():
            found.setdefault(position, line)
        if len(found) == wanted:
            break
    return dict(sorted(found.items(), key=lambda item: len(item[1])))


def _record(position: Any, line: list[Any], solution: Solution) -> dict[str, Any]:
    facts = {"position": repr(position), "moves_played": line, "player": position.player}
    return {**facts, "value": solution.value, "move": solution.move, "proven": solution.proven}


def _row(position: Any, line: list[Any], solution: Solution) -> list[str]:
    played = f"after {' '.join(map(position.move_name, line))}" if line else "the start"
    face, side = card_of(position).face() or played, side_name(position, position.player)
    if solution.proven:
        return [face, side, position.move_name(solution.move), number(solution.value)]
    return [face, side, "unknown", interval(solution.lower, solution.upper)]
