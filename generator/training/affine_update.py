"""A full-batch update is an affine map of (w, b), so any number of updates composes into one."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction

from generator.models.line import Line
from generator.symbolic.precision import TRAINING_CONTEXT, to_decimal
from generator.training.quadratic_loss import QuadraticLoss

# Each squaring of the map doubles its rounding error, so it needs guard digits.
EXTENDED_CONTEXT = Context(prec=120, Emin=-2000)


@dataclass(frozen=True)
class AffineUpdate:
    """`w` and `b` hold the coefficients of (w, b, 1) in the new w and the new b."""

    w: tuple[Decimal, ...]
    b: tuple[Decimal, ...]

    @classmethod
    def from_loss(cls, quadratic_loss: QuadraticLoss, rate: Decimal) -> AffineUpdate:
        alpha = Fraction(rate)
        ww, wb, bb = (alpha * curvature for curvature in quadratic_loss.hessian)
        scale = 2 * alpha * quadratic_loss.factor
        rows = (
            (1 - ww, -wb, scale * quadratic_loss.sums.xy),
            (-wb, 1 - bb, scale * quadratic_loss.sums.y),
        )
        return cls(*(tuple(to_decimal(entry, EXTENDED_CONTEXT) for entry in row) for row in rows))

    def __call__(self, line: Line) -> Line:
        with localcontext(EXTENDED_CONTEXT):
            w, b = (p * line.w + q * line.b + r for p, q, r in (self.w, self.b))
        return Line(TRAINING_CONTEXT.plus(w), TRAINING_CONTEXT.plus(b))

    def compose_with(self, other: AffineUpdate) -> AffineUpdate:
        columns = list(zip(self.w, self.b, (0, 0, 1), strict=True))
        with localcontext(EXTENDED_CONTEXT):
            rows = [
                tuple(p * w + q * b + r * constant for w, b, constant in columns)
                for p, q, r in (other.w, other.b)
            ]
        return AffineUpdate(*rows)

    def raise_to_power(self, exponent: int) -> AffineUpdate:
        if exponent == 1:
            return self
        even_power = self.compose_with(self).raise_to_power(exponent // 2)
        return even_power.compose_with(self) if exponent % 2 else even_power
