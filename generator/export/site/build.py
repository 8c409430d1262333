"""Builds a lesson as a standalone site, or exports it as Markdown."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from jinja2 import BytecodeCache
from mkdocs.commands.build import build
from mkdocs.config import load_config

from generator.charts import worker
from generator.errors import InputError
from generator.export.output_directory import write_files
from generator.export.site.notes import create_validated_book
from generator.export.site.plugin import SlopewalkPlugin
from generator.lesson.lesson import Lesson
from generator.rendering.theme import THEME_DIRECTORY, create_site_settings


def build_site(
    lesson: Lesson, directory: Path, bytecode_cache: BytecodeCache | None = None
) -> None:
    """`bytecode_cache` reuses the theme's compiled templates, unless they have changed."""
    settings = create_site_settings(lesson, THEME_DIRECTORY)
    settings["plugins"] = ["search", "slopewalk"]
    with TemporaryDirectory() as empty_directory, _raise_on_warnings():
        settings |= {"docs_dir": empty_directory, "site_dir": str(directory)}
        config = load_config(io.StringIO(yaml.safe_dump(settings)))
        plugin = config.plugins["slopewalk"]
        assert isinstance(plugin, SlopewalkPlugin)
        plugin.books = {"": create_validated_book(lesson)}
        plugin.bytecode_cache = bytecode_cache
        build(config)


def write_markdown(lesson: Lesson, directory: Path) -> None:
    book = create_validated_book(lesson)
    settings = create_site_settings(lesson, "theme") | {"nav": book.build_nav()}
    config_text = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
    write_files(directory, {"mkdocs.yml": config_text})
    figures = {path: worker.submit_svg(chart).result() for path, chart in book.charts.items()}
    write_files(directory / "docs", book.files | figures)
    # Not shutil.copytree, whose error has no errno by which to recognize a full disk.
    Path(THEME_DIRECTORY).copy(directory / "theme")


@contextmanager
def _raise_on_warnings() -> Iterator[None]:
    """Raise the first MkDocs warning, such as a note's dead link, as an InputError."""
    warnings = io.StringIO()
    handler = logging.StreamHandler(warnings)
    handler.setLevel(logging.WARNING)
    logger = logging.getLogger("mkdocs")
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
    if warnings.getvalue():
        raise InputError(warnings.getvalue().splitlines()[0])
