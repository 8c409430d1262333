"""Parses cells as exact numbers, after detecting each column's decimal mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import MAX_PREC, Context, Decimal
from itertools import batched, filterfalse

from generator.data.dataset import MAX_SIGNIFICANT_DIGITS, describe_range_error
from generator.data.formatting import quote_text
from generator.data.readers.cells import CURRENCY, MINUSES, NUMBER_PATTERNS, SPACES, is_number
from generator.data.readers.grid import SAMPLE_SIZE
from generator.data.readers.table import Table
from generator.errors import Choice, InputError

_UNIT = re.compile(f"%|{CURRENCY}")
_THOUSANDS = re.compile(r"\W?[$£].*,")  # $1,250 is never 1.25.
_NEAR_LIMITS = re.compile(rf"[eE]\D?\d\d|^.{{{MAX_SIGNIFICANT_DIGITS + 1}}}")
_LENIENT = Context(prec=MAX_PREC, traps=[])  # It never rounds, and parses text as NaN.
_DELIMITER = "\r"  # Joins a column's cells for bulk operations. No cell of a Grid contains it.
# 1,250 and 3,790 have the same digit pattern, and each pattern is classified once.
_DIGIT_PATTERN = str.maketrans("23456789", "11111111")


@dataclass
class Column:
    table: Table
    index: int
    row_numbers: list[int]
    cells: list[str] = field(default_factory=list)
    values: list[Decimal | None] = field(default_factory=list)  # None where a cell is no number.
    number_examples: list[str] = field(default_factory=list)  # The first of each digit pattern.
    non_number_indices: list[int] = field(default_factory=list)

    def classify_cells(self) -> None:
        is_valid: dict[str, bool] = {}
        for start in range(0, len(self.cells), SAMPLE_SIZE):
            cells = self.cells[start : start + SAMPLE_SIZE]
            patterns = _DELIMITER.join(cells).translate(_DIGIT_PATTERN).split(_DELIMITER)
            for pattern in filterfalse(is_valid.__contains__, dict.fromkeys(patterns)):
                is_valid[pattern] = is_number(pattern)
                self.number_examples += [cells[patterns.index(pattern)]] * is_valid[pattern]
            self.non_number_indices += [i for i, p in enumerate(patterns, start) if not is_valid[p]]

    def format_cell(self, cell: str) -> str:
        row_number = self.row_numbers[self.cells.index(cell)]
        return f"{self.table.format_location(row_number, self.index)}, {quote_text(cell)}"


def parse_columns(columns: Sequence[Column]) -> list[str]:
    """Fill in each column's `values`, and return remarks on how they were parsed."""
    marks = list(map(_detect_decimal_mark, columns))
    examples = (cell for column in columns for cell in column.number_examples)
    detected = set(filter(None, marks)) or {"." for cell in examples if _THOUSANDS.match(cell)}
    shared_mark = detected.pop() if len(detected) == 1 else None
    remarks = []
    for column, own_mark in zip(columns, marks, strict=True):
        mark, notes = (own_mark, []) if own_mark else _infer_decimal_mark(column, shared_mark)
        units, title = _find_units(column), column.table.get_title(column.index)
        _parse_column(column, mark, units)
        remarks += notes
        if mark == "," and any("," in cell for cell in column.number_examples):
            remarks.append(f"column {title} has decimal commas")
        if units == ["%"]:
            remarks.append(f"column {title} is in percent: 12% is read as 12, not 0.12")
    return remarks


def is_rounding_of(printed: Decimal | None, exact: Decimal) -> bool:
    """Compare to the precision of `printed`, or to that of a spreadsheet's floats."""
    if printed is None:
        return False
    half_unit = Decimal(5).scaleb(int(printed.as_tuple().exponent) - 1)
    return abs(printed - exact) <= max(half_unit, abs(exact).scaleb(-12))


def _detect_decimal_mark(column: Column) -> str | None:
    """Return the mark that is given, or the only one that fits every cell of `column`."""
    options = column.table.options
    mismatches = {
        mark: next(filterfalse(pattern.fullmatch, column.number_examples), None)
        for mark, pattern in NUMBER_PATTERNS.items()
    }
    if options.decimal and (cell := mismatches[options.decimal]):
        name = "point" if options.decimal == "." else "comma"
        raise InputError(
            f"{column.format_cell(cell)} is not a number with a decimal {name}; correct it, or "
            f"change {options.format_settings('decimal')}"
        )
    comma_cell, point_cell = mismatches["."], mismatches[","]
    if comma_cell and point_cell:
        raise InputError(
            f"{column.format_cell(comma_cell)} has a decimal comma, but "
            f"{column.format_cell(point_cell)} has a decimal point; correct one of them"
        )
    return options.decimal or ("," if comma_cell else "." if point_cell else None)


def _infer_decimal_mark(column: Column, shared_mark: str | None) -> tuple[str, list[str]]:
    """For a column such as 1,250 and 2,500, which parses with either mark."""
    cell = next((cell for cell in column.number_examples if re.search(r"\d[.,]\d", cell)), None)
    if cell is None:
        return ".", []
    readings = {mark: _normalize_number(cell, mark, _UNIT.findall(cell)) for mark in ".,"}
    separator = column.table.grid.separator
    # Programs that separate with commas or spaces write decimal points, but $150.000 may be 150000.
    implies_point = "." in cell and separator in (",", " ", "  ") and not re.search(CURRENCY, cell)
    if mark := shared_mark or ("." if implies_point else None):
        is_obvious = readings[mark] == cell and (shared_mark or separator == ",")
        return mark, [] if is_obvious else [f"{column.format_cell(cell)} read as {readings[mark]}"]
    values = {mark: f"{Decimal(readings[mark]).normalize():f}" for mark in ".,"}
    raise column.table.options.create_ambiguity_error(
        f"{column.format_cell(cell)} is ambiguous: {cell} could be {values['.']} or {values[',']}",
        *(Choice(f"it is {value}", {"decimal": mark}) for mark, value in values.items()),
    )


def _parse_column(column: Column, mark: str, units: list[str]) -> None:
    for cells in batched(column.cells, SAMPLE_SIZE, strict=False):
        normalized = _normalize_number(_DELIMITER.join(cells), mark, units).split(_DELIMITER)
        column.values += map(_LENIENT.create_decimal, normalized)
    for index in column.non_number_indices:
        column.values[index] = None
    if any(map(_NEAR_LIMITS.search, column.number_examples)):
        for cell, number in zip(column.cells, column.values, strict=True):
            if number and _NEAR_LIMITS.search(cell) and (error := describe_range_error(number)):
                raise InputError(f"{column.format_cell(cell)} {error}; round it or change its unit")


def _find_units(column: Column) -> list[str]:
    """Return the column's currency or percent sign, if it has one."""
    examples = {"".join(_UNIT.findall(cell)[:1]): cell for cell in reversed(column.number_examples)}
    # A bare 5 beside $4 is dollars, but 0.12 beside 15% could be a fraction.
    if "%" not in examples:
        examples.pop("", None)
    if len(examples) > 1:
        first, second, *_ = map(column.format_cell, reversed(examples.values()))
        raise InputError(f"{first} and {second} are in different units; write the column in one")
    return list(examples)


def _normalize_number(text: str, mark: str, units: list[str]) -> str:
    for ignored in (*units, *SPACES, *"'’)", "," if mark == "." else "."):
        text = text.replace(ignored, "")
    for minus in f"{MINUSES}(":
        text = text.replace(minus, "-")
    return text.replace(",", ".")
