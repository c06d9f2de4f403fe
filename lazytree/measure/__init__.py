"""Measure searches, games and players."""
