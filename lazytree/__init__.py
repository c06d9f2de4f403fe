"""Generate a game as an immutable lazy tree, and search it with pure folds.

>>> from lazytree import alphabeta, from_nested
>>> alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
3
"""

import sys

from lazy_loader import attach_stub

from lazytree._stored import Finder

# The public names are listed in __init__.pyi, each with its module, and load on first use.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)

sys.meta_path.insert(0, Finder())  # so that earlier releases' pickles open
