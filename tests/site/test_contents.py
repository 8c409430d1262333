"""The text content of the built site."""

import csv
import json
import re
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

import pytest
from outputs import parse_article, parse_html
from reference import RUNS
from runners import slopewalk

EPOCHS = RUNS["default"]["epochs"]
X_NAME, Y_NAME = "a_b|c <b>{{ 7*7 }}</b>", r"=cost $ in $100% \alpha *x* &lt; `q`"
TITLE = '<i>Tom & "Jerry"</i>: [a](b) {: #id } </script> $1 or $2'


def format_fixed(value, decimal_places):
    return str(Decimal(str(value)).quantize(Decimal(10) ** -decimal_places, ROUND_HALF_UP))


def test_the_home_page_links_each_loss_to_its_iteration(default_site):
    links = parse_article(default_site / "index.html").select(".sw-losses a")
    assert [link.text for link in links] == ["57", "33.2296", "19.3773", "11.3048", "6.6004"]
    assert [link["href"] for link in links] == [f"iteration-{n}.html" for n in range(1, 6)]


@pytest.mark.parametrize("number", range(1, 6))
def test_each_iteration_works_out_the_reference_numbers(default_site, number):
    page = parse_article(default_site / f"iteration-{number}.html")
    blocks = [block.text.replace("−", "-") for block in page.select(".sw-equation")]
    names = "J=1n", "∂J∂w=", "∂J∂b=", "wnew=", "bnew="
    results = [re.split("[=≈]", b)[-1] for name in names for b in blocks if b.startswith(name)]
    assert list(map(float, results)) == pytest.approx(EPOCHS[number - 1][3:], rel=1e-9)


def test_five_iterations_end_on_the_reference_line(default_site):
    result = parse_article(default_site / "iteration-5.html").select_one(".sw-result")
    assert [number.text for number in result.select("mn")] == ["1.564582976", "0.4408536704"]


def test_every_cell_of_the_epoch_table(default_site):
    rows = parse_article(default_site / "training.html").table.tbody.select("tr")
    assert len(rows) == 15
    for row, (number, w, b, *rest) in zip(rows, EPOCHS, strict=True):
        predictions = ", ".join(format_fixed(round(w * x + b, 11), 2) for x in range(1, 6))
        expected = [str(number), format_fixed(w, 4), format_fixed(b, 4), predictions]
        expected += [format_fixed(value, 4) for value in rest]
        assert [cell.text.replace("−", "-") for cell in row.select("td")] == expected


def test_the_table_downloads_as_csv(default_site):
    _, *rows = csv.reader((default_site / "epochs.csv").read_text().splitlines())
    actual = [float(cell) for row in rows for cell in row]
    assert actual == pytest.approx([value for epoch in EPOCHS for value in epoch], rel=1e-11)


def test_equations_stay_out_of_the_search_index(default_site):
    index = (default_site / "search/search_index.json").read_text(encoding="utf-8")
    assert "chain rule" in index and "27.31525696" not in index


def test_the_same_lesson_gives_the_same_bytes(default_site, tmp_path):
    slopewalk("build", "--out", tmp_path / "again")
    # The sitemap is MkDocs's, and is dated.
    for path in set(default_site.rglob("[!.]*.*")) - set(default_site.glob("sitemap.*")):
        assert (
            tmp_path / "again" / path.relative_to(default_site)
        ).read_bytes() == path.read_bytes()


@pytest.fixture(scope="module")
def class_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("private-folder")
    with (directory / "register.csv").open("w", newline="") as file:
        rows = ([f"Student {n}", n % 9 + 1, n % 7] for n in range(60))
        csv.writer(file).writerows([["name", X_NAME, Y_NAME], *rows])
    slopewalk("build", directory / "register.csv", "--title", TITLE, "--out", directory / "site")
    return directory / "site"


def test_only_the_two_columns_reach_the_site(class_site):
    files = [path for path in class_site.rglob("*") if path.is_file()]
    assert class_site / "data.csv" in files
    for path in files:
        assert not re.search(rb"Student \d|register\.csv|private-folder", path.read_bytes()), path


def test_names_stay_text_on_every_page(class_site):
    for path in class_site.glob("*.html"):
        page = parse_html(path)
        assert TITLE in page.title.text and TITLE in page.header.text, path
        assert "&#" not in page.article.text and not page.select("header i"), path
        assert not page.find("b", string="{{ 7*7 }}"), path
    for name in "index", "model", "iteration-1", "prediction":
        text = parse_article(class_site / f"{name}.html").text
        assert X_NAME in text and Y_NAME in text
    home = parse_html(class_site / "index.html")
    assert home.h1.text.startswith(TITLE)
    assert X_NAME in home.select_one("meta[name=description]")["content"]
    assert Y_NAME in parse_article(class_site / "model.html").img["alt"]


def test_names_stay_text_in_figures_and_downloads(class_site):
    labels = [text.text for text in ElementTree.parse(class_site / "figures/data.svg").iter()]
    assert X_NAME in labels and Y_NAME in labels
    header = next(csv.reader((class_site / "data.csv").read_text().splitlines()))
    assert header == [X_NAME, f"y: {Y_NAME}"]
    source = json.loads((class_site / "code.ipynb").read_bytes())["cells"][0]["source"]
    exec("\n".join(re.findall(r"(?m)^._label = .*", source)), names := {})
    assert (names["x_label"], names["y_label"]) == (X_NAME, Y_NAME)
