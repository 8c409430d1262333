"""Writes sites, slides and worksheets to output directories."""
