"""The Jinja environment, and conversion from Markdown and LaTeX to HTML."""
