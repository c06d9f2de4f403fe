"""Check a student's whole program, and show where it goes wrong."""

from tictactoe.testing.program import check_program

__all__ = ["check_program"]
