"""The commands that have a target of their own, on small inputs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.lessons import write_houses
from benchmarks.timing import (
    measure_median_time,
    print_relative_time,
    print_result,
    time_default_build,
    time_rebuild,
)


def main() -> None:
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        write_houses(directory / "100.csv", 100)
        print_result("slopewalk build, which is 1 × below", time_default_build())
        print_relative_time("slopewalk serve: a new rate", time_rebuild(directory, ""), target=0.5)
        for line, target in (
            ("slopewalk --help", 0.3),
            ("slopewalk table", 0.3),
            ("slopewalk table 100.csv", 0.3),
            ("slopewalk worksheets --count 200 --out sheets", 3),
        ):
            print_result(line, measure_median_time(line, directory), target=target)
