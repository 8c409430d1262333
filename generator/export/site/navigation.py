"""Puts a lesson's pages into a site's navigation."""

from typing import Any

import yaml

from generator.pages.book import Book, Nav
from generator.rendering.environment import escape_for_theme


def normalize_mount(mount: str) -> str:
    """Return `mount` in the form `regression/`, or "" for the site's root."""
    return "".join(f"{part}/" for part in mount.split("/") if part not in ("", "."))


def expand_mount_entry(nav: Nav, directory: str, book: Book) -> Nav:
    """Return `nav` with the lesson's pages in place of the entry that names `directory`."""

    def is_mount(target: object) -> bool:
        return isinstance(target, str) and normalize_mount(target) == directory

    def expand_target(target: Any) -> Any:
        if isinstance(target, list):
            return expand_mount_entry(target, directory, book)
        return book.build_nav(directory) if is_mount(target) else target

    expanded: Nav = []
    for entry in nav:
        if isinstance(entry, dict):
            expanded.append({title: expand_target(target) for title, target in entry.items()})
        else:
            expanded += _create_section(directory, book) if is_mount(entry) else [entry]
    return expanded


def add_lesson_entry(nav: Nav, directory: str, book: Book) -> Nav:
    """A lesson that is not listed goes last, or first if it is the site's root."""
    if _has_page(nav, f"{directory}index.md"):
        return nav
    section = _create_section(directory, book)
    return [*nav, *section] if directory else [*section, *nav]


def render_awesome_nav(directory: str, book: Book) -> str:
    """awesome-nav ignores `nav`, and reads each directory's order from a file in it."""
    title = {"title": escape_for_theme(book.title)} if directory else {}
    host_pages = {"glob": "*", "ignore_no_matches": True}
    return yaml.safe_dump(title | {"nav": [*book.build_nav(), host_pages]})


def _create_section(directory: str, book: Book) -> Nav:
    pages = book.build_nav(directory)
    return [{escape_for_theme(book.title): pages}] if directory else pages


def _has_page(entry: object, page: str) -> bool:
    """Whether the host has chosen to list the lesson's pages one by one."""
    if isinstance(entry, dict):
        entry = list(entry.values())
    if isinstance(entry, list):
        return any(_has_page(part, page) for part in entry)
    return entry == page
