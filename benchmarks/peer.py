"""A cold build beside the quickest alternative: mkdocs-jupyter executing a notebook.

The peer gets our own prose, leaves its maths for the browser to typeset, and runs one notebook
that prints the steps and draws as many figures as we do. One kernel is its best case.
"""

import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from benchmarks.timing import print_result, time_command

SETTINGS = """
site_name: Peer
theme: {name: material, font: false}
plugins: [search, mkdocs-jupyter: {execute: true, allow_errors: false, cache: false}]
markdown_extensions:
  [admonition, attr_list, md_in_html, pymdownx.details, pymdownx.arithmatex: {generic: true}]
"""
DESCENT = """
import matplotlib.pyplot as plt
import numpy as np

x, y = np.arange(1, 6), np.arange(3, 12, 2)
w, b, lines = 0, 0, []
for epoch in range(15):
    e = w * x + b - y
    print(epoch, w, b, e, np.mean(e**2))
    lines.append((w, b))
    w, b = w - 0.02 * np.mean(e * x), b - 0.02 * np.mean(e)
"""
FIGURE = """
w, b = lines[{}]
plt.figure(figsize=(5, 3.75))
plt.scatter(x, y, label="data")
plt.plot(x, w * x + b, label="line")
plt.xlabel("x"), plt.ylabel("y"), plt.legend()
plt.show()
"""
PAIRS = 7


def write_peer(lesson_directory: Path, directory: Path) -> tuple[int, int]:
    (docs := directory / "docs").mkdir(parents=True)
    (directory / "mkdocs.yml").write_text(SETTINGS)
    pages, figures = (
        list(lesson_directory.glob("*.md")),
        list(lesson_directory.glob("figures/*.svg")),
    )
    for page in pages:
        if page.name != "code.md":
            prose = re.sub(r"(?s)<figure.*?</figure>", "", page.read_text(encoding="utf-8"))
            (docs / page.name).write_text(prose.replace("code.md", "code.ipynb"), encoding="utf-8")
    sources = [DESCENT, *(FIGURE.format(number % 15) for number in range(len(figures)))]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), docs / "code.ipynb")
    return len(pages), len(figures)


def main() -> None:
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        time_command("slopewalk pages --out ours", directory)
        pages, figures = write_peer(directory / "ours/docs", directory / "peer")
        # Interleaved, so that background load affects both builds equally.
        pairs = [
            (
                time_command(f"slopewalk build --out site-{turn}", directory),
                time_command("mkdocs build", directory / "peer"),
            )
            for turn in range(PAIRS)
        ]
    slopewalk_seconds, peer_seconds = map(median, zip(*pairs, strict=True))
    print_result(f"mkdocs-jupyter, {pages} pages and {figures} figures", peer_seconds)
    print_result("slopewalk build", slopewalk_seconds)
    print_result("ours over theirs", slopewalk_seconds / peer_seconds, "×", target=1 / 4)
