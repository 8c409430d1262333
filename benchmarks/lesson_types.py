"""Every command and the plugin, for every kind of lesson, on 30 rows and on the most it takes."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.lessons import KINDS, write_lesson
from benchmarks.timing import time_command, time_default_build, time_rebuild

HOST = "site_name: A\ntheme: material\nplugins: [search, slopewalk: {lessons: {a: ../lesson.toml}}]"
COLUMNS = "table", "init", "refresh", "pages", "slides", "worksheets", "build", "plugin", "serve"


def time_commands(directory: Path, lesson: str) -> dict[str, float]:
    for inner in "host/docs", "new":
        (directory / inner).mkdir(parents=True)
    (directory / "host/docs/index.md").write_text("# Host")
    (directory / "host/mkdocs.yml").write_text(HOST)
    flags = " ".join(
        f"--{name.replace('_', '-')}={one}"
        for name, value in tomllib.loads(lesson).items()
        for one in (value if isinstance(value, list) else [value])
        if name != "data"
    )
    writers = "pages", "slides", "worksheets", "build"
    return {
        "table": time_command("slopewalk table lesson.toml", directory),
        "init": time_command(f"slopewalk init ../data.csv {flags}", directory / "new"),
        "refresh": time_command("slopewalk refresh", directory / "new"),
        **{
            name: time_command(f"slopewalk {name} lesson.toml --out {name}", directory)
            for name in writers
        },
        "plugin": time_command("mkdocs build", directory / "host"),
        # Otherwise an explicit rate would disable standardization, and the run would diverge.
        "serve": time_rebuild(directory, f"{lesson}\nstandardize = true", runs=3),
    }


def main() -> None:
    print(f"  In default builds of {time_default_build():.2f} s")
    print(" " * 22 + "".join(f"{name:>11}" for name in COLUMNS))
    with TemporaryDirectory() as temporary_directory:
        for kind in KINDS:
            for rows in 30, 1_000_000 if kind == "plain" else 10_000:
                directory = Path(temporary_directory, kind, str(rows))
                taken = time_commands(directory, write_lesson(directory, kind, rows))
                ratios = "".join(f"{taken[name] / time_default_build():11.2f}" for name in COLUMNS)
                print(f"  {kind:<10}{rows:>10,}{ratios}", flush=True)
