"""A lecture, as each browser lays it out."""

import pytest
from runners import ROOT, serve_directory, slopewalk

# For each slide: its text's overflow and font size.
MEASURE = """return [...page.querySelectorAll("div.sw-words")].map((words) => [
  Math.max(words.scrollWidth - words.clientWidth, words.scrollHeight - words.clientHeight),
  parseFloat(frames[0].getComputedStyle(words).fontSize),
])"""


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    directory = tmp_path_factory.mktemp("lecture")
    (directory / "blank.html").write_text("<p>")
    slopewalk(
        "slides", ROOT / "lessons/penguins.toml", "--optimizer=adam", "--out=a", cwd=directory
    )
    with serve_directory(directory) as address:
        yield address


def test_every_slide_fits_in_large_type(engine, home):
    engine.show_page(home, "a/slides.html", width=1024)
    overflows, sizes = zip(*engine.run_script(MEASURE), strict=True)
    assert max(overflows) == 0 and min(sizes) >= 22


def test_a_picture_is_drawn_on_the_book_s_paper(engine, home):
    engine.show_page(home, "a/slides.html#2", width=1024)
    picture = engine.capture_element("[aria-current] > svg")
    assert abs(picture[4, -4] - (0xFD, 0xFB, 0xF6)).max() <= 1
    assert (picture.sum(axis=2) < 300).sum() > 200
