"""Four rates on the same data, and the stability limit."""

from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from enum import auto
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from generator.charts.chart import Chart
from generator.pages.line.page import LinePage
from generator.rendering.claims import Change, Claim
from generator.steps.stability_limit import StabilityLimit, evaluate_stability_limit
from generator.symbolic.rounding import normalize_decimal, round_significant
from generator.training.exact_descent import ExactHistory

EPOCHS = 20
TRIAL_NAMES = "too small", "good", "oscillating", "diverging"


class RateComparison(Claim):
    """The oscillating rate compared with the good rate."""

    NO_SOONER = auto()
    SOONER = auto()
    OVERTAKES = auto()


@dataclass(frozen=True)
class Trial:
    name: str
    run: ExactHistory
    loss: Change

    @property
    def rate(self) -> Decimal:
        return normalize_decimal(self.run.descent.rate)

    @property
    def multiplier(self) -> Decimal:
        """The per-step factor on the distance to the optimum, in the steepest direction."""
        return round_significant(1 - self.rate * self.run.descent.quadratic_loss.curvatures[0], 3)


class LearningRatePage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        runs = [trial.run for trial in self.trials]
        zigzag = self.losses.plot_parameter(self.steep_parameter, TRIAL_NAMES, runs[:-1])
        path = self.losses.plot_contours(self.lesson.history)
        return {
            "path": path,
            "rates": self.losses.plot_learning_rates(TRIAL_NAMES, runs),
            "zigzag": zigzag,
        }

    @cached_property
    def trials(self) -> list[Trial]:
        quadratic_loss = self.quadratic_loss
        limit = Fraction(quadratic_loss.stability_limit)
        rates = (
            quadratic_loss.safe_rate / 10,
            quadratic_loss.safe_rate,
            round_significant(limit * Fraction(95, 100), 2, ROUND_DOWN),
            round_significant(limit * Fraction(105, 100), 2, ROUND_UP),
        )
        runs = (replace(self.descent, rate=rate).run_epochs(EPOCHS) for rate in rates)
        return [
            Trial(name, run, self.create_change(run.epochs[0].loss, run.epochs[-1].loss))
            for name, run in zip(TRIAL_NAMES, runs, strict=True)
        ]

    @property
    def comparison(self) -> RateComparison:
        good, oscillating = (trial.run for trial in self.trials[1:3])
        if (oscillating.descent.steps_needed or 0) >= (good.descent.steps_needed or 0):
            return RateComparison.NO_SOONER
        return (
            RateComparison.OVERTAKES
            if oscillating.epochs[-1].loss > good.epochs[-1].loss
            else RateComparison.SOONER
        )

    @property
    def steep_parameter(self) -> str:
        """w or b, whichever the loss is more sensitive to."""
        sums = self.quadratic_loss.sums
        return "b" if 2 * sums.xx < sums.n else "w"

    @property
    def oscillates(self) -> bool:
        """Whether the gradient of `steep_parameter` alternates in sign at the oscillating rate."""
        slopes = [getattr(e.gradient, self.steep_parameter) for e in self.trials[2].run.epochs[:3]]
        return all(before * after < 0 for before, after in pairwise(slopes))

    @property
    def limit(self) -> StabilityLimit:
        return evaluate_stability_limit(self.quadratic_loss.sums, self.lesson.model)
