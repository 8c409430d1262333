"""A lesson's directory: initializing it, refreshing its data, and keeping the original private."""
