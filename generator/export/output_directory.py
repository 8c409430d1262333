"""Atomic replacement of output directories. Only files listed in the manifest are replaced."""

import errno
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from generator.errors import InputError
from generator.export.staging_directory import NEW, OLD, create_staging_directory, is_staging_intact

MANIFEST = ".slopewalk.json"
NO_SPACE_ERRNOS = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
# Metadata and lock files of operating systems and office programs, which are safe to delete.
SYSTEM_FILE_PATTERN = re.compile(
    r"\._.+|\.DS_Store|\.localized|Icon\r|\.directory|(eh)?thumbs\.db|desktop\.ini"
    r"|.+:Zone\.Identifier|~\$.+|\.~lock\..+#",
    re.IGNORECASE,
)


@contextmanager
def replace_directory(output_directory: Path, command: str) -> Iterator[Path]:
    """Yield an empty directory, which replaces `output_directory` unless the block raises."""
    target = output_directory.resolve()
    _check_replaceable(output_directory, command)
    if Path.cwd().is_relative_to(target):
        raise InputError(
            f"--out {output_directory} is the directory you are in. Name a new directory inside it."
        )
    if any(read_manifest_command(parent) == "build" for parent in target.parents):
        raise InputError(
            f"--out {output_directory} is inside a built site, and would be published with it."
        )
    with report_full_disk(output_directory), create_staging_directory(target) as staging:
        yield staging / NEW
        if not is_staging_intact(staging):
            raise InputError(f"Another run is writing {output_directory}, so this one has stopped.")
        write_manifest(staging / NEW, command)
        _check_replaceable(output_directory, command)
        if target.exists():
            target.rename(staging / OLD)
        (staging / NEW).rename(target)


@contextmanager
def report_full_disk(output_directory: Path) -> Iterator[None]:
    """Name output_directory: the OSError names no file, or the source of a failed copy."""
    try:
        yield
    except OSError as error:
        if error.errno not in NO_SPACE_ERRNOS:
            raise
        raise InputError(
            f"Cannot write to {output_directory.resolve()}: {error.strerror}. "
            "Free some space, or use a directory on another disk."
        ) from None


def write_files(directory: Path, files: Mapping[str, str]) -> None:
    for name, content in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())


def write_manifest(directory: Path, command: str) -> None:
    # MkDocs keeps hidden files such as .git when it builds, so the manifest excludes them.
    files = ((name, path) for name, path in _iter_files(directory) if not name.startswith("."))
    digests = {name: compute_digest(path) for name, path in files}
    manifest = json.dumps({"command": command, "files": digests}, indent=0, sort_keys=True)
    (directory / MANIFEST).write_text(manifest, encoding="utf-8")


def compute_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest_command(directory: Path) -> str | None:
    """Return the command that wrote `directory`, or None if it has no manifest."""
    return _read_manifest(directory).get("command")


def read_manifest_digests(directory: Path) -> dict[str, str]:
    """Return the digest of each file in the manifest, by relative path."""
    return dict(_read_manifest(directory).get("files", {}))


def _read_manifest(directory: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((directory / MANIFEST).read_bytes()))
    except OSError, ValueError, TypeError:
        return {}


def _check_replaceable(output_directory: Path, command: str) -> None:
    if output_directory.exists() and not output_directory.is_dir():
        raise InputError(f"--out {output_directory} is a file. Name a new or empty directory.")
    if (previous_command := read_manifest_command(output_directory)) not in (None, command):
        raise InputError(
            f"{output_directory} holds what slopewalk {previous_command} wrote. "
            "Give --out another directory."
        )
    digests = read_manifest_digests(output_directory)
    for name, path in _iter_files(output_directory):
        if (name == MANIFEST and digests) or SYSTEM_FILE_PATTERN.fullmatch(path.name):
            continue
        if name not in digests or path.is_symlink():
            reason = "which Slopewalk did not write"
        elif digests[name] != compute_digest(path):
            reason = "which has been edited since Slopewalk wrote it"
        else:
            continue
        raise InputError(
            f"{output_directory} holds {name}, {reason}. Nothing was changed. "
            "Move it away, or give --out a new or empty directory."
        )


def _iter_files(directory: Path) -> Iterator[tuple[str, Path]]:
    for path in directory.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield path.relative_to(directory).as_posix(), path
