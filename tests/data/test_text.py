"""Text files in common encodings, dialects and layouts."""

from decimal import Decimal

import pytest

from generator.errors import InputError
from generator.lesson.source import open_source

POINTS = [(1, 3), (2, 5), (3, Decimal("7.5"))]


LAYOUTS = {
    "commas": "hours,score\n1,3\n2,5\n3,7.5",
    "commas and spaces": "hours, score\n1, 3\n2, 5\n3, 7.5\n",
    "padded cells": "hours , score\n1 , 3 \n2 , 5\n3 , 7.5\n",
    "quoted cells": '"hours","score"\n"1","3"\n"2","5"\n"3","7.5"\n',
    "tabs": "hours\tscore\r\n1\t3\r\n2\t5\r\n3\t7.5\r\n",
    "old Mac line ends": "hours,score\r1,3\r2,5\r3,7.5\r",
    "semicolons": "sep=;\nhours;score\n1,0;3,0\n2,0;5,0\n3,0;7,5\n;\n",
    "spaces": "  hours score\n   1   3\n   2   5\n   3 7.5\n",
    "spaces and decimal commas": "hours score\n1,0 3\n2,0 5\n3,0 7,5\n",
    "Markdown": "| hours | score |\n|---|---|\n| 1 | 3 |\n| 2 | 5 |\n| 3 | 7.5 |\n",
    "trailing separators": "hours,score\n1,3,\n2,5,\n3,7.5,\n",
    "empty columns": ",hours,,score\n,1,,3\n,2,,5\n,3,,7.5\n",
    "title": "Week 3,\n,\nhours,score\n1,3\n\n2,5\n3,7.5\n",
    "title with a comma": "Physics lab, spring term\nhours,score\n1,3\n2,5\n3,7.5\n",
    "title with numbers": "Week 3 of 2024\nhours score\n1 3\n2 5\n3 7.5\n",
    "title over tabs": "Week 3 of 2024\nhours\tscore\n1\t3\n2\t5\n3\t7.5\n",
    "settings above": "Teacher,Ms Ray\nSamples,3\n\nhours,score\n1,3\n2,5\n3,7.5\n",
    "comments": '# a, "b" c\nhours,score\n1,3\n# 9,9\n2,5\n3,7.5\n# end\n',
    "comments among spaces": "# bench 4\nhours score\n1 3 # fast\n# 9 9\n2 5\n3 7.5\n",
    "commented header": "# hours score\n1 3\n2 5\n3 7.5\n",
    "footer": "hours,score\n1,3\n2,5\n3,7.5\n\nSource: class survey, 2024\nn = 3\n",
    "footer among spaces": "hours score\n1 3\n2 5\n3 7.5\nTaken in week 3\n",
    "side remark": "hours,score\n1,3\n2,5,check this\n3,7.5\n",
    "bracketed units": "hours,score\n(week),[marks]\n1,3\n2,5\n3,7.5\n",
    "units as symbols": "hours,score\n-,%\n1,3\n2,5\n3,7.5\n",
    "names": 'name,hours,score\n"Lee, Al",1,3\nBo,2,5\nLi Min,3,7.5\n',
    "dates": "day,hours,score\n2024-01-01,1,3\n2024-01-02,2,5\n2024-01-03,3,7.5\n",
    "pandas index": ",hours,score\n0,1,3\n4,2,5\n2,3,7.5\n",
    "pandas, printed": "   hours  score\n0      1    3.0\n1      2    5.0\n2      3    7.5\n",
    "labels after a hash": "pencil,hours,score\n#1,1,3\n#2b,2,5\n# 3,3,7.5\n",
    "single quotes": "'hours' 'score'\n1 3\n2 5\n3 7.5\n",
    "single quotes throughout": "'who','hours','score'\n'Lee, Al','1','3'\n"
    "'Bo','2','5'\n'Cy','3','7.5'\n",
    "IDs after a hash": "OrgDefinedId,hours,score,End\n#071,1,3,#\n#012,2,5,#\n#340,3,7.5,#\n",
    "settings over an empty last column": "Channels\t1\t\nSamples\t3\t\nGain\t2\t\nX0\t0\t\n\n"
    "hours\tscore\tComment\n1\t3\n2\t5\n3\t7.5\n",
    "R index": '"hours" "score"\n"1" 1 3\n"2" 2 5\n"3" 3 7.5\n',
    "R row names": "hours,score\nAl,1,3\nBo,2,5\nCy,3,7.5\n",
    "R with a last column of text": '"hours"\t"score"\t"k"\n"4"\t1\t3\t"a"\n"7"\t2\t5\t"a"\n'
    '"9"\t3\t7.5\t"a"\n',
    "R with commas": '"hours","score","k"\n"1",1,3,"a"\n"2",2,5,"b"\n"3",3,7.5,"a"\n',
    "R without quotes": "hours score k\n1 1 3 a\n2 2 5 b\n3 3 7.5 a\n",
    "R's write.csv": '"","hours","score"\n"1",1,3\n"2",2,5\n"3",3,7.5\n',
    "dates with spaces": "day,hours,score\n1 May 2020,1,3\n2 May 2020,2,5\n3 May 2020,3,7.5\n",
    "double-spaced": "hours,score\r\r\n1,3\r\r\n2,5\r\r\n3,7.5\r\r\n",
    "id": "Student ID,hours,score\n907,1,3\n112,2,5\n340,3,7.5\n",
    "counter": "No.,hours,score\n1,1,3\n2,2,5\n3,3,7.5\n",
    "hash counter": "#,hours,score\n1,1,3\n2,2,5\n3,3,7.5\n",
    "hash counter among spaces": "# hours score\n1 1 3\n2 2 5\n3 3 7.5\n",
    "sideways": "Results\nhours,1,2,3\nscore,3,5,7.5\nSource:,Lab\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_table_is_found_in_every_layout(read_table, layout):
    columns = read_table(LAYOUTS[layout])
    assert columns.points == POINTS
    assert columns.names == ("hours", "score")


@pytest.mark.parametrize(
    "text",
    [
        "1,3\n2,5\n3,7.5\n",
        "1 3\n2 5\n3 7.5\n",
        "1;3\n2;5\n3;7,5\n",
        "Al,1,3\nBo,2,5\nCy,3,7.5\n",
        "Di,NA,NA\nAl,1,3\nBo,2,5\nCy,3,7.5\n",
        "Teacher:,Ms Ray\n1,3\n2,5\n3,7.5\n",
        "Ada Byron\ntime taken speed\n1 3\n2 5\n3 7.5\n",
        "Week 3 lab results\n1 3\n2 5\n3 7.5\n",
    ],
)
def test_without_a_header_every_row_is_data_and_the_names_are_x_and_y(read_table, text):
    columns = read_table(text)
    assert columns.points == POINTS
    assert columns.names == ("x", "y")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("a_b|c <b>{{ 7*7 }}</b>,=$ in 100%", ("a_b|c <b>{{ 7*7 }}</b>", "=$ in 100%")),
        ("1st test,2020 sales", ("1st test", "2020 sales")),
        ("1/T,ln k", ("1/T", "ln k")),
        ("[S],1/rate", ("[S]", "1/rate")),
        ("O2,I0", ("O2", "I0")),
        ("K,Na", ("K", "Na")),
        ("age,2010", ("age", "2010")),
        ("100m,long jump", ("100m", "long jump")),
        ("# of rooms,Total", ("# of rooms", "Total")),
        ('"Area\n(m²)",Price', ("Area (m²)", "Price")),
    ],
)
def test_odd_names_stay_as_typed(read_table, header, expected):
    columns = read_table(f"{header}\n1,3\n2,5\n3,7.5\n")
    assert (columns.names, columns.points) == (expected, POINTS)


def test_names_among_spaces_keep_their_words_and_units(read_table):
    assert read_table("Hours studied   Score\n1   3\n2   5\n").names == ("Hours studied", "Score")
    assert read_table("load (N) stretch (mm)\n1 3\n2 5\n").names == ("load (N)", "stretch (mm)")


def test_quotation_marks_tell_spaces_from_decimal_commas(read_table):
    result = read_table('"Al B" 571,8 270\n"Cy D" 136,5 89\n"Ed F" 600,5 158\n')
    assert result.points == [(Decimal("136.5"), 89), (Decimal("571.8"), 270), (600.5, 158)]


def test_the_numbers_that_pandas_gives_as_names_are_not_data(read_table):
    assert read_table(",0,1\n0,1,3\n1,2,5\n2,3,7.5\n").points == POINTS


@pytest.mark.parametrize("text", ["1,3", "x,y\n1,3", "name,x,y\nAl,1,3", "Al,1,3"])
def test_one_row_is_enough(read_table, text):
    columns = read_table(text)
    assert (columns.names, columns.points) == (("x", "y"), [(1, 3)])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Größe", "año", "m²", "µg", "£", "°C", "durée", "€")),
        *((name, "cp1252") for name in ("tamaño del niño", "produção", "µg/°C", "määrä")),
        ("学习时间", "gb18030"),
        ("공부시간", "cp949"),
        *(("Größe", e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("é", "utf-8"),
        ("身長と体重", "cp932"),
    ],
)
def test_short_files_decode(read_table, name, encoding):
    assert read_table(f"{name},y\n1,3\n2,5\n".encode(encoding)).names[0] == name


def test_spanish_from_excel_is_not_read_as_an_asian_language(read_table):
    assert read_table("año,tamaño\r\n1,3\r\n2,5\r\n".encode("cp1252")).names == ("año", "tamaño")


@pytest.mark.parametrize(
    ("name", "saved", "given"),
    [
        ("Часы", "cp1251", "Windows-1251"),
        ("Łódź", "cp1250", "cp1250"),
        ("é", "utf-8-sig", "UTF8"),
        ("體重", "big5", "big5"),
    ],
)
def test_the_encoding_can_be_given(read_table, name, saved, given):
    assert read_table(f"{name},y\n1,3\n".encode(saved), encoding=given) == (
        [(1, 3)],
        (name, "y"),
        (),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_into_the_file_decodes(read_table, encoding):
    text = "x,y,note\n" + f"1,3,{'a' * 200}\n" * 2000 + "2,–5,José\n"
    assert read_table(text.encode(encoding)).points[-1] == (2, -5)


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("0.10", "0.10"),
        ("+.5", "0.5"),
        ("－１２．５", "-12.5"),
        ("1.5E-9", "1.5E-9"),
        ("1,5e3", "1.5E+3"),
        ("−2.5", "-2.5"),
        ("(1,200.50)", "-1200.50"),
        ("($40)", "-40"),
        ("-$1,250", "-1250"),
        ("1.234,5 €", "1234.5"),
        ("1\u202f234,5", "1234.5"),
        ("CHF 1'234.50", "1234.50"),
        ("5 EUR", "5"),
        ("₹12,34,567", "1234567"),
        ("1.234.567", "1234567"),
        ("0,250", "0.250"),
        ("1234567890.123456789012345678", "1234567890.123456789012345678"),
    ],
)
def test_numbers_are_exactly_as_typed(read_table, cell, number):
    assert str(read_table(f"x;y\n1;{cell}\n").points[0][1]) == number


def test_a_percent_sign_is_a_unit_and_the_reader_says_so(read_table):
    columns = read_table("x,y\n1,12%\n2,7.5 %\n")
    assert columns.points == [(1, 12), (2, Decimal("7.5"))]
    assert "12% is read as 12" in columns.remarks[0]


@pytest.mark.parametrize("cells", [("12%", "0.15"), ("$4", "€5")])
def test_a_column_in_two_units_is_refused(get_error, cells):
    assert "different units" in get_error("x,y\n1,{}\n2,{}\n".format(*cells))


@pytest.mark.parametrize("cell", ["1,250", "1.250"])
def test_a_mark_that_could_be_either_asks_for_decimal(read_table, get_error, cell):
    text = f"x\ty\n{cell}\t3\n"
    assert "row 2, column x" in get_error(text)
    assert "--decimal" in get_error(text)
    assert {read_table(text, decimal=mark).points[0][0] for mark in ".,"} == {1250, Decimal("1.25")}


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x;y\n1,250;3\n2,5;4\n", "1.250"),
        ("x;y\n1.250;3,5\n", "1250"),
        ('x,y\n"1,250",3.5\n', "1250"),
        ('x,y\n"1,250","$245,000"\n', "1250"),
        ("x,y\n1.250,3\n", "1.250"),
        ("x y\n1.250 3\n", "1.250"),
    ],
)
def test_the_rest_of_the_file_settles_the_decimal_mark(read_table, text, first):
    assert str(read_table(text).points[0][0]) == first


@pytest.mark.parametrize("text", ["m;p\n50;$150.000\n", "m,p\n50,$150.000\n", "m,p\n50,€1.250\n"])
def test_money_with_three_figures_after_a_point_asks_for_decimal(get_error, text):
    assert "is ambiguous" in get_error(text)


def test_marks_that_disagree_are_refused(get_error):
    assert 'row 3, column x, "2.5" has a decimal point' in get_error("x;y\n1,5;3\n2.5;4\n")
    assert "change --decimal" in get_error("x;y\n1,5;3\n", decimal=".")


@pytest.mark.parametrize(
    "missing_value", ["", "NA", "n/a", "#N/A", "#DIV/0!", "-", "?", "NaN", "null", " "]
)
def test_rows_with_a_missing_value_are_left_out_and_named(read_table, missing_value):
    columns = read_table(f"x,y\n1,3\n9,{missing_value}\n2,5\n{missing_value},9\n3,7.5\n")
    assert columns.points == POINTS
    assert columns.remarks == ("rows 3 and 5 left out: a value is missing",)


def test_remarks_stay_short_however_many_rows_are_left_out(read_table):
    (remark,) = read_table("x,y\n" + "1,3\n2,\n" * 2000).remarks
    assert remark == "rows 3, 5, 7, 9, 11, 13, 15 and 1,993 more left out: a value is missing"


def test_every_row_of_a_long_file_keeps_its_own_cells(read_table):
    rows = [f'{i},"{"NA" if i % 997 == 0 else 3 * i}"\n# aside\n' for i in range(1, 2600)]
    result = read_table("x,y\n" + "".join(rows) + '"Checked\r\nby RK",\n')
    assert result.points == [(i, 3 * i) for i in range(1, 2600) if i % 997]
    assert "rows 1994 and 3988 left out: a value is missing" in result.remarks


def test_sideways_labels_that_could_be_people_are_used_only_on_request(read_table):
    text = "Ada,1,2,3\nBo Lee,3,5,7.5\n"
    assert (read_table(text).names, read_table(text).points) == (("x", "y"), POINTS)
    assert read_table(text, x="Ada", y="Bo Lee").names == ("Ada", "Bo Lee")


@pytest.mark.parametrize(
    "typo", ["5O", "l", "1.2.3", "five", "about 5", "5 kg", "<5", "inf", "1_0"]
)
@pytest.mark.parametrize("header", [[], [["x", "y"]]])
def test_a_typo_is_refused_wherever_it_is(get_error, header, typo):
    for row in range(3):
        for column in range(2):
            cells = [["1", "3"], ["2", "5"], ["3", "7"]]
            cells[row][column] = typo
            message = get_error("\n".join(map(",".join, header + cells)))
            assert f"row {len(header) + row + 1}, " in message
            assert f'"{typo}" is not a number' in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,c\n1,5O,3\n", "columns a, b and c all hold numbers; choose with --x and --y"),
        ("a,b,c\n1,5 hours,3\n", "--x and --y"),
        ("day,a,b\n1,4,3\n2,6,5\n", "--x and --y"),
        ("a,b\n4,five\n6,six\n", 'only column a; row 2, column b, is "five"'),
        ("1O,3O\n2,5\n", '"1O" is not a number'),
        ("Al,1,3\nBo,2,5\n", "two points or a sideways table"),
        ("x,y\n1,5,3\n2,25,5\n", "row 2 has 3 cells"),
        ("x,y\n1,3\n1,250,5\n2,6\n", "row 3 has 3 cells"),
        ("name x y\nAl 1 3\nBo 5\nCy 3 7\n", "row 3 has 2 cells"),
        ("x,y\n1,3\n\nSecond run,\n2,5\n", 'row 4, column x, "Second run"'),
        ("x,y\n1,3\n\na,b\n2,5\n", 'row 4, column x, "a"'),
        ('name,x,y\nAl,1,3\n"Bo,2,5\nCy,3,7\n', "row 3 cannot be split"),
        ("x,y\n" + "1,3\n" * 1500 + "2,5O\n", "row 1502, column y"),
        ("x,1,2,3\ny,3,5O,7\n", 'row 2, column 3, "5O"'),
        ("x,y\n1,3\n2,\x1b[5\n" + "1,3\n" * 50, "row 3, column y"),
        ("x,y\n1,1e101\n", "beyond the limit"),
        ("x,y\n1,0." + "3" * 29, "28 significant figures"),
        ("x,y\n1,\n,2\n", "no row has numbers in all of columns x and y"),
        ("x,y\n2,5\nnot sure,3\n", '"not sure" is not a number'),
        ("price\n1,250\n900\n", "could be two numbers, or one"),
        ("x\n1\n2\n", "two columns"),
        ("x,y\n1,3,ok\n1,5,ok\n", "give each column a heading"),
        *(
            (f"when,sales\n{day},81\n{day},35\n", "holds dates or times; add a column")
            for day in ("3 Mar 1999", "3 März 1999", "Mar 1999", '"March 3, 1999"', "3/14/99")
        ),
        *(
            (f"when;sales\n{day};81\n{day};35\n", "holds dates or times; add a column")
            for day in ("14.03.1999", "1999-03", "1999Q1", "1999-03-14 09:30:00", "9:30")
        ),
        ("3 Mar 1999,81\n4 Mar 1999,35\n", "holds dates"),
        ('[\n  {"x": 1, "y": 3},\n  {"x": 2, "y": 5}\n]', "is JSON"),
        ('{"x": [1, 2], "y": [3, 5]}', "is JSON"),
        ("[[1, 3],\n[2, 5]]", "is JSON"),
        ("<html><table><tr><td>1</td><td>3</td></tr></table></html>", "is a web page"),
        ("x,y\n", "has no numbers"),
        ("\n\n", "empty"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_its_cause(get_error, text, cause):
    assert cause in get_error(text)


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("a,b,c\n1,2,3\n", {"x": "c", "y": "A"}, (3, 1)),
        ("a,b,c\n1,2,3\n", {"x": 2, "y": "3"}, (2, 3)),
        ("a,b,2\n4,5,6\n", {"x": "2", "y": 2, "header": 1}, (6, 5)),
        ("a,b\n1,2\n", {"y": "a"}, (2, 1)),
        ("id,a,b\n1,2,3\n", {"x": "b"}, (3, 2)),
        ("id,a,b\n1,2,3\n", {"x": "id", "y": "b"}, (1, 3)),
        ("1,2,3\n4,5,6\n", {"x": "2", "y": "3"}, (2, 3)),
        ("land,2019,2020\nPeru,1,3\nChad,2,5\n", {"x": "2019", "y": "2020"}, (1, 3)),
        ("age,2010\n1,3\n2,5\n", {"x": 2010}, (3, 1)),
        ("class,A\nhours,score\n1,3\n", {"x": "hours", "y": "score"}, (1, 3)),
        ("Al,1,3\nBo,2,5\n", {"x": "2", "y": "3"}, (1, 3)),
        ("a,1,3\nb,2,5\n", {"x": "a", "y": "b"}, (1, 2)),
        ("who,Al,Bo\na,1,3\nb,2,5\nc,7,8\n", {"x": "a", "y": "c"}, (1, 7)),
        ("year,2016,2017,2018\nsales,10,12,15\n", {}, (2016, 10)),
    ],
)
def test_flags_choose_columns_by_name_or_position(read_table, text, flags, expected):
    assert read_table(text, **flags).points[0] == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"x": "z"}, 'no column "z"; set --x to one of a (1), b (2), c (3) and c (4)'),
        ({"y": 0}, "set --y to one of"),
        ({"x": "c"}, "set --x to a position"),
        ({"x": "a", "y": 1}, "both column a"),
        ({"x": "a"}, "choose with --y"),
        ({"sheet": 1}, "leave out --sheet"),
    ],
)
def test_a_flag_that_does_not_fit_is_refused(get_error, flags, cause):
    assert cause in get_error("a,b,c,c\n1,2,3,4\n", **flags)


def test_a_missing_file_and_a_directory_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"^gone\.csv: cannot be read"):
        open_source(tmp_path / "gone.csv").read_dataset()
    with pytest.raises(InputError, match="is a directory"):
        open_source(tmp_path).read_dataset()


def test_files_past_a_limit_are_refused(get_error, tmp_path):
    assert "1,000,000 rows" in get_error("1,3\n" * 1_100_000)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        open_source(tmp_path / "huge.csv").read_dataset()


def test_the_row_limit_counts_data_and_not_the_header(read_table, get_error, monkeypatch):
    monkeypatch.setattr("generator.data.readers.grid.MAX_ROWS", 3)
    assert len(read_table("x,y\n" + "1,3\n" * 3).points) == 3
    assert "limit of 3 rows" in get_error("x,y\n" + "1,3\n" * 4)


def test_progress_rises_to_one(tmp_path):
    seen = []
    (tmp_path / "a.csv").write_text("1,3\n" * 60_000)
    open_source(tmp_path / "a.csv").read_dataset(seen.append)
    assert seen == sorted(seen)
    assert 0 < seen[0] < 0.6
    assert seen[-1] == 1
