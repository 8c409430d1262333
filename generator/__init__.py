"""Slopewalk. The import-linter contracts in pyproject.toml give the order of its layers."""
