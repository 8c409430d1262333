"""The outcome of the training run, which several pages report."""

from dataclasses import dataclass
from decimal import Decimal
from enum import auto

from generator.lesson.lesson import Lesson
from generator.rendering.claims import Change, Claim, Sign, Trend
from generator.symbolic.rounding import round_limit_down
from generator.training.exact_descent import ExactHistory
from generator.training.history import Outcome


class Verdict(Claim):
    INITIALLY_OPTIMAL = auto()
    UNIQUE_OPTIMUM = auto()
    NON_UNIQUE_OPTIMUM = auto()  # All x are equal, so no one line is best.
    CONVERGING = auto()
    DIVERGED = auto()


class Divergence(Claim):
    PERIODIC = auto()
    INCREASING = auto()
    HIDDEN = auto()


@dataclass(frozen=True)
class RunSummary:
    verdict: Verdict
    loss: Change
    limit: Decimal
    past_limit: Sign

    @classmethod
    def from_lesson(cls, lesson: Lesson[ExactHistory]) -> RunSummary:
        run, quadratic_loss = lesson.history, lesson.history.descent.quadratic_loss
        return cls(
            _classify_outcome(lesson),
            Change(
                lesson.round_for_display(run.epochs[0].loss),
                lesson.round_for_display(run.final_loss),
            ),
            round_limit_down(quadratic_loss.stability_limit),
            Sign.from_value(quadratic_loss.compare_to_limit(lesson.history.descent.rate)),
        )

    @property
    def divergence(self) -> Divergence:
        if self.past_limit is Sign.ZERO:
            return Divergence.PERIODIC
        return Divergence.INCREASING if self.loss.trend is Trend.ROSE else Divergence.HIDDEN


def _classify_outcome(lesson: Lesson[ExactHistory]) -> Verdict:
    if lesson.history.outcome is not Outcome.CONVERGED:
        return Verdict[lesson.history.outcome.name]
    if lesson.history.descent.steps_needed == 0:
        return Verdict.INITIALLY_OPTIMAL
    return Verdict.UNIQUE_OPTIMUM if lesson.rows.sums.spread_x else Verdict.NON_UNIQUE_OPTIMUM
