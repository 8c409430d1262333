"""Lessons beside the plugins that other people's sites use."""

from urllib.parse import urlsplit

import pytest
from outputs import parse_html
from runners import run_forked

from generator.export.output_directory import write_files

LESSON = 'title = "Hours"\npages = ["model", "loss", "gradients", "iteration-1", "practice"]'
PAGES = [f"{name}.html" for name in ("model", "loss", "gradients", "iteration-1", "practice")]
LANGUAGES = "languages: [{locale: en, default: true, name: English}, {locale: fr, name: French}]"


def build_host_site(directory, plugins, docs, mount="week", more=""):
    plugins = plugins.replace("US", f"slopewalk: {{lessons: {{{mount}: lesson.toml}}}}")
    settings = f"site_name: A\ntheme: {{name: material, font: false}}\nplugins: [{plugins}]\n{more}"
    write_files(directory, {"mkdocs.yml": settings, "lesson.toml": LESSON})
    write_files(directory / "docs", docs)
    run_forked("mkdocs", "build", "--strict", cwd=directory)
    return directory / "site"


def read_navigation(page):
    """Return each navigation link's target, relative to the page's directory."""
    links = parse_html(page).select(".md-nav--primary a.md-nav__link")
    addresses = [link["href"].removesuffix("index.html") or "./" for link in links]
    return [address for address in addresses if not address.startswith("#")]


def check_site_complete(directory):
    for name in "index.html", *PAGES:
        page = parse_html(directory / name)
        assert page.select("article math") and "Macro Syntax Error" not in page.text
        for tag in page.select("article [src], article [href]"):
            address = urlsplit(tag.get("src") or tag["href"])
            assert address.scheme or (directory / address.path).exists(), (name, address.path)


@pytest.mark.parametrize("plugins", ["macros, US", "US, macros"])
def test_macros_run_on_the_hosts_pages_and_not_on_ours(tmp_path, plugins):
    site = build_host_site(tmp_path, plugins, {"index.md": "# Home\n\n{{ 6 * 7 }} students"})
    assert "42 students" in parse_html(site / "index.html").text
    check_site_complete(site / "week")


@pytest.mark.parametrize(
    ("structure", "docs", "mount", "nav"),
    [
        ("suffix", ["index.md", "index.fr.md"], "week", ""),
        ("suffix", ["index.md", "index.fr.md"], "week", "nav: [index.md, Week 1: week/]"),
        ("folder", ["en/index.md", "fr/index.md"], "week", ""),
        ("folder", ["en/index.md", "fr/index.md"], "en/week", ""),
        ("folder", ["en/index.md", "fr/index.md"], "week", "nav: [index.md, Week 1: week/]"),
    ],
)
def test_a_translated_site_has_the_whole_lesson_in_each_language(
    tmp_path, structure, docs, mount, nav
):
    plugins = f"search, i18n: {{docs_structure: {structure}, {LANGUAGES}}}, US"
    site = build_host_site(
        tmp_path, plugins, dict(zip(docs, ["# Home", "# Accueil"], strict=True)), mount, nav
    )
    assert "Accueil" in parse_html(site / "fr/index.html").h1.text
    for root in site, site / "fr":
        assert read_navigation(root / "index.html")[1:] == [f"week/{name}" for name in ("", *PAGES)]
        check_site_complete(root / "week")


def test_a_site_that_shows_only_translations_has_the_lesson_in_its_first_language(tmp_path):
    plugins = f"US, i18n: {{fallback_to_default: false, {LANGUAGES}}}"
    site = build_host_site(tmp_path, plugins, {"index.md": "# Home", "index.fr.md": "# Accueil"})
    check_site_complete(site / "week")
    assert not (site / "fr/week").exists()


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({}, ["zebra/", "week/", *(f"week/{name}" for name in PAGES), "week/quiz/"]),
        (
            {".nav.yml": "nav: [index.md, Week 1: week, zebra.md]"},
            ["week/", *(f"week/{name}" for name in PAGES), "week/quiz/", "zebra/"],
        ),
    ],
)
def test_awesome_nav_places_the_lesson_and_keeps_its_pages_in_order(tmp_path, order, expected):
    docs = {"index.md": "# Home", "zebra.md": "# Zebra", "week/quiz.md": "# Quiz"}
    site = build_host_site(tmp_path, "awesome-nav, US", docs | order)
    assert read_navigation(site / "index.html")[1:] == expected
    assert not list(site.rglob(".nav.yml"))


def test_all_three_work_together_with_a_lesson_at_the_root(tmp_path):
    plugins = f"US, macros, awesome-nav, i18n: {{{LANGUAGES}}}"
    site = build_host_site(tmp_path, plugins, {"about.md": "# About", "about.fr.md": "# Qui"}, "/")
    for root in site, site / "fr":
        assert read_navigation(root / "index.html")[1:] == [*PAGES, "about/"]
        check_site_complete(root)
