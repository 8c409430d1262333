"""Reads lesson.toml, and reports common mistakes in it."""

import re
import tomllib
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import Any

from generator.data.decoding import open_text
from generator.errors import InputError
from generator.lesson.settings import DECLARED_SETTINGS, parse_settings


def read_lesson_file(path: Path) -> dict[str, Any]:
    try:
        text = open_text(path.read_bytes()).read()
    except OSError as error:
        raise InputError(f"{path.name} cannot be read ({error.strerror}).") from None
    except InputError:
        raise InputError(f"{path.name} is not text. Save it as plain text, in UTF-8.") from None
    try:
        raw_settings = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path.name} is not valid TOML: {error}.{_format_syntax_hint(text, error)}"
        ) from None
    settings = parse_settings(raw_settings, lambda name: f"{path.name}: {name}")
    # TOML puts every key below [notes] in that table, which would silently drop a setting.
    for name, note in settings.get("notes", {}).items():
        if name in DECLARED_SETTINGS and _is_misplaced_setting(name, note):
            raise InputError(f"{path.name}: {name} is below [notes]. Move it above that line.")
    if "data" in settings:
        settings["data"] = str(path.parent / settings["data"].replace("\\", "/"))
    return settings


def _is_misplaced_setting(name: str, value: str) -> bool:
    """Return True unless `name` is also a page's name and `value` is invalid for the setting."""
    if name not in ("loss", "optimizer", "ridge"):
        return True
    try:
        return bool(parse_settings({name: value}, str))
    except InputError:
        return False


def _format_syntax_hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    position = re.search(r"line (\d+), column (\d+)", str(error))
    line = text.split("\n")[int(position[1]) - 1] if position else text.rstrip().split("\n")[-1]
    character = line[int(position[2]) - 1 :][:1] if position else ""
    # Text pasted from a word processor or web page may have lookalikes of ASCII characters.
    character_hint = (
        ""
        if character.isascii()
        else f"It has a {unicodedata.name(character, 'control code').lower()}. "
    )
    return (
        f"\n  {line.strip()[:100]}\n{character_hint}Write each setting once, numbers as 0.05, "
        "and text in straight quotes: 'single' ones if it holds a backslash."
    )
