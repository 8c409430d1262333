"""Totals, averages, full marks and missing-value codes. The statistics were computed by hand."""

from decimal import Decimal

import pytest

HEADER = "name,hours,score\n"
ROWS = ["Al,4,48", "Bo,2,55", "Cy,9,83", "Di,7,62", "Ed,1,41", "Fay,6,90"]
CLASS = "".join(f"{row}\n" for row in ROWS)
POINTS = [(1, 41), (2, 55), (4, 48), (6, 90), (7, 62), (9, 83)]
UNLABELLED = "hours,score\n" + "".join(f"{x},{y}\n" for x, y in POINTS)


@pytest.mark.parametrize("index", [0, 3, 6])
@pytest.mark.parametrize(
    ("summary", "reason"),
    [
        ("Total,29,379", "the sum"),
        ("GRAND TOTAL:,29,379", "the sum"),
        ("Итого,29,379", "the sum"),
        ("Whole school,29,379", "the sum"),
        ("Class average,5,63", "the mean"),
        ("平均,4.83,63.17", "the mean"),
        ("Ortalama,4.833333333333333,63.166666666666664", "the mean"),
        ("Std. Dev.,3.06,19.51", "the standard deviation"),
        ("σ,2.79,17.81", "the standard deviation"),
        ("Var,9.37,380.57", "the variance"),
        ("Std. Error,1.25,7.96", "the standard error"),
        ("Mediana,5,58.5", "the median"),
        ("Highest,9,90", "the maximum"),
        ("Lowest,1,41", "the minimum"),
        ("Range,8,49", "the range"),
        ("Count,6,6", "the count"),
        ("  Points Possible,8,100", "full marks"),
    ],
)
def test_a_summary_is_excluded_at_any_index(read_table, summary, reason, index):
    result = read_table(HEADER + "\n".join([*ROWS[:index], summary, *ROWS[index:]]))
    assert result.points == POINTS
    assert result.remarks[0].startswith(f"row {index + 2} left out: ")
    assert f'" is {reason}' in result.remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}{CLASS}Sum,29,379\nMean,4.8,63.2\nMin,1,41\nMax,9,90\nCount,6,6\n",
        f"{HEADER}Max,9,90\n{CLASS}Min,1,41\n",
        f"{HEADER}Gil,3,\n{CLASS}Total,32,379\n",
        f"{HEADER}Gil,3,\n{CLASS}Total,29,379\n",
        f"{HEADER}{CLASS.replace('Al', 'Max').replace('Bo', 'Min')}Total,29,379\n",
        HEADER + "\n".join([*ROWS[:3], "AM Total,15,186", *ROWS[3:], "PM Total,14,193"]),
        HEADER + "\n".join([*ROWS[:3], "Sum,15,186", "Mean,5,62", *ROWS[3:], "Total,29,379"]),
        f"{UNLABELLED}Total,379\n",
        UNLABELLED.replace("score", "score,note") + "4.83,63.17,Average\n",
    ],
)
def test_summaries_are_excluded_beside_other_summaries_names_and_gaps(read_table, text):
    assert read_table(text).points == POINTS


def test_a_summary_is_found_below_the_sampled_rows(read_table):
    rows = [f"P{i},{i % 7},{i % 11}\n" for i in range(7700)]
    rows.insert(5000, "Average,3,5\n")
    assert len(read_table(f"who,x,y\n{''.join(rows)}").points) == 7700


@pytest.mark.parametrize(
    ("text", "extra_points"),
    [
        (f"{HEADER}{CLASS}Average,5,70\n", [(5, 70)]),
        (f"{HEADER}Total,28,371\n{CLASS}", [(28, 371)]),
        (f"{HEADER}{CLASS}Weighted mean,5.21,66.43\n", [(5.21, 66.43)]),
        (f"{HEADER}{CLASS}Max,9,90\n", [(9, 90)]),
        (f"{UNLABELLED}29,379\n", [(29, 379)]),
        (f"{UNLABELLED}4.833333333,63.16666667\n", [(4.833333333, 63.16666667)]),
        (f"{UNLABELLED}\n4.83,63.17\n29,379\n", [(4.83, 63.17), (29, 379)]),
        (f"{HEADER}{CLASS},3,77\n", [(3, 77)]),
        (f"{HEADER},10,100\n{CLASS}", [(10, 100)]),
        (f"{HEADER}Gil,3,999\n{CLASS}Average,5,70\n", [(3, 999), (5, 70)]),
    ],
)
def test_an_ambiguous_row_offers_both_readings(read_each_choice, text, extra_points):
    without, with_all = read_each_choice(text)
    assert without.points == POINTS
    assert {tuple(map(float, point)) for point in with_all.points} == {*POINTS, *extra_points}


def test_a_verified_summary_is_excluded_from_both_readings(read_each_choice):
    without, with_all = read_each_choice(f"{HEADER}Average,5,70\n{CLASS}Total,29,379\n")
    assert (without.points, set(with_all.points)) == (POINTS, {*POINTS, (5, 70)})


def test_a_labelled_sum_of_proportional_columns_is_ambiguous(get_error):
    error = get_error("pack,count,price\nS,1,5\nM,2,10\nL,3,15\nXL,6,30\n")
    assert 'row 5, "XL, 6, 30", is the sum of the other rows' in error


def test_an_explicit_last_row_includes_a_total_and_warns(read_table):
    result = read_table(f"{HEADER}{CLASS}Total,29,379\n", rows="2-8")
    assert result.points == [*POINTS, (29, 379)]
    assert result.remarks[0].endswith("is the sum of the other rows, and is read as data")


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{x},{2 * x}\n" for x in range(1, 11)),
        "1,2\n2,4\n3,6\n",
        "0,0\n0,1\n1,0\n1,1\n",
        "0,0\n-1,-2\n1,2\n-2,-4\n2,4\n",
        "1,2\n2,4\n4,8\n8,16\n16,32\n",
        "Min,1,0\nAl,1,0\nBo,3,1\nCy,6,1\nMax,6,1\n",
        "A,1,0\nB,2,0\nC,3,1\nD,6,1\n",
        "Max,3,8\nMin,7,2\nRange Rover,4,9\nSocial Media,2,5\n",
        f"Abe,10,100\n{CLASS}",
        f"New Alton,3.25,77\n{CLASS}",
        "Al,9,95,Gold\nBo,3,60,\nCy,4,66,\nDi,2,51,\n",
        "Al,9,95,Good\nBo,3,60,Average\nCy,4,66,Average\nDi,2,51,Poor\n",
    ],
)
def test_a_row_of_numbers_is_data(read_table, text):
    assert len(read_table(text).points) == text.count("\n")


@pytest.mark.parametrize("code", ["-999", "-99", "-9999.0", "-999.9", "999", "9999.99"])
def test_a_value_of_all_nines_is_ambiguous(read_each_choice, code):
    without, with_all = read_each_choice(f"x,y\n1,52\n2,{code}\n3,61\n4,{code}\n6,70\n")
    assert without.points == [(1, 52), (3, 61), (6, 70)]
    assert [y for _, y in with_all.points] == [52, Decimal(code), 61, Decimal(code), 70]


@pytest.mark.parametrize("ys", ["120 999 190 140", "-12 -999 4 21", "4100 -999 2500 3900"])
def test_nines_are_ambiguous_if_twice_the_rest_or_the_only_negative(get_error, ys):
    rows = "".join(f"{x},{y}\n" for x, y in enumerate(ys.split()))
    assert "in column y, which may stand for a missing value" in get_error(f"x,y\n{rows}")


@pytest.mark.parametrize("ys", ["199 999 549 149", "3 99 7 5", "-620 -999 310 75"])
def test_nines_among_similar_values_are_data(read_table, ys):
    result = read_table("x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(ys.split())))
    assert ([str(y) for _, y in result.points], result.remarks) == (ys.split(), ())


def test_many_missing_value_codes_give_a_short_message(get_error):
    error = get_error("x,y\n" + "".join(f"{x},{x % 7 or -999}\n" for x in range(1, 5000)))
    assert "write NA" in error and len(error) < 600
