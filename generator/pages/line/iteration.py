"""One worked step, and the claims about each of its results."""

from dataclasses import dataclass
from decimal import Decimal
from enum import auto
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from generator.charts.chart import Chart
from generator.models.line import Line
from generator.pages.iteration import IterationPage
from generator.pages.line.page import LinePage
from generator.pages.line.residuals import Residuals
from generator.pages.line.slope import Slope
from generator.rendering.claims import Change, Claim, Sign, Trend
from generator.training.exact_descent import Epoch

SLOPE_TOLERANCE = Fraction(
    1, 20
)  # A slope within this relative error of the optimum is neither too flat nor too steep.


class LossChange(Claim):
    FIRST = auto()
    PERFECT = auto()
    IMPROVED = auto()
    OVERSHOT = auto()
    ROUNDING = auto()
    NONE = auto()  # The loss is unchanged, or changed only by rounding.


class GradientChange(Claim):
    """The weight's gradient compared with that of the previous step."""

    NONE = auto()
    PASSED_MINIMUM = auto()
    MINIMUM_MOVED = auto()
    SMALLER = auto()
    LARGER = auto()


class StepResult(Claim):
    STATIONARY = auto()
    CONVERGED = auto()
    BETTER = auto()
    TOO_FLAT = auto()
    TOO_STEEP = auto()
    WRONG_SIGN = auto()
    NO_BETTER = auto()
    WORSE = auto()


@dataclass(frozen=True)
class SlopeReversal:
    """The weight moves away from its optimum, because that shifts the line towards the data."""

    vertical_direction: Sign  # The direction in which the predictions need to move.
    ends_at: int | None  # The epoch from which the slope keeps the right sign, if there is one.


@dataclass(frozen=True)
class LineIterationPage(LinePage, IterationPage):
    @property
    def epoch(self) -> Epoch:
        return self.worked[self.number - 1]

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return (
            {f"iteration-{self.number}": self.lines.plot_iteration(self.epoch)} if self.step else {}
        )

    @property
    def residuals(self) -> Residuals:
        return Residuals.from_step(self.lesson.steps[self.number - 1], self.lesson.notation.flipped)

    def get_result_sign(self, key: str) -> Sign:
        return Sign.from_value(self.lesson.steps[self.number - 1][key].result)

    def compute_exact_epoch(self, steps_back: int = 0) -> Epoch:
        """Recompute the step `steps_back` before this one from its printed line, unrounded."""
        worked = self.worked[self.number - 1 - steps_back]
        return self.descent.compute_epoch(worked.number, worked.line)

    def classify_slope(self, parameter: str, steps_back: int = 0) -> Slope:
        epochs = (
            self.worked[self.number - 1 - steps_back],
            self.compute_exact_epoch(steps_back),
        )
        return Slope.from_gradients(*(getattr(epoch.gradient, parameter) for epoch in epochs))

    @property
    def parameter_changes(self) -> tuple[Change, Change]:
        line, after = self.epoch.line, self.epoch.next
        return Change(line.w, after.w), Change(line.b, after.b)

    @property
    def loss_change(self) -> LossChange:
        if self.number == 1:
            return LossChange.FIRST if self.epoch.loss else LossChange.PERFECT
        if self.compare_with_previous("loss").trend is Trend.ROSE and self.descent.stable:
            return LossChange.ROUNDING
        claims_by_trend = {Trend.FELL: LossChange.IMPROVED, Trend.ROSE: LossChange.OVERSHOT}
        return claims_by_trend.get(
            self._get_magnitude_trend(
                "loss", self.compute_exact_epoch(1).loss, self.compute_exact_epoch().loss
            ),
            LossChange.NONE,
        )

    @property
    def gradient_change(self) -> GradientChange:
        if self.number == 1:
            return GradientChange.NONE
        slopes = {self.classify_slope("w", 1), self.classify_slope("w")}
        if Slope.HIDDEN in slopes or self.classify_slope("w") is Slope.ZERO:
            return GradientChange.NONE
        previous, current = self.compute_exact_epoch(1), self.compute_exact_epoch()
        if slopes == {Slope.NEGATIVE, Slope.POSITIVE}:
            _, fixed_bias_gradient = self.quadratic_loss.compute_loss_and_gradient(
                Line(current.line.w, previous.line.b)
            )
            crossed = Sign.from_value(fixed_bias_gradient.w) is Sign.from_value(current.gradient.w)
            return GradientChange.PASSED_MINIMUM if crossed else GradientChange.MINIMUM_MOVED
        claims_by_trend = {Trend.FELL: GradientChange.SMALLER, Trend.ROSE: GradientChange.LARGER}
        return claims_by_trend.get(
            self._get_magnitude_trend("grad.w", previous.gradient.w, current.gradient.w),
            GradientChange.NONE,
        )

    def _get_magnitude_trend(self, key: str, before: Decimal, current: Decimal) -> Trend:
        """Return the trend in the printed magnitude of `key`, or STAYED if the exact differs."""
        printed = self.compare_with_previous(key)
        pairs = (printed.before, printed.after), (before, current)
        printed_trend, exact_trend = (
            Change(old.copy_abs(), new.copy_abs()).trend for old, new in pairs
        )
        return printed_trend if printed_trend is exact_trend else Trend.STAYED

    @property
    def result(self) -> StepResult:
        epoch, sums = self.epoch, self.quadratic_loss.sums
        if epoch.next == epoch.line:
            return StepResult.STATIONARY
        if self.descent.has_converged(epoch.next):
            return StepResult.CONVERGED
        loss_decrease = sums.compute_excess_squared_error(
            epoch.line
        ) - sums.compute_excess_squared_error(epoch.next)
        if loss_decrease <= 0:
            return StepResult.WORSE if loss_decrease else StepResult.NO_BETTER
        slope_ratio = Fraction(epoch.next.w) / sums.best_slope if sums.best_slope else Fraction(1)
        if abs(slope_ratio - 1) <= SLOPE_TOLERANCE:
            return StepResult.BETTER
        if slope_ratio < 0:
            return StepResult.WRONG_SIGN
        return StepResult.TOO_FLAT if slope_ratio < 1 else StepResult.TOO_STEEP

    @property
    def slope_reversal(self) -> SlopeReversal | None:
        epoch, sums = self.epoch, self.quadratic_loss.sums
        weight_change = Fraction(epoch.next.w) - Fraction(epoch.line.w)
        direction = Sign.from_value(-self.compute_exact_epoch().gradient.b)
        moves_away = self.result is StepResult.WRONG_SIGN and weight_change * sums.best_slope < 0
        reduces_offset = (
            direction is not Sign.ZERO and Sign.from_value(weight_change * sums.x) is direction
        )
        is_first = self.number == 1 or Fraction(epoch.line.w) * sums.best_slope >= 0
        if not (is_first and moves_away and reduces_offset and self.descent.stable):
            return None
        optimal_sign = Sign.from_value(sums.best_slope)
        later_epochs = self.lesson.history.epochs[self.number :]
        settled = takewhile(
            lambda later_epoch: Sign.from_value(later_epoch.next.w) is optimal_sign,
            reversed(later_epochs),
        )
        return SlopeReversal(
            direction, min((later_epoch.number for later_epoch in settled), default=None)
        )
