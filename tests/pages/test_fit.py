"""fit.html and least-squares.html, against published values and NumPy."""

import re

import numpy as np
import pytest
from arithmetic import check_page, parse_printed_number
from examples import ANSCOMBE, CARS, HOUSES, YEARS, create_lesson, render_markdown
from reference import NORRIS

STATISTICS = ["model", "loss", "least-squares", "fit", "prediction", "summary"]


def read_result(page, name):
    """Return the final number in the calculation of `name`."""
    working = re.search(rf"(?s)\n{re.escape(name)} &=.*?(?= \\\\\n[^&]|\n\\end)", page)[0]
    return float(re.search(r"(-?[\d.]+)\}?$", working)[1])


def fit_page(**settings):
    page = render_markdown(create_lesson(**settings), "fit")["fit"]
    check_page(page)
    return page


def test_anscombes_first_set_has_its_published_r_squared():
    page = fit_page(points=ANSCOMBE[0])
    assert read_result(page, "R^2") == read_result(page, "r^2") == 0.6665
    assert "**0.6665**" in page and "about 67% of the variation" in page


def test_norris_has_its_certified_r_squared():
    assert read_result(fit_page(points=NORRIS), "R^2") == round(0.999993745883712, 9)


@pytest.mark.parametrize("points", [CARS, YEARS, HOUSES], ids=["falling", "years", "houses"])
def test_the_formula_and_the_scores_agree_with_numpy(points):
    x, y = np.array(points, dtype=float).T
    w, b = np.polyfit(x, y, 1)
    pages = render_markdown(create_lesson(points=points), "fit", "least-squares")
    expected = {
        r"\weight{w^{\text{best}}}": w,
        r"\bias{b^{\text{best}}}": b,
        "s_x": x.std(),
        "s_y": y.std(),
        "r": np.corrcoef(x, y)[0, 1],
    }
    for name, value in expected.items():
        assert read_result(pages["least-squares"], name) == pytest.approx(value, rel=1e-5), name
    rmse = np.sqrt(np.mean((w * x + b - y) ** 2))
    assert read_result(pages["fit"], r"\text{RMSE}") == pytest.approx(rmse, rel=1e-3)


def test_an_unfinished_run_is_scored_as_it_stands():
    x = np.arange(1, 6)
    residuals = 2.07221263936 * x + 0.596062352519 - (2 * x + 1)
    page = fit_page()
    assert read_result(page, "R^2") == pytest.approx(1 - residuals @ residuals / 40, abs=1e-6)
    assert read_result(page, "r^2") == 1


def test_the_rows_that_a_sample_leaves_out_are_the_test_set():
    lesson = create_lesson(points=HOUSES, sample=10)
    taught = np.array([lesson.dataset.xs, lesson.dataset.ys], dtype=float)
    x, y = np.array([point for point in HOUSES if point[0] not in taught[0]]).T
    rmse = np.sqrt(np.mean((np.polyval(np.polyfit(*taught, 1), x) - y) ** 2))
    page = fit_page(points=HOUSES, sample=10)
    assert "kept back 40 others" in page
    assert read_result(page, r"\text{RMSE}^{\text{test}}") == pytest.approx(rmse, rel=1e-4)
    assert "test set" not in fit_page(points=HOUSES)


@pytest.mark.parametrize("points", [CARS, HOUSES, [[3, 1], [3, 2]]], ids=["few", "many", "one x"])
def test_a_statistics_lesson_says_nothing_of_descent(points):
    pages = render_markdown(create_lesson(points=points, pages=STATISTICS))
    assert list(pages) == ["index", *STATISTICS]
    for name, page in pages.items():
        words = (
            r"(?i)learning rate|gradient|descent|\btrain|epoch|iteration|converg|\\alpha|\blab\b"
        )
        assert not re.findall(words, page), name


def test_a_statistics_lesson_predicts_from_the_best_line():
    page = render_markdown(create_lesson(pages=STATISTICS, predict=10))["prediction"]
    assert parse_printed_number(re.search(r"the line predicts (\S+)\.", page)[1]) == 21
