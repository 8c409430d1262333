"""Reads one sheet of an xlsx, xls or ods workbook as a Grid of its visible cells."""

import io
import re
from collections import defaultdict
from itertools import islice
from zipfile import ZipFile

from generator.data.formatting import join_items, to_printable
from generator.data.options import ReadOptions
from generator.data.readers.cells import is_numeric
from generator.data.readers.grid import SAMPLE_SIZE, Grid
from generator.data.readers.workbooks.sheet import Sheet, SheetEntry
from generator.errors import AmbiguityError, Choice, InputError
lazy from generator.data.readers.workbooks.ods import list_sheets as list_ods_sheets
lazy from generator.data.readers.workbooks.xls import list_sheets as list_xls_sheets
lazy from generator.data.readers.workbooks.xlsx import list_sheets as list_xlsx_sheets

_MAX_UNPACKED_MEGABYTES = 500
_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = re.compile(rb"\xd0\xcf\x11\xe0|\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00")


def is_workbook(data: bytes) -> bool:
    """Check the content, since many .xls files are tab-separated text."""
    return data.startswith(_ZIP_SIGNATURE) or bool(_XLS_SIGNATURE.match(data))


def read_workbook_grid(data: bytes, options: ReadOptions) -> Grid:
    try:
        entries = _list_sheets(data)
        names = [to_printable(entry.name) for entry in entries]
        if options.sheet is None:
            indices = [index for index, entry in enumerate(entries) if entry.is_visible]
        else:
            indices = [options.find_index("sheet", options.sheet, names)]
        sheets = {names[index]: entries[index].read() for index in indices}
    except InputError:
        raise
    except Exception as error:  # The libraries promise no narrower type for a damaged file.
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("is protected by a password; save a copy without one") from None
        raise InputError("is damaged, or is not xlsx, xls or ods; save it as xlsx or CSV") from None
    advice = f"choose one with {options.format_settings('sheet')}"
    candidates = [name for name in sheets if _has_number_pairs(sheets[name])] or list(sheets)[:1]
    if len(candidates) > 1:
        choices = [Choice(f"the data is in {name}", {"sheet": name}) for name in candidates]
        problem = f"sheets {join_items(candidates, 30)} each hold numbers"
        raise AmbiguityError(problem, choices, advice)
    if not candidates:
        raise InputError(f"has no visible sheet; {advice}")
    remarks = (f'read sheet "{candidates[0]}"',) if len(entries) > 1 else ()
    return _create_grid(sheets[candidates[0]], remarks)


def _list_sheets(data: bytes) -> list[SheetEntry]:
    if not data.startswith(_ZIP_SIGNATURE):
        return list_xls_sheets(data)
    archive, limit = ZipFile(io.BytesIO(data)), _MAX_UNPACKED_MEGABYTES
    if sum(part.file_size for part in archive.infolist()) > limit * 10**6:
        raise InputError(f"unpacks to more than the limit of {limit} MB; save fewer columns")
    is_ods = "content.xml" in archive.namelist()
    return list_ods_sheets(archive.open("content.xml")) if is_ods else list_xlsx_sheets(data)


def _has_number_pairs(sheet: Sheet) -> bool:
    rows = islice(sheet.rows.values(), SAMPLE_SIZE)
    return any(sum(map(is_numeric, cells)) > 1 for cells in rows)


def _create_grid(sheet: Sheet, remarks: tuple[str, ...]) -> Grid:
    removed = defaultdict(list)
    for cells in sheet.rows.values() if sheet.hidden_columns else ():
        for index, cell in enumerate(cells):
            if cell and index in sheet.hidden_columns:
                removed[index].append(cell)
                cells[index] = ""
    return Grid(
        [(number, cells) for number, cells in sheet.rows.items() if any(cells)],
        max(sheet.rows, default=1),
        remarks,
        hidden_rows=sheet.hidden_rows,
        hidden_columns={index: cells[:SAMPLE_SIZE] for index, cells in removed.items()},
    )
