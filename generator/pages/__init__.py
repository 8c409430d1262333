"""Renders a Lesson as Markdown, figures and downloads."""
