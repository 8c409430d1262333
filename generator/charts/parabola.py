"""The loss as a function of the weight, with the bias fixed at its initial value."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from generator.models.line import Line
from generator.symbolic.precision import to_decimal
from generator.training.exact_descent import Descent


@dataclass(frozen=True)
class Parabola:
    descent: Descent

    @property
    def start(self) -> Fraction:
        return Fraction(self.descent.start.w)

    @cached_property
    def best_weight(self) -> Fraction:
        """The minimizer, or the initial weight if every x is 0 and the loss is constant."""
        second_derivative = self.descent.quadratic_loss.hessian[0]
        if not second_derivative:
            return self.start
        return self.start - self.compute_gradient(self.start) / second_derivative

    def create_line(self, w: Fraction) -> Line:
        return Line(to_decimal(w), self.descent.start.b)

    def compute_loss(self, w: Fraction) -> Fraction:
        s, b = self.descent.quadratic_loss.sums, Fraction(self.descent.start.b)
        squares = w * w * s.xx + 2 * w * (b * s.x - s.xy) + b * b * s.n - 2 * b * s.y + s.yy
        return self.descent.quadratic_loss.factor * squares

    def compute_gradient(self, w: Fraction) -> Fraction:
        s, b = self.descent.quadratic_loss.sums, Fraction(self.descent.start.b)
        return 2 * self.descent.quadratic_loss.factor * (w * s.xx + b * s.x - s.xy)

    def simulate_descent(self, step_count: int) -> list[Fraction]:
        """Return the initial weight and the weight after each of `step_count` updates."""
        weights, rate = [self.start], Fraction(self.descent.rate)
        for _ in range(step_count):
            weights.append(weights[-1] - rate * self.compute_gradient(weights[-1]))
        return weights
