"""Measure searches, games and players. The clock is read here and nowhere else in the library."""
