"""Finds the table in a Grid: the rows that hold numbers in the same columns, and their header."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, dropwhile, islice, zip_longest

from generator.data.formatting import join_items, quote_text, to_printable
from generator.data.keywords import is_summary_label
from generator.data.options import ReadOptions
from generator.data.readers.cells import has_comment_marker, is_numeric, is_text
from generator.data.readers.grid import SAMPLE_SIZE, Grid, Row, check_row_count, is_blank
from generator.data.readers.header import HeaderDetector
from generator.errors import Choice, InputError


@dataclass(frozen=True)
class Table:
    grid: Grid
    options: ReadOptions
    header_row: int  # 0 if there is none.
    headings: list[str]  # One for each column, and empty where the file gives none.
    head: list[Row]  # The first rows of data.
    rows: Iterable[tuple[int, list[str]]]  # All the rows below the header, as a stream.
    title_rows: list[int]
    transposed_rows: tuple[int, ...] = ()  # The row that each column came from.

    @cached_property
    def samples(self) -> list[list[str]]:
        """The head's cells by column, without totals, which would hide a column of IDs."""
        data = [row for row in self.head if not any(map(is_summary_label, row.cells[:3]))]
        rows = (row.get_cells(range(len(self.headings))) for row in data or self.head)
        return [list(column) for column in zip(*rows, strict=True)]

    @cached_property
    def column_offset(self) -> int:
        """The number of empty columns on the left, which positions do not count."""
        used = (i for i, heading in enumerate(self.headings) if heading or any(self.samples[i]))
        return min([next(used, 0), *self.grid.hidden_columns])

    def is_class_column(self, index: int) -> bool:
        numeric_count = sum(map(is_numeric, self.samples[index]))
        return sum(map(bool, self.samples[index])) > 2 * numeric_count

    def get_title(self, column_index: int) -> str:
        position = column_index - self.column_offset + 1
        return to_printable(self.headings[column_index]) or str(position)

    def format_location(self, row_number: int, column_index: int) -> str:
        if self.transposed_rows:
            return f"row {self.transposed_rows[column_index]}, column {row_number}"
        return f"row {row_number}, column {self.get_title(column_index)}"

    def format_rows(self, row_numbers: list[int]) -> str:
        noun = "column" if self.transposed_rows else "row"
        return f"{noun}{'s' * (len(row_numbers) > 1)} {join_items(row_numbers)}"


def find_table(grid: Grid, options: ReadOptions) -> Table:
    stream = iter(grid.rows)
    row_count = SAMPLE_SIZE + len(grid.hidden_rows) + options.first_row_number
    first_rows = list(islice(stream, row_count))
    visible = [
        Row(number, [cell.strip() for cell in cells])
        for number, cells in first_rows
        if number not in grid.hidden_rows and not is_blank(cells)
    ]
    # Comments precede the table. Below them, a marked row is kept if it has a label and numbers.
    uncommented = [
        row
        for row in dropwhile(lambda row: has_comment_marker(row.cells[0]), visible)
        if not has_comment_marker(row.cells[0]) or sum(map(is_numeric, row.cells)) > 1
    ]
    if transposed_rows := _find_transposed_rows(uncommented, options):
        return _transpose(grid, options, transposed_rows, visible)
    body = _select_rows(uncommented, options)
    numeric_columns, first_index = _find_numeric_columns(body)
    body = body[0 if options.rows else first_index :]
    preamble = [row for row in visible if row.number < body[0].number]
    widths = Counter(len(row.cells) for row in body if any(map(is_numeric, row.cells)))
    usual_width = widths.most_common(1)[0][0]
    detector = HeaderDetector(preamble, body, numeric_columns, usual_width, grid, options)
    header, start = detector.find_header()
    if not (head := _select_rows([row for row in uncommented if row.number >= start], options)):
        raise InputError(f"has no numbers below its header, {header}")
    # In text, a row that is longer than the header has been split wrongly.
    width = (len(header.cells) or usual_width) if grid.separator else max(widths)
    headings = header.get_cells(range(max(width, len(header.cells))))
    rows = chain((row for row in first_rows if row[0] >= start), stream)
    title_rows = [number for number, _ in preamble if number < start and number != header.number]
    return Table(grid, options, header.number, headings, head, rows, title_rows)


def _select_rows(rows: list[Row], options: ReadOptions) -> list[Row]:
    start = options.first_row_number
    selected = [row for row in rows if row.number >= start and options.is_row_selected(row.number)]
    if rows and not selected and (options.rows or options.header):
        setting = {"rows": options.rows} if options.rows else {"header": options.header}
        flag = options.format_settings(**setting)
        raise InputError(f"ends at row {rows[-1].number}, and {flag} leaves no data")
    return selected


def _find_numeric_columns(rows: list[Row]) -> tuple[tuple[int, ...], int]:
    """Return the columns in which most rows have numbers, and the index of the first such row."""
    shapes = [tuple(i for i, cell in enumerate(row.cells) if is_numeric(cell)) for row in rows]
    if not (counts := Counter(filter(None, shapes))):
        found = f"row {rows[-1].number} is {rows[-1]}" if rows else "it is empty"
        raise InputError(f"has no numbers ({found}); a lesson needs two columns of them")
    columns = max(counts, key=lambda s: (len(s) > 1, counts[s], -s[-1] / len(s)))
    overlaps = (len({*columns} & {*shape}) for shape in shapes)
    return columns, next(i for i, count in enumerate(overlaps) if count >= min(2, len(columns)))


def _find_transposed_rows(rows: list[Row], options: ReadOptions) -> list[Row]:
    """Return the labelled rows that are the table's columns, as textbooks print them, or none."""
    series = [row for row in rows if any(map(is_numeric, row.cells))]
    if options.header is not None or not series or len(rows) >= SAMPLE_SIZE:
        return []
    first_cells = (next(filter(None, row.cells)) for row in series)
    labels = [to_printable(cell) if is_text(cell) else "" for cell in first_cells]
    length = max(sum(map(is_numeric, row.cells)) for row in series)
    preamble = rows[: rows.index(series[0])]
    headers = [row for row in preamble if sum(map(bool, row.cells)) >= max(length, 2)]
    if names := options.get_requested_names(length + 1):
        names_columns = any(row.contains_names(names) for row in headers)
        names_rows = names <= set(map(str.casefold, labels)) and len(series) > 1
        return headers[-1:] + series if names_rows and not names_columns else []
    if headers or len(series) != 2 or not all(labels) or length < 2:
        return []
    if [label.lower() for label in labels] == ["x", "y"]:
        return series
    if options.x or options.y or any(sum(map(is_text, row.cells)) > 1 for row in series):
        return []
    if length > 2:
        return series
    raise options.create_ambiguity_error(
        f"rows {series[0].number} and {series[1].number} could be two points or a sideways table",
        Choice("they are points", {"header": 0}),
        Choice("the table is sideways", {"x": labels[0], "y": labels[1]}),
    )


def _transpose(grid: Grid, options: ReadOptions, rows: list[Row], visible: list[Row]) -> Table:
    check_row_count(max(len(row.cells) for row in rows) - SAMPLE_SIZE)
    columns = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""), 1)
    (_, headings), *body = (Row(number, list(cells)) for number, cells in columns if any(cells))
    row_numbers = tuple(row.number for row in rows)
    remark = f"read sideways, along rows {join_items(row_numbers)}"
    # Two students with three marks each look the same as a transposed table.
    are_names = all(label.istitle() and re.fullmatch(r"[^\d(]{2,}", label) for label in headings)
    if are_names and not options.get_requested_names(len(headings)):
        flags = options.format_settings(x=headings[-2], y=headings[-1])
        remark += f"; {quote_text(headings[-2])} could be a person, so to show it set {flags}"
        headings = [""] * len(headings)
    if other_rows := [row.number for row in visible if row.number not in row_numbers]:
        remark += f"; other rows left out: {join_items(other_rows)}"
    grid = Grid((), len(body), (*grid.remarks, remark), grid.separator.strip(" "))
    head = _select_rows(body[:SAMPLE_SIZE], options)
    return Table(grid, options, 0, headings, head, body, [], row_numbers)
