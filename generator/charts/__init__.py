"""A lesson's charts as plain data, and their rendering."""
