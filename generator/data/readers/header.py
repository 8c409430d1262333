"""Finds the row that names the columns."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from generator.data.formatting import quote_text
from generator.data.options import ReadOptions
from generator.data.readers.cells import has_comment_marker, is_missing, is_numeric, is_text
from generator.data.readers.grid import Grid, Row
from generator.errors import AmbiguityError, Choice, InputError

NO_HEADER = Row(0, [])
_UNIT = re.compile(r"\W*|[(\[].*[)\]]")  # A symbol, or anything in brackets.
_PLAIN_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:e-?\d+)?")
_YEARS = range(1900, 2100)


@dataclass(frozen=True)
class HeaderDetector:
    preamble: list[Row]  # The rows above the first row of numbers.
    body: list[Row]
    numeric_columns: tuple[int, ...]
    width: int  # The most common number of cells in `body`.
    grid: Grid
    options: ReadOptions

    def find_header(self) -> tuple[Row, int]:
        """Return the header, and the number of the first row that may be data."""
        options, first = self.options, self.body[0]
        preamble = list(map(self._align_row, self.preamble))
        if options.header:
            if header := next((row for row in preamble if row.number == options.header), None):
                return header, header.number + 1
            flag = options.format_settings("header")
            raise InputError(f"row {options.header} is empty or hidden; check {flag}")
        if options.header == 0:
            return NO_HEADER, self._find_first_data_row(preamble).number
        if names := options.get_requested_names(self.width):
            for row in [*reversed(preamble), *([] if options.rows else [first])]:
                if row.contains_names(names):
                    return row, row.number + 1
        # No row above a line of prose is the header.
        adjacent = takewhile(lambda row: not row.cells or self._is_tabular(row), preamble[::-1])
        candidates = list(filter(self._is_header_candidate, adjacent))[::-1]
        header = self._choose_header(candidates) if candidates else NO_HEADER
        if options.rows:
            return header, first.number
        if candidates:
            return header, header.number + 1
        self._check_single_column()
        first = self._find_first_data_row(preamble)
        is_header = first != self.body[-1] and self._is_numeric_header(first)
        return (first, first.number + 1) if is_header else (NO_HEADER, first.number)

    def _align_row(self, row: Row) -> Row:
        """Return the row with each cell at the index of the column that it would name."""
        cells = row.cells
        if has_comment_marker(cells[0]):  # NumPy and gnuplot write the header as a comment.
            cells = list(filter(None, [cells[0].lstrip("#/ "), *cells[1:]]))
            if row is not self.preamble[-1] or not all(map(is_text, cells)):
                return Row(row.number, [])
        if self.grid.separator == " ":  # Rejoins "load (N)", but not a row of units alone.
            cells = re.sub(r"(?<![)\]])\0(?=[(\[])", " ", "\0".join(cells)).split("\0")
        return Row(row.number, ["", *cells] if self._has_row_names(len(cells)) else cells)

    def _has_row_names(self, heading_count: int) -> bool:
        """R and pandas print no heading over row names, so their header is one cell short."""
        separator, rows = self.grid.separator, [row.cells for row in self.body]
        names = [cells[0] for cells in rows if len(cells) == heading_count + 1 and cells[-1]]
        if not separator or len(names) <= len(rows) / 2 or len(set(names)) < len(names):
            return False
        # With commas, 1,5,3 under x,y is as likely to hold a decimal comma.
        integers = [str(i) for i in range(len(names) + 1)]
        is_counter = separator != "," and names in (integers[1:], integers[:-1])
        return is_counter or self.grid.has_quoted_row_names or all(map(is_text, names))

    def _is_tabular(self, row: Row) -> bool:
        """Return False for prose split at its spaces, and for a pair such as "Room:, 12"."""
        is_split_prose = self.grid.separator.startswith(" ") and len(row.cells) != self.width
        has_colon = [cell.endswith(":") for cell in row.cells if cell]
        return has_colon[:2] != [True, False] and not is_split_prose

    def _is_header_candidate(self, row: Row) -> bool:
        """Return True for text over the numeric columns, in more than a title's one cell."""
        cells = row.get_cells(self.numeric_columns)
        is_wide = sum(map(bool, cells)) > 1 or (len(cells) < 3 and cells[-1] and len(row.cells) > 1)
        return bool(is_wide) and not all(map(is_missing, cells)) and not any(map(is_numeric, cells))

    def _find_first_data_row(self, preamble: list[Row]) -> Row:
        """A row with missing values or typos is data, however few numbers it has."""
        for row in preamble if not self.options.rows else ():
            is_title = len(row.cells) > self.width or sum(map(bool, row.cells)) < 2
            has_number = any(map(is_numeric, row.get_cells(self.numeric_columns)))
            if has_number and self._is_tabular(row) and not is_title:
                return row
        return self.body[0]

    def _choose_header(self, candidates: list[Row]) -> Row:
        """Return the lowest candidate that is not a row of units, unless another is as likely."""
        *others, lowest = candidates
        cells = lowest.get_cells(self.numeric_columns)
        if others and all(map(_UNIT.fullmatch, cells)):
            return self._choose_header(others)
        for upper in others[-1:]:
            upper_width, width = (sum(map(bool, row.cells)) for row in (upper, lowest))
            is_apart = lowest.number - upper.number > self.body[0].number - lowest.number
            is_title = width <= 2 and (is_apart or upper.number in self.grid.prose_rows)
            if upper_width >= width and not is_title:
                raise self.options.create_ambiguity_error(
                    f"row {lowest.number}, {lowest}, could be the header, or lie under the header "
                    f"in row {upper.number}, {upper}",
                    *(Choice(f"row {n} is the header", {"header": n}) for n, _ in (lowest, upper)),
                )
        if len(cells) > len(set(cells)) == 1:
            raise self._create_header_or_data_error(lowest)
        return lowest

    def _check_single_column(self) -> None:
        """Under a header of one cell, the comma in 1,250 may not be a separator."""
        heading, first = (self.preamble or [NO_HEADER])[-1], self.body[0]
        if len(heading.cells) != 1 or heading.number != first.number - 1 or self.width < 2:
            return
        lines = [self.grid.separator.join(row.cells) for row in self.body]
        is_one_number = all(re.fullmatch(r"-?\d+(?:,\d+)?", line) for line in lines)
        if self.grid.separator and is_one_number and not heading.cells[0].startswith("#"):
            raise self.options.create_ambiguity_error(
                f"row {first.number}, {quote_text(lines[0])}, could be two numbers, or one under "
                f"the heading {heading}",
                Choice("it is two", {"header": 0}),
            )

    def _is_numeric_header(self, first: Row) -> bool:
        """With no text above it, a first row of numbers may be years or column numbers."""
        rest = [row.get_cells(self.numeric_columns) for row in self.body if row > first]
        cells = first.get_cells(self.numeric_columns)
        pairs = zip(cells, zip(*rest, strict=True), strict=False)
        is_outlier = [_is_outlier(cell, column) for cell, column in pairs if is_numeric(cell)]
        integers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
        is_years = bool(integers) and all(n in _YEARS for n in integers) and all(is_outlier)
        # pandas numbers unnamed columns from 0.
        if (is_years and any(map(is_text, first.cells))) or first.cells[:3] == ["", "0", "1"]:
            return True
        is_counter = {b - a for a, b in pairwise(integers)} == {1} and any(is_outlier)
        if is_years or is_counter or any(map(is_text, cells)):
            raise self._create_header_or_data_error(first)
        return False

    def _create_header_or_data_error(self, row: Row) -> AmbiguityError:
        problem = f"row {row.number}, {row}, could be the header or data"
        choices = [
            Choice("it is the header", {"header": row.number}),
            Choice("it is data", {"header": 0, "rows": f"{row.number}-"}),
            Choice("it is neither", {"header": 0, "rows": f"{row.number + 1}-"}),
        ]
        if text := next(filter(is_text, row.get_cells(self.numeric_columns)), None):
            problem += f"; if it is data, {quote_text(text)} is not a number, so correct it"
            del choices[1]
        return self.options.create_ambiguity_error(problem, *choices)


def _is_outlier(cell: str, column: tuple[str, ...]) -> bool:
    """Return True for an integer that is the only year, or further from `column` than its range."""
    values = [float(v.replace(",", ".")) for v in column if _PLAIN_NUMBER.fullmatch(v)]
    if not (cell.isdecimal() and values):
        return False
    low, high = min(values), max(values)
    is_distant = len(values) > 1 and not 2 * low - high <= float(cell) <= 2 * high - low
    return is_distant or (float(cell) in _YEARS and not any(1800 < v < 2200 for v in values))
