"""Hypothesis strategies for trees and positions. They need the `testing` extra."""

from typing import Any

from lazytree.games.textbook import Nested
from lazytree.kit.arguments import needs_extra
from lazytree.position import P, game_tree
from lazytree.position_checks import require_position
from lazytree.testing.samples import alternated
from lazytree.tree import Tree, node

with needs_extra("testing"):
    from hypothesis import strategies as st

__all__ = ["game_trees", "positions", "trees"]

_SCORES = st.integers(-9, 9)
_MOVES = st.sampled_from("abcdefgh")
_PLAYERS = st.sampled_from((1, -1))


def trees(
    labels: st.SearchStrategy[Any] = _SCORES,
    *,
    edges: st.SearchStrategy[Any] = _MOVES,
    max_leaves: int = 20,
) -> st.SearchStrategy[Tree[Any]]:
    """Finite trees of any shape. Every node but the root has one of the `edges`."""
    forests: st.SearchStrategy[Any] = st.recursive(
        st.just(()),
        lambda forests: st.lists(
            st.builds(node, labels, forests, edge=edges), min_size=1, max_size=4
        ),
        max_leaves=max_leaves,
    )
    return st.builds(node, labels, forests)


def game_trees(
    scores: st.SearchStrategy[float] = _SCORES, *, max_leaves: int = 20, alternating: bool = False
) -> st.SearchStrategy[Tree[Nested]]:
    """Finite trees of positions: with any turn order, or `alternating` from +1."""
    games = st.recursive(
        st.builds(Nested, scores, _PLAYERS),
        lambda games: st.builds(
            Nested, st.lists(games, min_size=1, max_size=4).map(tuple), _PLAYERS
        ),
        max_leaves=max_leaves,
    )
    return (games.map(alternated) if alternating else games).map(game_tree)


def positions(start: P, *, min_moves: int = 0, max_moves: int = 60) -> st.SearchStrategy[P]:
    """Positions that legal play reaches from `start`. A game that ends early gives its end."""
    require_position(start)

    def after(choices: list[int]) -> P:
        position = start
        for choice in choices:
            if moves := list(position.moves()):
                position = position.play(moves[choice % len(moves)])
        return position

    return st.lists(st.integers(0, 999), min_size=min_moves, max_size=max_moves).map(after)
