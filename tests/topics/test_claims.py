"""The values behind the topic lessons' sentences, against an independent loop and NumPy."""

import re
from decimal import Decimal

import numpy as np
import pytest
from examples import create_lesson, render_markdown
from topics.reference_loop import compute_loss_and_gradient, iter_updates

from generator.charts.chart import Shape
from generator.pages.renderer import PageRenderer
from generator.pages.topics.iteration import LossChange
from generator.pages.topics.optimizer import OptimizerComparison
from generator.pages.topics.page import Verdict

NOISY = [[2, 7], [5, 10], [1, 2], [4, 12], [3, 6], [6, 15]]
FLATS = [[1, 1, 9], [2, 4, 8], [2, 2, 12], [3, 5, 10], [4, 3, 16]]
YEARS = [[2016, 30, 10], [2017, 80, 12], [2018, 20, 15], [2019, 90, 15], [2020, 50, 19]]
CLASSES = [[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [6, 1]]


def build_pages(**settings):
    pages = PageRenderer(create_lesson(**settings)).pages
    return {chapter.name: page for chapter, page in pages.items()}


def append_bias_input(points):
    return [([*xs, 1], y) for *xs, y in points]


def solve_least_squares(points):
    data = np.array(points, dtype=float)
    return np.linalg.lstsq(np.column_stack([data[:, :-1], np.ones(len(data))]), data[:, -1])[0]


def read_coordinates(chart, mark):
    low, high = np.array([(scale.low, scale.high) for scale in chart.scales]).T
    return low + np.array(mark.positions) * (high - low)


def test_three_parameters_get_loss_curves_and_no_contour_map():
    pages = build_pages(points=FLATS, batch_size=2, optimizer="momentum", epochs=5)
    charts = {key: chart for page in pages.values() for key, chart in page.charts.items()}
    assert Shape.CONTOUR not in {mark.shape for chart in charts.values() for mark in chart.marks}
    assert {charts[key].scales[0].title for key in ("loss", "sizes", "race")} == {"updates"}


@pytest.mark.parametrize(("points", "loss", "ridge"), [(NOISY, "mse", 2), (CLASSES, "log", 0)])
def test_a_contour_map_has_the_run_s_own_parameters_and_losses(points, loss, ridge):
    settings = {"loss": loss, "ridge": ridge}
    chart = build_pages(points=points, learning_rate="0.02", epochs=20, **settings)["index"].charts[
        "path"
    ]
    (path,) = (mark for mark in chart.marks if mark.shape is Shape.SOLID)
    expected = [[0, 0], *(row[-2:] for row in iter_updates(points, 0.02, [0, 0], 20, **settings))]
    assert read_coordinates(chart, path) == pytest.approx(np.array(expected), abs=1e-9)
    pairs = [
        (
            compute_loss_and_gradient(append_bias_input(points), theta, loss, ridge)[0],
            float(mark.label),
        )
        for mark in chart.marks
        if mark.shape is Shape.CONTOUR
        for theta, position in zip(read_coordinates(chart, mark), mark.positions, strict=True)
        if all(0 <= coordinate <= 1 for coordinate in position)
    ]
    losses, heights = zip(*pairs, strict=True)
    assert losses == pytest.approx(heights, rel=0.03)


def test_a_rising_loss_is_attributed_to_memory_only_if_the_step_opposed_the_gradient():
    outcomes = set()
    for rate in "0.005", "0.03", "0.08":
        settings = {"points": NOISY, "optimizer": "momentum"}
        pages = build_pages(**settings, learning_rate=rate, iterations=8, epochs=8)
        rows = np.array(list(iter_updates(NOISY, rate, [0, 0], 8, optimizer="momentum")))
        for number in range(2, 9):
            previous, current = rows[number - 2 : number]
            slope = (previous[5:] - previous[:2]) @ previous[3:5]
            expected = LossChange.UPHILL if slope > 0 else LossChange.OVERSHOT
            outcomes.add(expected := LossChange.FELL if current[2] < previous[2] else expected)
            assert pages[f"iteration-{number}"].loss_change is expected, (rate, number)
    assert outcomes == {LossChange.FELL, LossChange.UPHILL, LossChange.OVERSHOT}


def test_a_rival_that_overflowed_is_not_compared_at_the_last_update():
    # This rate is stable with momentum, and not without.
    pages = build_pages(
        points=NOISY, optimizer="momentum", learning_rate="0.1", w0="1e90", epochs=2
    )
    plain_rows = np.array(list(iter_updates(NOISY, 0.1, [1e90, 0], 40)))
    page = pages["optimizer"]
    assert (
        page.baseline.update_count == (np.abs(plain_rows[:, 3:]).max(axis=1) > 1e100).argmax() < 40
    )
    assert (page.trained.update_count, page.comparison) == (
        40,
        OptimizerComparison.BASELINE_OVERFLOWED,
    )


def test_an_overflowed_run_limits_its_parameters_and_gradients_but_not_its_loss():
    pages = build_pages(points=NOISY, ridge=1, learning_rate="1e12", iterations=10)
    run = pages["training"].lesson.history
    rows = np.array(list(iter_updates(NOISY, 1e12, [0, 0], run.length + 1, ridge=1)))
    assert np.abs(rows[:-1, 3:]).max() <= 1e100 < np.abs(rows[-1, 3:]).max()
    assert pages["training"].loss.after > 10**100
    assert pages["iteration-10"].step is None and pages["iteration-10"].stopped_by_run_overflow


def test_adam_s_first_move_follows_from_the_printed_gradient():
    points = [[1, "0.1"], [2, "0.2"], [3, "-0.3"]]  # The sum of y is zero, except in floats.
    page = build_pages(points=points, optimizer="adam", learning_rate="0.1", epochs=2)["optimizer"]
    assert [one.delta for one in page.first_updates] == [Decimal("-0.1"), 0]
    assert page.has_tiny_gradient


def test_a_run_with_no_optimum_is_never_reported_to_hover_around_one():
    points = [[1, 0], [2, 0], [3, 0], [3, 1], [4, 1], [5, 1]]
    page = build_pages(points=points, loss="log", batch_size=1, learning_rate="0.3", epochs=400)
    assert page["training"].verdict is Verdict.NO_OPTIMUM


@pytest.mark.parametrize(
    ("points", "loss", "batch_size", "expected"),
    [
        (NOISY, "mse", 4, True),
        (NOISY, "mse", 3, False),
        (NOISY, "sse", 4, False),
        ([[1, 3], [2, 5], [3, 7]], "mse", 2, False),
    ],
)
def test_a_short_batch_shifts_the_fit_only_if_an_epoch_s_gradients_do_not_cancel(
    points, loss, batch_size, expected
):
    rows, optimum = append_bias_input(points), solve_least_squares(points)
    batches = (rows[first : first + batch_size] for first in range(0, len(rows), batch_size))
    total = np.sum(
        [compute_loss_and_gradient(batch, optimum, loss, 0)[1] for batch in batches], axis=0
    )
    page = build_pages(points=points, loss=loss, batch_size=batch_size, epochs=3)["batches"]
    assert page.short_batch_shifts_fit == (np.abs(total).max() > 1e-9) == expected


@pytest.mark.parametrize(("batch_size", "epochs"), [(2, 20), (3, 50), (1, 100), (3, 2000)])
def test_the_table_and_its_download_sample_every_batch(batch_size, epochs):
    page = build_pages(points=NOISY, batch_size=batch_size, learning_rate="0.01", epochs=epochs)[
        "training"
    ]
    batch_count = 6 // batch_size
    last_epoch = list(range(1, epochs * batch_count + 1))[-batch_count:]
    for numbers in list(page.lesson.table.rows), page.downloaded:
        assert numbers[-batch_count:] == last_epoch
        assert len({number % batch_count for number in numbers[6:-batch_count]}) == batch_count


@pytest.mark.parametrize(
    ("batch_size", "expected"),
    [(4, [*range(1, 13)]), (15, [*range(1, 9), *range(16, 24), *range(31, 41)])],
)
def test_the_data_table_has_every_row_that_a_step_writes_out(batch_size, expected):
    points = [[k, k * k % 11] for k in range(1, 41)]
    lesson = create_lesson(points=points, batch_size=batch_size, iterations=3, epochs=2)
    rows = re.findall(
        r"(?m)^\| (\d+) \| (\d+) \| (\d+) \|$", render_markdown(lesson, "index")["index"]
    )
    assert [list(map(int, row)) for row in rows] == [[n, *points[n - 1]] for n in expected]


@pytest.mark.parametrize("points", [FLATS, YEARS])
def test_the_converted_model_predicts_what_the_standardized_one_does(points):
    page = build_pages(points=points, standardize=True)["training"]
    inputs = np.array(points, dtype=float)[:, :-1]
    means, sds = np.array([(one.mean, one.sd) for one in page.lesson.scalings], dtype=float).T
    *weights, bias = page.lesson.history.trainer.path[-1]
    *raw_weights, raw_bias = (float(one.result) for one in page.conversion.equations)
    expected = (inputs - means) / sds @ weights + bias
    assert inputs @ raw_weights + raw_bias == pytest.approx(expected, rel=1e-3)
    assert page.conversion.matches_table


def test_a_converged_run_names_the_parameter_furthest_from_its_optimum():
    page = build_pages(points=FLATS, standardize=False)["training"]
    trained, optimum = page.lesson.history.trainer.path[-1], solve_least_squares(FLATS)
    index = np.abs(trained / optimum - 1).argmax()
    difference = page.largest_difference
    assert page.verdict is Verdict.CONVERGED
    assert difference.parameter == page.lesson.model.parameters[index]
    actual = float(difference.trained), float(difference.optimal)
    assert actual == pytest.approx((trained[index], optimum[index]), rel=1e-4)


@pytest.mark.parametrize("settings", [{"epochs": 2}, {"epochs": 5000}])
def test_no_difference_is_explained_for_an_unfinished_run_or_equal_printed_fits(settings):
    page = build_pages(points=FLATS, standardize=True, **settings)["training"]
    assert page.largest_difference is None


def read_captions(**settings):
    markdown = "".join(render_markdown(create_lesson(iterations=1, **settings)).values())
    return {name: text for text, name in re.findall(r"<figcaption(.*)/([\w-]+)\.svg\)", markdown)}


@pytest.mark.parametrize("standardize", [False, True])
def test_a_contour_map_says_when_its_axes_are_standardized(standardize):
    captions = read_captions(
        points=NOISY, optimizer="momentum", batch_size=2, standardize=standardize
    )
    assert {"standardized" in captions[name] for name in ("path", "rivals", "sizes")} == {
        standardize
    }


@pytest.mark.parametrize(("rate", "expected"), [("0.01", False), ("1", True)])
def test_the_comparison_with_plain_descent_says_when_the_run_diverges(rate, expected):
    captions = read_captions(points=NOISY, optimizer="momentum", learning_rate=rate)
    assert ("diverges" in captions["race"]) == expected
