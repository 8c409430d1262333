"""History navigation, and download links on a page opened from disk."""

import pytest
from runners import serve_directory

READ_FIGURE = """() => [...document.querySelectorAll(".sw-moving")].map((figure) => ({
  values: [...figure.querySelectorAll("input")].map((input) => input.value),
  readouts: figure.querySelector(".sw-readouts, .sw-finding")?.textContent,
}))"""


@pytest.mark.parametrize("name", ["index", "model", "loss", "gradients", "learning-rate"])
def test_sliders_match_their_figure_after_back(browser, default_site, name):
    with serve_directory(default_site) as home, browser.new_page(reduced_motion="reduce") as page:
        page.goto(f"{home}{name}.html")
        slider = page.locator(".sw-moving input[type=range]").first
        slider.wait_for()
        initial_state = page.evaluate(READ_FIGURE)
        slider.press("Home")
        moved_state = page.evaluate(READ_FIGURE)
        assert moved_state != initial_state
        page.goto(f"{home}summary.html")
        page.go_back()
        slider.wait_for()
        # A page from the back/forward cache keeps its state, and a reloaded one resets.
        assert page.evaluate(READ_FIGURE) in (initial_state, moved_state)


def test_the_notebook_link_saves_the_notebook_from_disk(browser, default_site):
    url = (default_site / "code.html").as_uri()
    with browser.new_page() as page:
        page.goto(url)
        with page.expect_download(timeout=10_000) as download:
            page.get_by_role("link", name="code.ipynb").click()
        assert download.value.suggested_filename == "code.ipynb"
        assert download.value.path().read_bytes() == (default_site / "code.ipynb").read_bytes()
        assert page.url == url


@pytest.mark.parametrize("name", ["index", "training"])
def test_a_figure_link_opens_a_new_tab_from_disk(browser, default_site, name):
    url = (default_site / f"{name}.html").as_uri()
    with browser.new_page() as page:
        page.goto(url)
        with page.expect_popup(timeout=10_000) as popup:
            page.get_by_role("link", name="Download SVG").first.click()
        popup.value.wait_for_url("**/figures/*.svg")
        assert page.url == url


def test_a_figure_link_saves_the_file_from_a_server(browser, default_site):
    with serve_directory(default_site) as home, browser.new_page() as page:
        page.goto(f"{home}training.html")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download SVG").first.click()
        expected = default_site / "figures" / download.value.suggested_filename
        assert download.value.path().read_bytes() == expected.read_bytes()
        assert page.context.pages == [page]
