"""LibreOffice's workbooks, streamed from their XML (OpenDocument 1.3, part 3, section 9)."""

import re
from collections.abc import Iterator
from copy import copy
from functools import partial
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from generator.data.readers.cells import UNCALCULATED
from generator.data.readers.grid import check_row_count
from generator.data.readers.workbooks.sheet import Sheet, SheetEntry, format_number, format_percent

_TABLE, _OFFICE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "style", "text")
)
_LAST_COLUMN = 2**14


def list_sheets(xml: IO[bytes]) -> list[SheetEntry]:
    entries, hidden_styles = [], set()
    sheet, row, column, merges = Sheet(), 1, 0, []
    for _, element in iterparse(xml):
        tag = element.tag
        if tag == f"{_TABLE}table-row":
            rows = range(row, row := row + _get_count(element, "rows-repeated"))
            if cells := list(_iter_cells(element)):
                check_row_count(len(sheet.rows) + len(rows) - 1)
                sheet.hidden_rows.update(rows if _is_hidden(element) else ())
                for index, text, height in cells:
                    for number in rows:
                        sheet.set_cell(number, index, text)
                    merges += [(rows.start, rows.start + height - 1, index)] * (height > 1)
            element.clear()
        elif tag == f"{_TABLE}table-column":
            columns = range(column, column := column + _get_count(element, "columns-repeated"))
            sheet.hidden_columns.update(columns[:_LAST_COLUMN] if _is_hidden(element) else ())
        elif tag == f"{_STYLE}style":
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif tag == f"{_TABLE}table":
            for merge in merges:
                sheet.fill_merged_cells(*merge)
            is_visible = element.get(f"{_TABLE}style-name") not in hidden_styles
            name = element.get(f"{_TABLE}name", "")
            entries.append(SheetEntry(name, is_visible, partial(copy, sheet)))
            sheet, row, column, merges = Sheet(), 1, 0, []
    return entries


def _iter_cells(row: Element) -> Iterator[tuple[int, str, int]]:
    """Yield the column index, text and row span of each non-empty cell."""
    column = 0
    for cell in row:
        columns = range(column, column := column + _get_count(cell, "columns-repeated"))
        if cell.tag == f"{_TABLE}table-cell" and (text := _get_cell_text(cell)):
            height = _get_count(cell, "rows-spanned")
            yield from ((index, text, height) for index in columns[:_LAST_COLUMN])


def _get_cell_text(cell: Element) -> str:
    value_type = cell.get(f"{_OFFICE}value-type")
    lines = cell.findall(f"{_TEXT}p")
    displayed = " ".join("".join(line.itertext()) for line in lines)
    if value_type in ("float", "currency", "percentage"):
        number = float(cell.attrib[f"{_OFFICE}value"])
        if displayed.isascii() and displayed.isdecimal() and float(displayed) == number:
            return displayed  # With any zeros in front, which mark an ID.
        is_percentage = _is_percentage(value_type, number, displayed)
        return format_percent(number) if is_percentage else format_number(number)
    if value_type == "date":
        return cell.attrib[f"{_OFFICE}date-value"]
    return UNCALCULATED if not (value_type or lines) and cell.get(f"{_TABLE}formula") else displayed


def _is_percentage(value_type: str, number: float, displayed: str) -> bool:
    """Gnumeric gives a percentage the type float, so compare the value with the text shown."""
    if match := re.search(r"(\d+(?:[.,]\d+)?)\s?%$", displayed):
        percent = float(match[1].replace(",", "."))
        return abs(percent - 100 * abs(number)) <= abs(percent - abs(number))
    return value_type == "percentage"


def _get_count(element: Element, attribute: str) -> int:
    return int(element.get(f"{_TABLE}number-{attribute}", 1))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"
