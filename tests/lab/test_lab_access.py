"""By keyboard, by screen reader and with reduced motion."""

import pytest
from browser_tabs import find_axe_violations
from playwright.sync_api import expect

CLOCK = """() => {
  self.waits = [];
  self.setTimeout = (then, wait) => waits.push({then, wait});
}"""


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_no_violation(visit, scheme, phone):
    points = ",".join(map(str, range(13)))
    link = f"v=1&loss=sse&rate=0.1&w=0&b=0&step=1&x={points}&y={points}&n=13"
    student = visit(link, phone=phone, scheme=scheme)
    chosen = student.page.locator("body").get_attribute("data-md-color-scheme")
    assert chosen == {"light": "default", "dark": "slate"}[scheme]
    assert find_axe_violations(student.page, ".sw-lab") == []
    for pane in ("Data", "Fit") if phone else ("Working", "Challenges"):
        assert (
            find_axe_violations(student.open_pane(pane).page, f"[data-in-pane={pane.lower()}]")
            == []
        )


def test_tab_reaches_every_control_in_order(visit):
    student = visit()
    controls = student.page.locator(
        ".sw-lab :is(button, select, [tabindex], input:not([type=radio]), input:checked):visible"
    )
    controls.evaluate_all(
        """controls => {
          self.reached = [];
          controls.forEach((part, i) => part.addEventListener("focus", () => reached.push(i)));
          controls[0].focus();
        }"""
    )
    for _ in range(controls.count() - 1):
        student.page.keyboard.press("Tab")
    assert student.page.evaluate("reached") == list(range(controls.count()))


def test_keys_step_and_move_the_points_the_line_the_rate_and_the_start(visit):
    student = visit()
    student.get_part("step").press("Enter")
    assert student.read_outputs("loss") == "33.230"
    student.get_part("plot").press("Enter")
    student.get_part("plot").press("ArrowUp")
    assert student.read_outputs("chosen-point").startswith("Point 2: x 2, y 5.")
    for name in "w", "b", "rate":
        before = student.read_value(name)
        student.get_slider(name).press("ArrowRight")
        assert student.read_value(name) > before
    before = student.read_value("b")
    student.get_part("contours").press("ArrowDown")
    assert student.read_value("b") < before
    student.page.get_by_role("radio", name="Descent").press("ArrowRight")
    expect(student.page.get_by_role("heading", name="What happens in this step")).to_be_visible()


def test_results_and_faults_are_announced(visit):
    student = visit()
    announcement = student.get_output("speech")
    student.press_buttons("Step")
    expect(announcement).to_contain_text(
        "After 1 iteration: loss 33.230, weight 0.500, bias 0.140."
    )
    student.open_pane("Data").get_cell("x", 2).fill("")
    expect(announcement).to_contain_text("In row 2, x is empty.")


@pytest.mark.parametrize(("motion", "is_reduced"), [("no-preference", False), ("reduce", True)])
def test_play_runs_to_the_end_and_redraws_once_a_second_if_motion_is_reduced(
    visit, motion, is_reduced
):
    student = visit("step=900", loading=True, reduced_motion=motion)
    student.page.evaluate(CLOCK)
    student.press_buttons("Play", "Pause")
    paused = student.read_outputs("iteration")
    tick = "() => waits.splice(0).map(({then, wait}) => (then(), wait))"
    assert (max(student.page.evaluate(tick)) >= 1000) == is_reduced
    assert student.read_outputs("iteration") == paused != "900 iterations"
    student.press_buttons("Play")
    for _ in range(10):
        student.page.evaluate(tick)
    assert student.read_outputs("status", "iteration", "play") == [
        "Converged",
        "1,221 iterations",
        "Play",
    ]
