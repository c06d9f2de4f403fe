"""Check a student's function, search or game. Hypothesis strategies are in `.strategies`."""

from lazytree.testing.cases import check_cases, check_pure
from lazytree.testing.games import check_game
from lazytree.testing.pencil import pencil_exercise
from lazytree.testing.proofs import check_proof
from lazytree.testing.report import Report
from lazytree.testing.samples import sample_positions
from lazytree.testing.searches import check_search
from lazytree.testing.style import check_style

__all__ = [
    "Report",
    "check_cases",
    "check_game",
    "check_proof",
    "check_pure",
    "check_search",
    "check_style",
    "pencil_exercise",
    "sample_positions",
]
