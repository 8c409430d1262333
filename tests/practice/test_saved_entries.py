"""What a student has entered is never lost."""

import json
from pathlib import Path

import pytest
from browser_tabs import write_standalone_page
from examples import create_lesson
from practice.practice_page import STUDENT_KEYS

# What 010c40b left in localStorage, once each field had been given its own name as its entry.
FIRST_FORMAT = json.loads(Path(__file__).with_name("saved-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def second_tab(practice):
    with practice.page.context.new_page() as page:
        yield page


def read_entries(page):
    script = "inputs => inputs.map((input) => [input.id.slice(3), input.value])"
    pairs = page.locator(".sw-blank input").evaluate_all(script)
    return {STUDENT_KEYS.get(field, field): text for field, text in pairs if text}


def click_button(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("saved", FIRST_FORMAT.values(), ids=FIRST_FORMAT)
def test_entries_in_the_first_format_appear_in_their_fields_until_cleared(practice, saved):
    page = practice.open(**saved["settings"]).page
    store = """({key, value}) => {
      localStorage.clear();
      localStorage.setItem(key.replace("PATH", location.pathname), value);
    }"""
    page.evaluate(store, saved)
    practice.reload_page()
    assert read_entries(page) == {field: field for field in json.loads(saved["value"])}
    click_button(page, "Clear my answers")
    practice.reload_page()
    assert read_entries(page) == {}


def test_entries_in_the_second_format_appear_in_their_fields(practice):
    page = practice.open(points=[[2, 5]], w0=1, b0=3, learning_rate="0.1", iterations=1).page
    name = "line plain mse predicted-actual b=3 n=1 rate=0.1 w=1 x.1=2 y.1=5"
    work = '{"entries":{"sum.square":"7"},"cleared":{"error.1":"8"},"solved":true}'
    store = "([n, w]) => localStorage.setItem(`slopewalk-practice-2:${location.pathname}:${n}`, w)"
    page.evaluate(store, [name, work])
    practice.reload_page()
    click_button(page, "Undo")
    assert read_entries(page) == {"squares": "7", "error-1": "8"}
    assert page.get_by_text("1 of 121 solved").is_visible()


def test_clearing_can_be_undone_even_after_a_second_press_and_a_reload(practice):
    page = practice.open().page
    practice.fill_fields({"loss": "3.92", "grad-w": "1"})
    click_button(page, "Clear my answers")
    click_button(page, "Clear my answers")
    page.reload()
    assert read_entries(page) == {}
    page.fill("#sw-grad-w", "2")
    click_button(page, "Undo")
    assert read_entries(page) == {"loss": "3.92", "grad-w": "2"}


def test_two_tabs_keep_each_others_entries(practice, second_tab):
    first = practice.open().page
    second_tab.goto(first.url)
    first.fill("#sw-loss", "3.92")
    second_tab.fill("#sw-grad-w", "-13.0")
    second_tab.keyboard.press("Enter")
    first.locator("#sw-grad-w-verdict", has_text="✓").wait_for()
    second_tab.get_by_label("Problem", exact=True).select_option(index=2)
    second_tab.fill("#sw-loss", "5")
    first.reload()
    second_tab.reload()
    assert read_entries(first) == {"loss": "3.92", "grad-w": "-13.0"}
    assert read_entries(second_tab) == {"loss": "5"}


def test_entries_belong_to_one_problem_at_one_address(practice, second_tab, tmp_path):
    practice.open().fill_fields({"loss": "3.92"})
    second_tab.goto(write_standalone_page(tmp_path, create_lesson(), "practice").as_uri())
    assert read_entries(second_tab) == {}
    assert read_entries(practice.open(loss="sse").page) == {}
    assert read_entries(practice.open(title="Renamed").page) == {"loss": "3.92"}


def test_the_page_works_without_storage(practice, second_tab, tmp_path):
    page = practice.page = second_tab
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {get() { throw new Error("denied") }})""")
    page.goto(write_standalone_page(tmp_path, create_lesson(), "practice").as_uri())
    practice.fill_fields({"loss": "3.92"})
    click_button(page, "Clear my answers")
    click_button(page, "Undo")
    assert "✓" in page.inner_text("#sw-loss-verdict")
