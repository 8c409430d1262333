"""Formats text from a data file for error messages and remarks."""

from collections.abc import Iterable


def to_printable(cell: str) -> str:
    return "".join(filter(str.isprintable, " ".join(cell.split())))


def quote_text(text: str, max_length: int = 40) -> str:
    escaped = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:max_length])
    return f'"{escaped}…"' if len(text) > max_length else f'"{escaped}"'


def join_items(items: Iterable[object], max_count: int = 8) -> str:
    """Return "a, b and c", replacing the items past `max_count` with their number."""
    words = list(items)
    if len(words) > max_count:
        words[max_count - 1 :] = [f"{len(words) - max_count + 1:,} more"]
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last
