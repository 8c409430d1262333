"""One notation for the loss in live figures, and a clear start label."""

import re

import pytest
from examples import HOUSES
from pages.datasets import CAR_PRICES, TINY_VALUES

SCIENTIFIC = re.compile(r"\d(\.\d+)?\s×\s10⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


@pytest.mark.parametrize(
    "points", [CAR_PRICES, HOUSES, TINY_VALUES], ids=["cars", "houses", "tiny"]
)
@pytest.mark.parametrize(
    "selector",
    ['[data-part="side"] text[x="-0.45em"]', ".sw-mark-levels text", '[data-part="loss"]'],
    ids=["axis", "contours", "readout"],
)
def test_a_live_loss_is_scientific_where_the_text_is(read_lesson, points, selector):
    labels = read_lesson("learning-rate", points=points).locator(selector)
    labels.first.wait_for(state="attached")
    texts = set(labels.all_text_contents()) - {"0"}
    assert texts and [text for text in texts if not SCIENTIFIC.fullmatch(text)] == []


def test_the_start_label_is_on_the_side_opposite_the_first_step(read_lesson):
    # The first step raises the weight, though the best weight is negative.
    contour_map = read_lesson("learning-rate", points=CAR_PRICES).locator('[data-part="map"]')
    label, marker = (contour_map.locator(f".sw-mark-{name}") for name in ("start-name", "start"))
    assert label.bounding_box()["x"] < marker.bounding_box()["x"]
