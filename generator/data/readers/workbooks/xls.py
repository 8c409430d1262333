"""Excel's workbooks up to 2003, back to the bare sheets of Excel 2."""

import io
from functools import partial

import xlrd

from generator.data.readers.workbooks.sheet import Sheet, SheetEntry, format_number, get_formatter


def list_sheets(data: bytes) -> list[SheetEntry]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [
        SheetEntry(s.name, not s.visibility, partial(_read_sheet, book, s)) for s in book.sheets()
    ]


def _read_sheet(book: xlrd.Book, xls_sheet: xlrd.sheet.Sheet) -> Sheet:
    codes = {key: info.format_str or "" for key, info in book.format_map.items()}
    formatters = {
        i: get_formatter(codes.get(xf.format_key, ""), bool(book.datemode))
        for i, xf in enumerate(book.xf_list)
    }
    sheet = Sheet(
        hidden_rows={i + 1 for i, info in xls_sheet.rowinfo_map.items() if info.hidden},
        hidden_columns={i for i, info in xls_sheet.colinfo_map.items() if info.hidden},
    )
    for row, cells in enumerate(xls_sheet.get_rows(), 1):
        for column, cell in enumerate(cells):
            if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                text = formatters.get(cell.xf_index, format_number)(cell.value)
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                text = "TRUE" if cell.value else "FALSE"
            else:
                text = "#N/A" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
            sheet.set_cell(row, column, text)
    for top, bottom, left, _ in xls_sheet.merged_cells:
        sheet.fill_merged_cells(top + 1, bottom, left)
    return sheet
