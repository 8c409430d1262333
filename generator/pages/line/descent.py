"""The update rule, on the weight alone and then on both parameters."""

from dataclasses import replace
from enum import auto
from fractions import Fraction
from functools import cached_property

from generator.charts.chart import Chart
from generator.optimizers.gradient_descent import GradientDescent
from generator.pages.line.page import LinePage
from generator.rendering.claims import Claim
from generator.symbolic.equations import Equation
from generator.symbolic.rounding import to_exact_decimal


class StepBehaviour(Claim):
    """How gradient descent behaves on a parabola."""

    STATIONARY = auto()
    MONOTONIC = auto()
    ONE_STEP = auto()
    OSCILLATING = auto()
    PERIODIC = auto()
    DIVERGING = auto()

    @classmethod
    def from_multiplier(cls, multiplier: Fraction) -> StepBehaviour:
        """Classify `multiplier`, the factor by which a step scales the distance to the minimum."""
        if multiplier >= 0:
            return cls.MONOTONIC if multiplier else cls.ONE_STEP
        if multiplier == -1:
            return cls.PERIODIC
        return cls.OSCILLATING if multiplier > -1 else cls.DIVERGING


class DescentPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        run = self.lesson.history
        charts = {
            "steps-down": self.losses.plot_descent_steps(),
            "path": self.losses.plot_contours(run),
        }
        return charts | ({"bowl": surface} if (surface := self.losses.plot_surface(run)) else {})

    @property
    def step_behaviour(self) -> StepBehaviour:
        descent = self.descent
        if not self.lesson.history.epochs[0].gradient.w:
            return StepBehaviour.STATIONARY
        return StepBehaviour.from_multiplier(
            1 - Fraction(descent.rate) * descent.quadratic_loss.hessian[0]
        )

    @property
    def half_rate_update(self) -> tuple[GradientDescent, Equation]:
        """Descent at half the rate, and the new bias that it gives."""
        lesson = self.lesson
        optimizer = GradientDescent(lesson.model, to_exact_decimal(Fraction(lesson.rate) / 2))
        evaluator = replace(lesson.evaluator, program=replace(lesson.program, optimizer=optimizer))
        return optimizer, evaluator.evaluate_step(1, lesson.steps[0].before)["new.b"]
