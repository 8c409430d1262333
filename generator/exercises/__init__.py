"""Generated problems, and the grading of their answers."""
