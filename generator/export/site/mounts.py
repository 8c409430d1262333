"""Validates the paths at which lessons are mounted in a host site."""

from collections.abc import Iterable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from generator.errors import InputError
from generator.export.private_files import find_private_files
from generator.export.site.navigation import normalize_mount
from generator.pages.book import Book


def resolve_mount_directories(mounts: Iterable[str]) -> list[str]:
    directories: list[str] = []
    for mount in mounts:
        directory = normalize_mount(mount)
        if ".." in directory.split("/") or "\\" in directory or ":" in directory:
            raise InputError(f'"{mount}" is not a path inside the site. Write it as week-3/lesson.')
        if directory in directories:
            raise InputError(f'Two lessons are mounted at "{mount}".')
        directories.append(directory)
    return directories


def check_path_conflicts(
    directory: str, book: Book, config: MkDocsConfig, sources: set[Path]
) -> None:
    """`sources` are the lessons' input files, which are never published and so cannot conflict."""
    existing: list[Path] = []
    for name in *book.files, *book.charts:
        existing += filter(Path.is_file, _list_conflicting_paths(directory + name, config))
    if published := {*existing} - find_private_files(existing, sources):
        raise InputError(
            f'The lesson at "{directory.rstrip("/") or "/"}" needs the address of your '
            f"{min(published).name}. Mount it at another path."
        )


def _list_conflicting_paths(name: str, config: MkDocsConfig) -> list[Path]:
    """Return the host paths that MkDocs would publish at the same URL as the file `name`."""
    path = Path(config.docs_dir, name)
    conflicts = [path, path.with_suffix(".html")] if path.suffix == ".md" else [path]
    if path.name == "index.md":
        conflicts.append(path.with_name("README.md"))
    if name.endswith("/index.md") and config.use_directory_urls:
        conflicts.append(Path(f"{path.parent}.md"))
    return conflicts
