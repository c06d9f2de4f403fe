import ast
import subprocess
import sys
import tracemalloc
from functools import partial
from inspect import getsource
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from more_itertools import take

import lazytree
from lazytree import (
    best_line,
    chance,
    from_nested,
    game_tree,
    node,
    order,
    prune,
    reference,
    same_tree,
    stats,
    steps,
    subtrees,
    walk,
    watch,
)
from lazytree.testing.strategies import game_trees, trees
from tests.support import Countdown, all_boards, tripwire
from tictactoe import Board
from tictactoe import reference as rules
from tictactoe.reference import TicTacToe

NAMES = pytest.mark.parametrize("name", ["minimax", "alphabeta", "expectiminimax"])
MUTATORS = {"append", "extend", "insert", "pop", "remove", "sort", "reverse", "add", "update"}


def all_stats(result):
    return [stats(each) for each in walk(subtrees(result)) if not each.label.pruned]


@NAMES
@given(
    game_trees(st.integers(-4, 4) | st.sampled_from([-inf, inf])), st.integers(0, 5), st.booleans()
)
def test_the_fast_folds_meet_the_definitions_node_for_node(name, tree, depth, reordered):
    tree = prune(depth, order(repr, tree) if reordered else tree)
    defined, fast = watch(getattr(reference, name), tree), watch(getattr(lazytree, name), tree)
    assert same_tree(defined.forced, fast.forced)
    assert same_tree(defined.result, getattr(lazytree, name)(tree))
    assert all_stats(defined.result) == all_stats(fast.result)


def test_the_definition_of_alphabeta_on_a_real_board():
    result = reference.alphabeta(game_tree(Board.parse("XO. X.O ...")))
    assert (result.label.value, best_line(result), stats(result).nodes) == (5, (6,), 82)


def test_a_deep_cutoff_forces_nothing_until_someone_looks():
    def at(player, children):
        return node(Countdown(1, player=player), children)

    deep = at(-1, [at(1, [at(-1, tripwire(from_nested(1)))])])
    result = reference.alphabeta(at(1, [from_nested(5), deep]))
    assert (result.label.value, stats(result).cutoffs) == (5, 2)
    with pytest.raises(AssertionError, match="forced"):
        list(walk(result))


ALONE = """
import runpy, sys, types

class Tree:
    __class_getitem__ = classmethod(types.GenericAlias)
    def __init__(self, label, children=tuple, *, edge=None):
        self.label, self.edge, self.make = label, edge, children
    children = property(lambda self: self.make())

sys.modules["lazytree"] = sys.modules["tictactoe"] = types.ModuleType("nothing")
sys.modules["lazytree.tree"] = types.SimpleNamespace(Tree=Tree, node=Tree)
page, rules = map(runpy.run_path, sys.argv[1:])
tree = page["game_tree"](rules["TicTacToe"]("XO.X.O..."))
tree = page["map_tree"](lambda same: same)(page["prune"](3)(tree))
for name in "minimax", "alphabeta", "expectiminimax":
    result = page[name](tree)
    print(result.label.move, result.label.value, *[child.edge for child in result.children])
"""


def output_of(*arguments):
    return subprocess.check_output([sys.executable, "-c", *arguments], text=True)


def test_the_two_pages_run_with_no_library_but_a_node_of_five_lines():
    assert output_of(ALONE, reference.__file__, rules.__file__) == "6 5 2 4 6 7 8\n" * 3


def test_the_two_pages_load_nothing_beyond_the_tree():
    code = (
        "import sys, lazytree.tree; before = set(sys.modules)\n"
        "import lazytree.reference, tictactoe.reference; print(*set(sys.modules) - before)"
    )
    ours = {name for name in output_of(code).split() if name.startswith(("lazytree", "tictactoe"))}
    assert ours == {"lazytree.reference", "tictactoe", "tictactoe.reference"}


@pytest.mark.parametrize("module", [reference, rules])
def test_the_definitions_have_no_loop_rebinding_or_mutation(module):
    parts = list(ast.walk(ast.parse(getsource(module))))
    banned = ast.For | ast.While | ast.AugAssign | ast.Nonlocal | ast.Global | ast.Delete
    assert not [part for part in parts if isinstance(part, banned)]
    assert not {part.attr for part in parts if isinstance(part, ast.Attribute)} & MUTATORS
    for function in (part for part in parts if isinstance(part, ast.FunctionDef)):
        assigned = [
            target
            for line in ast.walk(function)
            if isinstance(line, ast.Assign)
            for target in ast.walk(line.targets[0])
            if isinstance(getattr(target, "ctx", None), ast.Store)
            and not isinstance(target, ast.Tuple | ast.Starred)
        ]
        names = [argument.arg for argument in function.args.args] + [each.id for each in assigned]
        assert len(names) == len(set(names)), function.name


def test_the_rules_have_no_if():
    assert not [
        part
        for part in ast.walk(ast.parse(getsource(rules)))
        if isinstance(part, ast.If | ast.IfExp | ast.Match | ast.comprehension)
    ]


def test_board_keeps_to_the_plain_rules_on_every_position():
    assert len(all_boards()) == 5478
    for board in all_boards():
        plain, moves = TicTacToe(board.cells, board.player), board.moves()
        assert (plain.moves(), plain.winner) == (moves, board.winner)
        assert moves or plain.score() == board.score()
        after = [TicTacToe(each.cells, each.player) for each in map(board.play, moves)]
        assert [*map(plain.play, moves)] == after


@given(trees(), st.integers(0, 4), st.integers(0, 3))
def test_fold_map_and_prune_meet_their_definitions(tree, depth, width):
    def pipeline(module, tree):
        mapped = module.map_tree(abs, module.prune(depth, tree))
        return module.fold(lambda n, below: (n, take(width, below)), mapped)

    defined, fast = (watch(partial(pipeline, module), tree) for module in (reference, lazytree))
    assert (defined.result, defined.order) == (fast.result, fast.order)
    assert same_tree(reference.map_tree(abs, tree), lazytree.map_tree(abs, tree))
    assert same_tree(reference.prune(depth, tree), prune(depth, tree))


def test_a_leafs_results_are_false():
    assert reference.fold(lambda _, r: sum(r) if r else 1, from_nested([[3, 12], [2, 4]])) == 4


def test_the_two_pages_are_a_whole_program():
    board = Board.parse("X.. .O. ..X")
    assert same_tree(reference.game_tree(board), game_tree(board))
    result = reference.alphabeta(reference.game_tree(TicTacToe(board.cells, board.player)))
    assert best_line(result) == best_line(lazytree.alphabeta(game_tree(board)))


@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_a_wide_node_takes_memory_in_proportion(name):
    tree = from_nested(list(range(3000)))
    tracemalloc.start()
    result, (_, peak) = getattr(reference, name)(tree), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.label.move, peak < 1000 * 3000) == (2999, True)


@pytest.mark.parametrize("wrap", [dict, chance])
def test_a_wide_node_compares_few_names(wrap):
    compared = []

    class Name(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(self)
            return int(self) == int(other)

    tree = from_nested(wrap({Name(n): n for n in range(500)}))
    assert reference.expectiminimax(tree).label.value == list(steps(tree, pruning=False))[-1].value
    assert len(compared) < 5 * 500
