"""Adds the lesson's title to search results and footer links, in a site with several lessons."""

import json
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from generator.pages.book import Book
from generator.rendering.environment import escape_for_theme


@dataclass(frozen=True)
class LessonTitles:
    by_url: Mapping[str, str]

    @classmethod
    def from_books(cls, books: Mapping[str, Book], files: Files) -> LessonTitles:
        titles = [book.title for book in books.values()]
        by_url = {}
        for directory, book in books.items() if len(books) > 1 else ():
            # Lessons left untitled differ only in where they are mounted.
            is_duplicate = directory and titles.count(book.title) > 1
            suffix = f" ({directory.rstrip('/')})" if is_duplicate else ""
            for chapter in book.chapters:
                url = files.src_uris[f"{directory}{chapter.name}.md"].url
                by_url[url] = escape_for_theme(book.title + suffix)
        return cls(by_url)

    def qualify_neighbour_titles(self, page: Page) -> None:
        """Qualify the title of a Previous or Next link that leads into another lesson."""
        current_lesson = self.by_url.get(page.file.url)
        for attribute in "previous_page", "next_page":
            neighbour = copy(getattr(page, attribute))
            is_built = neighbour and neighbour.title  # One that the host excludes has no title.
            if is_built and self.by_url.get(neighbour.file.url) not in (None, current_lesson):
                neighbour.title = self._qualify_title(neighbour.title, neighbour.file.url)
                setattr(page, attribute, neighbour)

    def qualify_search_titles(self, path: Path) -> None:
        if not self.by_url or not path.exists():
            return
        index = json.loads(path.read_bytes())
        for entry in index["docs"]:
            if (url := entry["location"].partition("#")[0]) in self.by_url:
                entry["title"] = self._qualify_title(entry["title"], url)
        path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")

    def _qualify_title(self, title: str, url: str) -> str:
        lesson = self.by_url[url]
        # A multilingual site is built once per language, so the suffix may be present already.
        title = title.removesuffix(f" · {lesson}")
        is_home = title == lesson or lesson.startswith(f"{title} (")
        return lesson if is_home else f"{title} · {lesson}"
