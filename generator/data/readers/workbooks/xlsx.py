"""Excel's workbooks. openpyxl opens them, and we stream each sheet's XML.

Its own streaming reader tells nothing of hidden rows or merged cells, and its full one takes
several times the time and memory.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS

from generator.data.readers.cells import UNCALCULATED
from generator.data.readers.grid import check_row_count
from generator.data.readers.workbooks.sheet import Sheet, SheetEntry, format_number, get_formatter

_VALUE, _FORMULA, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in "vft")
# Built-in formats whose codes depend on the locale, so that openpyxl has none for them.
_EAST_ASIAN_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy")
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"

type Formatters = dict[str, Callable[[float], str]]


def list_sheets(data: bytes) -> list[SheetEntry]:
    book = ExcelReader(_convert_strict_namespaces(data), read_only=True, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # About features that we do not read.
        book.read_manifest()
        book.read_workbook()
        parts = list(book.parser.find_sheets())

    def read_xml(path: str) -> Sheet:
        with book.archive.open(path) as xml:
            check_row_count(_count_filled_rows(xml) - 1)  # One may be the header.
        if not book.shared_strings:
            book.read_strings()
        with book.archive.open(path) as xml:
            return _parse_sheet(xml, book.shared_strings, _read_formatters(book))

    return [SheetEntry(s.name, s.state == "visible", partial(read_xml, p.target)) for s, p in parts]


def _convert_strict_namespaces(data: bytes) -> io.BytesIO:
    """Strict Open XML has the same elements in other namespaces, which openpyxl does not know."""
    with ZipFile(io.BytesIO(data)) as source:
        if not _STRICT_NAMESPACE.search(source.read("_rels/.rels")):
            return io.BytesIO(data)
        with ZipFile(converted := io.BytesIO(), "w") as target:
            for name in source.namelist():
                target.writestr(name, _STRICT_NAMESPACE.sub(_TRANSITIONAL, source.read(name)))
    return converted


def _read_formatters(book: ExcelReader) -> Formatters:
    if ARC_STYLE not in book.valid_files:
        return {}
    root = fromstring(book.archive.read(ARC_STYLE))
    codes = _EAST_ASIAN_DATES | BUILTIN_FORMATS
    for custom in root.iterfind("{*}numFmts/*"):
        codes[int(custom.attrib["numFmtId"])] = custom.attrib["formatCode"]
    formats = (codes.get(int(xf.get("numFmtId", 0)), "") for xf in root.iterfind("{*}cellXfs/*"))
    is_1904_epoch = book.wb.epoch == CALENDAR_MAC_1904
    return {str(i): get_formatter(code, is_1904_epoch) for i, code in enumerate(formats)}


def _parse_sheet(xml: IO[bytes], strings: Sequence[str], formatters: Formatters) -> Sheet:
    sheet, row = Sheet(), 0
    formulas: list[tuple[int, int]] = []
    builder = TreeBuilder()
    document = builder.start("document", {})
    for element in _iter_rows(xml, builder, document):
        row, column = int(element.get("r", row + 1)), -1
        if _is_hidden(element, "ht"):
            sheet.hidden_rows.add(row)
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            sheet.set_cell(row, column, _get_cell_text(cell, strings, formatters))
            if len(cell) > 1 and cell[0].tag == _FORMULA and cell.get("t", "n") == "n":
                formulas.append((row, column))
    for span in document.iterfind("*/{*}cols/*"):
        if _is_hidden(span, "width"):
            sheet.hidden_columns.update(range(int(span.attrib["min"]) - 1, int(span.attrib["max"])))
    for merged in document.iterfind("*/{*}mergeCells/*"):
        left, top, _, bottom = range_boundaries(merged.attrib["ref"])
        sheet.fill_merged_cells(top or 1, bottom or row, (left or 1) - 1)
    # Programs that cannot calculate store nothing for each formula, or else 0.
    if len(formulas) > 1 and all(sheet.rows[r][c] in ("0", "0%") for r, c in formulas):
        for position in formulas:
            sheet.set_cell(*position, UNCALCULATED)
    return sheet


def _iter_rows(xml: IO[bytes], builder: TreeBuilder, document: Element) -> Iterator[Element]:
    """Takes each finished row out of the growing document. This is twice as fast as iterparse."""
    parser = XMLParser(target=builder)
    for chunk in iter(partial(xml.read, 2**14), b""):
        parser.feed(chunk)
        for rows in document.iterfind("*/{*}sheetData"):
            yield from rows[:-1]
            del rows[:-1]
    parser.close()
    yield from document.iterfind("*/{*}sheetData/*")


def _count_filled_rows(xml: IO[bytes]) -> int:
    """Return a lower bound on the row count, without parsing the XML."""
    row_count, text = 0, b""
    for chunk in iter(partial(xml.read, 2**22), b""):
        text = text[-20:].rpartition(b"</row>")[2] + chunk  # An ending may span two chunks.
        row_count += text.count(b"</v></c></row>") + text.count(b"</is></c></row>")
    return row_count


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


def _get_cell_text(cell: Element, strings: Sequence[str], formatters: Formatters) -> str:
    value, value_type = cell.findtext(_VALUE), cell.get("t", "n")
    if value_type == "inlineStr":
        return "".join(text.text or "" for text in cell.iter(_TEXT))
    if not value:
        return UNCALCULATED if value_type == "n" and cell.find(_FORMULA) is not None else ""
    if value_type == "n":
        return formatters.get(cell.get("s", "0"), format_number)(float(value))
    if value_type == "b":
        return "TRUE" if value == "1" else "FALSE"
    return strings[int(value)] if value_type == "s" else value
