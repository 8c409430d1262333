"""Dollar signs in notes follow pandoc's rule."""

import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from outputs import parse_html
from runners import slopewalk

from generator.rendering.theme import load_markdown_extensions


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("$9 each, or US$12", "$9 each, or US$12"),
        ("$5-$10, $20,000 and $30,000", "$5-$10, $20,000 and $30,000"),
        ("$1/$2/$3", "$1/$2/$3"),
        ("$x$ costs $5, or A$7", "[x] costs $5, or A$7"),
        ("($x$)=$5 and $2y$", "([x])=$5 and [2y]"),
        ("US$12 for $w$, **$3** or **C$4**", "US$12 for [w], $3 or C$4"),
        (r"\$9 or `$1-$2`", "$9 or $1-$2"),
        ("$x$,$2$", "[x],[2]"),
    ],
)
def test_only_pandocs_delimiters_are_typeset(note, expected):
    extensions = load_markdown_extensions()
    html = markdown(note, extensions=list(extensions), extension_configs=extensions)
    document = BeautifulSoup(html, "html.parser")
    for math in document.find_all("math"):
        math.replace_with(f"[{math.text}]")
    assert document.text == expected


def test_prices_in_a_note_reach_the_site_as_text(tmp_path):
    (tmp_path / "lesson.toml").write_text("[notes]\nindex = '$9 each, or US$12'")
    slopewalk("build", "lesson.toml", "--pages=index", cwd=tmp_path)
    assert "$9 each, or US$12" in parse_html(tmp_path / "site/index.html").text
