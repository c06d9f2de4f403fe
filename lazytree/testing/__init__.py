"""Check a student's function, search or game. Hypothesis strategies are in `.strategies`."""

from lazytree.testing.cases import assert_pure, check_cases, check_pure
from lazytree.testing.equality import check_trees
from lazytree.testing.games import check_game
from lazytree.testing.matches import check_entry, check_in_use
from lazytree.testing.mistakes import check_tests, faulty_searches
from lazytree.testing.pencil import pencil_exercise
from lazytree.testing.players import check_player
from lazytree.testing.proofs import check_proof
from lazytree.testing.report import Report
from lazytree.testing.rules import check_rules
from lazytree.testing.samples import sample_positions
from lazytree.testing.searches import check_search
from lazytree.testing.style import check_style

__all__ = [
    "Report",
    "assert_pure",
    "check_cases",
    "check_entry",
    "check_game",
    "check_in_use",
    "check_player",
    "check_proof",
    "check_pure",
    "check_rules",
    "check_search",
    "check_style",
    "check_tests",
    "check_trees",
    "faulty_searches",
    "pencil_exercise",
    "sample_positions",
]
