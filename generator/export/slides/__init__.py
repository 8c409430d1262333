"""A lecture on a lesson, for the browser and for PowerPoint."""
