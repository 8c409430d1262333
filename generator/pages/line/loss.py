"""Residuals and the loss."""

from decimal import Decimal
from functools import cached_property

from generator.charts.chart import Chart
from generator.models.notation import PREDICTION, Y
from generator.pages.line.page import LinePage
from generator.pages.line.residuals import Residuals
from generator.steps.step import Step
from generator.symbolic.equations import Calculator, Equation, Formula
from generator.symbolic.expressions import Number, Symbol

RESIDUAL = Formula(Symbol("residual", r"\text{residual}"), Y - PREDICTION)


class LossPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {"squares": self.lines.plot_squares()}

    @property
    def step(self) -> Step:
        return self.lesson.steps[0]

    @property
    def residuals(self) -> Residuals:
        return Residuals.from_step(self.step, self.lesson.notation.flipped)

    @property
    def residual(self) -> Equation:
        return self.lesson.evaluator.create_calculator_after(self.step).evaluate_formula(
            RESIDUAL.for_row(1)
        )

    @property
    def loss_at_half_errors(self) -> Equation:
        """The loss if every error were half the size."""
        loss = self.lesson.notation.loss
        calculator = Calculator(self.lesson.evaluator.digits, {loss: self.step["loss"].result})
        return calculator.evaluate_formula(
            Formula(loss.add_label("new"), loss / Number(Decimal(4)))
        )
