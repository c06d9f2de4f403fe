"""Read a board as people type and paste it, and refuse what cannot be read for certain."""
