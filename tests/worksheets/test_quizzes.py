import html
import re
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree

import pytest
from arithmetic import check_page
from bs4 import BeautifulSoup
from moodle_xml_parser.parser import parse_file
from runners import run_subprocess, slopewalk
from worksheets.formula_mistakes import MISTAKES, solve_with_mistake
from worksheets.platforms import (
    extract_maths,
    parse_canvas,
    parse_moodle,
    parse_required_digits,
    solve_question,
    strip_braces,
)

from generator.export.private_files import find_private_files

NAME = r"<b>a</b> {1:SA:=x#y~z} {#1} $$q$$ \(r\) & ]]>"
TINY = f"""
title = '/R&D/ {NAME}'
x_label = '{NAME}'
points = [[0.011, 0.0023], [0.024, 0.0041], [0.032, 0.0079]]
learning_rate = 0.1
"""
KINDS = {
    "plain": "--count=8",
    "momentum": "--count=2 --optimizer=momentum --x=a --x=b --error=actual-predicted",
    "adam": "--count=2 --optimizer=adam --loss=log --ridge=1 --batch-size=2",
    "rmsprop": "--count=2 --optimizer=rmsprop --no-bias --x=a --x=b",
    "prices": "--own-data --batch-size=3 --learning-rate=1e-4 "
    "--points=[[1,245000],[2,312000],[3,279000],[4,199000]]",
    "ridge": "--count=2 --ridge=2 --batch-size=3",
    "halved": "--count=2 --loss=half-mse",
    "summed": "--count=2 --loss=half-sse --x=a --x=b",
    "tiny": "tiny.toml --own-data",
    "slight": "--own-data --learning-rate=0.01 --ridge=0.01 --w0=1 --b0=3",
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    directory = tmp_path_factory.mktemp("quizzes")
    (directory / "tiny.toml").write_text(TINY, encoding="utf-8")

    @cache
    def write_quizzes(kind):
        slopewalk("worksheets", *KINDS[kind].split(), "--seed=3", "--out", kind, cwd=directory)
        return directory / kind

    return write_quizzes


def extract_statement(question):
    return question.text[: question.text.index("</ol>")].strip()


@pytest.mark.parametrize("kind", KINDS)
def test_exact_work_and_three_figure_work_get_full_marks_on_both_platforms(written, kind):
    clozes, groups = list(parse_moodle(written(kind))), list(parse_canvas(written(kind)))
    assert len(clozes) == len(list(written(kind).glob("sheets/*.md")))
    assert len(groups) == 5 + 2 * ("--x=b" in KINDS[kind]) - 2 * ("--no-bias" in KINDS[kind])
    for cloze, *items in zip(clozes, *groups, strict=True):
        assert {extract_statement(item) for item in items} == {extract_statement(cloze)}
        required_digits = parse_required_digits(cloze.text)
        assert required_digits == 3 or "--own-data" in KINDS[kind]
        for significant_digits in 20, required_digits:
            actual = solve_question(cloze.text, significant_digits)
            for box, item in zip(cloze.boxes, items, strict=True):
                (single,) = item.boxes
                assert box.grade_answer(actual[strip_braces(box.label)]) == (1, "")
                typed = round(actual[strip_braces(single.label)] * single.scale, 4)
                assert abs(typed) >= Fraction("0.0001")
                assert single.grade_answer(typed / single.scale) == (1, "")


@pytest.mark.parametrize("kind", KINDS)
def test_each_mistake_loses_every_mark_that_it_touches_and_gets_its_feedback(written, kind):
    for cloze, *items in zip(
        parse_moodle(written(kind)), *parse_canvas(written(kind)), strict=True
    ):
        listed = (
            BeautifulSoup(item.incorrect_feedback, "html.parser").select("li") for item in items
        )
        named = {
            line.text.partition(". ")[2].partition(":")[0] for lines in listed for line in lines
        }
        listed_mistakes = [
            mistake for mistake in MISTAKES if any(name.startswith(mistake) for name in named)
        ]
        assert len(listed_mistakes) == len(named) >= 6
        right, significant_digits = (
            solve_question(cloze.text, 20),
            parse_required_digits(cloze.text),
        )
        for mistake in listed_mistakes:
            exact, rounded = (
                solve_with_mistake(cloze.text, mistake, 20),
                solve_with_mistake(cloze.text, mistake, significant_digits),
            )
            told_after_rounding = ""
            for box, item in zip(cloze.boxes, items, strict=True):
                name = strip_braces(box.label)
                if exact[name] != pytest.approx(right[name], rel=1e-9, abs=0):
                    mark, feedback = box.grade_answer(exact[name])
                    assert mark == 0 and mistake in feedback
                    assert item.boxes[0].grade_answer(exact[name])[0] == 0
                    assert mistake in html.unescape(item.incorrect_feedback)
                    told_after_rounding += box.grade_answer(rounded[name])[1]
            assert mistake in told_after_rounding


@pytest.mark.parametrize("kind", KINDS)
def test_no_mistake_s_interval_reaches_the_right_answer(written, kind):
    for cloze in parse_moodle(written(kind)):
        for field in cloze.boxes:
            (low, high, *_), *mistakes = field.intervals
            assert not any(first <= (low + high) / 2 <= last for first, last, *_ in mistakes)


def test_a_question_asks_for_more_figures_where_three_would_hide_a_mistake(written):
    (cloze,) = parse_moodle(written("slight"))
    name = r"w^{\text{new}}"
    assert (
        solve_with_mistake(cloze.text, "Penalty left out", 3)[name]
        == solve_question(cloze.text, 3)[name]
    )
    assert parse_required_digits(cloze.text) > 3


@pytest.mark.parametrize("kind", KINDS)
def test_the_working_in_the_feedback_holds_and_needs_no_macros(written, kind):
    for question in next(parse_moodle(written(kind))), next(parse_canvas(written(kind)))[0]:
        assert check_page("".join(f"$${one}$$\n" for one in extract_maths(question.working))) > 20
        assert not re.search(r"\\(weight|bias|error|loss)", question.text + question.working)


def test_names_stay_text(written):
    output_directory = written("tiny")
    (cloze,), (item,) = parse_moodle(output_directory), next(parse_canvas(output_directory))
    assert len(cloze.boxes) == 5 and "{#" not in cloze.text
    for question in cloze, item:
        page = BeautifulSoup(question.text, "html.parser")
        assert NAME in page.text and not page.b and "r" not in extract_maths(question.text)
        assert not any("$$" in piece for piece in page.strings)
    path = ElementTree.parse(output_directory / "keys/moodle.xml").findtext(
        "question/category/text"
    )
    _, _, category = re.split("(?<!/)/(?!/)", path)
    name = BeautifulSoup(category.replace("//", "/"), "html.parser").text
    assert name.startswith(f"S3: /R&D/ {NAME} (mse, ")


def get_category(output_directory):
    return ElementTree.parse(output_directory / "keys/moodle.xml").find(
        "question[@type='category']"
    )


def test_different_assignments_with_one_seed_have_different_categories(written):
    names = {get_category(written(kind)).findtext("category/text") for kind in KINDS}
    assert len(names) == len(KINDS)


def test_a_higher_count_keeps_the_category(written, tmp_path):
    slopewalk("worksheets", "--count=1", "--seed=3", "--out=one", cwd=tmp_path)
    expected = get_category(tmp_path / "one").findtext("category/text")
    assert get_category(written("plain")).findtext("category/text") == expected


@pytest.mark.parametrize(("flags", "box_count"), [("--own-data", 5), ("--x=a --x=b --count=1", 7)])
def test_the_instructor_is_told_the_maximum_mark(tmp_path, flags, box_count):
    result = slopewalk("worksheets", *flags.split(), "--out=quiz", cwd=tmp_path)
    assert len(next(parse_moodle(tmp_path / "quiz")).boxes) == box_count
    assert f"maximum mark to {box_count} " in result.stderr
    assert f"maximum mark to {box_count} " in get_category(tmp_path / "quiz").findtext("info/text")
    assert "--beta" not in result.stderr


def test_a_question_says_to_type_decimals(written):
    for question in next(parse_moodle(written("plain"))), next(parse_canvas(written("plain")))[0]:
        assert re.search("as a decimal.*not as a fraction.*hyphen", question.text)


@pytest.mark.parametrize("kind", KINDS)
def test_long_sums_are_broken_into_rows_inside_a_scroll_container(written, kind):
    solution = next(parse_moodle(written(kind))).working
    assert BeautifulSoup(solution, "html.parser").div["style"] == "overflow-x: auto"
    bodies = (re.sub(r"\\(begin|end)\{aligned\}", "", latex) for latex in extract_maths(solution))
    rows = [row for body in bodies for row in body.split(r"\\")]
    assert len(rows) > 20
    for row in (row for row in rows if not re.search(r"\\frac|\\left", row)):
        # A phone's column holds about 30 glyphs.
        glyphs = re.sub(r"[\s{}&^_]", "", re.sub(r"\\[a-z]+", "x", row.replace(r"\,", "")))
        assert len(glyphs) <= 30, row


def test_the_quizzes_are_among_the_files_that_no_site_gets(written):
    quizzes = [written("plain") / "keys" / name for name in ("moodle.xml", "canvas.zip")]
    sheet = written("plain") / "sheets/S3-001.html"
    assert find_private_files([*quizzes, sheet], []) == set(quizzes)


def test_another_reader_of_moodle_xml_finds_the_same_answers(written):
    parsed_questions = parse_file(written("plain") / "keys/moodle.xml")["cloze"]
    assert [question.name for question in parsed_questions] == [f"S3-{n:03}" for n in range(1, 9)]
    for question, expected in zip(parsed_questions, parse_moodle(written("plain")), strict=True):
        # It takes LaTeX's braces for gaps of no known type, which Moodle does not.
        gaps = [gap for gap in question.gaps if gap.sub_type == "NUMERICAL"]
        for gap, box in zip(gaps, expected.boxes, strict=True):
            marked = [
                box.grade_answer(Fraction(one.answer.split(":")[0]))[0] for one in gap.options
            ]
            assert [100 * mark for mark in marked] == [one.score for one in gap.options]


def test_another_reader_of_canvas_packages_draws_five_questions(written, tmp_path):
    run_subprocess(
        "qti2latex", written("tiny") / "keys/canvas.zip", "--output=quiz.tex", cwd=tmp_path
    )
    exam = (tmp_path / "quiz.tex").read_text(encoding="utf-8")
    assert exam.count(r"\question[1]") == exam.count("What is the") == 5
