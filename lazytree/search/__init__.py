"""What reads a tree: the folds, evaluated trees, steps, deepening and Monte Carlo."""
