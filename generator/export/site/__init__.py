"""Pages to HTML: the MkDocs plugin, the standalone build and the preview server."""
