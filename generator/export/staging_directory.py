"""A staging directory for atomic replacement, which is removed however the process exits.

This file also runs as a script, which cleans up after a process that is killed.
"""

import glob
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NEW, OLD = "new", "old"


@contextmanager
def create_staging_directory(target: Path) -> Iterator[Path]:
    """Create it next to `target`, so that the swap is two renames on one file system."""
    prefix = f".{target.name}-slopewalk-"
    for leftover in target.parent.glob(f"{glob.escape(prefix)}*"):  # After a power failure.
        remove_staging_directory(leftover, target)
    # Not mkdtemp: on Windows, files created in its directory are inaccessible to other accounts.
    staging = target.with_name(prefix + os.urandom(4).hex())
    watcher_command = [sys.executable, "-I", "-S", __file__, str(staging), str(target)]
    with subprocess.Popen(
        watcher_command, stdin=subprocess.PIPE, start_new_session=True
    ) as watcher:
        try:
            (staging / NEW).mkdir(parents=True)
            (staging / ".gitignore").write_text("*\n")
            yield staging
        finally:
            remove_staging_directory(staging, target)
            watcher.kill()


def is_staging_intact(staging: Path) -> bool:
    """Return False if another run with the same target has removed `staging`."""
    return (staging / ".gitignore").exists()


def remove_staging_directory(staging: Path, target: Path) -> None:
    if (staging / OLD).exists() and not target.exists():
        (staging / OLD).rename(target)
    (staging / ".gitignore").unlink(missing_ok=True)
    shutil.rmtree(staging, ignore_errors=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdin.read()  # The pipe closes when the run dies.
    for delay_seconds in 0, 1:  # A worker may outlive it by a moment.
        time.sleep(delay_seconds)
        remove_staging_directory(*map(Path, sys.argv[1:]))
