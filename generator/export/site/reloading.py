"""What MkDocs's preview lacks: notices, a 404 page that reloads, and watching missing files."""

import threading
from collections.abc import Iterable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.livereload import LiveReloadServer

POLL_INTERVAL_SECONDS = 0.2
BANNER = (
    '<div role="alert" style="position:fixed;inset:auto 0 0;z-index:1000;max-height:50vh;'
    "overflow:auto;padding:1em;background:#8c1d18;color:#fff;font:16px/1.5 system-ui,sans-serif;"
    'white-space:pre-wrap;overflow-wrap:anywhere">{}</div></body>'
)


class Reloader:
    def __init__(self, server: LiveReloadServer) -> None:
        self.notices: list[str] = []
        self._server = server
        self._signatures: dict[Path, object] = {}
        self._closed = threading.Event()
        # The server cannot watch a missing file, and drops one that is missing for a moment, as
        # when a spreadsheet saves. So it watches a trigger file, appended to on every change.
        self._temporary_directory = TemporaryDirectory()
        self._trigger_file = Path(self._temporary_directory.name, "lessons")
        self._trigger_file.touch()
        server.watch(str(self._trigger_file))
        server.set_app(self._handle_request)
        self._poll_thread = threading.Thread(target=self._poll_files, daemon=True)
        self._poll_thread.start()

    def watch_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._signatures.setdefault(path, _get_file_signature(path))

    def show_error(self, error: Exception) -> None:
        self.notices = [f"Error: {error}", "This page is from the last build that worked."]

    def close(self) -> None:
        self._closed.set()
        self._poll_thread.join()
        self._temporary_directory.cleanup()

    def _poll_files(self) -> None:
        while not self._closed.wait(POLL_INTERVAL_SECONDS):
            previous = self._signatures.copy()
            if (current := {path: _get_file_signature(path) for path in previous}) != previous:
                self._signatures.update(current)
                with self._trigger_file.open("a") as changes:
                    changes.write(".")

    def _handle_request(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        status, headers, body = self._forward_request(environ)
        if status.startswith("404"):
            # The server's own 404 response has no reload script, so the tab would never recover.
            path = f"{self._server.mount_path}404.html".encode().decode("latin-1")  # As in WSGI.
            _, headers, body = self._forward_request(environ | {"PATH_INFO": path})
        if self.notices and headers.get("Content-Type") == "text/html":
            banner = BANNER.format(escape("\n".join(self.notices)))
            before, _, after = b"".join(body).rpartition(b"</body>")
            body = [before + banner.encode("ascii", "xmlcharrefreplace") + after]
            headers["Content-Length"] = str(len(body[0]))
        start_response(status, [*headers.items()])
        return body

    def _forward_request(
        self, environ: WSGIEnvironment
    ) -> tuple[str, dict[str, str], Iterable[bytes]]:
        """Return the status, headers and body of the MkDocs server's response."""
        head: list[Any] = []
        body = self._server.serve_request(environ, lambda *arguments: head.extend(arguments))
        return head[0], dict(head[1]), body


def _get_file_signature(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
