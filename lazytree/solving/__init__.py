"""Exact answers from a position: its value, the outcome of each move, and proofs."""
