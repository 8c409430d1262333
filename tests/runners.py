"""Helpers that run commands, launch Chromium and serve a site over HTTP."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

lazy from tests.forkserver_preload import run_entry_point

ROOT = Path(__file__).parent.parent
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.forkserver_preload"])


def run_subprocess(program, *arguments, cwd=None, expect=0):
    """Run `program` in a new process, and assert that its exit status is `expect`."""
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    process = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert process.returncode == expect, process.stderr
    return process


def run_forked(program, *arguments, cwd=None, expect=0):
    """Like run_subprocess, but in a fork of a process that has preloaded the imports."""
    command = [program, *map(str, arguments)]
    with TemporaryDirectory() as directory:
        outputs = [Path(directory, name) for name in ("stdout", "stderr")]
        fork = FORKS.Process(
            target=_run_in_fork, args=(command, cwd or Path.cwd(), {**os.environ}, outputs)
        )
        fork.start()
        fork.join()
        streams = (path.read_text(encoding="utf-8") for path in outputs)
        process = subprocess.CompletedProcess(command, fork.exitcode, *streams)
    assert process.returncode == expect, process.stderr
    return process


def _run_in_fork(*arguments):
    run_entry_point(*arguments)


slopewalk = partial(run_forked, "slopewalk")


def run_table_json(*arguments, cwd=None):
    return json.loads(slopewalk("table", "--json", *arguments, cwd=cwd).stdout)


def launch_chromium(playwright):
    """Launch the Chromium on PATH if there is one, and otherwise Playwright's."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=installed)


class _SilentHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve_directory(directory):
    """Yield the URL of `directory`, which is under a sub-path as on GitHub Pages."""
    handler = partial(_SilentHandler, directory=directory.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{directory.name}/"
        finally:
            server.shutdown()
