"""Links are a stored format. Add to the literal ones here, and never change them."""

import re

import pytest
from playwright.sync_api import expect

HOURS = "v=1&loss=mse&rate=0.06&w=0.8&b=0.5&step=1&x=1,2,3,4&y=2,4,5,8&n=4"
EVERY_FIELD = (
    "v=1&loss=sse&rate=0.1&w=1&b=-2&step=1&mean=2018&sd=2&errors=squares&axis=log&best=off"
    "&xname=year&yname=Price+%28%24%29&x=2016,2020&y=10,14&n=2"
)


def test_stored_links_open_on_their_moment_in_any_lesson(open_lesson_lab):
    student = open_lesson_lab(HOURS, points=[[7, 1], [9, 0]], loss="half-mse").open_pane("Fit")
    assert student.read_outputs("w", "b", "loss") == ["1.640", "0.770", "0.274"]
    assert "different loss" in student.read_outputs("notice")
    student.follow_link(EVERY_FIELD)
    # z = ∓1, so the errors are −13 and −15, and the gradients −4 and −56.
    assert student.read_outputs("w", "b", "y-name") == ["1.400", "3.600", "Price ($)"]
    assert student.get_part("errors").input_value() == "squares"
    checked = [student.get_part(name).is_checked() for name in ("standardize", "log", "show-best")]
    assert checked == [True, True, False]


@pytest.mark.parametrize("link", [HOURS, EVERY_FIELD])
def test_copy_link_gives_the_moment_in_the_stored_format(visit, link):
    student = visit(link.replace("step=1", "step=0"))
    student.press_buttons("Step")
    assert student.copy_link().partition("#")[2] == link


def test_without_a_clipboard_the_link_is_shown(visit):
    student = visit(HOURS)
    student.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    student.press_buttons("Copy link")
    expect(student.get_part("copied")).to_be_visible()
    assert student.get_part("copied").input_value().endswith(HOURS)


def test_the_address_follows_the_student(visit):
    student = visit(HOURS)
    student.press_buttons("Step")
    student.page.wait_for_url(lambda address: address.endswith(HOURS.replace("p=1", "p=2")))


def test_an_iteration_page_opens_the_lab_on_its_step(visit, default_site):
    student = visit()
    student.page.goto((default_site / "iteration-3.html").as_uri())
    student.page.get_by_role("link", name="Open this step in the lab").click()
    expect(student.get_output("loss")).to_have_text("19.377")
    assert student.open_pane("Working").read_outputs("next-iteration") == "3"


def test_a_damaged_link_gives_a_message_and_the_lesson(visit):
    student = visit()
    for damaged in (
        HOURS[:-9],
        HOURS.replace("v=1", "v=2"),
        HOURS.replace("mse", "constructor"),
        HOURS.replace("0.06", "-1"),
        HOURS.replace("5,8", "%E0%A4,8"),
        HOURS + "&mean=1&sd=0",
        "step=-1",
        "step=1e9",
        "challenge=constructor",
    ):
        student.follow_link(HOURS)
        assert student.read_outputs("notice") == ""
        student.follow_link(damaged)
        assert student.read_outputs("notice").startswith("This link is damaged."), damaged
        assert student.read_outputs("iteration", "loss") == ["0 iterations", "57.000"]


def test_a_jump_to_a_heading_keeps_the_moment_even_through_a_reload(visit):
    student = visit(HOURS)
    student.press_buttons("Step")
    student.open_pane("Data").get_cell("x", 1).fill("one")
    student.follow_link("errors")
    assert (student.read_outputs("notice"), student.get_cell("x", 1).input_value()) == ("", "one")
    student.page.reload()
    assert student.page.url.endswith("#errors")
    assert student.read_table()[0] == ("one", "2")
    student.get_cell("x", 1).fill("1")
    assert student.open_pane("Fit").read_outputs("iteration", "w") == ["2 iterations", "1.643"]


def test_every_anchor_brings_its_part_into_view(visit, phone):
    student = visit("update", phone=phone, loading=True)
    expect(student.page.get_by_role("heading", name="5. Update")).to_be_in_viewport()
    for anchor, words in {
        "loss": "Log scale",
        "data": "Hours studied",
        "contours": "Contours of the loss",
        "errors": "The errors",
        "working": "What happens in this step",
        "predictions": "1. Predict",
        "step-errors": "2. ",
        "step-loss": "3. ",
        "gradients": "4. ",
        "least-squares": "A formula finds",
        "challenges": "Beat the best line",
    }.items():
        student.follow_link(anchor)
        matches = student.get_part("bench").get_by_text(re.compile(f"^{re.escape(words)}"))
        expect(matches.first, anchor).to_be_in_viewport()
        expect(student.get_part("step"), anchor).to_be_in_viewport(ratio=1)
    student.follow_link("share")
    expect(student.get_part("copy")).to_be_in_viewport(ratio=1)
