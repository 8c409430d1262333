"""Rules for the topic lessons' tables: each takes a truth, the heading and then the rows."""

import math
import re
from fractions import Fraction

import numpy as np
from claims.parsing import find_numbers
from claims.predicates import is_within_rounding
from claims.tables import parse_row_range
from claims.topic_problem import compute_sigmoid

EPSILON = Fraction("1e-8")


def _compute_row(t, input_names, xs, y, printed):
    """Return each column's value and term size, from the `printed` cells to its left if any."""
    terms, row = t.step_parameters * [*map(float, xs), *[1] * t.has_bias], {}

    def add_column(name, value, size=0):
        row[name] = float(value), abs(float(value)) + size
        return float(printed.get(name, value))

    prediction = add_column("s_i" if t.classifies else r"\hat{y}_i", terms.sum(), abs(terms).sum())
    if t.classifies:
        score = prediction
        prediction = add_column(r"\hat{y}_i", compute_sigmoid(score))
        loss = np.logaddexp(0, -score if y else score)
        # 1 - ŷ magnifies the rounding of ŷ, until the working switches to the score.
        add_column(r"\ell_i", loss, math.exp(min(loss, t.digits * 1.2)))
    error = add_column("e_i", t.to_signed_error(prediction - float(y)))
    if not t.classifies:
        add_column("e_i^2", error * error)
    for name, x in zip(input_names, xs, strict=True):
        add_column(f"e_i {name}", error * float(x))
    return row


def is_step_table(t, heading, *rows):
    """Each cell follows from those to its left, and each sum from the cells above it."""
    *body, sums = rows
    width, points = t.feature_count + 1, [t.problem.points[i] for i in t.batch]
    input_names, names = heading[1:width], heading[width + 1 :]
    for number, (label, *cells) in enumerate(body[: t.written], 1):
        assert label == number and cells[width - 1] == t.points[t.batch[number - 1]][-1]
        assert all(
            is_within_rounding(t, *pair) for pair in zip(cells, points[number - 1], strict=False)
        )
        printed = dict(zip(names, cells[width:], strict=True))
        expected = _compute_row(t, input_names, cells[: width - 1], cells[width - 1], printed)
        assert printed.keys() == expected.keys()
        assert all(is_within_rounding(t, printed[name], *expected[name]) for name in names)
    others = [_compute_row(t, input_names, xs, y, {}) for *xs, y in points[t.written :]]
    for name, *terms, total in list(zip(heading, *body, sums, strict=True))[
        heading.index("e_i") + (not t.has_bias) :
    ]:
        assert is_within_rounding(t, total, sum(terms))
        if others:
            assert is_within_rounding(t, terms[-1], *np.sum([row[name] for row in others], axis=0))
    omitted = [parse_row_range(row[0]) for row in body[t.written :]]
    return omitted == [range(t.written + 1, len(points) + 1)] * bool(others)


def is_run_cell(t, cell, number, column):
    """A column has fixed decimals, so the size of its early values sets the tolerance."""
    value = t.run.get_row(number)[column]
    early_rows = [t.run.get_row(min(early, t.length)) for early in (1, 2)]
    size = max(abs(value), *(abs(row[column]) for row in early_rows))
    return abs(cell - value) <= min(cell.half_place, max(size / 200, 5e-5)) + size / 10**8


def is_update_table(t, heading, *rows):
    counter_count, width = 1 + t.is_batched, t.parameter_count
    names = heading[counter_count:]
    assert heading[:counter_count] == ["epoch", "update"][:counter_count]
    kinds = [("partial" in name, "new" in name) for name in names]
    assert kinds == [(0, 0)] * (width + 1) + [(1, 0)] * width + [(0, 1)] * width
    for row in rows:
        number = int(row[counter_count - 1])
        assert row[0] == math.ceil(number / len(t.batches))
        assert t.is_run_row(number, row[counter_count:], 0) and len(row) == len(heading)
    return (rows[0][counter_count - 1], rows[-1][counter_count - 1]) == (1, t.length)


def is_fit_table(t, heading, *rows):
    """The trained model, and then the optimum if it is unique."""
    fits = [t.end, t.problem.optimum][: 1 + (t.problem.optimum_kind == "one")]
    return ("units" in heading[0]) == t.is_standardized and all(
        t.are_parameters(parameters, t.convert_to_raw(theta))
        and t.is_loss(loss, t.problem.compute_loss(theta))
        for (_, *parameters, loss), theta in zip(rows, fits, strict=True)
    )


def is_batch_gradient_table(t, _, *rows):
    """The first few batches, and then all of the rows."""
    batches = [*t.batches[: len(rows) - 1], None]
    thetas = [t.run.start, t.problem.optimum][: 1 + t.has_optimum]
    for (label, *cells), batch in zip(rows, batches, strict=True):
        assert batch is None or [*parse_row_range(label)] == [i + 1 for i in batch]
        for cell, theta in zip(cells, thetas, strict=True):
            assert cell.is_rounding_of(t.problem.evaluate(theta, batch)[1][0], 1e-8)
    return not find_numbers(rows[-1][0])


def is_batch_size_table(t, _, *rows):
    sizes = [int(*find_numbers(label) or [t.n]) for label, _, _ in rows]
    for size, (_, step_count, loss) in zip(sizes, rows, strict=True):
        run, count = t.create_run(batch_size=size), math.ceil(t.n / size)
        assert step_count == count
        assert isinstance(loss, str) == (run.count_updates(count) < count)
        assert isinstance(loss, str) or t.is_loss(loss, run.compute_loss(count))
    return {1, t.batch_size, t.n} <= set(sizes)


def is_ridge_table(t, _, *rows):
    """A strength of zero has a row only if its optimum is unique."""
    unpenalized = t.problem.with_ridge(0)
    strengths = [0, t.ridge, 10 * t.ridge][unpenalized.optimum_kind != "one" :]
    for (printed, *parameters, loss), strength in zip(rows, strengths, strict=True):
        optimum = t.problem.with_ridge(strength).optimum
        assert printed == strength and t.are_parameters(parameters, optimum)
        assert t.is_loss(loss, unpenalized.compute_loss(optimum))
    return True


def is_first_move_table(t, _, *rows):
    for (symbol, gradient, move), key in zip(rows, t.parameter_keys, strict=True):
        assert re.sub(r"\\weight|[_{}]", "", symbol) == key
        assert t.is_step_value(f"grad.{key}", gradient)
        root = abs(gradient) * (math.sqrt(1 - t.beta) if t.optimizer == "rmsprop" else 1)
        assert move.is_rounding_of(-t.rate * gradient / (root + EPSILON))
    return True
