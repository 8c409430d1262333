"""Chart data: every labelled mark is visible, and is at the expected coordinates."""

import math
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations, pairwise
from multiprocessing import get_context
from xml.etree import ElementTree

import numpy as np
import pytest
from examples import CARS, EDGE_CASES, HOUSES, create_lesson, random_settings
from hypothesis import given, settings
from matplotlib.path import Path

from generator.charts.chart import FONT_SIZE, WIDTH, Shape, estimate_text_width
from generator.charts.layout import compute_layout
from generator.charts.renderer import _draw_chart, render_png, render_svg
from generator.pages.renderer import PageRenderer

LESSONS = EDGE_CASES | {
    "default": {},
    "houses": {"points": HOUSES},
    "houses, diverging": {"points": HOUSES, "learning_rate": "0.1"},
}


def build_charts(**chosen):
    lesson = create_lesson(**chosen | {"iterations": 2, "epochs": max(2, chosen.get("epochs", 15))})
    pages = PageRenderer(lesson).pages.values()
    return {name: chart for page in pages for name, chart in page.charts.items()}


def find_marks(chart, shape=None, label=None):
    return [m for m in chart.marks if shape in (None, m.shape) and label in (None, m.label)]


def read_coordinates(chart, mark):
    """Return the mark's positions in data coordinates."""
    low, high = np.array([(scale.low, scale.high) for scale in chart.scales]).T
    return low + np.array(mark.positions) * (high - low)


def is_inside_plot(position):
    return all(-1e-9 <= at <= 1 + 1e-9 for at in position)


def get_label_outline(label):
    half, turn = estimate_text_width(label.mark.label) / 2, np.exp(1j * label.angle)
    corners = [
        complex(x * half, y * FONT_SIZE / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    corners = [complex(*label.centre) + turn * corner for corner in (*corners, corners[0])]
    return Path([(corner.real, corner.imag) for corner in corners])


@cache
def assert_readable(name, chart):
    for mark in chart.marks:
        if mark.shape is not Shape.CONTOUR:
            positions = [position for position in mark.positions if not math.isnan(position[0])]
            assert all(map(is_inside_plot, positions)), (name, mark)
            assert positions or not mark.label, (name, mark)
        if mark.exits_frame:
            assert any(arrow.colour is mark.colour for arrow in find_marks(chart, Shape.ARROW)), (
                name
            )
    layout = compute_layout(chart)
    labels = layout.labels
    names = [label.mark.label for label in labels if label.mark.shape is not Shape.CONTOUR]
    names += [entry.mark.label for entry in layout.legend]
    assert sorted(names) == sorted(chart.labels), name
    for label in labels:
        corners = get_label_outline(label).vertices / layout.plot_size
        assert all(map(is_inside_plot, corners)), (name, label.mark.label)
    for one, other in combinations(labels, 2):
        assert not get_label_outline(one).intersects_path(get_label_outline(other)), (
            name,
            one.mark.label,
        )
    boxes = [Path(mark.positions) for mark in find_marks(chart, Shape.SQUARE)]
    assert not any(one.intersects_path(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("lesson", LESSONS)
def test_what_is_named_is_in_the_frame_and_no_labels_collide(lesson):
    for name, chart in build_charts(**LESSONS[lesson]).items():
        assert_readable(name, chart)


@settings(max_examples=12)
@given(random_settings())
def test_the_same_holds_for_random_lessons(chosen):
    for name, chart in build_charts(**chosen).items():
        assert_readable(name, chart)


@pytest.mark.parametrize("lesson", ["at the limits", "far from zero", "overflowing", "all zero"])
def test_extreme_numbers_draw_with_ticks_that_differ(lesson):
    for name, chart in build_charts(**EDGE_CASES[lesson]).items():
        svg = render_svg(pickle.loads(pickle.dumps(chart)))
        assert not re.search(r"\b(nan|inf)\b", svg), name
        for axis in ("xtick", "ytick") if chart.scales else ():
            groups = [g for g in ElementTree.fromstring(svg).iter() if axis in g.get("id", "")]
            ticks = ["".join(group.itertext()).strip() for group in groups]
            assert len(set(ticks)) == len(ticks) > 0, name


def test_a_figure_is_the_same_in_any_process_whatever_was_drawn_before():
    charts, houses = build_charts(), build_charts(points=HOUSES)
    selected_charts = [charts[name] for name in ("path", "bowl", "data", "loss")]
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        fresh_svgs = fresh.map(render_svg, selected_charts)
        render_png(houses["path"])
        assert [render_svg(chart) for chart in reversed(selected_charts)][::-1] == list(fresh_svgs)


def test_prices_are_written_out_in_groups_and_years_are_not():
    assert ">400,000<" in render_svg(build_charts(points=HOUSES)["data"])
    assert ">2010<" in render_svg(build_charts(**EDGE_CASES["years"])["data"])


def test_a_line_that_has_flown_off_is_pointed_at():
    chart = build_charts(points=HOUSES, learning_rate="0.1")["overview"]
    (arrow,) = find_marks(chart, label="last line")
    assert chart.out_of_frame_labels == ("last line",)
    # Fifteen steps, each of which changes the slope's sign, and the first goes up.
    assert arrow.shape is Shape.ARROW and arrow.positions[1][1] == 1
    assert build_charts()["overview"].out_of_frame_labels == ()


@pytest.mark.parametrize("name", ["raw-path", "standardized-path"])
def test_the_path_for_house_prices_crosses_much_of_the_frame(name):
    chart = build_charts(points=HOUSES)[name]
    (path,) = find_marks(chart, Shape.SOLID)
    assert math.dist(path.positions[0], path.positions[-1]) > 0.3
    assert chart.has_equal_scales == (name == "standardized-path")


def test_each_contour_lies_at_the_loss_on_its_label():
    chart = build_charts(points=CARS)["path"]
    x, y = np.array(CARS).T
    assert len(find_marks(chart, Shape.CONTOUR)) >= 6
    for ring in find_marks(chart, Shape.CONTOUR):
        losses = [np.mean((w * x + b - y) ** 2) for w, b in read_coordinates(chart, ring)]
        assert losses == pytest.approx([float(ring.label)] * len(losses))


def test_every_row_of_the_default_lesson_has_a_true_square():
    chart = build_charts()["squares"]
    assert chart.square_count == 5
    for square, error in zip(find_marks(chart, Shape.SQUARE), (3, 5, 7, 9, 11), strict=True):
        width, height = np.ptp(square.positions, axis=0) * chart.size
        assert width == pytest.approx(height)
        assert np.ptp(read_coordinates(chart, square)[:, 1]) == pytest.approx(error)


def test_the_tangent_touches_the_parabola_with_the_gradient_as_its_slope():
    chart = build_charts()["slope"]
    # With b = 0 the default lesson's loss is 11w² − 50w + 57.
    w, loss = read_coordinates(chart, *find_marks(chart, Shape.SOLID)).T
    assert loss == pytest.approx(11 * w**2 - 50 * w + 57)
    assert np.polyfit(
        *read_coordinates(chart, *find_marks(chart, label="tangent")).T, 1
    ) == pytest.approx([-50, 57])
    assert {"w = 0", "w ≈ 2.27"} <= set(chart.labels) & set(build_charts()["held"].labels)


@pytest.mark.parametrize(("rate", "steps", "beyond"), [(0.01, 6, ()), (0.2, 1, ("step 2",))])
def test_steps_go_down_the_parabola_until_they_fly_out(rate, steps, beyond):
    chart, w = build_charts(learning_rate=str(rate))["steps-down"], 0
    assert chart.out_of_frame_labels == beyond
    assert len(find_marks(chart, Shape.DOTS)) == steps
    for dot in find_marks(chart, Shape.DOTS):
        w -= rate * (22 * w - 50)
        assert read_coordinates(chart, dot)[0] == pytest.approx([w, 11 * w**2 - 50 * w + 57])


def test_the_path_stands_above_its_shadow_by_its_loss():
    chart = build_charts()["bowl"]
    (path,) = find_marks(chart, Shape.SOLID)
    (shadow,) = (mark for mark in find_marks(chart, Shape.THIN) if mark.colour is path.colour)
    across, up = (np.array(path.positions) - shadow.positions).T
    falls = [before - after for before, after in pairwise(up[:4])]
    expected = [before - after for before, after in pairwise([57, 33.2296, 19.3773, 11.3048])]
    assert not across.any()
    assert np.divide(falls, falls[0]) == pytest.approx(np.divide(expected, expected[0]), rel=1e-4)
    assert "bowl" not in build_charts(**EDGE_CASES["all x equal"])


def test_residuals_and_the_mean_agree_with_numpy():
    charts, (x, y) = build_charts(points=CARS, pages=["fit"]), np.array(CARS).T
    best = np.polyfit(x, y, 1)
    dots = read_coordinates(charts["residuals"], *find_marks(charts["residuals"], Shape.DOTS))
    assert dots == pytest.approx(np.column_stack([x, y - np.polyval(best, x)]))
    for label, line in ("best line", best), ("mean", [0, y.mean()]):
        ends = read_coordinates(
            charts["against-mean"], *find_marks(charts["against-mean"], label=label)
        )
        assert np.polyfit(*ends.T, 1) == pytest.approx(line)


@pytest.mark.parametrize("chosen", [{}, {"batch_size": 3, "epochs": 1000}])
@pytest.mark.parametrize("points", [CARS, HOUSES], ids=["cars", "houses"])
def test_tick_labels_stay_inside_the_figure_in_the_fallback_font(points, chosen):
    for name, chart in build_charts(points=points, **chosen).items():
        if chart.scales:
            (axes,) = _draw_chart(chart).figure.axes
            for label in *axes.get_xticklabels(), *axes.get_yticklabels():
                left, right = label.get_window_extent().intervalx
                assert left >= 2 and right <= WIDTH, (name, label)
