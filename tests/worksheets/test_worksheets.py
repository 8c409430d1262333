import csv
import html
import re
from fractions import Fraction
from zipfile import ZipFile

import numpy as np
import pytest
from arithmetic import check_page
from practice.student import MISTAKE_NAMES, compute_step, round_significant
from runners import slopewalk

TITLE = "<b>R&D</b> $5 | *a* {{ x }} $6"
LESSON = f"""
title = '{TITLE}'
data = "a file that is not there.csv"
symbols = "theta_1,theta_0,eta,L"
loss = "half-mse"
error = "actual-predicted"
iterations = 4
"""


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("batch") / "out"
    slopewalk("worksheets", "--count", 200, "--seed", 7, "--out", output_directory)
    return output_directory


@pytest.fixture(scope="module")
def lesson_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "lesson.toml"
    path.write_text(LESSON, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def longer(lesson_file):
    output_directory = lesson_file.with_name("out")
    slopewalk(
        "worksheets",
        lesson_file,
        "--count=3",
        "--seed=1",
        "--iterations=3",
        "--out",
        output_directory,
    )
    return output_directory


def read_text(path):
    return path.read_text(encoding="utf-8")


def read_problems(output_directory):
    """(points, w, b, rate) by ID, as a student reads them off each sheet."""
    results = {}
    for path in sorted(output_directory.glob("sheets/*.md")):
        points = re.findall(r"(?m)^\| (\d+) \| (\d+) \|", read_text(path))[:4]
        start = re.sub(r"\\(weight|bias)|[{}]", "", re.search("Start from.*", read_text(path))[0])
        results[path.stem] = (tuple(points), *re.findall(r"= (-?[\d.]+)\$", start))
    assert results
    return results


def read_answers(output_directory):
    return list(csv.DictReader(read_text(output_directory / "keys/answers.csv").splitlines()))


def test_two_hundred_sheets_differ_in_their_data_and_their_answers(batch):
    assert len({points for points, *_ in read_problems(batch).values()}) == 200
    assert len({(row["next_w"], row["next_b"]) for row in read_answers(batch)}) == 200


def test_every_key_holds_on_a_calculator(batch, longer):
    keys = [*batch.glob("keys/*.md"), *longer.glob("keys/*.md")]
    assert len(keys) == 203
    for key in keys:
        assert check_page(read_text(key)) >= 26


def test_the_answers_are_exactly_those_of_the_problem_on_each_sheet(batch):
    sheets = read_problems(batch)
    for row in read_answers(batch):
        right = compute_step(*sheets[row["sheet"]])
        key = read_text(batch / f"keys/{row['sheet']}-key.md").replace("−", "-")
        for column in "loss", "grad_w", "grad_b", "next_w", "next_b":
            assert Fraction(row[column]) == right[column.replace("_", "-")]
            assert f"**{row[column]}**" in key


def test_every_rate_converges(batch):
    for points, _, _, rate in read_problems(batch).values():
        design = np.array([[float(x), 1] for x, _ in points])
        assert 0 < float(rate) < 2 / max(np.linalg.eigvalsh(2 / 4 * design.T @ design))


def test_every_mistake_shows_at_three_figures_and_the_key_lists_it(batch):
    for name, problem in read_problems(batch).items():
        right, key = (
            compute_step(*problem),
            read_text(batch / f"keys/{name}-key.md").replace("−", "-"),
        )
        for mistake, words in MISTAKE_NAMES.items():
            wrong = compute_step(*problem, mistake=mistake)
            listed = re.search(rf"\| {words} \| (.*) \|", key)[1].split(" | ")
            assert listed != ["right"] * 5
            for box, cell in zip(
                ("loss", "grad-w", "grad-b", "next-w", "next-b"), listed, strict=True
            ):
                if cell == "right":
                    assert wrong[box] == right[box]
                else:
                    assert Fraction(cell) == round_significant(wrong[box], 6)
                    assert round_significant(wrong[box], 3) != round_significant(right[box], 3)


def test_a_seed_gives_the_same_sheets_whatever_the_count(batch, tmp_path):
    slopewalk("worksheets", "--count", 3, "--seed", 7, "--out", tmp_path / "few")
    files = list((tmp_path / "few").glob("*/S7-*"))
    assert len(files) == 12
    for path in files:
        assert path.read_bytes() == (batch / path.parent.name / path.name).read_bytes()
    # Pinned, since last year's sheets must still match this year's keys.
    points = ("1", "6"), ("2", "8"), ("5", "20"), ("6", "24")
    assert read_problems(batch)["S7-001"] == (points, "2", "3", "0.01")


def test_sheets_have_an_id_and_a_name_line_and_no_answers(batch):
    names = [f"S7-{number:03}" for number in range(1, 201)]
    expected = {f"{name}.{kind}" for name in names for kind in ("html", "md")}
    assert {path.name for path in (batch / "sheets").iterdir()} == expected
    for row in read_answers(batch):
        sheet = read_text(batch / f"sheets/{row['sheet']}.md")
        assert row["sheet"] in sheet and "Name: " in sheet
        assert not re.search(r"\d\.\d", re.sub(r"rate of \$.*?\$", "", sheet))
    combined = read_text(batch / "all-sheets.html")
    assert re.findall(r"<h1>(.*?)</h1>", combined) == [f"Worksheet {name}" for name in names]


def test_the_answers_file_holds_nothing_that_a_spreadsheet_would_run(longer):
    for row in read_answers(longer):
        assert re.fullmatch(r"S1-00\d(,-?\d+(\.\d+)?){9},\([\d(), ]+", ",".join(row.values()))


def test_the_answers_file_has_each_sheet_s_points_and_rate(batch):
    sheets = read_problems(batch)
    for row in read_answers(batch):
        points, _, _, rate = sheets[row["sheet"]]
        assert (tuple(re.findall(r"\((\d+), (\d+)\)", row["points"])), row["rate"]) == (
            points,
            rate,
        )


def test_one_file_holds_every_key(longer):
    headings = re.findall(r"<h1>(.*?)</h1>", read_text(longer / "keys/all-keys.html"))
    assert headings == [f"Key to worksheet S1-00{number}" for number in (1, 2, 3)]


def test_the_mark_scheme_awards_the_marks_that_the_sheet_shows(batch):
    sheet, key = read_text(batch / "sheets/S7-001.md"), read_text(batch / "keys/S7-001-key.md")
    assert re.findall(r"\((\d+)\S+marks", sheet) == ["2", "2", "2", "3", "3"]
    assert "(12 marks)" in sheet
    assert re.findall(r"\((\d+) marks", key) == ["12", "2", "2", "2", "3", "3"]
    followed = re.findall(r"Follow through from\* (.*)\.", key)
    assert followed[:3] == [r"$\hat{y}_i$", r"$\error{e_i}$", r"$\error{e_i}$"]
    assert followed[3].count(r"\frac{\partial") == 2


@pytest.mark.parametrize("paper", ["sheets/S1-001.md", "keys/S1-001-key.md"])
def test_pandoc_makes_word_and_latex_with_no_warning(pandoc, longer, paper, tmp_path):
    for name in "paper.docx", "paper.tex":
        pandoc(longer / paper, "--standalone", "--output", tmp_path / name)
    word = ZipFile(tmp_path / "paper.docx").read("word/document.xml").decode()
    assert word.count("<m:oMath>") > 20 and "\\" not in word
    assert TITLE in html.unescape(re.sub("<[^>]*>", "", word))


def test_sheets_follow_the_lesson_s_notation_for_the_iterations_asked(longer):
    points, w, b, rate = read_problems(longer)["S1-002"]
    rows = [row for row in read_answers(longer) if row["sheet"] == "S1-002"]
    assert [row["iteration"] for row in rows] == ["1", "2", "3"]
    for row in rows:
        right = compute_step(points, w, b, rate, "half-mse", "actual-predicted")
        w, b = right["next-w"], right["next-b"]
        results = [float(row[column]) for column in ("loss", "next_w", "next_b")]
        assert results == pytest.approx([right["loss"], w, b], rel=1e-4)
    sheet = read_text(longer / "sheets/S1-002.md")
    assert all(part in sheet for part in (r"\theta_{1}", r"\eta", r"y_i - \hat{y}_i"))
    assert sheet.count("## Iteration") == 3


def test_a_lesson_file_s_iterations_do_not_lengthen_the_homework(lesson_file, tmp_path):
    slopewalk("worksheets", lesson_file, "--count", 1, "--out", tmp_path / "out")
    assert len(read_answers(tmp_path / "out")) == 1


def test_what_worksheets_do_not_use_is_named(tmp_path):
    arguments = "marks.csv", "--learning-rate=0.1", "--count=1", "--out=out"
    process = slopewalk("worksheets", *arguments, cwd=tmp_path)
    assert "Not using marks.csv, --learning-rate" in process.stderr
    assert len(read_answers(tmp_path / "out")) == 1


def test_too_many_worksheets_are_refused(tmp_path):
    process = slopewalk("worksheets", "--count=1000", "--out=out", cwd=tmp_path, expect=2)
    assert "999" in process.stderr
    assert not (tmp_path / "out").exists()


def test_a_sheet_and_its_key_each_print_on_one_page_with_no_other_file(browser, batch):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    papers = [(batch / name).as_uri() for name in ("sheets/S7-002.html", "keys/S7-002-key.html")]
    for address in papers:
        page.goto(address)
        assert page.locator("math").count() > 20
        for size in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 1
    assert [url for url in requests if not url.startswith("data:")] == papers
    page.close()


def test_a_title_stays_text_and_no_equation_is_clipped(browser, longer):
    page = browser.new_page(viewport={"width": 688, "height": 900})  # A4, less its margins.
    page.emulate_media(media="print")
    for key in longer.glob("keys/*.html"):
        page.goto(key.as_uri())
        assert page.inner_text("h1 + p") == TITLE
        assert page.title().endswith(TITLE)
        spare = "all => all.map(one => one.clientWidth - one.scrollWidth)"
        assert min(page.eval_on_selector_all(".sw-equation", spare)) == 0
    page.close()
