"""Every change can be undone, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect
from runners import serve_directory

LESSON = [("1", "3"), ("2", "5"), ("3", "7"), ("4", "9"), ("5", "11")]
UNFINISHED = [("1,500", "3"), ("2", ""), ("3", "a&b=%2C #"), ("4", "90"), ("5", "11")]
STATE = """bench => [...bench.querySelectorAll("[type=text]:not([readonly]), [type=checkbox]")]
  .map((control) => (control.type === "checkbox" ? control.checked : control.value))
  .concat(bench.querySelector(".sw-status p").textContent)"""


def type_unfinished(student):
    student.open_pane("Data")
    for column, row in ("y", 4), ("x", 1), ("y", 2), ("y", 3):
        student.get_cell(column, row).fill(UNFINISHED[row - 1]["xy".index(column)])


def test_each_kind_of_change_is_one_undo_and_one_redo(visit, phone):
    student = visit(phone=phone)

    def read_state():
        return student.open_pane("Data").get_part("bench").evaluate(STATE)

    def drag_slider():
        track = student.open_pane("Controls").get_slider("b").bounding_box()
        student.drag_pointer((track["x"] + track["width"] * 0.38, track["y"] + 15), 40, 0)

    states = [read_state()]
    for change in (
        lambda: student.press_buttons("Step"),
        lambda: student.drag_pointer(student.get_mark_position("points"), 20, -30),
        lambda: student.get_cell("y", 2).press_sequentially("12"),
        drag_slider,
        lambda: student.click_or_tap(student.open_pane("Controls").get_part("standardize")),
        lambda: student.press_buttons("Delete row 1"),
        lambda: student.paste_text("7\t8\n9\t1"),
        lambda: student.press_buttons("Outlier"),
        lambda: student.press_buttons("Start over"),
    ):
        change()
        states.append(read_state())
        assert states[-1] != states[-2]
    assert states[-1] == states[0]
    for expected in states[-2::-1]:
        student.press_buttons("Undo")
        assert student.get_part("bench").evaluate(STATE) == expected
    expect(student.get_part("undo")).to_be_disabled()
    for expected in states[1:]:
        student.press_buttons("Redo")
        assert student.get_part("bench").evaluate(STATE) == expected


def test_the_keyboard_undoes_and_redoes_and_a_new_change_ends_redo(visit):
    student = visit()
    student.get_input("w").press_sequentially("15")
    for keys, w in ("Control+z", 0), ("Control+Shift+z", 150), ("Meta+z", 0), ("Control+y", 150):
        student.page.keyboard.press(keys)
        assert student.read_value("w") == w
    student.press_buttons("Undo", "Step")
    expect(student.get_part("redo")).to_be_disabled()


def test_unfinished_typing_and_its_undos_survive_a_reload(visit):
    student = visit(phone=True)
    student.get_input("rate").fill("1e")
    type_unfinished(student)
    student.get_part("pasted").fill("half a\tpaste")
    student.page.reload()
    expect(student.get_part("pasted")).to_have_value("half a\tpaste")
    assert (student.read_table(), student.get_input("rate").input_value()) == (UNFINISHED, "1e")
    student.press_buttons(*["Undo"] * 4)
    assert student.read_table() == LESSON


def test_unfinished_typing_survives_a_preset_and_back(visit):
    student = visit(phone=True)
    type_unfinished(student)
    for name in "Outlier", "Start over":
        student.press_buttons(name)
        student.page.go_back()
        expect(student.get_cell("x", 1)).to_have_value("1,500")
        assert student.read_table() == UNFINISHED


def test_the_address_alone_holds_unfinished_typing(visit):
    student = visit()
    type_unfinished(student)
    student.page.wait_for_url(lambda address: "a%26b" in address)
    later = visit(student.page.url.partition("#")[2])
    assert (later.read_table(), later.read_outputs("status", "notice")) == (
        UNFINISHED,
        ["Waiting", ""],
    )


def test_what_was_typed_before_visiting_another_page_is_one_undo_away(visit, default_site):
    student = visit()
    lab = student.page.url
    type_unfinished(student)
    student.page.goto((default_site / "model.html").as_uri())
    student.page.goto(f"{lab}#step=2")
    assert (student.read_table(), student.read_outputs("iteration")) == (LESSON, "2 iterations")
    assert student.read_outputs("notice") == "Undo brings back your earlier work."
    student.press_buttons("Undo")
    assert student.read_table() == UNFINISHED


def test_a_reload_during_play_keeps_the_step(visit):
    student = visit("step=50", phone=True, reduced_motion="no-preference")
    student.page.evaluate(
        """addEventListener("pagehide", () => {
          sessionStorage.seen = document.querySelector("[data-show=iteration]").textContent;
        })"""
    )
    student.press_buttons("Play")
    student.page.wait_for_function("document.querySelector('#sw-lab-b').value > 0.62")
    student.page.reload()
    assert student.read_outputs("iteration") == student.page.evaluate("sessionStorage.seen")


@pytest.mark.parametrize("fragment", ["", "#data"])
def test_returning_without_a_link_restores_the_work_with_a_notice(visit, default_site, fragment):
    student = visit()
    lab_url = student.page.url
    type_unfinished(student)
    student.page.goto((default_site / "model.html").as_uri())
    student.page.goto(lab_url + fragment)
    assert student.read_outputs("notice").startswith("This is your earlier work.")
    assert student.read_table() == UNFINISHED


def test_the_themes_page_shortcuts_do_not_leave_the_lab(visit):
    student = visit(loading=True)
    student.page.evaluate("self.keys = []; addEventListener('keydown', ({key}) => keys.push(key))")
    student.page.keyboard.type("pn,.q")
    student.press_buttons("Step")
    student.page.keyboard.type("pn,.q")
    assert student.page.evaluate("keys") == ["q", "q"]


@pytest.mark.parametrize("fragment", ["", "#challenge=fastest"])
def test_two_embedded_labs_each_keep_their_own_work(browser, default_site, fragment):
    with serve_directory(default_site) as site_url, browser.new_page() as page:
        frame = f'<iframe src="lab.html?embed{fragment}" width="900" height="600"></iframe>'
        host_url = site_url + "course.html"
        page.route(host_url, lambda route: route.fulfill(body=frame * 2, content_type="text/html"))
        page.goto(host_url)
        inputs = [page.frame_locator("iframe").nth(i).locator("#sw-lab-rate") for i in (0, 1)]
        rates = list(zip(inputs, ["0.011", "0.022"], strict=True))
        for rate_input, rate in rates:
            rate_input.fill(rate)
        page.reload()
        for rate_input, rate in rates:
            expect(rate_input).to_have_value(rate)
        page.goto(site_url + "model.html")
        page.goto(host_url)
        for rate_input, rate in rates:
            expect(rate_input).to_have_value(rate)
