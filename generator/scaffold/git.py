"""Asks Git whether it tracks or ignores a file."""

import os
import subprocess
from enum import StrEnum
from pathlib import Path


class GitStatus(StrEnum):
    TRACKED = "tracked"
    IGNORED = "ignored"
    NOT_IGNORED = "not ignored"
    NO_REPOSITORY = "no repository"
    UNKNOWN = "unknown"  # Git is not installed, or refuses the repository.


def get_git_status(path: Path) -> GitStatus:
    """Return the status of a resolved path in the innermost repository that contains it."""
    try:
        # Windows and macOS open a file whose name was typed in another case than Git recorded.
        listing = _run_git(path.parent, "ls-files", "-z", "--", f":(literal,icase){path.name}")
        check = _run_git(path.parent, "check-ignore", "--no-index", "--", f"./{path.name}")
    except OSError:
        return GitStatus.UNKNOWN
    if listing.returncode or check.returncode not in (0, 1):
        return GitStatus.UNKNOWN if is_in_repository(path.parent) else GitStatus.NO_REPOSITORY
    tracked = (path.parent / os.fsdecode(name) for name in listing.stdout.split(b"\0") if name)
    if any(candidate.exists() and candidate.samefile(path) for candidate in tracked):
        return GitStatus.TRACKED
    return GitStatus.NOT_IGNORED if check.returncode else GitStatus.IGNORED


def is_in_repository(directory: Path) -> bool:
    """Works without Git on PATH, as for a user of GitHub Desktop."""
    return any((ancestor / ".git").exists() for ancestor in (directory, *directory.parents))


def _run_git(directory: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *arguments], cwd=directory, capture_output=True, check=False)
