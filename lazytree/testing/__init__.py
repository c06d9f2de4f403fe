"""Check a student's search or game. Hypothesis strategies are in `lazytree.testing.strategies`."""

from lazytree.testing.games import check_game
from lazytree.testing.pencil import pencil_exercise
from lazytree.testing.report import Report, check_cases
from lazytree.testing.searches import check_search

__all__ = ["Report", "check_cases", "check_game", "check_search", "pencil_exercise"]
