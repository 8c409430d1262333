"""A sheet as its author sees it, whichever format it was saved in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

lazy from xlrd.xldate import xldate_as_datetime

from generator.data.readers.cells import is_numeric

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]', re.IGNORECASE)


@dataclass
class Sheet:
    """Rows count from 1, and columns from 0. Empty rows are not stored."""

    rows: dict[int, list[str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    def set_cell(self, row: int, column: int, text: str) -> None:
        if text and not text.isspace():
            cells, text = self.rows.setdefault(row, []), text.replace("\r", "\n")
            if column == len(cells):
                cells.append(text)
            else:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text

    def fill_merged_cells(self, top: int, bottom: int, column: int) -> None:
        """A number in a cell that spans several rows belongs to each of them."""
        for text in filter(is_numeric, self.rows.get(top, [])[column : column + 1]):
            for row in filter(self.rows.__contains__, range(top + 1, bottom + 1)):
                self.set_cell(row, column, text)


class SheetEntry(NamedTuple):
    """A sheet that has not been read yet."""

    name: str
    is_visible: bool
    read: Callable[[], Sheet]


def format_number(number: float) -> str:
    """Write 1.125 as 1125e-3, to 15 digits, so that it implies no decimal mark for text cells."""
    mantissa, _, exponent = f"{number:.15g}".partition("e")
    whole, _, fraction = mantissa.partition(".")
    shift = int(exponent or 0) - len(fraction)
    return f"{whole}{fraction}e{shift}" if shift else whole + fraction


def format_percent(number: float) -> str:
    return format_number(number * 100) + "%"


def get_formatter(number_format: str, is_1904_epoch: bool) -> Callable[[float], str]:
    """Return the function that formats numbers with this Excel number format."""

    def format_date(days: float) -> str:
        try:
            timestamp = xldate_as_datetime(days, is_1904_epoch)
        except OverflowError, ValueError:
            return "9999-99-99"
        return f"{timestamp:%H:%M:%S}" if days < 1 else str(timestamp).removesuffix(" 00:00:00")

    codes = _LITERALS.sub("", number_format.split(";")[0])
    if re.search("[dmyhs]", codes, re.IGNORECASE) and not re.search("[#?]|^0|General", codes, re.I):
        return format_date
    if re.fullmatch("00+", codes):  # Zeros in front mark an ID.
        return lambda number: format_number(number).zfill(len(codes))
    return format_percent if "%" in codes else format_number
