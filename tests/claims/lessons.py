"""Straight-line lessons that between them make every claim."""

from examples import ANSCOMBE, CARS, EDGE_CASES, HOUSES, LINE

FLIPPED = {"error": "actual-predicted"}
OFF_CENTRE = [[1, 3], [2, 4], [4, 9]]
FALLING = [[1, 22], [2, 19], [4, 15], [6, 11], [8, 7]]
HIGH = [[x, 10**9 + y] for x, y in OFF_CENTRE]
CENTRED = [[-1, 1], [1, 4]]
STATISTICS = ["model", "loss", "least-squares", "fit", "prediction", "summary"]
SHAPE = "model", "fit"
STEPS = "gradients", "descent", *(f"iteration-{number}" for number in range(1, 9))


def create_rounded_lesson(ys, w, b, rate):
    """Return a lesson whose steps are rounded to two significant digits."""
    points = list(map(list, zip((1, 2, 4), ys, strict=True)))
    return {"points": points, "w0": w, "b0": b, "learning_rate": rate, "digits": 2}, *STEPS[2:]


# A name, its settings, and the pages to read if not all.
LESSONS = {name: (settings,) for name, settings in EDGE_CASES.items()} | {
    "default": ({},),
    "houses": ({"points": HOUSES, "loss": "half-mse", "iterations": 2},),
    "houses, diverging": ({"points": HOUSES, "learning_rate": "0.1", "iterations": 2},),
    "from above": ({"points": OFF_CENTRE, "w0": 5, "b0": 2, "loss": "half-mse", **FLIPPED},),
    "small x": ({"points": [["0.01", 5], ["0.02", 3], ["0.04", -1]], "b0": 9, "loss": "sse"},),
    "statistics": ({"points": CARS, "pages": STATISTICS, "predict": [5, 20]},),
    **{f"Anscombe {k}": ({"points": points}, *SHAPE) for k, points in enumerate(ANSCOMBE, 1)},
    "0 or 1": ({"points": [[x, int(x in (3, 5, 6, 7))] for x in range(8)]}, *SHAPE),
    "0 or 1, but for a row not plotted": (
        {"points": [[x, "0.5" if x == 200 else x % 2] for x in range(402)], "epochs": 5}, "model"),
    "three doses that bend": (
        {"points": [[x, 9 * (x == 2) + x + k / 10] for x in (1, 2, 3) for k in range(3)]}, *SHAPE),
    "six points that may bend": (
        {"points": list(map(list, enumerate([0, 4, 4, 7, 5, 5])))}, *SHAPE),
    "falling, with scatter": ({"points": [[1, 9], [2, 6], [3, 7], [4, 2]]}, *SHAPE, "prediction"),
    "y far from zero": ({"points": HIGH}, "fit", "least-squares"),
    "y far from zero, unfinished": ({"points": HIGH, "b0": 10**9, "epochs": 5, "digits": 4}, "fit"),
    "used cars": ({"points": [[1, 20], [3, 13], [5, 8], [8, 1]]}, "prediction"),
    **{f"a sample of {n}": ({"points": HOUSES, "sample": n}, *SHAPE) for n in (10, 20)},
    "a sample with the outlier": ({"points": ANSCOMBE[2], "sample": 8}, *SHAPE),
    "countless steps": ({**EDGE_CASES["far from zero"], "standardize": False}, "training"),
    "the bias moves the bottom": (
        {"points": FALLING, "loss": "half-mse", "iterations": 8},
        *STEPS),
    "overflows at the diverging rate": (
        {"points": [["1e49", 1], ["3e49", 2]], "w0": "1e100", "epochs": 5}, "learning-rate"),
    "lands": ({"points": CENTRED, "learning_rate": "0.5"}, *STEPS),
    "below zero and rising": (
        {"points": [[x, -y] for x, y in CARS], "epochs": 5}, *STEPS, "fit",
        "prediction"),
    "too high": ({"points": LINE, "b0": 20, "iterations": 2}, *STEPS),
    "51 rows": ({"points": [*HOUSES, [3500, 600_000]]}, "code"),
    "half-sse": ({"points": OFF_CENTRE, "loss": "half-sse"}, "loss", "gradients", "summary"),
    "rounding raises the loss": create_rounded_lesson([18, 1, 29], 1, 21, "0.02"),
    "rounding lowers the loss": create_rounded_lesson([16, 18, 8], 0, 7, "0.13"),
    "rounding raises the loss, unstable": create_rounded_lesson([10, 18, 13], 0, 25, "0.13"),
    "rounding hides the weight's slope": create_rounded_lesson([5, 2, 20], 3, 3, "0.02"),
    "rounding hides the bias's slope": create_rounded_lesson([12, 19, 5], 4, 4, "0.02"),
    "level, but for z's rounding": (
        {"points": [[1, 4], [2, 4], [6, 4]], "standardize": True, "digits": 3}, *STEPS),
    "tilting to and fro": (
        {"points": CARS, "learning_rate": "0.026", "w0": "-1.5", "b0": 5, "epochs": 99}, *STEPS),
    "tilting and unstable": (
        {"points": CARS, "learning_rate": "0.0267", "w0": "1.5", "b0": 3, "epochs": 400}, *STEPS),
}  # fmt: skip
