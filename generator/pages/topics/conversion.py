"""A model trained on standardized inputs, converted to the data's units as worked equations."""

from dataclasses import dataclass
from decimal import Decimal

from generator.lesson.lesson import Lesson
from generator.models.program import Values
from generator.symbolic.equations import Equation, format_symbol_value
from generator.symbolic.rounding import CALCULATOR_DIGITS, float_to_decimal, round_significant
from generator.training.numpy_history import NumpyHistory

FIT_DIGITS = 5  # Significant digits in the table that compares the trained and optimal fits.
MIN_DIGITS = 6


@dataclass(frozen=True)
class Conversion:
    trained: list[str]  # Each standardized parameter and its value, in LaTeX.
    equations: tuple[Equation, ...]  # Each raw weight, then the raw bias.
    matches_table: bool  # Whether the results round to the unrounded run's, at FIT_DIGITS.


def convert_to_raw_units(lesson: Lesson[NumpyHistory]) -> Conversion:
    """Use the fewest digits that match the table: the bias is a difference, which may cancel."""
    for digits in range(max(MIN_DIGITS, lesson.evaluator.digits), CALCULATOR_DIGITS):
        if (conversion := _evaluate_conversion(lesson, digits)).matches_table:
            return conversion
    return _evaluate_conversion(lesson, CALCULATOR_DIGITS)


def round_trained_parameters(lesson: Lesson, digits: int) -> tuple[Values, list[str]]:
    """Return the rounded values in training units, and each one's equation as LaTeX."""
    values = dict(zip(lesson.model.parameters, lesson.history.final_parameters, strict=True))
    rounded = {p: round_significant(float_to_decimal(float(v)), digits) for p, v in values.items()}
    return rounded, [format_symbol_value(p, Decimal(v), rounded[p]) for p, v in values.items()]


def _evaluate_conversion(lesson: Lesson[NumpyHistory], digits: int) -> Conversion:
    rounded, trained = round_trained_parameters(lesson, digits)
    equations = lesson.transform.evaluate_raw_parameters(rounded, digits)
    matches_table = all(
        lesson.round_for_display(equation.result, FIT_DIGITS)
        == lesson.round_for_display(value, FIT_DIGITS)
        for equation, value in zip(equations, lesson.trained, strict=True)
    )
    return Conversion(trained, equations, matches_table)
