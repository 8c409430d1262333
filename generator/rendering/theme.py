"""The MkDocs settings for a site that holds one lesson and nothing else."""

from functools import cache
from typing import Any

import yaml

from generator.lesson.lesson import Lesson
from generator.rendering.environment import TEMPLATES, escape_for_theme, read_template

THEME_DIRECTORY = str(TEMPLATES / "theme")


def load_theme_settings() -> dict[str, Any]:
    return dict(yaml.safe_load(read_template("theme.yml")))


@cache
def load_markdown_extensions() -> dict[str, dict[str, Any]]:
    """Each extension that a lesson's pages need, with its options."""
    extensions: dict[str, dict[str, Any]] = {}
    for entry in load_theme_settings()["markdown_extensions"]:
        extensions |= {entry: {}} if isinstance(entry, str) else entry
    return extensions


def create_site_settings(lesson: Lesson, theme_directory: str) -> dict[str, Any]:
    settings: dict[str, Any] = {"site_name": escape_for_theme(lesson.title)}
    if lesson.settings.site_url:
        settings["site_url"] = lesson.settings.site_url
    settings |= load_theme_settings()
    settings["theme"]["custom_dir"] = theme_directory
    return settings
