"""The data, the model and its initial parameters."""

from decimal import Decimal
from functools import cached_property

from generator.charts.chart import Chart
from generator.data.standard_scaler import STANDARDIZED
from generator.models.linear_regression import LinearRegression
from generator.pages.line.page import LinePage
from generator.pages.line.pattern import Pattern
from generator.symbolic.equations import Calculator, Equation, Formula
from generator.symbolic.rounding import normalize_decimal, round_significant


class ModelPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        start = self.lesson.to_raw_line(self.descent.start)
        return {
            "data": self.lines.plot_data(),
            "weight": self.lines.plot_parameter_effect("w"),
            "bias": self.lines.plot_parameter_effect("b"),
            "start": self.lines.plot_line(start, "first line"),
        }

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern.from_points(self.lesson, self.lines.points)

    @property
    def standardized(self) -> Formula:
        """The standardizing formula, with the mean and sd substituted."""
        bindings = self.lesson.transform.bindings
        return Formula(
            STANDARDIZED.name, STANDARDIZED.expression.substitute_values(bindings)
        ).for_row("")

    @cached_property
    def example_parameters(self) -> dict[str, Decimal]:
        """A round line near the best, for the question."""
        best = self.lesson.rows.sums.best_line
        return {
            "w": normalize_decimal(round_significant(best.w, 2)),
            "b": normalize_decimal(round_significant(best.b, 2)),
        }

    @property
    def answer(self) -> Equation:
        """The prediction of `guess` for the last written row."""
        model, written = LinearRegression(self.lesson.notation.in_raw_x), self.lesson.rows.written
        bindings = {
            parameter: self.example_parameters[parameter.key] for parameter in model.parameters
        }
        bindings[model.notation.x.for_row(len(written))] = written[-1][0]
        return Calculator(self.lesson.evaluator.digits, bindings).evaluate_formula(
            model.prediction.for_row(len(written))
        )
