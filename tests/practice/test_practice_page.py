"""Using the practice page: by touch and keyboard, on paper, and in someone else's site."""

import re

import pytest
from arithmetic import check_page
from browser_tabs import find_axe_violations
from examples import EDGE_CASES, LINE, create_lesson, render_markdown
from practice.practice_page import get_field_id, round_results
from practice.student import compute_step, round_significant
from runners import run_forked, serve_directory

from generator.export.output_directory import write_files

# Where the default lesson's fifth step ends, to 3 figures.
DEFAULT = compute_step(LINE, "1.56", "0.441", "0.01")


def test_the_whole_step_can_be_done_by_keyboard_and_survives_a_reload(phone):
    phone.focus("#sw-prediction-1")
    entries = {get_field_id(field): text for field, text in round_results(DEFAULT, 6).items()}
    for _ in entries:
        phone.keyboard.insert_text(str(entries[phone.evaluate("document.activeElement.id")]))
        phone.keyboard.press("Enter")
    phone.reload()
    phone.get_by_role("status").filter(has_text="whole step").wait_for()
    assert phone.get_by_role("status").filter(has_text="✓ Right").count() == 18
    assert phone.get_by_text("1 of 121 solved").is_visible()


def test_a_half_typed_entry_is_not_graded_here_in_another_tab_or_after_a_reload(practice):
    page = practice.open().page
    practice.fill_fields(round_results(DEFAULT, 6) | {"next-b": ""})
    with page.context.new_page() as other_tab:
        other_tab.goto(page.url)
        page.locator("#sw-new-b").press_sequentially("0.479")  # Correct, if it ended here.
        other_tab.wait_for_function("document.querySelector('#sw-new-b').value === '0.479'")
        assert other_tab.inner_text("[data-part=outcome]") == ""
    page.dispatch_event("#sw-new-b", "blur")  # As when the window loses focus.
    assert (page.inner_text("#sw-new-b-verdict"), practice.outcome) == ("", "")
    page.reload()
    assert (page.input_value("#sw-new-b"), practice.outcome) == ("0.479", "")
    page.locator("#sw-new-b").press("End")
    page.keyboard.type("58")
    page.keyboard.press("Tab")
    assert "Not yet" in page.inner_text("#sw-new-b-verdict")
    assert page.get_by_text("0 of 121 solved").is_visible()


def test_editing_a_solved_step_withdraws_the_outcome_at_once(practice):
    practice.open().fill_fields(round_results(DEFAULT, 6))
    assert "Solved" in practice.outcome
    practice.page.locator("#sw-loss").press_sequentially("7")
    assert practice.outcome == ""


def test_a_number_pad_can_type_a_negative_answer(phone):
    field, verdict = phone.locator("#sw-error-1"), phone.locator("#sw-error-1-verdict")
    assert field.get_attribute("inputmode") == "decimal"
    field.fill("0,999")
    assert verdict.inner_text() == ""  # It may be half typed.
    phone.get_by_role("button", name="Change the sign: error for row 1").tap()
    phone.get_by_role("button", name="Check").nth(1).tap()
    assert verdict.inner_text() == "✓ Right."
    phone.get_by_role("button", name="Change the sign: error for row 1").tap()
    phone.get_by_role("button", name="Check").nth(1).tap()
    assert "Error sign flipped" in verdict.inner_text()


def test_a_number_pad_can_type_a_power_of_ten_with_either_sign(practice):
    page = practice.open(**EDGE_CASES["tiny"]).page
    significant_digits, power = (
        f"{round_significant(practice.compute_step()['error-3'], 3):e}".split("e")
    )
    assert significant_digits[0] == power[0] == "-"
    sign = page.get_by_role("button", name="Change the sign: error for row 3")
    page.focus("#sw-error-3")
    page.keyboard.type(significant_digits[1:])
    sign.click()
    page.get_by_role("button", name="Add a power of ten: error for row 3").click()
    sign.click()
    page.keyboard.type(power[1:] + "\n")
    assert "✓" in page.inner_text("#sw-error-3-verdict")


def test_a_field_shows_the_numbers_that_it_is_worked_from(phone):
    def read_operands(field):
        shown = phone.locator(f"[data-box]:has(#{get_field_id(field)}) [data-value]:visible")
        return shown.all_inner_texts()

    assert (read_operands("prediction-2"), read_operands("error-2")) == (
        ["1.56", "2", "0.441"],
        ["5"],
    )
    phone.fill("#sw-prediction-2", "3.56")
    phone.keyboard.press("Enter")
    assert read_operands("error-2") == ["3.56", "5"]


def test_axe_finds_no_violation_among_the_verdicts(phone):
    for field, text in {"prediction-1": "2", "error-2": "1.439", "errors": "-6.517"}.items():
        phone.fill(f"#{get_field_id(field)}", text)
    phone.keyboard.press("Enter")
    # Axe cannot read the MathML in a table's headings.
    axe_context = {"include": ["article"], "exclude": [".sw-table", ".sw-revealed > div"]}
    assert find_axe_violations(phone, axe_context) == []


def test_without_scripts_the_page_has_its_working_and_no_dead_buttons(browser, default_site):
    page = browser.new_page(java_script_enabled=False)
    page.goto((default_site / "practice.html").as_uri())
    assert page.locator("article :is(button, select):visible").count() == 0
    assert page.locator("article input:visible").count() == 18
    working = page.locator(".sw-revealed [data-in=lesson] .sw-equation").last
    assert not working.is_visible()
    page.locator(".sw-revealed > summary").last.click()
    assert working.is_visible()
    assert "slot:" not in page.inner_text("article")
    page.close()


def test_the_working_is_printed_though_it_is_folded_away(phone):
    height = phone.locator(".sw-revealed").last.bounding_box()["height"]
    phone.emulate_media(media="print")
    assert phone.locator(".sw-revealed").last.bounding_box()["height"] > 3 * height
    assert phone.locator("article :is(button, select):visible").count() == 0


def test_the_page_grades_after_each_instant_navigation(browser, tmp_path):
    with serve_directory(tmp_path / "site") as home, browser.new_page() as tab:
        errors = []
        tab.on("pageerror", lambda error: errors.append(error.stack))
        settings = f"site_name: A\nsite_url: {home}\n"
        settings += "theme: {name: material, font: false, features: [navigation.instant]}\n"
        settings += "plugins: [slopewalk: {lessons: {week: lesson.toml}}]"
        files = {"lesson.toml": 'pages = ["practice"]', "docs/index.md": "# Home"}
        write_files(tmp_path, files | {"mkdocs.yml": settings})
        run_forked("mkdocs", "build", cwd=tmp_path)
        tab.goto(home, wait_until="networkidle")
        tab.evaluate("self.stayed = true")
        for field, before in ("loss", ""), ("grad-w", "3.92"):
            tab.locator(".md-nav--primary a[href$='practice.html']").first.dispatch_event("click")
            tab.get_by_text("0 of 121 solved").wait_for()
            assert tab.input_value("#sw-loss") == before
            tab.fill(f"#sw-{field}", str(round_significant(DEFAULT[field], 3)))
            tab.keyboard.press("Enter")
            assert "✓" in tab.inner_text(f"#sw-{field}-verdict")
            tab.get_by_role("link", name="Home").first.click()
            tab.locator("#sw-loss").wait_for(state="detached")
        assert tab.evaluate("self.stayed") and errors == []


@pytest.mark.parametrize("settings", [{}, EDGE_CASES["years"], EDGE_CASES["two digits"]])
def test_the_revealed_working_holds_on_a_calculator(settings):
    markdown = render_markdown(create_lesson(**settings), "practice")["practice"]
    assert check_page(re.sub(r"(?s)\$\$[^$]*slot:[^$]*\$\$", "", markdown)) > 25
