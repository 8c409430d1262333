"""Looks up row labels and column headings in the lists of keywords.toml."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

_WORD = re.compile(r"[^\W_]+°?")
_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


def split_words(text: str) -> list[str]:
    """Return the words of `text`, ignoring case, punctuation and the dots of abbreviations."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace(".", ""))


@cache
def load_keywords(section: str) -> dict[str, list[str]]:
    """Return each entry of a section of keywords.toml, with the categories that list it."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    categories = defaultdict(list)
    for category, entries in lists[section].items():
        for entry in entries.split(","):
            categories[" ".join(map(" ".join, map(split_words, entry.split("*"))))].append(category)
    return dict(categories)


@lru_cache(maxsize=1024)
def find_categories(text: str, section: str) -> list[str]:
    """Return the categories in `section` that list `text`, or else its first or last word."""
    keywords = load_keywords(section)
    if not (words := split_words(_CAMEL_CASE_BOUNDARY.sub(" ", text))):
        return []
    # In a key, a space at either end stands for an entry's wildcard.
    keys = " ".join(words), f"{words[0]} ", f" {words[-1]}"
    return next((keywords[key] for key in keys if key in keywords), [])


def is_summary_label(text: str) -> bool:
    return bool(find_categories(text, "summary_labels"))
