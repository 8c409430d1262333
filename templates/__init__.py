"""Every word and style that a reader sees."""
