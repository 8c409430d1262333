"""Lesson -> {path: content}. The same lesson always gives the same bytes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from generator.charts.chart import Chart
from generator.pages.chapters import Chapter
from generator.pages.renderer import PageRenderer, get_figure_path
from generator.rendering.environment import read_template, render_stylesheet

Nav = list[Any]  # As in mkdocs.yml.


@dataclass(frozen=True)
class Book:
    renderer: PageRenderer

    @property
    def title(self) -> str:
        return self.renderer.lesson.title

    @property
    def chapters(self) -> list[Chapter]:
        return list(self.renderer.pages)

    @cached_property
    def charts(self) -> dict[str, Chart]:
        """Every page's charts, keyed by SVG path."""
        pages = self.renderer.pages.values()
        return {
            get_figure_path(name): chart for page in pages for name, chart in page.charts.items()
        }

    @cached_property
    def files(self) -> dict[str, str]:
        files = {
            "assets/lesson.css": render_stylesheet(),
            "assets/page.js": read_template("assets/page.js"),
            "assets/maths-font-licence.txt": read_template("assets/maths-font-licence.txt"),
        }
        for chapter, page in self.renderer.pages.items():
            files[f"{chapter.name}.md"] = self.renderer.render_markdown(chapter)
            files |= {f"assets/{name}": read_template(f"assets/{name}") for name in chapter.assets}
            files |= page.downloads
        return files

    def build_nav(self, directory: str = "") -> Nav:
        entries: Nav = [{"Start here": f"{directory}index.md"}]
        for group, members in groupby(self.chapters[1:], lambda chapter: chapter.group):
            entries.append({group: [f"{directory}{chapter.name}.md" for chapter in members]})
        return entries
