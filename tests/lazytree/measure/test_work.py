import pickle
import sys
from dataclasses import dataclass, field
from itertools import islice

import pytest

from lazytree import (
    alphabeta,
    compare,
    game_tree,
    memo_alphabeta,
    minimax,
    mtdf,
    order,
    prune,
    pvs,
    random_game,
    random_positions,
    reference,
    stats,
)
from lazytree.games import Nim
from lazytree.measure.race import Race
from lazytree.measure.sizes import affordable_depth, shared_depth, tree_size
from lazytree.measure.work import work_of
from tests.support import Countdown
from tictactoe import Board

TREE = game_tree(Board.parse("XO. X.O ..."))


def by_playing(position):
    values = [by_playing(position.play(move)) for move in position.moves()]
    return (max if position.player > 0 else min)(values) if values else position.score()


@pytest.mark.parametrize(
    "search",
    [
        lambda tree: by_playing(tree.label),
        lambda tree: max(by_playing(child.label) for child in tree.children),
        lambda tree: minimax(game_tree(tree.label)),
    ],
)
def test_a_search_that_plays_the_moves_by_itself_is_counted_truly(search):
    hook = sys.gettrace()
    table = compare(TREE, full=minimax, own=search, repeats=1)
    assert (table[1].nodes, table[1].saved, table[1].leaves, table.agree) == (182, 0, 79, True)
    assert sys.gettrace() is hook


def test_leaves_and_branching():
    full, cut = table = compare(random_game(0, depth=4, width=3, order="best"), repeats=1)
    assert (full.leaves, cut.leaves, full.branching) == (81, 17, pytest.approx(3))
    assert sum(cut.branching**level for level in range(5)) == pytest.approx(cut.nodes)
    assert "81 3.00" in " ".join(str(table).split())
    assert pickle.loads(pickle.dumps(table)) == table


def test_a_pair_and_the_definitions_can_be_compared():
    table = compare(
        TREE, fast=alphabeta, pure=reference.alphabeta, pair=lambda _: (5, 6), repeats=1
    )
    assert table.agree
    assert table[0].leaves == table[1].leaves == stats(alphabeta(TREE)).leaves


def test_progress_names_each_run_before_it_starts():
    news = []
    Race({"full": minimax}, [None], 2).run([TREE], lambda *each: news.append(each))
    assert news == [("full", share) for share in (0, 1 / 3, 2 / 3)]


def test_sizes_are_exact_where_positions_transpose():
    nim = Nim([3, 4, 5])
    depth = affordable_depth(nim, 700_000)
    assert tree_size(nim, depth) <= 700_000 < tree_size(nim, depth + 1)
    assert tree_size(Countdown(3, loop=3), None) is None


def test_several_starts_share_a_budget():
    starts = [Board().play(move) for move in range(9)]
    nodes = sum(tree_size(start, 3) for start in starts)
    assert [shared_depth(starts, n) for n in (nodes - 1, nodes, 600_000)] == [2, 3, None]


@dataclass(frozen=True)
class Logged:
    """A position that notes each move that is played."""

    position: Board
    log: list = field(compare=False)

    player = property(lambda self: self.position.player)

    def moves(self):
        return self.position.moves()

    def play(self, move):
        self.log.append(move)
        return Logged(self.position.play(move), self.log)

    def score(self):
        return self.position.score()


def twice(tree):
    return max(alphabeta(tree).label.value for _ in range(2))


@pytest.mark.parametrize("depth", [1, 2, 4, 6])
@pytest.mark.parametrize("is_ordered", [False, True])
@pytest.mark.parametrize("search", [alphabeta, memo_alphabeta, pvs, mtdf, twice])
def test_repeated_searches_count_every_node_made_and_keep_their_tables(search, is_ordered, depth):
    def run(tree):
        return search(order(Logged.score, tree) if is_ordered else tree)

    for start in islice(random_positions(Board(), 3), 4):
        tree = prune(depth, game_tree(Logged(start, log := [])))
        result, made = run(tree), 1 + len(log)
        work = work_of(run, (tree,))
        assert work.nodes == sum(work.by_depth) == made
        if search is not twice:
            assert stats(work.result) == stats(result)
        if search in (memo_alphabeta, mtdf):
            assert work.leaves == stats(result).leaves


def test_a_look_after_the_search_adds_no_nodes():
    def looks_last(tree):
        values = [looks_last(child) for child in tree.children]
        choose = max if tree.label.player > 0 else min
        return choose(values) if list(tree.children) else tree.label.score()

    assert work_of(looks_last, (TREE,))[1:] == work_of(minimax, (TREE,))[1:]


def test_a_search_that_sets_its_own_depth_is_counted_by_the_tree():
    work = work_of(lambda tree: minimax(prune(2, tree)), (TREE,))
    assert work[1:] == (22, (1, 5, 16), 17, False)
