"""Each live figure, used as a student would use it, against plain loops over the data."""

import re
from fractions import Fraction

import numpy as np
import pytest
from arithmetic import parse_printed_number
from examples import CARS, EDGE_CASES, HOUSES, LINE, create_lesson, render_markdown
from playwright.sync_api import expect

PAGES = "index", "model", "loss", "gradients", "descent", "learning-rate"
# The screen positions along a mark's path.
GET_POSITIONS = r"""(path) => [...path.getAttribute("d").matchAll(/[ML](\S+) ([-\d.]+)/g)]
  .map(([, x, y]) => new DOMPoint(x, y).matrixTransform(path.getScreenCTM()))
  .map(({x, y}) => [x, y])"""
# All that it shows, at each end of each slider and after every press of a button.
EXERCISE_CONTROLS = """(figure) => {
  const seen = [];
  const look = () => seen.push(figure.innerText, ...[...figure.querySelectorAll("path, text")]
    .map((mark) => mark.getAttribute("d") ?? mark.textContent));
  for (const slider of figure.querySelectorAll("[type=range]"))
    for (const share of [0, 1, 0.5]) {
      slider.value = share * slider.max;
      slider.dispatchEvent(new Event("input"));
      look();
    }
  for (let i = 0; i < 9; i++) figure.querySelector("button[data-part=step]")?.click(), look();
  return seen.join(" ");
}"""


def get_part(page, name):
    return page.locator(f'.sw-moving [data-part="{name}"]')


def read_number(page, name):
    return float(parse_printed_number(get_part(page, name).text_content()))


def read_line(page):
    boxes = "['w', 'b'].map((key) => document.getElementById(`sw-live-${key}`).value)"
    return list(map(float, page.evaluate(boxes)))


def get_mark_positions(page, chart, mark):
    return np.array(get_part(page, chart).locator(f".sw-mark-{mark}").evaluate(GET_POSITIONS))


def compute_loss(points, w, b):
    x, y = np.array(points, dtype=float).T
    return np.mean((w * x + b - y) ** 2)


def run_descent(points, rate, steps):
    x, y = np.array(points, dtype=float).T
    w = b = 0
    for _ in range(steps):
        errors = w * x + b - y
        w, b = w - rate * 2 * np.mean(errors * x), b - rate * 2 * np.mean(errors)
    return w, b


def approximate_readout(value):
    """Match `value` to the four significant digits of a readout."""
    return pytest.approx(value, rel=5e-4)


def drag_by_touch(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None):
        fingers = [] if share is None else [start + share * (end - start)]
        points = [{"x": x, "y": y} for x, y in fingers]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.detach()


def tap_slider(slider, share):
    box = slider.bounding_box()
    slider.tap(position={"x": share * box["width"], "y": box["height"] / 2})


def test_the_run_plays_by_itself_can_be_paused_and_ends(read):
    page = read("index", reduced_motion="no-preference")
    expect(get_part(page, "play")).to_have_text("Pause")
    get_part(page, "play").press("Enter")
    paused = read_number(page, "step")
    expect(get_part(page, "play")).to_have_text("Play")
    assert read_number(page, "loss") == approximate_readout(
        compute_loss(LINE, *run_descent(LINE, 0.01, int(paused)))
    )
    for key in "End", "ArrowLeft":
        get_part(page, "scrub").press(key)
    get_part(page, "play").press("Space")
    expect(get_part(page, "play")).to_have_text("Replay")
    assert read_number(page, "step") == 15


def test_with_reduced_motion_the_run_opens_finished_and_a_finger_scrubs_it(read):
    page = read("index", "phone")
    assert (get_part(page, "play").text_content(), read_number(page, "step")) == ("Replay", 15)
    tap_slider(get_part(page, "scrub"), 0.22)
    assert (read_number(page, "step"), get_part(page, "loss").text_content()) == (3, "11.3048")
    assert len(get_mark_positions(page, "map", "path")) == 4


def test_a_long_run_is_scrubbed_to_true_losses(read_lesson):
    page = read_lesson("index", points=CARS)
    for _ in range(3):
        get_part(page, "scrub").press("PageDown")
        steps = int(read_number(page, "step"))
        assert read_number(page, "loss") == approximate_readout(
            compute_loss(CARS, *run_descent(CARS, 0.005, steps))
        )
    assert 16 < steps < 2850


def test_the_keyboard_brings_the_line_through_the_points(read):
    page = read("model")
    for key, expected in ("weight", 2), ("bias", 1):
        page.get_by_role("slider", name=key).focus()
        while read_line(page)[key == "bias"] < expected:
            page.keyboard.press("ArrowRight")
    assert get_part(page, "finding").text_content() == "ŷ = 2x + 1"
    (left, right), points = (
        get_mark_positions(page, "plot", "line"),
        get_mark_positions(page, "plot", "points"),
    )
    assert np.interp(points[:, 0], *np.array([left, right]).T) == pytest.approx(points[:, 1], abs=1)


def test_a_finger_beats_the_loss_by_the_line_s_handles(read):
    page = read("loss", "phone")
    get_part(page, "plot").scroll_into_view_if_needed()
    assert read_number(page, "loss") == 57
    expect(get_part(page, "finding")).to_have_text("Can you get the loss below 0.4?")
    points = get_mark_positions(page, "plot", "points")
    for end in 1, 0:
        handle = get_mark_positions(page, "plot", "handles")[end] + (
            9,
            0,
        )  # Its path starts at its left.
        drag_by_touch(
            page, handle, np.array([handle[0], np.polyval(np.polyfit(*points.T, 1), handle[0])])
        )
        assert read_number(page, "loss") == approximate_readout(
            compute_loss(LINE, *read_line(page))
        )
    expect(get_part(page, "finding")).to_contain_text(
        re.compile("You have beaten 0.4|No line does")
    )


def test_a_typed_line_is_scored_and_invalid_input_is_not(read):
    page = read("loss")
    page.locator("#sw-live-w").fill("2")
    page.locator("#sw-live-b").fill("1")
    expect(get_part(page, "finding")).to_contain_text("No line does better")
    for invalid_text in "two", "1e999", "":
        page.locator("#sw-live-w").fill(invalid_text)
        expect(page.locator("#sw-live-w")).to_have_attribute("aria-invalid", "true")
        assert read_number(page, "loss") == 0


def test_the_loss_counts_the_rows_that_are_not_plotted(read_lesson):
    points = [[k % 37, k % 37 + 1000 * (k % 5 == 2)] for k in range(2000)]
    page = read_lesson("loss", points=points, standardize=False)
    assert len(get_mark_positions(page, "plot", "points")) < 500
    page.locator("#sw-live-w").fill("1")
    assert read_number(page, "loss") == compute_loss(points, 1, 0)


@pytest.mark.parametrize(("loss", "factor"), [("half-mse", 0.5), ("sse", 50)])
def test_a_standardized_lesson_s_tangent_is_in_z_and_in_its_own_loss(read_lesson, loss, factor):
    lesson = create_lesson(points=HOUSES, loss=loss, standardize=True, symbols="m,c,eta,L")
    page = read_lesson("gradients", lesson)
    page.get_by_label("weight m").fill("50,000")
    x, y = np.array(HOUSES).T
    z = (x - float(lesson.scalings[0].mean)) / float(lesson.scalings[0].sd)
    assert read_number(page, "loss") == approximate_readout(factor * np.mean((50_000 * z - y) ** 2))
    assert read_number(page, "slope") == approximate_readout(
        2 * factor * np.mean((50_000 * z - y) * z)
    )


def test_a_finger_slides_the_dot_past_the_bottom_and_the_tangent_turns(read):
    page = read("gradients", "phone")
    get_part(page, "parabola").scroll_into_view_if_needed()
    assert (read_number(page, "loss"), read_number(page, "slope")) == (57, -50)
    expect(get_part(page, "finding")).to_contain_text("downhill is to the right")
    [dot] = get_mark_positions(page, "parabola", "now")
    drag_by_touch(page, dot, dot + np.array([200, 0]))
    w = float(page.locator("#sw-live-w").input_value())
    assert w > 3 and read_number(page, "slope") == approximate_readout(22 * w - 50)
    expect(get_part(page, "finding")).to_contain_text("downhill is to the left")
    left, right = get_mark_positions(page, "parabola", "tangent")
    assert left[0] < right[0] and left[1] > right[1]


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_each_step_down_the_parabola_is_worked_and_shorter(read, screen):
    page = read("descent", screen)
    step, latest, w = get_part(page, "step"), page.locator(".sw-updates p:visible"), Fraction(0)
    for taken in 1, 2, 3:
        step.tap() if screen == "phone" else step.press("Enter")
        w -= (22 * w - 50) / 100
        assert re.fullmatch(rf"Step {taken} gives .*={float(w)}", latest.text_content())
    strides = np.diff(get_mark_positions(page, "parabola", "steps")[:, 0])
    assert strides[1:] / strides[:-1] == pytest.approx([0.78, 0.78], abs=0.02)
    get_part(page, "again").click()
    expect(latest).to_contain_text("We start at")


def test_the_rate_s_slider_goes_from_crawling_to_flying_out(read):
    page = read("learning-rate")
    assert read_number(page, "rate") == 0.01
    table = {float(row[1]): row[2] for row in read_rows(page.locator(".sw-table").first)}
    paces, met = {}, {}
    get_part(page, "slide").press("Home")
    while (rate := read_number(page, "rate")) not in met:
        met[rate] = get_part(page, "loss").text_content()
        assert read_number(page, "loss") == approximate_readout(
            compute_loss(LINE, *run_descent(LINE, rate, 19))
        )
        paces.setdefault(get_part(page, "finding").locator("b").text_content(), rate)
        page.keyboard.press("ArrowRight")
    assert table.items() <= met.items()
    assert list(paces) == ["Crawling.", "Gliding.", "Overshooting.", "Flying out."]
    max_curvature = np.linalg.eigvalsh([[22, 6], [6, 2]])[-1]
    for pace, multiple in ("Overshooting.", 1), ("Flying out.", 2):
        assert paces[pace] == min(rate for rate in met if rate * max_curvature > multiple)


def read_rows(table):
    return [row.locator("td").all_text_contents() for row in table.locator("tbody tr").all()]


def test_a_finger_finds_the_zigzag(read):
    page = read("learning-rate", "phone")
    tap_slider(get_part(page, "slide"), 0.68)
    expect(get_part(page, "finding")).to_contain_text("Overshooting")
    strides = np.diff(get_mark_positions(page, "side", "steps")[:5, 0])
    assert list(np.sign(strides)) == [1, -1, 1, -1]


def test_a_rate_on_the_limit_bounces(read_lesson):
    page = read_lesson("learning-rate", **EDGE_CASES["on the limit"])
    expect(get_part(page, "finding")).to_contain_text("On the limit")


def test_it_opens_on_the_page_s_own_numbers_even_when_they_are_rounded_hard(read_lesson):
    page = read_lesson("loss", **EDGE_CASES["two digits"])
    worked = page.locator("p strong").first.text_content()
    assert (
        read_number(page, "loss")
        == parse_printed_number(worked)
        != 10**2 + 12**2 + 2 * 15**2 + 19**2
    )


@pytest.mark.parametrize("name", EDGE_CASES)
def test_an_edge_case_lesson_s_figures_show_no_invalid_numbers(read_lesson, name):
    lesson = create_lesson(**EDGE_CASES[name])
    figures = read_lesson(" ".join(PAGES), lesson).locator(".sw-moving:visible")
    shown = figures.evaluate_all(f"(figures) => figures.map({EXERCISE_CONTROLS})")
    assert len(shown) == len(PAGES)
    assert not re.findall(r"NaN|Infinity|undefined|\{\w+\}|−0(?![.\d])", " ".join(shown))


def test_a_statistics_lesson_s_figures_know_nothing_of_descent():
    pages = render_markdown(
        create_lesson(pages=["model", "loss", "least-squares", "fit", "prediction"])
    )
    assert [name for name, page in pages.items() if "data-live" in page] == ["model", "loss"]
    assert not re.search(r"(?i)\brate|descen|epoch", pages["model"] + pages["loss"])
