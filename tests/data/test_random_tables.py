"""Seeded tables with known points. The reader returns those points or stops, and rarely stops."""

import csv
import io
import random
import statistics
from decimal import Decimal

import pytest

from generator.errors import InputError

NAMES = [
    "Al",
    "Bo",
    "Cy",
    "Di",
    "Ed",
    "Fay",
    "Gil",
    "Hal",
    "Ida",
    "Jo",
    "Kai",
    "Lu",
    "Max",
    "Min",
    "Mary_Ann",
    "New_Alton",
]
DIALECTS = ",.", ",.", "\t.", "\t,", ";,", ";.", "|.", " .", " ,"
HEADINGS = ("hours", "score"), ("Größe (cm)", "1/v"), ("Test 1", "Test 2"), ("面积", "price, net")
TITLES = ["Results"], ["Week 3 of 2024"], ["Teacher:", "Ms Ray"], ["Room", "12"], ["# exported"]
FOOTERS = ["Source: survey of 2024"], ["n = 30"], ["Checked by", "RK"], ["# end"]
STATISTICS = {"Total": sum, "Mittelwert": statistics.mean, "SD": statistics.stdev, "Count": len}


def generate_proportional(rng, row_count):
    step, slope = rng.choice([1, 1, 2, 5, 10]), rng.choice([2, 3, 5, 10, Decimal("1.5")])
    xs = sorted(rng.sample(range(1, 31), row_count)) if rng.random() < 0.5 else None
    return [(step * x, slope * step * x) for x in xs or range(1, row_count + 1)]


def generate_symmetric(rng, row_count):
    slope, intercept, power = rng.randint(1, 5), rng.randint(0, 5), rng.choice([1, 1, 2, 3])
    return [(x, slope * x**power + intercept) for x in range(-(row_count // 2), row_count // 2 + 1)]


def generate_gradebook(rng, row_count):
    quizzes = [rng.randint(5, 20) for _ in range(row_count)]
    return [(quiz, min(100, 4 * quiz + rng.randint(5, 35))) for quiz in quizzes]


def generate_prices(rng, row_count):
    areas, unit = [rng.randint(600, 3200) for _ in range(row_count)], rng.choice([1, 100, 1000])
    return [(area, (150 * area + rng.randint(0, 90_000)) // unit * unit) for area in areas]


def generate_populations(rng, row_count):
    pairs = [(int(10 ** rng.uniform(4, 8)), rng.randint(1, 60)) for _ in range(row_count)]
    return pairs if rng.random() < 0.5 else [pair[::-1] for pair in pairs]


def generate_two_classes(rng, row_count):
    hours = sorted(rng.randint(1, 12) for _ in range(row_count))
    return [(x, int(x + rng.gauss(0, 2) > 6)) for x in hours]


def generate_measurements(rng, row_count):
    decimals, scale = [rng.choice([0, 1, 2, 4]) for _ in "xy"], rng.choice([30, 100, 900])
    xs, slope = [rng.uniform(-0.1, 1) * scale for _ in range(row_count)], rng.uniform(-1, 1)
    pairs = ((x, slope * x + rng.gauss(50, scale / 6)) for x in xs)
    return [
        tuple(round(Decimal(v), n) + 0 for v, n in zip(pair, decimals, strict=True))
        for pair in pairs
    ]


GENERATORS = [value for name, value in globals().copy().items() if name.startswith("generate_")]


def write_table(rng, points, is_messy=False):
    """Return the file's bytes, its column names, and whether its rows are labelled."""
    separator, mark = rng.choice(DIALECTS)
    headings = rng.choice(HEADINGS) if rng.random() < 0.8 else None
    is_labelled = rng.random() < 0.5

    def format_row(label, values):
        cells = ["NA" if v is None else f"{Decimal(v):f}".replace(".", mark) for v in values]
        return [label.replace("_", " ")] * is_labelled + cells

    rows = list(map(format_row, rng.sample(NAMES, len(points)), points, strict=True))
    if is_messy:
        rows.insert(rng.randrange(1, len(rows)), rng.choice([[], format_row("Zed", (7, None))]))
        for label in rng.sample(sorted(STATISTICS), rng.randrange(3) * is_labelled):
            values = [round(Decimal(STATISTICS[label](c)), 4) for c in zip(*points, strict=True)]
            rows.insert(rng.randrange(len(rows) + 1), format_row(label, values))
    if headings:
        rows.insert(0, ["who"] * is_labelled + list(headings))
    if is_messy:
        rows = [rng.choice(TITLES), *[[]] * rng.randrange(not headings, 2), *rows]
        rows += [[], rng.choice(FOOTERS)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"])).writerows(rows)
    data = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return data, headings or ("x", "y"), is_labelled


def list_errors(read_table, generate_points, seeds, is_messy=False):
    """Assert that no table is misread, and return the errors of those that stop the reader."""
    errors = []
    for seed in seeds:
        rng = random.Random(seed)
        points = generate_points(rng, rng.randint(4, 15))
        data, headings, is_labelled = write_table(rng, points, is_messy)
        try:
            result = read_table(data)
        except InputError as error:
            errors.append(str(error))
            continue
        order = sorted if is_labelled else list
        assert (order(result.points), result.names) == (order(points), headings), (seed, data)
    return errors


def test_under_half_a_percent_of_clean_tables_stop_the_reader(read_table):
    errors = [error for one in GENERATORS for error in list_errors(read_table, one, range(200))]
    assert len(errors) < 0.005 * 200 * len(GENERATORS), errors


@pytest.mark.parametrize("generate_points", [generate_gradebook, generate_measurements])
def test_titles_gaps_and_summaries_do_not_change_the_points(read_table, generate_points):
    errors = list_errors(read_table, generate_points, range(150), is_messy=True)
    assert len(errors) < 15, errors
