"""Detects columns that identify people, and reorders rows so that they match no class list."""

import re
from collections.abc import Sequence
from dataclasses import replace

lazy import numpy as np

from generator.data.dataset import ALL_WRITTEN_UP_TO, Dataset
from generator.data.keywords import find_categories

# Prices and salaries, which are usually targets, often share a length and a first digit.
MIN_FEATURE_ID_DIGITS, MIN_TARGET_ID_DIGITS = 5, 7
_INTEGER = re.compile(r"(\+?\d+)(?:\.0)?", re.ASCII)  # pandas adds .0 to a column with gaps.
_PREFIXED_ID = re.compile(r"0\d{2,}|\+\d{5,}")
_MAX_CATEGORIES = 12


def is_id_column(
    heading: str, numbers: Sequence[str], min_digits: int = MIN_FEATURE_ID_DIGITS
) -> bool:
    """Return True if `heading` is a listed ID heading, or `numbers` are written as IDs are."""
    if "identifier" in find_categories(heading, "headings"):
        return True
    integers = [match[1] for match in map(_INTEGER.fullmatch, numbers) if match]
    if len(integers) <= len(numbers) / 2:
        return False
    return any(map(_PREFIXED_ID.fullmatch, integers)) or (
        len({(integer[0], len(integer)) for integer in integers}) == 1
        and len(integers[0]) >= min_digits
        and not all(integer.endswith(("0", "5")) for integer in integers)
    )


def is_name_column(texts: Sequence[str], row_count: int) -> bool:
    """Return True if `texts` has too many distinct values to be categories."""
    return len(set(texts)) > min(row_count / 2, _MAX_CATEGORIES)


def anonymize_row_order(dataset: Dataset) -> Dataset:
    """Return the rows in an order that depends only on their values."""
    if len(dataset.ys) <= ALL_WRITTEN_UP_TO:
        order = sorted(range(len(dataset.ys)), key=dataset.points.__getitem__)
    else:
        # Sorted first, since a seeded shuffle can be inverted. RandomState's stream is frozen.
        keys = [np.fromiter(map(float, column), float) for column in reversed(dataset.columns)]
        order = np.random.RandomState(1).permutation(np.lexsort(keys)).tolist()
    remark = "rows reordered, so that they cannot be matched to the file's names or IDs"
    return replace(dataset.select_rows(order), remarks=(*dataset.remarks, remark))
