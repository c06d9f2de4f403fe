"""Minimax and alpha-beta; the exact solver, deepening and predictions."""
