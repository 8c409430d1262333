"""Matrices that are wider than a phone."""

import random

from browser_tabs import WAIT_FOR_PAINT, WAIT_UNTIL_VISIBLE, write_standalone_page
from examples import create_lesson
from playwright.sync_api import expect

# The pseudo-element at the right edge is the scroll indicator.
MEASURE_OVERFLOW = """(container) => {
  const edge = container.getBoundingClientRect().right;
  const overflows = [...container.querySelectorAll("math")]
    .some((math) => math.scrollWidth + math.getBoundingClientRect().left > edge + 1);
  const indicator = getComputedStyle(container, "::after");
  return {overflows, hasIndicator: indicator.content !== "none" && indicator.position === "sticky"};
}"""


def test_a_wide_matrix_shows_that_it_scrolls_and_blurs_clipped_numbers(browser, tmp_path):
    generator = random.Random(1)
    points = [[generator.randint(1000, 9999) for _ in range(7)] for _ in range(12)]
    file = write_standalone_page(tmp_path, create_lesson(points=points, iterations=1), "features")
    with browser.new_page(viewport={"width": 375, "height": 667}) as page:
        page.goto(file.as_uri())
        page.evaluate(WAIT_UNTIL_VISIBLE)
        containers = page.locator(".sw-matrices").all()
        assert len(containers) == 3
        for container in containers:
            assert container.evaluate(MEASURE_OVERFLOW) == {"overflows": True, "hasIndicator": True}
            expect(container).to_have_attribute("tabindex", "0")
            # Every factor starts on screen, and is not centred under the widest.
            assert all(math.bounding_box()["x"] < 375 for math in container.locator("math").all())
            blurred_count = 0
            for offset in range(0, 60, 15):
                container.evaluate("(box, offset) => box.scrollTo(offset, 0)", offset)
                page.evaluate(WAIT_FOR_PAINT)
                blurred_count += container.locator("mn.sw-cut").count()
            assert blurred_count > 0


def test_a_matrix_that_fits_does_not_scroll(browser, tmp_path):
    points = [[1, 1, 6], [2, 4, 15], [2, 2, 9], [3, 5, 20], [4, 3, 15]]
    file = write_standalone_page(tmp_path, create_lesson(points=points, iterations=1), "features")
    with browser.new_page(viewport={"width": 375, "height": 667}) as page:
        page.goto(file.as_uri())
        page.evaluate(WAIT_UNTIL_VISIBLE)
        overflow = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
        assert page.locator(".sw-matrices").evaluate_all(overflow) == [0, 0, 0]
