"""Workbooks in each format, read as their authors see them."""

import datetime
import struct
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from decimal import Decimal

import openpyxl
import pytest
import xlwt

TABLE = [["Springs"], [], ["", "mass", "length"], ["", 0.1 + 0.2, 3], ["", 1.125, 7.5]]
MARKS = [["who", "hours", "score"], ["A", 1, 52], ["B", 2, 57], ["C", 9, 13], ["D", 5, 70]]


@dataclass
class Styled:
    value: float
    code: str


def write_xlsx(path, rows=None, hide_row=None, hide_column=None, merge=None, **sheets):
    """Rows count from 1 and columns from 0. `merge` joins a cell of column 0 to the one below."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in (sheets or {"Data": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for r, c, value in list_cells(cells):
            cell = sheet.cell(r + 1, c + 1, getattr(value, "value", value))
            if isinstance(value, Styled):
                cell.number_format = value.code
    if hide_row:
        sheet.row_dimensions[hide_row].hidden = True
    if hide_column is not None:
        sheet.column_dimensions["ABCD"[hide_column]].hidden = True
    if merge:
        sheet.merge_cells(f"A{merge}:A{merge + 1}")
    book.save(path)
    return path


def write_xls(path, rows, hide_row=None, hide_column=None, merge=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data", cell_overwrite_ok=True)
    for r, c, value in list_cells(rows):
        style = xlwt.easyxf(num_format_str=getattr(value, "code", "General"))
        sheet.write(r, c, getattr(value, "value", value), style)
    if hide_row:
        sheet.row(hide_row - 1).hidden = True
    if hide_column is not None:
        sheet.col(hide_column).hidden = True
    if merge:
        sheet.merge(merge - 1, merge, 0, 0)
    book.save(path)
    return path


def write_ods(path, rows, hide_row=None, hide_column=None, merge=None):
    def format_cell(r, c, value):
        if (r - 1, c) == (merge, 0):
            return "<table:covered-table-cell/>"
        span = ' table:number-rows-spanned="2"' * ((r, c) == (merge, 0))
        if isinstance(value, str):
            return f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"
        code, number = getattr(value, "code", ""), getattr(value, "value", value)
        typed = f'"{"percentage" if code.endswith("%") else "float"}" office:value="{number!r}"'
        if "yy" in code:
            typed = f'"date" office:date-value="2023-03-{number - 44985}"'
        return f"<table:table-cell{span} office:value-type={typed}/>"

    def format_row(r, values):
        hidden = ' table:visibility="filter"' * (r == hide_row)
        cells = "".join(format_cell(r, c, value) for c, value in enumerate(values))
        padding = '<table:table-cell table:number-columns-repeated="16000"/>'
        return f"<table:table-row{hidden}>{cells}{padding}</table:table-row>"

    columns = "".join(
        f'<table:table-column table:visibility="{"collapse" if c == hide_column else "visible"}"/>'
        for c in range(4)
    )
    body = "".join(format_row(r, values) for r, values in enumerate(rows, 1))
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{columns}{body}</table:table-row></table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def list_cells(rows):
    return [(r, c, v) for r, row in enumerate(rows) for c, v in enumerate(row) if v != ""]


@pytest.fixture(params=[write_xlsx, write_xls, write_ods], ids=["xlsx", "xls", "ods"])
def workbook(request, tmp_path):
    return lambda rows, **looks: request.param(tmp_path / "book.any", rows, **looks)


def test_numbers_read_as_the_spreadsheet_shows_them(read_table, workbook):
    result = read_table(workbook(TABLE))
    assert result.names == ("mass", "length")
    assert [tuple(map(str, point)) for point in result.points] == [("0.3", "3"), ("1.125", "7.5")]


def test_a_workbook_cut_short_is_refused(get_error, workbook):
    path = workbook(TABLE)
    path.write_bytes(path.read_bytes()[:600])
    assert "is damaged" in get_error(path)


def test_a_hidden_row_is_left_out_even_when_asked_for(read_table, workbook):
    for flags in {}, {"rows": "2-5"}:
        result = read_table(workbook(MARKS, hide_row=4), **flags)
        assert result.points == [(1, 52), (2, 57), (5, 70)]
        assert "row 4 left out: hidden" in result.remarks


@pytest.mark.parametrize("total", [[17, 192], [8, 179]], ids=["SUM", "SUBTOTAL"])
def test_a_total_is_known_whether_or_not_it_counts_hidden_rows(read_table, workbook, total):
    assert len(read_table(workbook([*MARKS, ["Σ", *total]], hide_row=4)).points) == 3


def test_a_hidden_column_is_never_read_and_keeps_its_position(read_table, get_error, workbook):
    rows = [["pay", "age", "score"], [41000, 31, 52], [52000, 45, 57]]
    path = workbook(rows, hide_column=0)
    assert read_table(path) == (
        [(31, 52), (45, 57)],
        ("age", "score"),
        ("1 column left out: hidden",),
    )
    assert read_table(path, x=2, y=3).names == ("age", "score")
    assert 'no column "pay"' in get_error(path, x="pay")
    assert "hidden columns" in get_error(workbook([row[:2] for row in rows], hide_column=0))


def test_a_cell_shown_as_a_percentage_is_the_number_shown(read_table, workbook):
    rows = [["x", "y"], [Styled(0.07, "0%"), Styled(7, '0"%"')], [Styled(0.555, "0.0%"), 8]]
    assert read_table(workbook(rows)).points == [(7, 7), (Decimal("55.5"), 8)]


def test_an_ods_percentage_may_be_known_only_by_how_it_is_shown(read_table, tmp_path):
    path = write_ods(tmp_path / "a.ods", [[0.755, 7]])
    for value, shown in (b'"0.755"', b"76%"), (b'"7"', b"7%"):
        replace_in_archive(
            path, value + b"/>", b"%b><text:p>%b</text:p></table:table-cell>" % (value, shown)
        )
    assert read_table(path).points == [(75.5, 7)]


def test_an_ods_formula_that_shows_nothing_is_a_gap(read_table, tmp_path):
    path = write_ods(tmp_path / "a.ods", [[1, 3], [2, "gap"], [4, 8]])
    replace_in_archive(path, b"><text:p>gap</text:p>", b' table:formula="of:=T(1)"><text:p/>')
    assert read_table(path).points == [(1, 3), (4, 8)]


def test_zeros_shown_in_front_of_a_number_can_mark_it_as_an_id(get_error, tmp_path):
    rows = [
        ["Aino", Styled(31, "00000"), 55],
        ["Eero", Styled(7, "00000"), 62],
        ["Onni", 20456, 49],
    ]
    ods = write_ods(tmp_path / "a.ods", rows)
    for n in 31, 7:
        replace_in_archive(
            ods, b'"%d"/>' % n, b'"%d"><text:p>%05d</text:p></table:table-cell>' % (n, n)
        )
    for path in write_xlsx(tmp_path / "a.xlsx", rows), write_xls(tmp_path / "a.xls", rows), ods:
        assert "may hold people's IDs" in get_error(path)


def test_a_merged_cell_belongs_to_each_of_its_rows(read_table, workbook):
    rows = [["dose", "yield"], [10, 3], ["", 4], [20, 9]]
    assert read_table(workbook(rows, merge=2)).points == [(10, 3), (10, 4), (20, 9)]


def test_a_column_of_dates_is_refused_as_dates(get_error, workbook):
    rows = [["day", "sales"], *([Styled(45000 + i, "d-mmm-yy"), 5 * i] for i in range(3))]
    assert '"2023-03-15" is not a number: its column holds dates' in get_error(workbook(rows))


@pytest.mark.parametrize("code", ["0.00E+00", '#,##0 "days"', "[Red]0.0", r"0\m", "[$USD] #,##0"])
def test_letters_in_a_number_s_format_do_not_make_it_a_date(read_table, tmp_path, code):
    assert read_table(write_xlsx(tmp_path / "a.xlsx", [[Styled(45000, code), 1]])).points == [
        (45000, 1)
    ]


@pytest.mark.parametrize(
    "cell", ["5O", True, datetime.date(2024, 1, 2), Styled(1e15, "[h]:mm"), Styled(-1e9, "yyyy")]
)
def test_a_cell_that_is_no_number_is_refused_by_its_row_in_the_sheet(get_error, tmp_path, cell):
    message = get_error(write_xlsx(tmp_path / "a.xlsx", [*TABLE, ["", 2, cell]]))
    assert "row 6, column length, " in message and "is not a number" in message


def replace_in_archive(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))


def test_a_formula_needs_a_stored_value(read_table, get_error, tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", [["x", "y"], [1, "=2+2"], [3, "=2*2"]])
    cause = "row 2, column y, is a formula with no stored value"
    assert cause in get_error(path)
    replace_in_archive(path, b"<v />", b"<v>0</v>")
    assert cause in get_error(path)
    replace_in_archive(path, b"<v>0</v>", b"<v>4</v>")
    assert read_table(path).points == [(1, 4), (3, 4)]


@pytest.mark.parametrize("stray", [" ", "x", 7])
def test_a_stray_cell_in_the_far_corner_changes_nothing(read_table, tmp_path, stray):
    book = openpyxl.load_workbook(write_xlsx(tmp_path / "a.xlsx", TABLE))
    book.active["XFD1048576"] = stray
    book.save(tmp_path / "a.xlsx")
    assert len(read_table(tmp_path / "a.xlsx").points) == 2


def test_a_sheet_past_the_limit_is_refused(get_error, workbook, monkeypatch):
    monkeypatch.setattr("generator.data.readers.grid.MAX_ROWS", 3)
    assert "limit of 3 rows" in get_error(workbook(MARKS))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(get_error, tmp_path, monkeypatch):
    monkeypatch.setattr("generator.data.readers.workbooks._MAX_UNPACKED_MEGABYTES", 0.001)
    assert "unpacks to more than" in get_error(write_xlsx(tmp_path / "a.xlsx", MARKS))


def test_a_sheet_of_many_rows_reads_whole(read_table, tmp_path):
    rows = [(i, i * i % 97) for i in range(3000)]
    assert read_table(write_xlsx(tmp_path / "a.xlsx", [("x", "y"), *rows])).points == rows


def test_a_row_is_quoted_as_the_sheet_shows_it(read_table, tmp_path):
    rows = [["x", "y", "who"], [1.5, 52], [2, 57], [6, 61], [3.17, 56.67, "Mean"]]
    (remark,) = read_table(write_xlsx(tmp_path / "a.xlsx", rows)).remarks
    assert '"3.17, 56.67, Mean" is the mean' in remark


@pytest.mark.parametrize("column", [["who", "A", "B", "C"], ["Student ID", 7, 8, 9]])
def test_a_hidden_column_of_names_or_ids_reorders_the_rows(read_table, workbook, column):
    rows = zip(column, ["x", 9, 3, 6], ["y", 95, 60, 80], strict=True)
    assert read_table(workbook([*rows], hide_column=0)).points == [(3, 60), (6, 80), (9, 95)]


def test_strict_open_xml_is_read(read_table, tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", MARKS, hide_row=4)
    # The namespaces of ISO/IEC 29500-1, Strict conformance.
    for part in b"spreadsheetml/%bmain", b"officeDocument/%brelationships":
        transitional = b"http://schemas.openxmlformats.org/" + part % b"2006/"
        replace_in_archive(path, transitional, b"http://purl.oclc.org/ooxml/" + part % b"")
    assert read_table(path)[:2] == ([(1, 52), (2, 57), (5, 70)], ("hours", "score"))


def test_a_bare_sheet_from_excel_2_is_read(read_table):
    def pack_record(kind, body):
        return struct.pack("<HH", kind, len(body)) + body

    cells = list_cells([[1.5, 3], [2, 5]])
    numbers = b"".join(pack_record(3, struct.pack("<HH3xd", *cell)) for cell in cells)
    stream = pack_record(9, struct.pack("<HH", 2, 0x10)) + numbers + pack_record(10, b"")
    assert read_table(stream).points == [(1.5, 3), (2, 5)]


def test_numbers_typed_as_text_do_not_change_the_stored_ones(read_table, tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", [["x", "y"], [1.125, "3,5"], ["2,5", 1e-9]])
    assert read_table(path).points == [(1.125, 3.5), (2.5, Decimal("1e-9"))]


def test_positions_count_from_the_first_column_in_use(read_table, tmp_path):
    assert read_table(write_xlsx(tmp_path / "a.xlsx", TABLE), x=2, y=1).names == ("length", "mass")


def test_the_only_visible_sheet_with_numbers_is_read(read_table, tmp_path):
    sheets = {"Notes": [["Read me"]], "Empty": [], "Hidden": [[1, 2]], "Lab": TABLE}
    assert 'read sheet "Lab"' in read_table(write_xlsx(tmp_path / "a.xlsx", **sheets)).remarks


def test_several_sheets_with_numbers_ask_for_one(read_table, get_error, tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", First=[[1, 2]], Second=[[3, 4]])
    assert "First and Second each hold numbers; choose one with --sheet" in get_error(path)
    assert 'no sheet "Third"; set --sheet to one of First (1)' in get_error(path, sheet="Third")
    assert [read_table(path, sheet=sheet).points for sheet in ("second", "2", 2)] == [[(3, 4)]] * 3


def test_the_content_decides_the_format_and_not_the_name(read_table, tmp_path):
    assert read_table(write_xlsx(tmp_path / "a.csv", [[1, 2]])).points == [(1, 2)]
    (tmp_path / "b.xls").write_text("1\t2\n")
    assert read_table(tmp_path / "b.xls").points == [(1, 2)]


def test_a_carriage_return_in_a_cell_does_not_shift_its_column(read_table, tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", [["x", "y"], [1, 3], [2, 5], ["By~RK", None]])
    replace_in_archive(path, b"~", b"&#13;")
    assert read_table(path).points == [(1, 3), (2, 5)]


def test_reading_text_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.csv").write_text("1,2\n")
    script = (
        "import pathlib, sys; from generator.lesson.source import open_source;"
        "open_source(pathlib.Path(sys.argv[1])).read_dataset();"
        "assert not {'numpy', 'openpyxl', 'xlrd'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.csv"], check=True)
