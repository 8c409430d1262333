"""The practice page: its boxes, its problems, and the names of saved entries."""
