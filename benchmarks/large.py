"""The plain lesson at its limits, and refusals past them."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from benchmarks.lessons import write_houses
from benchmarks.timing import (
    measure_median_time,
    measure_peak_megabytes,
    print_relative_time,
    print_result,
    time_command,
)


def write_workbook(table: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    with table.open() as file:
        rows = csv.reader(file)
        sheet.append(next(rows))
        for row in rows:
            sheet.append(list(map(float, row)))
    book.save(table.with_suffix(".xlsx"))


def main() -> None:
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        for rows in 1_000_000, 1_000_001:
            write_houses(directory / f"{rows}.csv", rows)
            write_workbook(directory / f"{rows}.csv")
        with (
            (directory / "1000000.csv").open() as lines,
            (directory / "named.csv").open("w") as file,
        ):
            file.writelines(f"Person {number},{line}" for number, line in enumerate(lines))
        with (directory / "huge.csv").open("wb") as file:
            file.truncate(201 * 10**6)

        for name in "1000000.csv", "named.csv", "1000000.xlsx":
            line = f"slopewalk build {name}"
            print_relative_time(line, measure_median_time(line, directory, 3), target=3)
            print_result("  memory", measure_peak_megabytes(line, directory), "MB", 1000)
        print_relative_time(
            "a million epochs",
            measure_median_time("slopewalk build --epochs 1000000", directory, 3),
        )
        for source in "1000001.csv", "1000001.xlsx", "huge.csv", "--epochs 1000001":
            print_result(
                f"refusing {source}",
                time_command(f"slopewalk build {source}", directory, 2),
                target=2,
            )
