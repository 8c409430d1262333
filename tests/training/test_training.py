"""The training run against a plain NumPy loop, and least squares against NIST."""

import json
from decimal import Decimal

import numpy as np
import pytest
from examples import CARS, LINE, YEARS, create_lesson
from reference import NORRIS

from generator.report import format_run_json

LOSSES = ["mse", "half-mse", "sse"]


def run_numpy_descent(points, rate, loss="mse", steps=15):
    """The line before each step, and after the last."""
    x, y = np.array(points, dtype=float).T
    factor = {"mse": 1 / len(x), "half-mse": 0.5 / len(x), "sse": 1}[loss]
    lines = [(0.0, 0.0)]
    for _ in range(steps):
        w, b = lines[-1]
        errors = w * x + b - y
        lines.append((w - rate * 2 * factor * errors @ x, b - rate * 2 * factor * errors.sum()))
    return lines


def compute_rms_distance(points, line):
    """Return the RMS distance from the optimal predictions, in standard deviations of y."""
    x, y = np.array(points, dtype=float).T
    return (
        np.sqrt(np.mean((np.polyval(line, x) - np.polyval(np.polyfit(x, y, 1), x)) ** 2)) / y.std()
    )


def generate_points(seed):
    random = np.random.default_rng(seed)
    return [[f"{x:.2f}", f"{y:.2f}"] for x, y in random.normal(1, 3, (random.integers(3, 30), 2))]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("seed", range(4))
def test_every_epoch_matches_a_plain_loop(seed, loss):
    points = generate_points(seed)
    lesson = create_lesson(points=points, loss=loss, epochs=40)
    expected = run_numpy_descent(points, float(lesson.history.descent.rate), loss, 40)[1:]
    actual = [(float(epoch.next.w), float(epoch.next.b)) for epoch in lesson.history.epochs]
    np.testing.assert_allclose(actual, expected, rtol=1e-10, atol=1e-13)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("seed", range(4))
def test_descent_settles_just_below_the_limit_and_explodes_just_above(seed, loss):
    points = generate_points(seed)
    limit = float(
        create_lesson(points=points, loss=loss).history.descent.quadratic_loss.stability_limit
    )
    assert (
        compute_rms_distance(points, run_numpy_descent(points, limit * 0.99, loss, 1500)[-1]) < 1e-3
    )
    assert (
        compute_rms_distance(points, run_numpy_descent(points, limit * 1.01, loss, 1500)[-1]) > 1e3
    )


@pytest.mark.parametrize(("points", "rate"), [(LINE, 0.01), (LINE, 0.08), (CARS, 0.005)])
def test_the_steps_needed_are_the_first_at_which_the_line_converges(points, rate):
    steps = create_lesson(points=points, learning_rate=str(rate)).history.descent.steps_needed
    *_, before, after = run_numpy_descent(points, rate, steps=steps)
    assert compute_rms_distance(points, before) > 1e-3 >= compute_rms_distance(points, after)


def test_the_default_lesson_needs_1221_steps():
    assert create_lesson().history.descent.steps_needed == 1221


def test_a_long_run_keeps_ten_thousand_true_epochs():
    epochs = create_lesson(points=CARS, learning_rate="1e-5", epochs=25_001).history.epochs
    lines = run_numpy_descent(CARS, 1e-5, steps=25_001)
    assert (len(epochs), epochs[0].number, epochs[-1].number) == (10_000, 1, 25_001)
    actual = [(float(epoch.next.w), float(epoch.next.b)) for epoch in epochs]
    np.testing.assert_allclose(actual, [lines[epoch.number] for epoch in epochs], atol=1e-10)


def test_a_flat_loss_is_not_convergence():
    run = create_lesson(points=YEARS, standardize=False).history
    assert run.epochs[-2].loss - run.epochs[-1].loss < 1e-9
    assert float(run.line.w) == pytest.approx(0.007, abs=1e-4)
    assert run.outcome == "converging"


@pytest.mark.parametrize(("rate", "outcome"), [("0.999", "converged"), ("1", "diverged")])
def test_a_rate_exactly_on_the_limit_diverges(rate, outcome):
    assert create_lesson(points=[[-1, 1], [1, 4]], learning_rate=rate).history.outcome == outcome


def test_a_run_ends_before_it_overflows():
    run = create_lesson(learning_rate="1", epochs=500).history
    assert 100 < run.length < 500
    assert Decimal("1e297") < run.epochs[-1].loss <= Decimal("1e300")


def test_a_perfect_fit_has_a_loss_of_exactly_zero():
    points = [["0.1", "0.5"], ["0.2", "0.8"], ["0.7", "2.3"]]
    assert set(create_lesson(points=points, w0=3, b0="0.2").history.epochs[-1].values[2:5]) == {0}


def test_least_squares_matches_nist_to_ten_figures(tmp_path):
    path = tmp_path / "Norris.dat"
    path.write_text("y x\n" + "".join(f"{y} {x}\n" for x, y in NORRIS))
    run = json.loads(format_run_json(create_lesson(data=str(path), x="x", y="y", epochs=1)))
    assert run["rows"] == 36
    certified = {"w": 1.00211681802045, "b": -0.262323073774029}
    assert run["least_squares"] == pytest.approx(certified, rel=1e-13)
