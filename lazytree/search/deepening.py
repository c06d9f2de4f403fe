"""Moved to `lazytree.solving.deepening`."""

from lazytree.solving.deepening import DepthResult, deepen, deepen_among

__all__ = ["DepthResult", "deepen", "deepen_among"]
