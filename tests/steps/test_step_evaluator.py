from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest
from examples import YEARS, create_lesson, random_settings
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.steps.least_squares import evaluate_closed_form
from generator.symbolic.expressions import Number, Square
from generator.symbolic.rounding import format_as_latex, round_significant


@pytest.mark.parametrize(
    ("value", "significant_digits", "printed"),
    [
        ("0.125", 2, "0.13"),
        ("-0.125", 2, "-0.13"),
        ("2.50004", 4, "2.500"),
        ("2.5", 4, "2.5"),
        ("9.996", 3, "10.0"),
        ("1200", 4, "1200"),
        ("1200", 2, r"{1.2 \times 10^{3}}"),
        ("1249", 2, r"{1.2 \times 10^{3}}"),
        ("3e-9", 5, r"{3 \times 10^{-9}}"),
        ("-0.0", 3, "0"),
    ],
)
def test_numbers_round_half_away_from_zero_and_show_only_true_figures(
    value, significant_digits, printed
):
    assert format_as_latex(round_significant(Fraction(value), significant_digits)) == printed


def test_negatives_are_bracketed_wherever_a_calculator_needs_it():
    two, minus = Number(Decimal(2)), Number(Decimal(-3))
    assert str(minus + minus - (two + two)) == "-3 + (-3) - (2 + 2)"
    assert str((two - minus * two).substitute_values({})) == r"2 - (-3) \times 2"
    assert str(Square(minus)) == "(-3)^2"


def compute_rounded_step(points, w, b, rate, digits):
    """One iteration of the mean squared error, rounding each result as a student would."""

    def round_result(value):
        with localcontext(prec=digits, rounding=ROUND_HALF_UP):
            return +value

    def sum_terms(terms, others):
        return round_result(sum(terms) + (round_result(sum(others)) if others else 0))

    with localcontext(prec=500):
        n, written = len(points), len(points) if len(points) <= 12 else 8
        shown = [(x, round_result(round_result(w * x + b) - y)) for x, y in points[:written]]
        rest = [(x, w * x + b - y) for x, y in points[written:]]
        squares = sum_terms([round_result(e * e) for _, e in shown], [e * e for _, e in rest])
        products = sum_terms([round_result(e * x) for x, e in shown], [e * x for x, e in rest])
        errors = sum_terms([e for _, e in shown], [e for _, e in rest])
        grad_w, grad_b = round_result(2 * products / n), round_result(2 * errors / n)
        return (
            w,
            b,
            round_result(squares / n),
            grad_w,
            grad_b,
            round_result(w - rate * grad_w),
            round_result(b - rate * grad_b),
        )


@settings(max_examples=60)
@given(random_settings(), st.integers(2, 12))
def test_the_number_printed_is_the_number_used(chosen, digits):
    lesson = create_lesson(**chosen, digits=digits, standardize=False)
    w, b = chosen.get("w0", 0), chosen.get("b0", 0)
    for step in lesson.steps:
        expected = compute_rounded_step(chosen["points"], w, b, lesson.history.descent.rate, digits)
        assert step.table_row == expected
        w, b = expected[-2:]


def test_the_third_loss_is_not_the_19_3767_in_circulation():
    third = create_lesson().steps[2]
    squares = [square.result for square in third.get_column("square")]
    assert squares[3:] == [Decimal("27.31525696"), Decimal("40.25648704")]
    assert third["loss"].result == Decimal("19.37730112")
    mistyped = [*squares[:3], Decimal("27.31424896"), Decimal("40.25447104")]
    assert round(sum(mistyped) / 5, 4) == Decimal("19.3767")


def test_least_squares_on_years_survives_few_digits():
    lesson = create_lesson(points=YEARS)
    form = evaluate_closed_form(lesson.rows, lesson.notation, digits=3)
    assert [parameter.result for parameter in form.solution] == [Decimal("2.1"), -4220]


def test_automatic_digits_are_the_fewest_that_stay_with_the_run():
    def measure_max_drift(lesson):
        hand = [step.table_row for step in lesson.steps]
        run = [epoch.values for epoch in lesson.history.epochs[:5]]
        return max(
            max(abs(h[k] - r[k]) for h, r in zip(hand, run, strict=True))
            / max(abs(r[k]) for r in run)
            for k in range(2, 7)
        )

    chosen = create_lesson(points=YEARS)
    assert measure_max_drift(chosen) <= 5e-5
    assert measure_max_drift(create_lesson(points=YEARS, digits=chosen.evaluator.digits - 1)) > 5e-5
