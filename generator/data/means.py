"""A column's mean as a worked equation, for standardizing and for least squares."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from generator.models.notation import X, Y
from generator.symbolic.equations import Calculator, Equation, Formula, format_symbol_value
from generator.symbolic.expressions import Symbol, Total
from generator.symbolic.precision import to_decimal
from generator.symbolic.rounding import (
    is_within_calculator_precision,
    round_significant,
    round_to_exponent,
    to_exact_decimal,
)

SD_DIGITS = 6
MEANS = {X: Symbol("mean", r"\bar{x}"), Y: Symbol("mean.y", r"\bar{y}")}


@dataclass(frozen=True)
class Mean:
    total: str  # The column's sum, as LaTeX.
    worked: Equation

    @classmethod
    def from_sums(
        cls, column: Symbol, total: Fraction, spread: Fraction, n: Symbol, row_count: int
    ) -> Mean:
        """`spread` is the sum of the squared deviations from the mean."""
        name, exact_total = Total(column).name, to_exact_decimal(total)
        formula = Formula(MEANS[column], name / n)
        if not spread:
            equation = Calculator(
                SD_DIGITS, {name: exact_total, n: Decimal(row_count)}
            ).evaluate_exactly(formula)
            return cls(format_symbol_value(name, exact_total), equation)
        # Round to the sd's last decimal place: at a few digits, 2018.5 would not centre the data.
        sd = round_significant(to_decimal(spread / row_count).sqrt(), SD_DIGITS)
        round_like_sd = partial(round_to_exponent, exponent=sd.adjusted() - SD_DIGITS + 1)
        displayed_total = (
            exact_total
            if is_within_calculator_precision(exact_total)
            else round_like_sd(exact_total)
        )
        calculator = Calculator(SD_DIGITS, {name: displayed_total, n: Decimal(row_count)})
        return cls(
            format_symbol_value(name, exact_total, displayed_total),
            calculator.evaluate_formula(formula, round_like_sd),
        )

    @property
    def value(self) -> Decimal:
        return self.worked.result
