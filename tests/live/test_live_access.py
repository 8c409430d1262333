"""Live figures in print, without scripts, on a slow network, under axe and instant navigation."""

import pytest
from browser_tabs import find_axe_violations
from playwright.sync_api import expect
from runners import run_forked, serve_directory

from generator.export.output_directory import write_files

PAGES = "index", "model", "loss", "gradients", "descent", "learning-rate"
GET_ARTICLE_HEIGHT = "document.querySelector('article').getBoundingClientRect().height"


def check_with_axe(page):
    rules = {"empty-table-header": {"enabled": False}}  # It cannot read MathML.
    assert find_axe_violations(page, ".sw-live, .sw-trace-tools, .sw-steps", rules=rules) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_figure_passes_axe_and_offers_its_still_ones_for_download(read, name):
    page = read(name, "phone", ("light", "dark")[PAGES.index(name) % 2])
    check_with_axe(page)
    still, live = (
        page.locator(f"{within} a[download]").evaluate_all("all => all.map((a) => a.href)")
        for within in (".sw-still", ".sw-moving:visible")
    )
    assert live == still != []


def test_axe_finds_nothing_while_tracing_with_results_hidden(read):
    page = read("iteration-2")
    page.get_by_role("switch").check()
    page.locator(".sw-ask").first.click()
    page.locator('[data-sources^="error"] [data-from="prediction.1"]').click()
    check_with_axe(page)


def check_static_figures(page):
    expect(page.locator(".sw-moving, .sw-trace-tools")).to_be_hidden()
    for shown in page.locator(".sw-still :is(img, figcaption)").all():
        expect(shown).to_be_visible()


def test_print_has_the_still_figures_and_every_result(read):
    page = read("gradients", media="print")
    check_static_figures(page)
    assert page.locator(".sw-still img").count() == 2
    page = read("iteration-2")
    page.get_by_role("switch").check()
    page.emulate_media(media="print")
    expect(page.locator('.sw-answers [data-from="loss"]:visible')).to_have_text("33.2296")


def test_without_scripts_the_still_figures_stay(browser, default_site):
    with browser.new_page(java_script_enabled=False) as page:
        for name in "descent", "iteration-1":
            page.goto((default_site / f"{name}.html").as_uri())
            check_static_figures(page)


@pytest.mark.parametrize("name", [*PAGES, "iteration-1"])
def test_nothing_shifts_on_a_phone_when_a_late_script_arrives(read, default_site, tmp_path, name):
    script = "assets/trace.js" if name == "iteration-1" else "assets/live.js"
    html = (default_site / f"{name}.html").read_text("utf-8")
    write_files(tmp_path, {"late.html": html.replace(f'src="{script}"', "")})
    page = read("late", "phone", site=tmp_path)
    check_static_figures(page)
    before = page.evaluate(GET_ARTICLE_HEIGHT)
    page.add_script_tag(path=default_site / script)
    expect(page.locator(".sw-moving, .sw-trace-tools")).to_be_visible()
    assert page.evaluate(GET_ARTICLE_HEIGHT) == pytest.approx(before, abs=0.5)


def test_figures_and_tracing_work_after_each_instant_navigation(browser, tmp_path):
    with serve_directory(tmp_path / "site") as home, browser.new_page() as page:
        settings = f"""
site_name: A
site_url: {home}
theme: {{name: material, font: false, features: [navigation.instant, navigation.expand]}}
plugins: [slopewalk: {{lessons: {{/: few.toml}}}}]
"""
        lesson = 'pages = ["loss", "iteration-1"]'
        write_files(tmp_path, {"mkdocs.yml": settings, "few.toml": lesson, "docs/a.md": ""})
        run_forked("mkdocs", "build", cwd=tmp_path)
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(home, wait_until="networkidle")
        page.evaluate("self.stayed = true")
        for _ in range(2):
            page.locator(".md-nav--primary").get_by_role("link", name="The loss").click()
            expect(page.locator('b[data-part="loss"]')).to_have_text("57")
            page.locator("#sw-live-w").fill("2")
            expect(page.locator('b[data-part="loss"]')).to_have_text("1")
            page.locator(".md-nav--primary").get_by_role("link", name="Iteration 1").click()
            page.locator('.sw-answers [data-from="loss"]:visible').click()
            expect(page.locator(".sw-trace")).to_contain_text("285")
        assert page.evaluate("self.stayed") and errors == []
