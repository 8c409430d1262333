"""Dragging and tapping in the charts, by mouse and by touch."""

import csv

import pytest
from runners import ROOT

with (ROOT / "lessons/penguins.csv").open(encoding="utf-8") as file:
    PENGUINS = list(csv.reader(file))[1:]


def get_handle_positions(student):
    """Each diamond's path begins at its left corner."""
    return [(x + 8, y) for x, y in (student.get_mark_position("handles", at) for at in (0, 0.5001))]


def read_link_points(student):
    link = student.copy_link()
    student.press_buttons("Dismiss")
    return link.partition("&x=")[2]


def test_a_point_the_line_and_a_handle_can_each_be_dragged(visit, phone):
    student = visit(phone=phone)
    student.drag_pointer(student.get_mark_position("points"), 0, -40)
    student.drag_pointer(student.get_mark_position("line", 0.6), 0, -20)
    assert (student.read_value("w"), student.read_value("b") > 0.5) == (0, True)
    student.drag_pointer(get_handle_positions(student)[1], 0, -60)
    assert student.read_value("w") > 0.3
    assert student.page.evaluate("scrollY") == 0
    (x, y), *others = student.read_table()
    assert (x, float(y) > 4, others[0]) == ("1", True, ("2", "5"))


def test_a_tap_on_a_point_moves_nothing(visit, phone):
    student = visit("v=1&loss=mse&rate=0.01&w=0&b=0&x=1.2345,5&y=3.4567,9&n=2", phone=phone)
    student.drag_pointer(student.get_mark_position("points"), 1, 1)
    assert student.read_table()[0] == ("1.2345", "3.4567")


def test_a_tap_on_the_contours_sets_the_start(visit, phone):
    student = visit("step=3", phone=phone).open_pane("Path")
    x, y = student.get_mark_position("lowest", 0.25)
    (student.page.touchscreen.tap if phone else student.page.mouse.click)(x, y)
    assert [student.read_value(name) for name in "wb"] == pytest.approx([2, 1], abs=0.11)
    assert student.read_outputs("iteration") == "0 iterations"


def test_a_finger_on_empty_plot_scrolls_the_page(visit):
    student = visit(phone=True)
    x, y = student.get_mark_position("points")
    student.drag_pointer((x + 10, y - 70), 0, -120)
    student.page.wait_for_function("scrollY > 0")
    assert student.read_outputs("loss") == "57.000"


def test_dragging_the_line_through_a_crowd_moves_no_penguin(open_lesson_lab, phone):
    student = open_lesson_lab("step=30", points=PENGUINS, phone=phone)
    penguins = read_link_points(student)
    for share in 0.3, 0.45, 0.7:
        before = student.read_value("b")
        student.drag_pointer(student.get_mark_position("line", share), 0, -25)
        assert student.read_value("b") > before + 200
        student.press_buttons("Undo")
    assert read_link_points(student) == penguins


@pytest.mark.parametrize(("w", "b"), [(5, -6), (0, 900), (-4000, 9000)])
def test_the_handles_stay_in_reach_whatever_line_is_typed(visit, phone, w, b):
    student = visit(phone=phone)
    student.get_input("w").fill(str(w))
    student.get_input("b").fill(str(b))
    plot = student.get_part("plot").bounding_box()
    for x, y in get_handle_positions(student):
        assert 0 < x - plot["x"] < plot["width"] and 0 < y - plot["y"] < plot["height"]
    x, y = get_handle_positions(student)[1]
    student.drag_pointer((x, y), 0, plot["y"] + plot["height"] / 2 - y)
    assert student.read_value("w") != w and abs(student.read_value("w")) < 20


def test_each_contour_is_labelled_with_the_loss_there(visit):
    student = visit()
    labels = student.page.locator(".sw-mark-levels text").all()
    assert len(labels) > 3
    for level, bounds in [(float(label.text_content()), label.bounding_box()) for label in labels]:
        student.page.mouse.click(
            bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2
        )
        w, b = student.read_value("w"), student.read_value("b")
        loss = sum((w * x + b - (2 * x + 1)) ** 2 for x in range(1, 6)) / 5
        assert loss**0.5 == pytest.approx(level**0.5, abs=0.3)
        student.press_buttons("Undo")
