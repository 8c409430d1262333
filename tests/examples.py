"""Test lessons: named edge cases and random settings."""

from decimal import Decimal

from hypothesis import strategies as st

from generator.lesson.loader import load_lesson
from generator.lesson.source import open_source
from generator.pages.renderer import PageRenderer

LINE = [[1, 3], [2, 5], [3, 7], [4, 9], [5, 11]]
CARS = [[1, 22], [2, 19], [4, 15], [6, 12], [8, 9], [10, 7]]
YEARS = [[2016, 10], [2017, 12], [2018, 15], [2019, 15], [2020, 19]]
HOUSES = [[700 + 55 * k, 150_000 + 8_500 * k + 9_000 * (k * k % 7)] for k in range(50)]
# Anscombe's quartet, from "Graphs in Statistical Analysis" (1973).
_XS = 10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5
ANSCOMBE = [
    [list(point) for point in zip(xs, ys.split(), strict=True)]
    for xs, ys in (
        (_XS, "8.04 6.95 7.58 8.81 8.33 9.96 7.24 4.26 10.84 4.82 5.68"),
        (_XS, "9.14 8.14 8.74 8.77 9.26 8.10 6.13 3.10 9.13 7.26 4.74"),
        (_XS, "7.46 6.77 12.74 7.11 7.81 8.84 6.08 5.39 8.15 6.42 5.73"),
        ((*[8] * 7, 19, 8, 8, 8), "6.58 5.76 7.71 8.84 8.47 7.04 5.25 12.50 5.56 7.91 6.89"),
    )
]

EDGE_CASES = {
    "diverging": {"learning_rate": "0.1"},
    "oscillating": {"learning_rate": "0.08"},
    "on the limit": {"points": [[-1, 1], [1, 4]], "learning_rate": 1},
    "falls, then will grow": {"points": CARS, "learning_rate": "0.0267", "w0": "2.6", "b0": 0},
    "overflowing": {"learning_rate": "1e11", "iterations": 20},
    "at the optimum": {"w0": 2, "b0": 1},
    "at the optimum, unstable": {"w0": 2, "b0": 1, "learning_rate": 5},
    "near the optimum, unstable": {"w0": "2.0001", "b0": 1, "learning_rate": "0.5"},
    "perfect fit": {"points": LINE},
    "negative slope": {"points": CARS},
    "no trend": {"points": [[x, x * x] for x in range(-2, 3)]},
    "one row": {"points": [[2, 5]]},
    "all x equal": {"points": [[3, 1], [3, 2], [3, 6]]},
    "all y equal": {"points": [[1, 4], [2, 4], [3, 4]]},
    "all zero": {"points": [[0, 0], [0, 0]]},
    "years": {"points": [[year, year % 7] for year in range(2000, 2021)]},
    "raw years": {"points": YEARS, "standardize": False},
    "crawling": {"learning_rate": "1e-12"},
    "tiny": {"points": [["1e-9", "3.1e-9"], ["2e-9", "4.9e-9"], ["3.5e-9", "8e-9"]]},
    "huge": {"points": [["1e12", "3.1e12"], ["2e12", "4.9e12"], ["3.5e12", "8e12"]]},
    "far from zero": {"points": [[10**12 + k, k * k] for k in range(4)]},
    "at the limits": {"points": [["1e-100", "1e100"], ["3e-100", "-1e100"], ["4e-100", 0]]},
    "one epoch": {"epochs": 1},
    "a million epochs": {"epochs": 1_000_000, "points": CARS},
    "two digits": {"points": YEARS, "digits": 2, "error": "actual-predicted", "loss": "sse"},
}


def create_lesson(**settings):
    return load_lesson(open_source(None, settings))


def render_markdown(lesson, *names):
    """Return the Markdown of the pages in `names`, or of all, without rendering charts."""
    renderer = PageRenderer(lesson)
    selected = (chapter for chapter in renderer.pages if not names or chapter.name in names)
    return {chapter.name: renderer.render_markdown(chapter) for chapter in selected}


def generate_decimals(power):
    return st.integers(-9999, 9999).map(lambda whole: Decimal(whole).scaleb(power - 2))


@st.composite
def random_settings(draw):
    x_power, y_power = (draw(st.sampled_from([0, 0, 0, -1, 2, -9, 12])) for _ in "xy")
    offset = draw(st.sampled_from([0, 0, 2000])) if x_power == 0 else 0
    rows = draw(st.sampled_from([1, 2, 3, 5, 5, 12, 13, 30]))
    pairs = st.tuples(generate_decimals(x_power), generate_decimals(y_power))
    points = [[x + offset, y] for x, y in draw(st.lists(pairs, min_size=rows, max_size=rows))]
    settings = {"points": points, "iterations": 3, "epochs": draw(st.sampled_from([3, 15, 60]))}
    if draw(st.booleans()):
        # Around the stability limit, on either side.
        size = sum(x * x + 1 for x, _ in points) / rows
        settings["learning_rate"] = f"{Decimal(draw(st.integers(1, 30))) / 10 / size:.1e}"
        settings |= {"w0": draw(generate_decimals(-1)), "b0": draw(generate_decimals(y_power))}
    return settings
