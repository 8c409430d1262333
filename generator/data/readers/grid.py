"""Rows of cells, as a text file or a sheet holds them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from generator.data.dataset import MAX_ROWS
from generator.data.formatting import quote_text, to_printable
from generator.errors import InputError

SAMPLE_SIZE = 1000  # The layout is detected from this many rows, and the rest are streamed.
_BLANK_OR_RULE = re.compile(r"|[-=_:+*]{5,}|#|\x1a")


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]

    def get_cells(self, column_indices: Iterable[int]) -> list[str]:
        return [self.cells[i] if i < len(self.cells) else "" for i in column_indices]

    def contains_names(self, casefolded_names: set[str]) -> bool:
        return casefolded_names <= {to_printable(cell).casefold() for cell in self.cells}

    def __str__(self) -> str:
        text = ", ".join(filter(None, self.cells))
        # A workbook's 15.5 arrives as 155e-1.
        return quote_text(re.sub(r"\b\d+e-\d\d?\b", lambda n: str(Decimal(n[0])), text), 60)


@dataclass(frozen=True)
class Grid:
    rows: Iterable[tuple[int, list[str]]]  # Without empty rows. No cell contains \r.
    row_count: int
    remarks: tuple[str, ...] = ()
    separator: str = ""  # A sheet has none.
    has_quoted_row_names: bool = False
    prose_rows: Sequence[int] = ()  # They have a space after a comma, and the data does not.
    hidden_rows: set[int] = field(default_factory=set)
    # By column index, the first cells that were removed from `rows`.
    hidden_columns: Mapping[int, list[str]] = field(default_factory=dict)


def is_blank(cells: list[str]) -> bool:
    return bool(_BLANK_OR_RULE.fullmatch("".join(map(str.strip, cells))))


def check_row_count(row_count: int) -> None:
    if row_count > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows; save fewer of them")
