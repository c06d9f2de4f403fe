"""`tictactoe compare`."""

from itertools import count
from typing import Any

import click
from toolz import compose, curry

from lazytree import (
    Tree,
    alphabeta,
    expectiminimax,
    game_tree,
    minimax,
    order,
    prune,
    reference,
    solve,
)
from lazytree.drawing.display import status
from lazytree.drawing.outline import outline
from lazytree.drawing.sketch import Limits
from lazytree.folding import MAX_DEPTH
from lazytree.measure.comparison import SearchFunction, compared
from lazytree.measure.sizes import affordable_depth, tree_size
from tictactoe.cli import budgets, console, options
from tictactoe.cli.games import Game, has_dice
from tictactoe.cli.progress import progress

_DEFAULT_BUDGET = 560_000  # The whole 3x3 tree just fits.
_ASKED_BUDGET, _SWEEP_DEPTH = 3_000_000, 8
_REFERENCE_COST = 10  # The definitions keep every node, and are this much slower.
_TOP = Limits(depth=1, width=9, budget=10)
_ABOUT_ORDER = (
    '\nNodes are counted as they are made. To sort a node\'s children, "ordered" has to make them '
    "all, even those that it then skips; that pays only in a deep search."
)


def _promise(position: Any) -> float:
    """Smallest for the position that looks worst to its player, and so best to the one before."""
    return float(position.player * position.score())


_FOLDS: dict[str, SearchFunction] = {
    "minimax": minimax,
    "alpha-beta": alphabeta,
    "ordered": compose(alphabeta, curry(order, _promise)),
}


@click.command()
@options.takes_position()
@options.count("--depth", None, "Sweep depths 1 to N. By default, as deep as takes seconds.")
@options.count("--max-nodes", None, "Go no deeper than minimax gets in about N nodes.")
@options.count("--repeats", 3, "How many timed runs each search gets.")
@click.option("--reference", "slow_too", is_flag=True, help="Also time lazytree.reference.")
@options.as_json
def compare(
    game: Game,
    position: Any,
    depth: int | None,
    max_nodes: int | None,
    repeats: int,
    slow_too: bool,
    as_json: bool,
) -> None:
    """Compare minimax, alpha-beta, ordered alpha-beta and the solver on BOARD.

    The solver joins in only where the searches reach the end of the game, and a game with dice
    gets expectiminimax. "Saved" nodes are those that the first search makes and this one does not.
    "Branching" is the width of an even tree with the same depth and nodes.

    \b
    Examples:
      tictactoe compare
      tictactoe compare "XO. X.O ..." --reference
      tictactoe compare --game qubic
      tictactoe compare --game connect4 --depth 5 --json
    """
    cost = _REFERENCE_COST if slow_too else 1
    deepest, dice = _deepest(position, depth, max_nodes, cost), has_dice(position)
    tree = game_tree(position)
    trees: dict[Any, Tree[Any]] = (
        {None: tree} if deepest is None else {n: prune(n, tree) for n in range(1, deepest + 1)}
    )
    searches = _searches(dice, slow_too, to_the_end=deepest is None)
    if not as_json:
        _show_top("expectiminimax" if dice else "alpha-beta", searches, trees[deepest], deepest)
    with progress("comparing") as report:
        table = compared(trees, searches, repeats, lambda share: report("", share))
    if as_json:
        rows = [{**r._asdict(), "leaves": r.leaves, "branching": r.branching} for r in table]
        console.show_json({"game": game.name, "depth": deepest, "agree": table.agree, "rows": rows})
        return
    console.show_sheets(table._sheets_())
    console.say("" if dice else _ABOUT_ORDER)
    if deepest is not None and deepest != depth:
        console.say(f"Stopped at depth {deepest}. {_how_to_go_on(position, deepest + 1, cost)}")


def _searches(dice: bool, with_reference: bool, to_the_end: bool) -> dict[str, SearchFunction]:
    searches: dict[str, SearchFunction] = (
        {"expectiminimax": expectiminimax} if dice else dict(_FOLDS)
    )
    if with_reference:
        names = [name for name in searches if name != "ordered"]
        searches |= {f"reference {it}": getattr(reference, it.replace("-", "")) for it in names}
    if to_the_end and not dice:
        searches["solver"] = lambda tree: solve(tree.label)
    return searches


def _show_top(
    name: str, searches: dict[str, SearchFunction], tree: Tree[Any], depth: int | None
) -> None:
    console.show(f"{console.board(tree.label)}\n")
    reach = "" if depth is None else f" to depth {depth}"
    console.say(f"{status(tree.label)}. The top of {name}'s tree{reach}, with * on the best move:")
    with progress("searching"):
        top = outline(searches[name](tree), _TOP)
    console.show("\n" + console.wrapped(top, hanging="      "))


def _how_to_go_on(position: Any, depth: int, cost: int) -> str:
    if depth > MAX_DEPTH:
        return "A fold goes no deeper."
    sizes = (_ASKED_BUDGET // cost * 10**power for power in count())
    enough = next(n for n in sizes if (affordable_depth(position, n) or depth) >= depth)
    more = f" --max-nodes {enough}" if enough > _ASKED_BUDGET // cost else ""
    return f"To go on: --depth {depth}{more}"


def _deepest(position: Any, depth: int | None, max_nodes: int | None, cost: int) -> int | None:
    """The last depth to sweep, or `None` to search the whole game."""

    def reach(default: int) -> int | None:
        return affordable_depth(position, max_nodes or default // cost)

    if depth is None:
        most = reach(budgets.for_fold(position, _DEFAULT_BUDGET))
        return most and min(most, _SWEEP_DEPTH)
    most = reach(_ASKED_BUDGET)
    if most is None and tree_size(position, depth) == (tree_size(position, None) or 0):
        return None
    return min(depth, most or depth)
