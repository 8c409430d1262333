"""Bounds on the error in a step's results when a student rounds intermediate values."""

from contextlib import suppress
from decimal import ROUND_UP, Decimal
from fractions import Fraction
from itertools import product

from generator.steps.step import Step
from generator.symbolic.expressions import Expression, Number
from generator.symbolic.precision import to_decimal
from generator.symbolic.rounding import normalize_decimal, round_significant

Bounds = set[Decimal]  # A value's lower and upper bounds, which may coincide.


def compute_tolerances(step: Step, significant_digits: int) -> dict[str, Decimal]:
    """Return tolerances by key, allowing any value to be rounded to `significant_digits` or
    more."""
    bounds_by_key: dict[str, Bounds] = {}

    def compute_bounds(expression: Expression) -> Bounds:
        if isinstance(expression, Number):
            return bounds_by_key.get(expression.source) or _widen_bounds(
                [expression.number], significant_digits
            )
        values = []
        for operands in product(*map(compute_bounds, expression.operands)):
            with suppress(ArithmeticError):  # A student who rounds to ln 0 must start again.
                values.append(to_decimal(_evaluate_with_operands(expression, operands)))
        return _widen_bounds(values or [to_decimal(expression.value)], significant_digits)

    for key, equation in step.equations.items():
        bounds_by_key[key] = compute_bounds(equation.substituted) | {equation.result}
    max_deviations = {
        key: max(abs(bound - step[key].result) for bound in bounds_by_key[key])
        for key in bounds_by_key
    }
    return {
        key: normalize_decimal(round_significant(deviation, 2, ROUND_UP))
        for key, deviation in max_deviations.items()
    }


def _widen_bounds(values: list[Decimal], significant_digits: int) -> Bounds:
    """Widen the range of `values` by their rounding error, which bounds that of more digits."""
    low, high = min(values), max(values)
    return {
        low - abs(low - round_significant(low, significant_digits)),
        high + abs(high - round_significant(high, significant_digits)),
    }


def _evaluate_with_operands(expression: Expression, operands: tuple[Decimal, ...]) -> Fraction:
    numbers = map(Number, operands)
    return expression.map_operands(lambda _: next(numbers)).value
