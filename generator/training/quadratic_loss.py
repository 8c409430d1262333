"""The loss c·Σe² as a quadratic in w and b, with its gradient, Hessian and stability limit."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from math import lcm

from generator.data.standard_scaler import StandardScaler
from generator.data.sufficient_statistics import SufficientStatistics
from generator.models.line import Gradient, Line
from generator.models.losses import Loss
from generator.symbolic.precision import EXACT, TRAINING_CONTEXT, to_decimal
from generator.symbolic.rounding import floor_to_nice_number


@dataclass(frozen=True)
class QuadraticLoss:
    sums: SufficientStatistics
    kind: Loss

    @cached_property
    def factor(self) -> Fraction:
        return self.kind.get_scale_factor(self.sums.n)

    @cached_property
    def _integer_sums(self) -> list[Decimal]:
        """A common denominator, then c times each sum over it: exact, and quicker than Fraction."""
        sums = self.sums
        scaled = [
            self.factor * total
            for total in (Fraction(sums.n), sums.x, sums.y, sums.xx, sums.xy, sums.yy)
        ]
        denominator = lcm(*(total.denominator for total in scaled))
        return [Decimal(int(total * denominator)) for total in (Fraction(1), *scaled)]

    def standardize(self, scaling: StandardScaler) -> QuadraticLoss:
        return QuadraticLoss(self.sums.standardize_x(scaling.mean, scaling.sd), self.kind)

    def compute_loss_and_gradient(self, line: Line) -> tuple[Decimal, Gradient]:
        """Return the loss and its gradient at `line`, where e = wx + b − y."""
        denominator, n, x, y, xx, xy, yy = self._integer_sums
        w, b = line.w, line.b
        with localcontext(EXACT):
            sum_e = w * x + b * n - y
            sum_ex = w * xx + b * x - xy
            sum_ey = w * xy + b * y - yy
            totals = w * sum_ex + b * sum_e - sum_ey, 2 * sum_ex, 2 * sum_e
        loss, grad_w, grad_b = (TRAINING_CONTEXT.divide(total, denominator) for total in totals)
        return loss, Gradient(grad_w, grad_b)

    def compute_loss(self, line: Line) -> Decimal:
        return self.compute_loss_and_gradient(line)[0]

    @property
    def least_loss(self) -> Decimal:
        return to_decimal(self.factor * self.sums.least_squared_error)

    @property
    def hessian(self) -> tuple[Fraction, Fraction, Fraction]:
        """The second derivatives ∂²/∂w², ∂²/∂w∂b and ∂²/∂b²."""
        double = 2 * self.factor
        return double * self.sums.xx, double * self.sums.x, double * self.sums.n

    @cached_property
    def curvatures(self) -> tuple[Decimal, Decimal]:
        """The Hessian's eigenvalues, largest first."""
        ww, wb, bb = self.hessian
        with localcontext(prec=80) as context:
            root = to_decimal(((ww - bb) / 2) ** 2 + wb**2, context).sqrt()
            largest = to_decimal((ww + bb) / 2, context) + root
            return largest, to_decimal(ww * bb - wb**2, context) / largest

    @property
    def stability_limit(self) -> Decimal:
        return TRAINING_CONTEXT.divide(2, self.curvatures[0])

    def compare_to_limit(self, rate: Decimal) -> int:
        """Return −1, 0 or 1 for `rate` below, at or above the stability limit, exactly."""
        ww, wb, bb = self.hessian
        curvature = 2 / Fraction(rate)
        determinant = (curvature - ww) * (curvature - bb) - wb**2
        if curvature < max(ww, bb) or determinant < 0:
            return 1
        return -1 if determinant else 0

    @property
    def safe_rate(self) -> Decimal:
        return floor_to_nice_number(TRAINING_CONTEXT.divide(self.stability_limit, 4))
