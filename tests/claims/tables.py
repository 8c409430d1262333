"""Rules for tables: each takes a Truth, the heading and then the rows."""

from fractions import Fraction
from math import prod

from claims.parsing import find_directions, find_numbers
from claims.predicates import is_line, is_loss, is_needed_steps, is_prediction, is_within_rounding
from claims.truth import B, W, compute_mean, compute_sqrt, sum_squared_deviations


def parse_row_range(label):
    """Return the row numbers of a cell such as 7 or 9–12."""
    ends = list(map(int, str(label).split("–")))
    return range(ends[0], ends[-1] + 1)


def is_data_table(t, _, *rows):
    """Any column between the features and y is a standardized feature."""
    width, numbers = len(t.points[0]), []
    for label, *cells in rows:
        numbers += parse_row_range(label)
        if set(cells) != {"…"}:
            *xs, y = t.points[int(label) - 1]
            assert [*cells[: width - 1], cells[-1]] == [*xs, y]
            standardized = zip(cells[width - 1 : -1], t.standardize(xs), strict=False)
            assert all(is_within_rounding(t, printed, z) for printed, z in standardized)
    return numbers == list(range(1, t.n + 1)) and rows[0][1] != "…"


def is_error_table(t, line, inputs, heading, *rows):
    """Each cell follows from those to its left, and each sum from the cells above it."""
    *body, sums = rows
    feature = heading[1]
    assert heading[2:] == ["y_i", r"\hat{y}_i", "e_i", "e_i^2", f"e_i {feature}"][: len(sums) - 2]
    points = list(zip(inputs, t.ys, strict=True))
    for (_, x, y, prediction, e, *products), point in zip(body, points[: t.written], strict=False):
        assert is_within_rounding(t, x, point[0]) and y == point[1]
        assert is_within_rounding(
            t, prediction, line[W] * x + line[B], abs(line[W] * x) + abs(line[B])
        )
        assert is_within_rounding(t, e, t.to_signed_error(prediction - y))
        assert all(
            is_within_rounding(t, cell, e * by) for cell, by in zip(products, (e, x), strict=False)
        )
    for _, *terms, total in list(zip(heading, *body, sums, strict=True))[4:]:
        assert is_within_rounding(t, total, sum(terms))
    if body[t.written :]:
        errors = [(t.to_signed_error(line[W] * x + line[B] - y), x) for x, y in points[t.written :]]
        columns = zip(*((e, e * e, e * x) for e, x in errors), strict=True)
        for subtotal, terms in zip(body[-1][4:], columns, strict=False):
            assert is_within_rounding(t, subtotal, sum(terms), sum(map(abs, terms)))
    return len(body) == t.written + (t.written < t.n)


def is_distance_table(t, heading, *rows):
    across, up = r"x_i - \bar{x}", r"y_i - \bar{y}"
    assert heading[1:] == [across, up, f"({across})^2", f"({across}) ({up})", f"({up})^2"]
    for (_, dx, dy, *products), x, y in zip(rows, t.xs, t.ys, strict=False):
        for cell, value, column in (dx, x, t.xs), (dy, y, t.ys):
            assert (
                abs(cell - value + compute_mean(column))
                <= compute_sqrt(sum_squared_deviations(column)) / 10**4
            )
        pairs = (dx, dx), (dx, dy), (dy, dy)
        assert all(
            cell.is_rounding_of(prod(pair)) for cell, pair in zip(products, pairs, strict=True)
        )
    return len(rows) == t.written


def is_epoch_table(t, heading, *rows):
    slopes = [rf"\frac{{\partial J}}{{\partial {name}}}" for name in "wb"]
    assert heading[1:3] + heading[-5:-2] == ["w", "b", "J", *slopes]
    columns = list(zip(*(row[1:3] + row[-5:] for row in rows), strict=True))
    for number, *cells in (*rows[:2], rows[-1]):
        line = t.compute_line_after(number - 1)
        exact = (
            *line,
            t.compute_loss(line),
            t.compute_gradient(line, W),
            t.compute_gradient(line, B),
            *t.compute_line_after(number),
        )
        for cell, value, column in zip(cells[:2] + cells[-5:], exact, columns, strict=True):
            assert (
                abs(cell - value) <= cell.half_place + max(map(abs, (value, *column[:2]))) / 10**9
            )
        for cell in cells[2:-5]:
            predictions = find_numbers(cell) if t.n > 1 else [cell]
            for printed, y, residual in zip(
                predictions, t.ys, t.compute_residuals(line), strict=True
            ):
                tolerance = 2 * printed.half_place + max(map(abs, t.ys)) / 10**9
                assert abs(printed - y - residual) <= tolerance
    return rows[-1][0] == t.length


def is_line_table(t, _, *rows):
    """The trained line, and then the best one."""
    return all(
        is_line(t.convert_to_raw(line), w, b) and is_loss(t, loss, line)
        for (_, w, b, loss), line in zip(rows, (t.end, t.best), strict=False)
    )


def is_prediction_table(t, _, *rows):
    return all(
        is_prediction(t, t.final_line, x, trained)
        and is_prediction(t, t.convert_to_raw(t.best), x, best)
        for x, trained, best in rows
    )


def _is_convergence_cell(t, cell):
    if t.rate_limit_sign > 0:
        return find_numbers(cell) == [0] * t.has_converged(t.start)
    return is_needed_steps(t, *find_numbers(cell))


def is_rate_table(t, heading, *rows):
    for (_, rate, loss, steps), expected in zip(rows, t.rates, strict=True):
        line = t.with_rate(rate).compute_line_after(19)
        assert rate == expected and _is_convergence_cell(t.with_rate(rate), steps)
        assert isinstance(loss, str) if t.compute_loss(line) > 10**300 else is_loss(t, loss, line)
    return find_numbers(heading[2]) == [20]


def is_scaling_table(t, _, *rows):
    return all(
        abs(limit / run.limit - 1) < Fraction(1, 999)
        and rate == run.rate
        and _is_convergence_cell(run, steps)
        for (_, limit, rate, steps), run in zip(rows, (t.raw, t.standardized), strict=True)
    )


def is_sign_table(t, _, *rows):
    """Raising a parameter moves the loss as its gradient's sign says, so we go the other way."""
    signs = [sum(find_directions(gradient, "positive")) for gradient, _, _ in rows]
    return sorted(signs) == [-1, 0, 1] and all(
        [sum(find_directions(cell, "rise")) for cell in cells] == [sign, -sign]
        for sign, (_, *cells) in zip(signs, rows, strict=True)
    )


def is_glossary_table(t, _, *rows):
    text = " ".join(meaning for _, meaning in rows)
    names_loss = ("half" in text, "sum of" in text) == ("half" in t.loss_kind, "sse" in t.loss_kind)
    return (
        names_loss
        and ("opposite" in text) == (t.to_signed_error(1) == 1)
        and not find_numbers(text)
    )


def is_books_table(t, _, own_row, *rows):
    assert not find_numbers(" ".join(cell for row in rows for cell in row))
    return ("half" in own_row[-1]) == ("half" in t.loss_kind)
