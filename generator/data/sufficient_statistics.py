"""The six exact sums that determine the squared loss of any line on the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul

from generator.models.line import Line
from generator.symbolic.precision import EXACT, to_decimal


@dataclass(frozen=True)
class SufficientStatistics:
    n: int
    x: Fraction
    y: Fraction
    xx: Fraction
    xy: Fraction
    yy: Fraction

    @classmethod
    def from_columns(cls, xs: Sequence[Decimal], ys: Sequence[Decimal]) -> SufficientStatistics:
        with localcontext(EXACT):
            terms = (
                xs,
                ys,
                map(mul, xs, xs, strict=True),
                map(mul, xs, ys, strict=True),
                map(mul, ys, ys, strict=True),
            )
            return cls(len(xs), *(Fraction(sum(column)) for column in terms))

    def __sub__(self, other: SufficientStatistics) -> SufficientStatistics:
        return SufficientStatistics(
            self.n - other.n,
            self.x - other.x,
            self.y - other.y,
            self.xx - other.xx,
            self.xy - other.xy,
            self.yy - other.yy,
        )

    def shift_origin(self, x: Fraction, y: Fraction) -> SufficientStatistics:
        """Return the sums with the origin moved to (`x`, `y`)."""
        n, sum_dx, sum_dy = self.n, self.x - self.n * x, self.y - self.n * y
        xy = self.xy - x * self.y - y * sum_dx
        return SufficientStatistics(
            n, sum_dx, sum_dy, self.xx - x * (self.x + sum_dx), xy, self.yy - y * (self.y + sum_dy)
        )

    def standardize_x(self, mean: Decimal, sd: Decimal = Decimal(1)) -> SufficientStatistics:
        """Return the sums with x replaced by (x − `mean`)/`sd`."""
        centred, scale = self.shift_origin(Fraction(mean), Fraction()), Fraction(sd)
        return SufficientStatistics(
            self.n, centred.x / scale, self.y, centred.xx / scale**2, centred.xy / scale, self.yy
        )

    @property
    def spread_x(self) -> Fraction:
        """Σ(x − x̄)², which is zero when all x are equal."""
        return self.xx - self.x**2 / self.n

    @property
    def spread_y(self) -> Fraction:
        return self.yy - self.y**2 / self.n

    @property
    def shared_x_digits(self) -> int:
        """The number of leading digits that every x has in common."""
        return _count_shared_digits(self.xx, self.spread_x)

    @property
    def shared_y_digits(self) -> int:
        return _count_shared_digits(self.yy, self.spread_y)

    @property
    def best_slope(self) -> Fraction:
        """The least-squares slope, or 0 if all x are equal and every slope is optimal."""
        return (self.xy - self.x * self.y / self.n) / self.spread_x if self.spread_x else Fraction()

    @property
    def best_parameters(self) -> tuple[Fraction, Fraction]:
        return self.best_slope, (self.y - self.best_slope * self.x) / self.n

    @property
    def best_line(self) -> Line:
        return Line.from_fractions(self.best_parameters)

    @property
    def least_squares(self) -> Line | None:
        """The least-squares line, or None if it is not unique."""
        return self.best_line if self.spread_x else None

    @property
    def least_squared_error(self) -> Fraction:
        return self.spread_y - self.best_slope**2 * self.spread_x

    def compute_excess_squared_error(self, line: Line) -> Fraction:
        """Return Σ(ŷ − best ŷ)², between the predictions of `line` and of the best line."""
        w, b = Fraction(line.w), Fraction(line.b)
        mean_error = (w * self.x - self.y) / self.n + b
        return (w - self.best_slope) ** 2 * self.spread_x + self.n * mean_error**2

    def compute_squared_error(self, line: Line) -> Fraction:
        return self.least_squared_error + self.compute_excess_squared_error(line)


def _count_shared_digits(sum_of_squares: Fraction, spread: Fraction) -> int:
    return to_decimal(sum_of_squares / spread).adjusted() // 2 if spread else 0
