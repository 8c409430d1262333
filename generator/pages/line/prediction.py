"""Predictions with the trained line."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from generator.charts.chart import Chart
from generator.data.transform import FeatureTransform
from generator.pages.line.page import LinePage
from generator.rendering.claims import Sign
from generator.steps.prediction import FittedLine
from generator.symbolic.equations import Equation


@dataclass(frozen=True)
class Answer:
    x: Decimal
    trained: Equation
    best: Equation


class PredictionPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {"prediction": self.lines.plot_prediction()}

    @cached_property
    def best(self) -> FittedLine:
        lesson = self.lesson
        return FittedLine.from_line(
            lesson.rows.sums.best_line, FeatureTransform(lesson.notation), lesson.line_digits
        )

    @cached_property
    def trained(self) -> FittedLine:
        lesson = self.lesson
        if not lesson.settings.teaches_descent:
            return self.best
        return FittedLine.from_line(lesson.history.line, lesson.transform, lesson.line_digits)

    @property
    def slope(self) -> Sign:
        return Sign.from_value(self.trained.line.w)

    @cached_property
    def answers(self) -> list[Answer]:
        xs = [x for (x,) in self.lesson.prediction_inputs]
        return list(
            map(
                Answer,
                xs,
                self.trained.evaluate_predictions(xs),
                self.best.evaluate_predictions(xs),
                strict=True,
            )
        )

    @property
    def extrapolation(self) -> Answer | None:
        low, high = self.lesson.x_ranges[0]
        return next((answer for answer in self.answers if not low <= answer.x <= high), None)

    @property
    def negative_prediction(self) -> Answer | None:
        """The first negative prediction, if no plotted y is negative."""
        negative = next((answer for answer in self.answers if answer.trained.result < 0), None)
        return negative if negative and min(y for _, y in self.lines.points) >= 0 else None

    @property
    def has_residual_slope(self) -> bool:
        sums = self.lesson.rows.sums
        return bool(sums.spread_x and not sums.best_slope and self.trained.line.w)
