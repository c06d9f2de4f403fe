"""Check a proof that the player to move wins, trusting nothing but the rules of the game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pickle import PicklingError
from typing import TYPE_CHECKING, Any, NamedTuple

from lazytree.calling import crash
from lazytree.kit.arguments import is_hashable
from lazytree.kit.optional import side_name
from lazytree.kit.parallel import spread
from lazytree.kit.wording import plural
from lazytree.position import Move
from lazytree.position_checks import require_player, require_position
from lazytree.solving.null_window import MAX_PLIES
from lazytree.testing.contract import ContractError
from lazytree.testing.faults import FaultError, Line
from lazytree.testing.report import Report
from lazytree.tree import RawNode, Tree, require_tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

_PARTS, _TOP_LEVELS = 32, 8  # for an executor: how many subtrees to make, and how deep to look


def check_proof(tree: Tree[Any], *, executor: "Executor | None" = None) -> Report:
    """Is `tree` a proof that the player to move at its root can force a win?

    Its labels are positions. That player must have one legal move at each turn, the opponent every
    legal move, and each leaf must be a finished game that the player has won. Only `player`,
    `moves`, `play` and `score` are trusted. A position that is met again is not checked again.

    With an `executor` the subtrees are checked side by side. Processes need a tree that pickles,
    as those from `prove` do.

    >>> from lazytree import game_tree, narrow, prove
    >>> from lazytree.games import Nim
    >>> check_proof(prove(Nim([1, 2])).tree)
    ✓ Passed: X wins against every defence; 6 positions checked.
    >>> check_proof(narrow(1, game_tree(Nim([1, 2]))))  # doctest: +ELLIPSIS
    ✗ Failed: after the moves [(0, 1)], the proof has no answer to the move (1, 2). There, ...
    """
    if tree is None or hasattr(tree, "proof_number"):
        raise TypeError("expected a Tree: pass proof.tree, from a proof whose result is True")
    root = require_position(require_tree(tree).label)
    side = require_player(root.player)
    top, parts = _split(side, tree._raw) if executor else (0, [((), tree._raw)])
    try:
        audits = list(spread(executor, partial(audit, side), parts))
    except (PicklingError, AttributeError) as error:  # `audit` itself raises nothing.
        advice = "check it with no executor, or with threads"
        raise TypeError(
            f"this tree cannot be sent to another process ({error}): {advice}"
        ) from error
    checked = plural(top + sum(each.positions for each in audits), "position")
    passed = Report(True, f"{side_name(root, side)} wins against every defence; {checked} checked.")
    return next((each.flaw for each in audits if each.flaw is not None), passed)


class Audit(NamedTuple):
    """How many positions were checked, and the first flaw among them."""

    positions: int
    flaw: Report | None


def audit(
    side: int, part: tuple[Line, RawNode], is_proved: Callable[[Any], bool] = lambda position: False
) -> Audit:
    """Check the subtree that a line leads to. It may stop at a position that `is_proved` apart."""
    start, root = part
    proved: set[Any] = set()
    line: dict[Any, Move] = {}  # the positions above this one, each with the move that led to it
    waiting: list[Iterator[RawNode]] = [iter([root])]
    count = 0
    while waiting:
        for raw in waiting[-1]:
            position, move, _ = raw
            try:
                if position in proved:
                    continue
                count += 1
                children = _checked_children(side, raw, is_proved)
                if len(children) == 1 and _is_won_leaf(side, children[0]):
                    count += 1  # Most of a proof is such wins at once: too many to remember.
                elif children:
                    _require_progress(position, line)
                    line[position] = move
                    waiting.append(iter(children))
                    break
            except Exception as error:
                return Audit(count, _report((*start, *(*line.values(), move)[1:]), position, error))
        else:
            waiting.pop()
            if line:
                proved.add(line.popitem()[0])  # Only now, or a circle would prove itself.
    return Audit(count, None)


def _checked_children(side: int, raw: RawNode, is_proved: Callable[[Any], bool]) -> list[RawNode]:
    """The children of a node, each with its move, if they are those that a proof needs."""
    position, _, expand = raw
    moves = position.moves()
    children = list(islice(expand(position), len(moves) + 1))  # They might never end.
    if not moves:
        if children:
            raise ContractError("the game is over, but the proof goes on")
        if not side * position.score() > 0:
            raise ContractError(f"the game is over, and {side_name(position, side)} has not won")
        return []
    if not children:
        if is_proved(position):
            return []
        raise ContractError("the proof stops, but the game is not over")
    if position.player == side and len(children) > 1:
        winner = side_name(position, side)
        raise ContractError(
            f"the tree gives {winner} more than one move, so it is no proof of a win"
        )
    children = list(_with_their_moves(position, moves, children))
    if position.player != side:
        _require_every_answer(position, moves, children)
    return children


def _with_their_moves(
    position: Any, moves: Sequence[Move], children: list[RawNode]
) -> Iterator[RawNode]:
    """The children, if a legal move leads to each. A child with no edge is given one."""
    legal = set(moves) if len(children) > 1 else moves
    move_to: dict[Any, Move] = {}
    for after, edge, expand in children:
        if edge is None:
            move_to = move_to or {position.play(move): move for move in reversed(moves)}
            if not is_hashable(after) or after not in move_to:
                raise ContractError(f"no legal move leads to the child {after!r}")
        elif not is_hashable(edge) or edge not in legal:
            raise ContractError(f"the proof plays {edge!r}, which is not a legal move")
        elif position.play(edge) != after:
            raise ContractError(f"the move {edge!r} does not lead to the child {after!r}")
        yield after, move_to[after] if edge is None else edge, expand


def _require_every_answer(position: Any, moves: Sequence[Move], children: list[RawNode]) -> None:
    answered = {move for _, move, _ in children}
    if others := [move for move in moves if move not in answered]:
        reached = {after for after, _, _ in children}
        for move in others:  # Where edges have no names, two moves to one position look like one.
            if position.play(move) not in reached:
                raise ContractError(f"the proof has no answer to the move {move!r}")
    if len(children) > len(moves):
        raise ContractError("the proof has more children than there are moves")


def _is_won_leaf(side: int, raw: RawNode) -> bool:
    position, _, expand = raw
    return not position.moves() and side * position.score() > 0 and not any(expand(position))


def _require_progress(position: Any, line: dict[Any, Move]) -> None:
    if position in line:
        raise ContractError("the position repeats, and a game that never ends is not won")
    if len(line) >= MAX_PLIES:
        raise ContractError(f"the proof has not ended in {MAX_PLIES:,} plies")


def _report(moves: Line, position: Any, error: Exception) -> Report:
    words = str(error) if isinstance(error, ContractError) else f"the proof {crash(error)}"
    return FaultError(position, moves, words).report()


def _split(side: int, root: RawNode) -> tuple[int, list[tuple[Line, RawNode]]]:
    """Check the top levels. Return their size, and the subtrees below them with their lines."""
    parts: list[tuple[Line, RawNode]] = [((), root)]
    count = 0
    with suppress(Exception):  # The flaw is in one of `parts`, where `audit` will find it.
        for _ in range(_TOP_LEVELS):
            if len(parts) < _PARTS:
                below = {
                    child[0]: ((*line, child[1]), child)
                    for line, raw in parts
                    for child in _checked_children(side, raw, lambda position: False)
                }
                count, parts = count + len(parts), list(below.values())
    return count, parts
