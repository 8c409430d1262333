"""Datasets, and the readers that load them from files."""
