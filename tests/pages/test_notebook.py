import json
import re
from decimal import ROUND_HALF_UP, Decimal

import nbformat
import pytest
from arithmetic import parse_printed_number
from bs4 import BeautifulSoup
from examples import EDGE_CASES, create_lesson
from nbclient import NotebookClient
from runners import ROOT, slopewalk

from generator.pages.renderer import PageRenderer


def read_stdout(notebook):
    outputs = [output for cell in notebook["cells"] for output in cell["outputs"]]
    return "".join(output["text"] for output in outputs if output["output_type"] == "stream")


@pytest.mark.parametrize("data", [[], [ROOT / "lessons/penguins.csv"]], ids=["inline", "in a file"])
def test_a_real_kernel_prints_the_table_that_the_site_shows(tmp_path, data):
    directory = tmp_path / "site"
    slopewalk("build", *data, "--pages", "training,code", "--out", directory)
    notebook = nbformat.read(directory / "code.ipynb", as_version=4)
    nbformat.validate(notebook)
    stored = read_stdout(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": directory}}).execute()

    assert read_stdout(notebook) == stored
    assert (
        stored.strip("\n")
        in BeautifulSoup((directory / "code.html").read_bytes(), "html.parser").text
    )
    assert sum("image/png" in o.get("data", {}) for c in notebook.cells for o in c.outputs) == 2
    table = BeautifulSoup((directory / "training.html").read_bytes(), "html.parser").tbody
    cells = [
        parse_printed_number(cell.text) for cell in table.select("td") if ", " not in cell.text
    ]
    # The page gives only 4 figures of a value that takes a power of ten.
    for cell, printed_cell in zip(cells, map(Decimal, stored.split()[8:]), strict=True):
        assert cell == printed_cell.quantize(cell, ROUND_HALF_UP)


NOTATION = {
    "symbols": "theta_1,theta_0,lambda,MSE,m",
    "loss": "half-mse",
    "error": "actual-predicted",
}
# Floats lose their last digits in the first two, as the manual says. The third takes a while.
LEFT_OUT = {"far from zero", "near the optimum, unstable", "a million epochs"}
RUNS = {name: EDGE_CASES[name] for name in EDGE_CASES.keys() - LEFT_OUT}


@pytest.mark.parametrize("name", [*sorted(RUNS), "notation"])
def test_the_listing_prints_its_stored_table_for_edge_case_runs(name, capsys):
    *_, page = PageRenderer(create_lesson(**RUNS.get(name, NOTATION), pages="code")).pages.values()
    notebook = json.loads(page.notebook)
    exec("\n".join(cell["source"] for cell in notebook["cells"][:3]), {})
    assert capsys.readouterr().out == read_stdout(notebook)


def test_the_notebook_and_the_csv_use_the_lessons_symbols():
    pages = PageRenderer(create_lesson(**NOTATION)).pages.values()
    files = {name: text for page in pages for name, text in page.downloads.items()}
    heading = "epoch,theta_1,theta_0,loss,grad_theta_1,grad_theta_0,next_theta_1,next_theta_0"
    assert files["epochs.csv"].startswith(heading + "\n")
    assert read_stdout(json.loads(files["code.ipynb"])).split()[:8] == heading.split(",")
    assert not re.search(r"\b(\w+_)?[wb]\b", files["code.ipynb"])


def test_the_notebook_is_saved_even_from_a_page_on_disk(browser, default_site):
    with browser.new_page() as page:
        page.goto((default_site / "code.html").as_uri())
        with page.expect_download() as saving:
            page.get_by_text("Download the notebook").click()
        assert saving.value.suggested_filename == "code.ipynb"
        assert saving.value.path().read_bytes() == (default_site / "code.ipynb").read_bytes()
