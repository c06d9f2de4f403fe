from hypothesis import find, given
from hypothesis import strategies as st

from lazytree import fold, leaves, node, same_tree
from lazytree.testing.strategies import trees


def test_trees_catch_a_copy_that_loses_its_edges():
    smallest = find(trees(), lambda tree: not same_tree(fold(node, tree), tree))
    assert (smallest.edge, [child.edge for child in smallest.children]) == (None, ["a"])


@given(trees(edges=st.just(7), max_leaves=3))
def test_trees_keep_to_their_edges_and_size(tree):
    assert all(child.edge == 7 for child in tree.children)
    assert len(list(leaves(tree))) <= 3
