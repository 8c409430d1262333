"""Which row is the header, and the settings that say so where it is in doubt."""

import pytest

DATA = "11,52\n14,57\n12,66\n"
NAMED = "Al,11,52\nBo,14,57\nCy,12,66\n"
POINTS = {(11, 52), (14, 57), (12, 66)}


@pytest.mark.parametrize(
    ("text", "lower", "upper"),
    [
        (f"Tutor,Ada Byron\nt,v\n{DATA}", ("t", "v"), ("Tutor", "Ada Byron")),
        (f"time,speed\ns,m/s\n{DATA}", ("s", "m/s"), ("time", "speed")),
        (f"who,quiz 1,quiz 2\nDi,ill,left\n{NAMED}", ("ill", "left"), ("quiz 1", "quiz 2")),
        (f"who,quiz,exam\n\nDi,ill,left\n{NAMED}", ("ill", "left"), ("quiz", "exam")),
    ],
)
def test_two_possible_headers_stop_with_the_settings_for_each(read_each_choice, text, lower, upper):
    result = read_each_choice(text)
    assert [reading.names for reading in result] == [lower, upper]
    assert [set(reading.points) for reading in result] == [POINTS, POINTS]


def test_advice_about_the_header_leaves_a_total_still_to_be_found(read_each_choice):
    result = read_each_choice(f"who,quiz,exam\nDi,ill,left\n{NAMED}All,37,175\n")
    assert [set(reading.points) for reading in result] == [POINTS, POINTS]


def test_advice_about_the_header_leaves_full_marks_still_to_be_found(read_each_choice):
    result = read_each_choice(f"who,quiz,exam\nDate,1-Feb-2024,3-Mar-2024\nOut of,18,72\n{NAMED}")
    assert [set(reading.points) for reading in result] == [POINTS, POINTS]


def test_naming_the_columns_settles_the_header(read_table):
    result = read_table(f"time,speed\ns,m/s\n{DATA}", x="time", y="speed")
    assert (set(result.points), result.remarks) == (
        POINTS,
        ("row 2 left out: text above the data",),
    )


@pytest.mark.parametrize(
    ("first", "rest"),
    [("0,1", DATA), ("2019,2020", DATA), ("Name,1,2", NAMED)],
)
def test_a_first_row_of_numbers_unlike_the_rest_stops_with_each_reading(
    read_each_choice, first, rest
):
    as_header, as_data, left_out = read_each_choice(f"{first}\n{rest}")
    *_, x, y = first.split(",")
    assert (as_header.names, set(as_header.points)) == ((x, y), POINTS)
    assert set(as_data.points) == POINTS | {(int(x), int(y))}
    assert (left_out.names, set(left_out.points)) == (("x", "y"), POINTS)


def test_a_first_line_of_counts_and_classes_is_never_a_point(read_each_choice):
    text = "3,2,cat,dog\n11,52,0\n14,57,1\n12,66,1\n"
    assert [set(reading.points) for reading in read_each_choice(text, x=1, y=2)] == [POINTS, POINTS]


def test_a_row_of_numbers_under_a_header_is_data(read_table):
    assert read_table(f"sales,costs\n2019,2020\n{DATA}").points[0] == (2019, 2020)


def test_a_first_row_that_repeats_a_word_could_be_data(get_error):
    assert "could be the header or data" in get_error(f"Di,absent,absent\n{NAMED}")


def test_years_beside_a_word_are_headings(read_table):
    result = read_table(f"land,2010,2020\n{NAMED}")
    assert (result.names, set(result.points)) == (("2010", "2020"), POINTS)


@pytest.mark.parametrize("text", ["1,2\n2,4\n3,6\n", "0,1\n1,3\n2,5\n", "1990,2000\n1995,2100\n"])
def test_a_first_row_of_numbers_like_the_rest_is_data(read_table, text):
    assert len(read_table(text).points) == text.count("\n")


def test_a_title_that_looks_like_a_header_can_be_left_out(read_table):
    result = read_table(f"Ada,Byron\n{DATA}", header=0)
    assert (result.names, set(result.points)) == (("x", "y"), POINTS)


def test_header_and_rows_leave_nothing_to_guess(read_table):
    result = read_table(
        "Q1,Q2\nhours,score\nq,r\n1,3\n2,5\n9,9\n4,7\n7,15\nx,y\n", header=2, rows="4-5,7-8"
    )
    assert (result.names, result.points) == (("hours", "score"), [(1, 3), (2, 5), (4, 7), (7, 15)])
    assert "rows 3, 6 and 9 left out: not chosen by --rows" in result.remarks


def test_rows_choose_one_of_two_stacked_tables(read_table):
    text = "a,b\n1,3\n2,5\n\nc,d\n10,30\n20,50\n"
    assert read_table(text, rows="6-7")[:2] == ([(10, 30), (20, 50)], ("c", "d"))
    assert read_table(text, rows="2-3")[:2] == ([(1, 3), (2, 5)], ("a", "b"))


def test_a_header_can_lie_below_a_long_preamble_in_another_dialect(read_table):
    result = read_table("gain,1,2\n" * 1500 + "t;v\n1,5;3\n2,5;4\n", header=1501)
    assert (result.names, result.points) == (("t", "v"), [(1.5, 3), (2.5, 4)])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"header": 2}, "row 2 is empty"),
        ({"header": 9}, "ends at row 5, and --header 9 leaves no data"),
        ({"rows": "20-30"}, "ends at row 5, and --rows 20-30 leaves no data"),
    ],
)
def test_a_row_that_is_not_there_is_refused(get_error, flags, cause):
    assert cause in get_error(f"x,y\n\n{DATA}", **flags)
