"""The chapters of simple linear regression."""
