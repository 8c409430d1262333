"""Computes one step in exact fractions, with an optional mistake. It uses no generator code."""

from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

MISTAKE_NAMES = {
    "two-dropped": "Factor 2 dropped",
    "not-divided": "Not divided by n",
    "sign-flipped": "Error sign flipped",
    "gradient-added": "Gradient added",
    "new-w-used": "b updated with the new w",
    "x-left-out": "x left out of the slope's gradient",
    "not-squared": "Error not squared",
}


def round_significant(value, significant_digits, rounding=ROUND_HALF_UP):
    return Context(prec=significant_digits, rounding=rounding).divide(
        value.numerator, value.denominator
    )


def compute_step(
    points,
    w,
    b,
    rate,
    loss="mse",
    error="predicted-actual",
    mistake=None,
    *,
    keep=lambda line, value: value,
    others=None,
    raw_xs=(),
):
    """Return each field's unrounded result. `keep` maps a result to the value used later.
    `others` has the count and the subtotals of the rows that are not among the points."""
    points = [(Fraction(x), Fraction(y)) for x, y in points]
    if mistake == "x-for-z":
        points = [(Fraction(x), y) for x, (_, y) in zip(raw_xs, points, strict=True)]
    w, b, rate = map(Fraction, (w, b, rate))
    fields = {}

    def record_field(field, value):
        fields[field] = value
        return keep(field, value)

    def record_sum(field, terms):
        rest = (
            keep(f"other {field}", others[field])
            if others and mistake != "subtotal-left-out"
            else 0
        )
        return record_field(field, sum(terms) + rest)

    sign = 1 if error == "predicted-actual" else -1
    error_sign = -sign if mistake == "sign-flipped" else sign
    n = len(points) + (others["count"] if others and mistake != "rows-shown" else 0)
    n = 1 if mistake == "not-divided" else n
    share = {"mse": Fraction(1, n), "half-mse": Fraction(1, 2 * n), "sse": 1}[loss]
    share *= 2 if mistake == "half-forgotten" else 1
    factor = keep("part factor", Fraction(sign * share * (1 if mistake == "two-dropped" else 2)))
    signed_rate = rate if mistake == "gradient-added" else -rate

    rows = []
    for i, (x, y) in enumerate(points, 1):
        predicted = record_field(f"prediction-{i}", keep("part wx", w * x) + b)
        rows.append((record_field(f"error-{i}", error_sign * (predicted - y)), x))
    squares = [keep("square", e if mistake == "not-squared" else e * e) for e, _ in rows]
    record_field("loss", record_sum("squares", squares) * (1 if mistake == "bare-sum" else share))
    products = [keep("product", e if mistake == "x-left-out" else e * x) for e, x in rows]
    grad_w = record_field("grad-w", factor * record_sum("products", products))
    new_w = record_field("next-w", w + keep("part move", signed_rate * grad_w))
    if mistake == "new-w-used":
        rows = [(keep("again", sign * (keep("again", new_w * x + b) - y)), x) for x, y in points]
    grad_b = record_field("grad-b", factor * record_sum("errors", [e for e, _ in rows]))
    record_field("next-b", b + keep("part move", signed_rate * grad_b))
    return fields
