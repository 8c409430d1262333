"""Lessons inside someone else's MkDocs site."""

import pytest
from outputs import parse_html, read_files
from runners import run_forked, slopewalk

from generator.export.output_directory import write_files

HOST = {
    "docs/index.md": '# Statistics 101\n\nTheir maths: $a^2$. Their quotes: "smart".',
    "docs/zebra.md": "# Zebra",
    "docs/data/class.csv": "name,hours,score\nStudent Alpha,1,3\nStudent B,2,5\nStudent C,3,8",
    "docs/data/one.toml": 'data = "class.csv"\ntitle = "Hours"\npages = ["model", "iteration-1"]',
    "two.toml": 'title = "Second"\npages = ["loss"]',
}
SETTINGS = """
site_name: Statistics 101
theme: {name: material, font: false}
markdown_extensions: [smarty, pymdownx.arithmatex: {generic: true}]
plugins:
  - slopewalk:
      lessons: {week-1/hours: docs/data/one.toml, second: two.toml}
"""
NAV = "nav: [index.md, Week 1: [Regression: week-1/hours/], zebra.md]"


def build_host_site(directory, settings, expect=0, **more):
    write_files(directory, HOST | {"mkdocs.yml": settings} | more)
    return run_forked("mkdocs", "build", "--strict", cwd=directory, expect=expect)


def read_navigation(site):
    links = parse_html(site / "index.html").select(".md-nav--primary a.md-nav__link")
    return [link["href"] for link in links]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    directory = tmp_path_factory.mktemp("host")
    slopewalk("worksheets", "--count=1", "--seed=1", "--out=docs/homework", cwd=directory)
    build_host_site(directory, SETTINGS + NAV)
    return directory / "site"


def test_a_nav_entry_expands_in_place_and_an_unlisted_lesson_goes_last(host):
    hours = [f"week-1/hours/{name}.html" for name in ("index", "model", "iteration-1")]
    assert read_navigation(host) == [".", *hours, "zebra/", "second/index.html", "second/loss.html"]


def test_our_pages_have_mathml_and_the_hosts_pages_are_untouched(host):
    lesson_page, host_page = (
        parse_html(host / "week-1/hours/iteration-1.html"),
        parse_html(host / "index.html"),
    )
    assert lesson_page.math and not lesson_page.select(".arithmatex")
    assert host_page.select_one(".arithmatex").text == r"\(a^2\)" and "“smart”" in host_page.text
    assert not host_page.math and "lesson.css" not in str(host_page)


def test_a_data_file_under_docs_is_not_published(host):
    assert not (host / "data").exists()
    assert not any(b"Student Alpha" in p.read_bytes() for p in host.rglob("*") if p.is_file())


def test_worksheets_under_docs_are_published_without_their_keys(host):
    assert (host / "homework/sheets/S1-001.html").exists()
    assert not (host / "homework/keys").exists()


@pytest.mark.parametrize(("setting", "nav"), [("draft_docs", ""), ("exclude_docs", NAV)])
def test_a_lesson_that_the_host_holds_back_publishes_nothing(tmp_path, setting, nav):
    write_files(tmp_path, HOST | {"mkdocs.yml": f"{SETTINGS}{setting}: week-1/\n{nav}"})
    run_forked("mkdocs", "build", cwd=tmp_path)
    assert read_files(tmp_path / "site/week-1") == {}
    assert nav or not any("week-1" in link for link in read_navigation(tmp_path / "site"))
    assert read_files(tmp_path / "site/second")["figures/squares.svg"].startswith(b"<svg")


def test_a_site_with_no_nav_keeps_its_own_pages_and_gets_ours_in_order(tmp_path):
    build_host_site(tmp_path, SETTINGS)
    assert read_navigation(tmp_path / "site")[:4] == [
        ".",
        "zebra/",
        "week-1/hours/index.html",
        "week-1/hours/model.html",
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"docs/second/loss.md": "# Mine"}, "needs the address of your loss.md"),
        ({"docs/second.md": "# Mine"}, "needs the address of your second.md"),
        ({"two.toml": "epoch = 3"}, "Did you mean epochs?"),
    ],
)
def test_a_refusal_comes_before_the_old_site_is_emptied(tmp_path, change, words):
    process = build_host_site(
        tmp_path, SETTINGS, expect=1, **change, **{"site/index.html": "the old site"}
    )
    assert words in process.stderr and "Traceback" not in process.stderr
    assert (tmp_path / "site/index.html").read_text() == "the old site"


@pytest.mark.parametrize(
    "settings", ["epochs = 1\niterations = 2", "data = 'absent.csv'", "[notes]\nloss = '$\\bad$'"]
)
def test_an_error_names_its_lesson(tmp_path, settings):
    result = build_host_site(tmp_path, SETTINGS, expect=1, **{"two.toml": settings})
    assert 'In the lesson at "second" (two.toml): ' in result.stderr


def test_the_command_may_replace_a_site_that_mkdocs_built_from_a_lesson(tmp_path):
    settings = "site_name: A\nplugins: [slopewalk: {lessons: {/: two.toml}}]"
    write_files(tmp_path, {"mkdocs.yml": settings, "two.toml": HOST["two.toml"], "docs/a.md": ""})
    run_forked("mkdocs", "build", cwd=tmp_path)
    slopewalk("build", "--pages", "model", cwd=tmp_path)
    assert (tmp_path / "site/model.html").exists() and not (tmp_path / "site/loss.html").exists()
