"""Predictions from a fitted line, as worked equations."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from generator.data.transform import FeatureTransform
from generator.models.line import Line
from generator.models.linear_regression import LinearRegression
from generator.models.notation import Notation, X
from generator.symbolic.equations import Calculator, Equation
from generator.symbolic.rounding import normalize_decimal, round_significant


@dataclass(frozen=True)
class FittedLine:
    """The trained line, rounded to `digits`, and unscaled if the lesson standardizes x."""

    unrounded: Line
    trained: Line
    conversion: tuple[Equation, ...]
    notation: Notation
    digits: int

    @classmethod
    def from_line(cls, line: Line, transform: FeatureTransform, digits: int) -> FittedLine:
        trained = Line(round_significant(line.w, digits), round_significant(line.b, digits))
        notation = transform.notation
        conversion = transform.evaluate_raw_parameters(
            {notation.w: trained.w, notation.b: trained.b}, digits
        )
        return cls(line, trained, conversion, notation.in_raw_x, digits)

    @property
    def line(self) -> Line:
        return (
            Line(*(equation.result for equation in self.conversion))
            if self.conversion
            else self.trained
        )

    def evaluate_predictions(self, xs: Sequence[Decimal]) -> list[Equation]:
        formula = LinearRegression(self.notation).prediction.for_row("")
        bindings = {self.notation.w: self.line.w, self.notation.b: self.line.b}
        return [
            Calculator(
                self.digits, bindings | {X.for_row(""): normalize_decimal(x)}
            ).evaluate_formula(formula)
            for x in xs
        ]
