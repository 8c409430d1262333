"""Calculations evaluated line by line, with the rounding that a reader sees."""
