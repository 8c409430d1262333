"""Each kind of lesson, on numbers that are new in every run, so that nothing is tuned to them."""

import random
from pathlib import Path

FEATURES = "abcdef"
LINE = 'x = "a"\ny = "amount"\n'
KINDS = {
    "plain": "",
    "features": f'x = {[*FEATURES]}\ny = "amount"',
    "batches": LINE + "batch_size = 4",
    "momentum": LINE + 'optimizer = "momentum"',
    "adam": LINE + 'optimizer = "adam"',
    "ridge": LINE + "ridge = 2",
    "logistic": 'x = ["a", "b"]\ny = "class"\nloss = "log"',
}


def write_lesson(directory: Path, kind: str, rows: int) -> str:
    """Write data.csv and lesson.toml, and return the text of lesson.toml."""
    directory.mkdir(parents=True)
    (write_houses if kind == "plain" else write_features)(directory / "data.csv", rows)
    (directory / "lesson.toml").write_text(lesson := f'data = "data.csv"\n{KINDS[kind]}')
    return lesson


def write_houses(path: Path, rows: int) -> None:
    with path.open("w") as file:
        file.write("area,price\n")
        for _ in range(rows):
            area = random.uniform(40, 300)
            file.write(f"{area:.1f},{area * 2100 + random.gauss(30_000, 40_000):.2f}\n")


def write_features(path: Path, rows: int) -> None:
    with path.open("w") as file:
        file.write(f"{','.join(FEATURES)},amount,class\n")
        for _ in range(rows):
            xs = [random.uniform(0, 10 * j) for j in range(1, len(FEATURES) + 1)]
            y = sum(x / j for j, x in enumerate(xs, 1)) + random.gauss(0, 5)
            file.write(",".join(f"{value:.2f}" for value in (*xs, y)) + f",{int(y > 30)}\n")
