"""Why one parameter converges slowly, and how standardizing corrects that."""

from dataclasses import replace
from decimal import Decimal
from enum import auto
from functools import cached_property

from generator.charts.chart import Chart
from generator.data.standard_scaler import StandardScaler
from generator.data.transform import FeatureTransform
from generator.pages.line.page import LinePage
from generator.rendering.claims import Claim
from generator.steps.prediction import FittedLine
from generator.symbolic.equations import Equation
from generator.symbolic.rounding import round_significant
from generator.training.exact_descent import Descent, ExactHistory
from generator.training.history import MAX_RECORDED_UPDATES
from generator.training.quadratic_loss import QuadraticLoss

MAX_CONDITION_NUMBER = 4  # The ratio of curvatures at which one direction visibly lags.


class SlowParameter(Claim):
    NEITHER = auto()
    WEIGHT = auto()
    BIAS = auto()


class ScalingPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        if not self.lesson.rows.sums.spread_x:
            return {}
        before, after = map(self.losses.plot_contours, (self.before, self.after))
        return {"raw-path": before, "standardized-path": after}

    @cached_property
    def scaling(self) -> StandardScaler:
        return StandardScaler.from_statistics(self.lesson.rows.sums, self.lesson.notation)

    @property
    def zs(self) -> tuple[Equation, ...]:
        points, digits = enumerate(self.lesson.rows.written, 1), self.lesson.evaluator.digits
        return tuple(self._transform.evaluate_inputs(point, i, digits)[0] for i, point in points)

    @cached_property
    def before(self) -> ExactHistory:
        return _run_default_descent(self._raw)

    @cached_property
    def after(self) -> ExactHistory:
        return _run_default_descent(self._raw.standardize(self.scaling))

    @property
    def saves_steps(self) -> bool:
        return (self.after.descent.steps_needed or 0) < (self.before.descent.steps_needed or 0)

    @property
    def ratio(self) -> Decimal:
        steepest, flattest = self._raw.curvatures
        return round_significant(steepest / flattest, 3)

    @property
    def slow_parameter(self) -> SlowParameter:
        sums = self.lesson.rows.sums
        if self.ratio <= MAX_CONDITION_NUMBER:
            return SlowParameter.NEITHER
        return SlowParameter.BIAS if sums.xx > sums.n else SlowParameter.WEIGHT

    @property
    def standardized_fit(self) -> FittedLine:
        return FittedLine.from_line(self.after.line, self._transform, self.lesson.line_digits)

    @cached_property
    def _transform(self) -> FeatureTransform:
        return FeatureTransform(replace(self.lesson.notation, feature="z"), (self.scaling,))

    @cached_property
    def _raw(self) -> QuadraticLoss:
        return QuadraticLoss(self.lesson.rows.sums, self.lesson.notation.loss_kind)


def _run_default_descent(quadratic_loss: QuadraticLoss) -> ExactHistory:
    descent = Descent.at_safe_rate(quadratic_loss)
    return descent.run_epochs(max(1, min(descent.steps_needed or 0, MAX_RECORDED_UPDATES)))
