"""Which of an instructor's files must reach neither a repository nor a site."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from generator.export.output_directory import read_manifest_command

# In a .gitignore, the line after this names an original. Every release writes the same words.
ORIGINAL_MARKER = (
    "# The original data may hold names. "
    "Only the two columns that were copied out of it are published."
)
# Office lock files name the user who has a file open, and temporary files hold its contents.
LOCK_FILE_PATTERNS = "~$*", ".~lock.*", "*.tmp"
TABLE_SUFFIXES = ".csv", ".tsv", ".xl", ".ods", ".numbers", ".bak"


def list_copy_patterns(name: str) -> list[str]:
    """Patterns for a file's backups, exports and copies, such as `Copy of marks (2).xlsx`."""
    path = PurePath(name.replace("[", "?").replace("]", "?").replace("\\", "?"))
    suffixes = list(TABLE_SUFFIXES)
    if path.suffix and not path.suffix.startswith(TABLE_SUFFIXES):
        suffixes.insert(0, path.suffix)
    return [f"*{path.stem}*~", *(f"*{path.stem}*{suffix}*" for suffix in suffixes)]


def escape_gitignore_pattern(name: str) -> str:
    """Return the .gitignore pattern that matches only `name`."""
    return re.sub(r"[\\*?\[\]!# ]", r"\\\g<0>", name)


def read_original_names(directory: Path) -> list[str]:
    """The data files that `init` and `refresh` have copied from, the latest last."""
    with suppress(OSError):
        ignored = (directory / ".gitignore").read_text(encoding="utf-8", errors="replace")
        lines = re.findall(f"{re.escape(ORIGINAL_MARKER)}\n(.+)", ignored)
        return [re.sub(r"\\(.)", r"\1", line) for line in lines]
    return []


def find_private_files(paths: list[Path], sources: Iterable[Path]) -> set[Path]:
    """Worksheet keys, lessons' own files, their originals, and the copies kept near those."""
    private_paths = {path.resolve() for path in sources}
    gitignore_directories = {path.parent.resolve() for path in paths if path.name == ".gitignore"}
    directories = gitignore_directories | {path.parent for path in private_paths}
    originals = {parent / name for parent in directories for name in read_original_names(parent)}
    # An original is known only by its name, and may be kept anywhere.
    names = {_normalize_filename(path.name) for path in originals}
    private_paths |= originals
    private_paths |= {path.resolve() for path in paths if _normalize_filename(path.name) in names}
    patterns = {
        path: [*map(_normalize_filename, (*LOCK_FILE_PATTERNS, *list_copy_patterns(path.name)))]
        for path in private_paths
    }
    # Below a directory that `init` wrote, Git ignores copies too.
    recursive_originals = {path for path in originals if path.parent in gitignore_directories}

    def is_copy(path: Path) -> bool:
        return path.suffix != ".md" and any(
            fnmatchcase(_normalize_filename(path.name), pattern)
            for private_path in private_paths
            if path.parent == private_path.parent
            or (private_path in recursive_originals and private_path.parent in path.parents)
            for pattern in patterns[private_path]
        )

    def is_private(path: Path) -> bool:
        return path in private_paths or is_copy(path) or _is_answer_key(path)

    return {path for path in paths if is_private(path.resolve())}


def _is_answer_key(path: Path) -> bool:
    return any(
        ancestor.name == "keys" and read_manifest_command(ancestor.parent) == "worksheets"
        for ancestor in path.parents
    )


def _normalize_filename(name: str) -> str:
    """Windows and macOS open a file however its case and accents are typed."""
    return unicodedata.normalize("NFC", name).casefold()
