"""Number formats: prices in full, no false zeros, and bounded length."""

import random
import re
from decimal import Decimal

import pytest
from arithmetic import parse_printed_number
from examples import HOUSES, create_lesson, render_markdown
from pages.datasets import CAR_PRICES, TINY_VALUES

from generator.charts.chart import Shape
from generator.pages.renderer import PageRenderer
from generator.rendering.mathml import to_mathml

SCIENTIFIC = r"[\d.]+\s×\s10⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"


def test_a_diverging_table_starts_from_the_true_loss():
    lesson = create_lesson(points=HOUSES, learning_rate="0.1")
    loss = Decimal(sum(y * y for _, y in HOUSES)) / len(HOUSES)
    printed = str(lesson.table).splitlines()[1].split()[3]
    shown = re.search(
        r"\| 1 \| .*? \| .*? \| (.*?) \|", render_markdown(lesson, "training")["training"]
    )
    for actual in Decimal(printed), parse_printed_number(shown[1]):
        assert abs(actual / loss - 1) < Decimal("0.001")


def test_prices_are_written_out_and_their_loss_never_is():
    lesson = create_lesson(points=HOUSES)
    pages = render_markdown(lesson, "index", "iteration-3", "training", "prediction")
    assert re.search(f"the loss fell from {SCIENTIFIC} to {SCIENTIFIC}", pages["training"])
    assert re.search(r"the line predicts (about )?\d{3},\d{3}", pages["prediction"])
    assert re.search(r"row 1 (rose|fell) from [\d,.]+ to [\d,.]+\. ", pages["iteration-3"])
    assert not re.search(r"\d,\d{3},\d{3},\d{3}", "".join(pages.values()))


def test_a_sum_of_rounded_squares_is_not_padded_with_zeros():
    # 1.2346 × 10⁹ twice, which add up with nothing more to round.
    step = create_lesson(points=[[1, 35137], [2, 35137]], digits=5).steps[0]
    assert step["sum.square"].row.endswith(r"= {2.4692 \times 10^{9}}")


def test_long_numbers_are_grouped_and_years_are_not():
    mathml = to_mathml("150000.12345 + 2016 + 0.1234567", display=False)
    assert re.findall("<mn>(.*?)</mn>", mathml) == ["150,000.12345", "2016", "0.1234567"]


def test_only_the_data_has_more_figures_than_a_calculator_takes():
    draw = random.Random(1)
    points = [[repr(draw.gauss(0, 0.05)), draw.randint(25, 346)] for _ in range(60)]
    data = {x.lstrip("-") for x, _ in points}
    for standardize in True, False:
        pages = render_markdown(create_lesson(points=points, standardize=standardize, iterations=1))
        for name in pages.keys() - {"code", "lab", "practice"}:
            printed = re.sub(r'data-\w+="[^"]*"', "", pages[name])
            for number in set(re.findall(r"\d+\.?\d*", printed)) - data:
                assert len(number.replace(".", "").lstrip("0")) <= 12, (name, number)


def test_a_line_keeps_the_figures_that_tell_it_from_others_when_y_is_far_from_zero():
    points = [[x, 10**9 + 2 * x + 3] for x in range(5)]
    page = render_markdown(create_lesson(points=points), "least-squares")["least-squares"]
    assert r"No line fits better than $\hat{y} = \weight{2} \, x + \bias{1000000003}$" in page


def get_charts(**settings):
    pages = PageRenderer(create_lesson(iterations=1, **settings)).pages.values()
    return [chart for page in pages for chart in page.charts.values() if chart.scales]


@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
@pytest.mark.parametrize(
    "points", [CAR_PRICES, HOUSES, TINY_VALUES], ids=["cars", "houses", "tiny"]
)
def test_a_still_figures_loss_is_scientific_where_the_text_is(points, optimizer):
    charts = get_charts(points=points, optimizer=optimizer)
    labels = [mark.label for chart in charts for mark in chart.marks if mark.shape is Shape.CONTOUR]
    assert labels
    scales = (chart.scales[1] for chart in charts)
    labels += [scale.format_tick(scale.high) for scale in scales if scale.title == "loss J"]
    assert [label for label in labels if not re.fullmatch(SCIENTIFIC, label)] == []


@pytest.mark.parametrize(
    ("points", "tick", "expected"),
    [(CAR_PRICES, 15000, "15,000"), (CAR_PRICES, 5000, "5000"), (TINY_VALUES, 0.0004, "0.0004")],
)
def test_a_data_axis_is_written_as_the_data_table_is(points, tick, expected):
    scales = [chart.scales[1] for chart in get_charts(points=points, y_label="target")]
    assert {scale.format_tick(tick) for scale in scales if scale.title == "target"} == {expected}


def test_small_predictions_keep_their_significant_digits():
    lesson = create_lesson(points=TINY_VALUES, w0="0.00012", b0=0)
    page = render_markdown(lesson, "training")["training"]
    assert "| 0.00012, 0.00024, 0.00036, 0.00048, 0.00060 |" in page


def test_the_loss_to_beat_is_scientific_where_the_loss_is():
    points = [[x, 10_000 + 1500 * (x % 2) + x] for x in range(12)]
    page = render_markdown(create_lesson(points=points, digits=5, w0=1, b0=10_700), "loss")["loss"]
    assert re.search(f"get the loss below {SCIENTIFIC}", page)


@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
def test_scientific_notation_in_a_caption_cannot_break_across_lines(optimizer):
    pages = render_markdown(create_lesson(points=HOUSES, optimizer=optimizer, iterations=1))
    captions = "".join(re.findall("<figcaption.*?</figcaption>", "".join(pages.values())))
    assert set(re.findall(r"\d(\s×\s)10", captions)) == {"\xa0×\xa0"}


def test_equal_losses_in_the_table_of_fits_keep_the_same_trailing_zeros():
    points = [["1.2", 0], ["1.8", 0], ["2.4", 1], ["2.9", 0], ["3.5", 1], ["4.1", 1], [2, 0]]
    page = render_markdown(create_lesson(points=points, loss="log"), "training")["training"]
    assert re.findall(r"(?m)^\| (?:ours|the best) .* (\S+) \|$", page) == ["0.3640", "0.3640"]
