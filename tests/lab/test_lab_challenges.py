"""Challenges in the page. Their rules are tested in tests/scripts/lab-challenges.test.js."""

import pytest


def is_met(student):
    return student.get_part("goal").get_attribute("data-stage") == "met"


def run_to_convergence(student, rate):
    student.get_input("rate").fill(rate)
    student.press_buttons("Step", "Reset", "Converge")


def test_the_best_line_counts_if_typed_but_not_after_a_jump_even_through_a_reload(visit):
    student = visit("challenge=beat")
    # Least squares gives 1.35x + 1.6, with a loss of 1.51.
    assert "below 1.661" in student.read_outputs("goal")
    student.open_pane("Fit").press_buttons("Jump to the best line")
    student.page.reload()
    assert student.read_outputs("goal").startswith("By hand, please.")
    student.press_buttons("Undo")
    student.get_input("w").fill("1.35")
    student.get_input("b").fill("1.6")
    student.page.keyboard.press("Tab")
    assert is_met(student)


def test_a_half_typed_number_does_not_tick_a_challenge(visit):
    student = visit("challenge=wreck").open_pane("Data")
    student.get_cell("y", 6).select_text()
    student.page.keyboard.type("1")
    assert student.read_outputs("goal").startswith("Press Enter")
    student.page.keyboard.type("0\n")
    assert student.read_outputs("goal").startswith("Wreck the fit.")
    assert student.page.locator('[data-met="true"]').count() == 0


def test_only_rates_near_the_fastest_meet_the_race(visit):
    student = visit("challenge=fastest")
    # The fastest is 2/(λmin + λmax), and the Hessian's trace is 8. The slider offers 0.23.
    for rate in "0.15", "0.28", "0.4", "0.23", "0.25":
        run_to_convergence(student, rate)
        assert is_met(student) == (rate in ("0.23", "0.25")), rate
    student.get_input("w").fill("2.2")
    assert "keeps its points, scale and starting line" in student.read_outputs("goal")


def test_a_rescue_counts_only_after_a_blow_up_even_through_a_reload(visit):
    student = visit("challenge=diverge", phone=True)
    student.press_buttons("Converge")
    assert not is_met(student)
    run_to_convergence(student, "0.4")
    student.page.reload()
    assert "Now rescue it" in student.read_outputs("goal")
    student.press_buttons("Try 0.05", "Converge")
    assert is_met(student)


def test_one_dragged_point_wrecks_the_fit_but_two_do_not_count(visit, phone):
    student = visit("challenge=wreck", phone=phone)
    student.get_part("plot").press("Shift+Enter")
    start, floor = student.get_mark_position("chosen"), student.get_mark_position("line")[1]
    assert not is_met(student)
    student.drag_pointer(start, 0, floor - start[1])
    assert is_met(student)
    student.open_pane("Data").get_cell("y", 1).fill("9")
    assert student.read_outputs("goal").startswith("Move only one point.")


def test_standardizing_fixes_the_crawl_and_the_list_ticks_it(visit):
    student = visit(phone=True).open_pane("Challenges")
    link = student.page.get_by_role("link", name="Fix a crawl")
    assert "Done" not in link.inner_text()
    student.click_or_tap(link)
    student.press_buttons("Converge")
    assert not is_met(student)
    student.press_buttons("Standardize x", "Converge")
    assert is_met(student)
    student.press_buttons("Leave the challenge")
    assert not student.get_part("goal").is_visible()
    student.open_pane("Challenges")
    assert "Done" in link.inner_text()


# On z the Hessian is 2cn times the identity, and n is 5.
@pytest.mark.parametrize(("loss", "rate"), [("mse", "0.5"), ("half-mse", "1"), ("sse", "0.1")])
def test_half_the_limit_lands_in_one_step_under_any_loss(open_lesson_lab, loss, rate):
    student = open_lesson_lab("challenge=leap", loss=loss)
    student.press_buttons("Step")
    assert not is_met(student)
    student.get_input("rate").fill(rate)
    assert not is_met(student)
    student.page.keyboard.press("Enter")
    assert is_met(student)
