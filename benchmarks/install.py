"""What `pip install` brings an instructor, by the size of each package's files here."""

from importlib.metadata import distribution
from pathlib import Path

from benchmarks.timing import print_result
from generator.scaffold.installed import list_pinned_requirements

LARGEST = 6


def main() -> None:
    names = (pin.partition("==")[0] for pin in list_pinned_requirements())
    files = {name: [one.locate() for one in distribution(name).files] for name in names}
    source_directories = (Path(__file__).parents[1] / name for name in ("generator", "templates"))
    files["slopewalk"] = [path for directory in source_directories for path in directory.rglob("*")]
    sizes = {
        name: sum(path.stat().st_size for path in paths if path.is_file()) / 1e6
        for name, paths in files.items()
    }
    print_result(f"{len(sizes)} packages", sum(sizes.values()), "MB")
    for name in *sorted(sizes, key=sizes.__getitem__, reverse=True)[:LARGEST], "slopewalk":
        print_result(f"  {name}", sizes[name], "MB")
