import csv
import json
import re
from fractions import Fraction
from zipfile import ZipFile

import pytest
from arithmetic import check_page
from practice.student import compute_step
from runners import slopewalk
from worksheets.platforms import parse_moodle

MARKS = "hours,mark\n1,52\n2,55\n4,71\n"
FLAGS = "--learning-rate=0.05", "--w0=2", "--b0=40", "--digits=8"


def read_output(output_directory, pattern):
    (path,) = output_directory.glob(pattern)
    return path.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    directory = tmp_path_factory.mktemp("exam")
    (directory / "marks.csv").write_text(MARKS)
    asked = "--own-data", "--no-formulas", "--loss=half-mse", "--out=out"
    slopewalk("worksheets", "marks.csv", *FLAGS, *asked, cwd=directory)
    return directory / "out"


def test_own_data_sets_the_lesson_s_numbers_and_names(exam):
    sheet, points = read_output(exam, "sheets/*.md"), [("1", "52"), ("2", "55"), ("4", "71")]
    assert re.findall(r"(?m)^\| (\d+) \| (\d+) \|", sheet) == points
    assert "$x$ is “hours” and $y$ is “mark”" in sheet
    (row,) = csv.DictReader(read_output(exam, "keys/answers.csv").splitlines())
    right = compute_step(points, 2, 40, "0.05", "half-mse")
    for name in "loss", "grad-w", "grad-b", "next-w", "next-b":
        assert Fraction(row[name.replace("-", "_")]) == pytest.approx(right[name], rel=1e-7)
    key = read_output(exam, "keys/*.md")
    assert check_page(key) > 20
    assert "| Gradient added | right | right | right |" in key


def test_without_formulas_the_conventions_are_given_in_words(exam):
    for text in read_output(exam, "sheets/*.md"), next(parse_moodle(exam)).text:
        assert "half the mean squared error" in text and "predicted minus actual" in text
        assert not re.search(r"\\sum|\^2|\\,|_i =", text)


def test_the_directory_remembers_the_form_of_its_question_and_refuses_other_numbers(exam):
    before = read_output(exam, "keys/answers.csv"), read_output(exam, "sheets/*.md")
    slopewalk("worksheets", "marks.csv", *FLAGS, "--out=out", cwd=exam.parent)
    process = slopewalk("worksheets", "marks.csv", "--out=out", cwd=exam.parent, expect=2)
    assert "Give the data, rate and start" in process.stderr
    assert (read_output(exam, "keys/answers.csv"), read_output(exam, "sheets/*.md")) == before
    record = json.loads(read_output(exam, "keys/settings.json"))
    assert (record["own_data"], record["formulas"]) == (True, False)


def test_data_too_large_to_work_by_hand_is_refused(tmp_path):
    (tmp_path / "big.csv").write_text("x,y\n" + "".join(f"{x},{x * x}\n" for x in range(13)))
    process = slopewalk("worksheets", "big.csv", "--own-data", "--out=out", cwd=tmp_path, expect=2)
    assert "13 rows" in process.stderr and "--sample" in process.stderr
    assert not (tmp_path / "out").exists()


def test_a_key_lists_points_without_thousands_separators(tmp_path):
    points = "--points=[[1, 245000], [2, 312000]]"
    slopewalk("worksheets", "--own-data", points, "--out=out", cwd=tmp_path)
    assert "(1, 245000), (2, 312000)." in read_output(tmp_path / "out", "keys/*.md")


def test_a_quiz_on_one_problem_does_not_promise_different_numbers(exam):
    with ZipFile(exam / "keys/canvas.zip") as package:
        (name,) = (one for one in package.namelist() if one.endswith("assessment_meta.xml"))
        assert "may use different numbers" in package.read(name).decode()
