"""Expression trees: their LaTeX, their values and their rounding."""
