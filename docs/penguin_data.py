"""A MkDocs hook that offers all of the penguins as a download. Their lesson uses only ten."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

DATA = Path(__file__).parents[1] / "lessons/penguins.csv"


def on_files(files: Files, config: MkDocsConfig) -> None:
    files.append(File.generated(config, "penguins/data.csv", abs_src_path=str(DATA)))
