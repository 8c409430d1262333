"""Builds a frozen Lesson from settings and a data file, with every default resolved."""
