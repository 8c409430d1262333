"""What `slopewalk init` wrote in version 0.1.0 gives the same numbers for ever."""

import pytest
from runners import slopewalk

from generator.errors import InputError
from generator.lesson.source import open_source
from generator.pages.downloads import create_csv_headings

# The files without their comments, and the table, as that version wrote them. Never change them.
LESSON = r"""
data = "lesson-data.csv"
x = "x: 2024 hours"
y = "score; \"final\""
decimal = "."
learning_rate = 0.01
iterations = 5
epochs = 6
standardize = false
digits = 6
title = "Simple Linear Regression from Scratch"
x_label = "2024 hours"

[notes]
model = 'This lesson uses a random sample of the 6 rows collected.'
"""
EXTRACT = '"x: 2024 hours","score; ""final"""\n1,52\n5,70\n2,57.250\n3,61\n7,66\n'
PRINTED = """\
epoch        w       b       loss     grad_w     grad_b   next_w  next_b
    1   0.0000  0.0000  3791.7125  -464.6000  -122.5000   4.6460  1.2250
    2   4.6460  1.2250  1905.4983  -292.2408   -86.5988   7.5684  2.0910
    3   7.5684  2.0910  1145.7417  -183.1369   -63.8255   9.3998  2.7292
    4   9.3998  2.7292   837.4656  -114.0773   -49.3631  10.5406  3.2229
    5  10.5406  3.2229   710.1643   -70.3679   -40.1623  11.2442  3.6245
    6  11.2442  3.6245   655.4287   -42.7067   -34.2926  11.6713  3.9674

Still converging after 6 epochs: slope 11.671, intercept 3.9674; loss 3791.71 at the start, \
629.812 now.
The best line is slope 2.5431, intercept 52.095.
"""


def test_a_stored_lesson_prints_the_same_numbers(tmp_path):
    (tmp_path / "lesson.toml").write_text(LESSON)
    (tmp_path / "lesson-data.csv").write_text(EXTRACT)
    assert slopewalk("table", tmp_path / "lesson.toml").stdout.startswith(PRINTED)


def read_stored_dataset(directory, names, rows, quote='"'):
    x, y = create_csv_headings(*names)
    lesson = f"data = 'lesson-data.csv'\nx = '{x}'\ny = '{y}'\ndecimal = '.'\n"
    header = ",".join(quote + name.replace('"', '""') + quote for name in (x, y))
    (directory / "lesson.toml").write_text(lesson, encoding="utf-8")
    (directory / "lesson-data.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
    return open_source(directory / "lesson.toml", {}).read_dataset()


@pytest.mark.parametrize(
    "names",
    [
        *(("ID", "Total"), ("NA", "None"), ("a", "a"), ("t", "T"), ("2010", "1"), ("USD5", "l0.5")),
        *(
            ("a;b|c", 'd,"e"'),
            ("Name:", "Ada"),
            ("# n", "(kg)"),
            ("May 5", "año"),
            ("a\u200db", "ab"),
        ),
    ],
    ids=ascii,
)
@pytest.mark.parametrize(
    "rows",
    [
        "5,70\n1,52\n2,57\n8,179\n",
        "20,100\n1,52\n4,57\n3,61\n7,92.4\n",
        "2019,2020\n1,3\n2,5\n1.5,4.0\n",
        "20231001,1.250\n20230007,1E+3\n20230105,-1.5E-9\n",
        "0,1\n",
    ],
)
def test_an_extract_reads_back_whole_and_in_order(tmp_path, names, rows):
    dataset = read_stored_dataset(tmp_path, names, rows)
    assert "".join(map("{!s},{!s}\n".format, dataset.xs, dataset.ys, strict=True)) == rows
    assert dataset.remarks == ()


def test_an_extract_that_a_spreadsheet_has_saved_is_judged_afresh(tmp_path):
    with pytest.raises(InputError, match="is the sum of the other rows"):
        read_stored_dataset(tmp_path, ("a", "b"), "5,70\n1,52\n2,57\n8,179\n", quote="")
