"""Notebook widgets. They need anywidget, from the `notebooks` extra, and no network."""

from lazytree.kit.arguments import needs_extra

with needs_extra("notebooks"):
    from lazytree.widgets.board import GameBoard
    from lazytree.widgets.stepper import Stepper

__all__ = ["GameBoard", "Stepper"]
